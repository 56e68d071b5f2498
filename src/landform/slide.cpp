#include "landform/slide.h"

#include <atomic>

#include "core/math.h"
#include "kernels/hillslope.h"

namespace hogback {
namespace {

/// Extrapolates the heights into the padding, so that the slope is measured correctly at edge cells.
void extend_slopes(Padded& height, Size size) {
  const auto beyond = [](float edge, float inner) { return edge + (edge - inner); };
  for (int y = 0; y < size.height; ++y) {
    float* row = height.row(y);
    row[-1] = beyond(row[0], row[std::min(1, size.width - 1)]);
    row[size.width] = beyond(row[size.width - 1], row[std::max(size.width - 2, 0)]);
  }
  const int last = size.height - 1;
  for (int x = -1; x <= size.width; ++x) {
    height.row(-1)[x] = beyond(height.row(0)[x], height.row(std::min(1, last))[x]);
    height.row(last + 1)[x] = beyond(height.row(last)[x], height.row(std::max(last - 1, 0))[x]);
  }
}

}  // namespace

int slide(Ground& ground, const Varying& angle, const Padded* bedrock, int steps, const Progress& progress) {
  const Size size = ground.grid.size;
  const auto talus_of = [](float degrees) { return static_cast<float>(math::tan_degrees(degrees)); };
  const float uniform_talus = talus_of(angle.uniform);
  const auto stable = [&](std::size_t i) {
    return (angle.field ? talus_of(angle[i]) : uniform_talus) *
           (bedrock != nullptr ? 1 : steepening(ground.hardness_at(i)));
  };
  const Padded talus(map_cells(size, stable), 1, 0);
  const Padded mobility(map_cells(size, [&](std::size_t i) { return ground.strength_at(i); }), 1, 0);
  Padded height(ground.height, 1, 0);
  Padded next(size, 1, 0);
  int taken = 0;
  for (std::atomic<bool> moving = true; moving && taken < steps; ++taken) {
    moving = false;
    extend_slopes(height, size);
    for_rows(size.height, [&](int y) {
      const kernels::TalusRow row{height.row(y),
                                  talus.row(y),
                                  mobility.row(y),
                                  bedrock != nullptr ? bedrock->row(y) : nullptr,
                                  height.stride(),
                                  static_cast<std::size_t>(size.width),
                                  static_cast<float>(ground.grid.cell_x),
                                  static_cast<float>(ground.grid.cell_y)};
      if (kernels::slide_row(row, next.row(y)) && !moving) moving = true;
    });
    std::swap(height, next);
    progress.report((taken + 1.0) / steps);
  }
  height.copy_to(ground.height);
  return taken;
}

}  // namespace hogback
