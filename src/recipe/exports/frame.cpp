#include "recipe/exports/frame.h"

#include <limits>

#include "core/math.h"

namespace hogback {
namespace {

struct Candidate {
  Frame frame;
  double cost;
};

/// For a grid that is at least as wide as it is deep.
Candidate lay_frame(const Grid& grid, int step, int shared, int blocks) {
  const int width = blocks * step + shared;
  const double finer = static_cast<double>(width - 1) / grid.span(grid.size.width);
  const double cell = grid.cell_x / finer;
  const double rows = grid.span(grid.size.height) * grid.cell_y / cell;
  const int depth = std::max(static_cast<int>(std::lround(rows)), 1) + 1;
  const int blocks_down = (depth - shared + step - 1) / step;
  const Frame frame{
      {width, blocks_down * step + shared}, {width, depth}, cell, cell, step, {blocks, blocks_down}};

  const double resampling = math::log(finer) * (finer >= 1 ? 1 : -10);
  const double stretch = std::abs(depth - 1 - rows) / std::max(rows, 1.0);
  const double untouched =
      (frame.land == grid.size ? 0.3 : 0) + (frame.size == grid.size && frame.land == grid.size);
  return {frame, resampling + 10 * stretch + 1.5 * frame.padding() - untouched};
}

Size turned(Size size) { return {size.height, size.width}; }

}  // namespace

Frame best_frame(const Grid& grid, const FrameRules& rules) {
  Grid wide{grid.size, grid.cell_x, grid.cell_y};
  const bool tall = wide.span(grid.size.height) * grid.cell_y > wide.span(grid.size.width) * grid.cell_x;
  if (tall) wide = {turned(grid.size), grid.cell_y, grid.cell_x};
  Candidate best{{}, std::numeric_limits<double>::infinity()};
  for (const int step : rules.steps) {
    for (int blocks = 1; blocks <= rules.most && blocks * step + rules.shared <= kMaxSide; ++blocks) {
      Candidate next = lay_frame(wide, step, rules.shared, blocks);
      for (Size* size : {&next.frame.size, &next.frame.land, &next.frame.blocks}) {
        if (tall) *size = turned(*size);
      }
      next.cost += rules.dislike(next.frame);
      if (next.cost < best.cost) best = next;
    }
  }
  return best.frame;
}

}  // namespace hogback
