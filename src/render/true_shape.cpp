#include "render/true_shape.h"

#include "filter/resample.h"

namespace hogback {

Picture in_true_shape(Picture picture, const Grid& grid) {
  const double widest = grid.widest_cell();
  if (std::min(grid.cell_x, grid.cell_y) > 0.98 * widest) return picture;
  const auto pixels = [&](int samples, double cell) {
    return std::max(static_cast<int>(std::lround(samples * cell / widest)), 1);
  };
  Picture shaped({pixels(picture.width(), grid.cell_x), pixels(picture.height(), grid.cell_y)});
  for (std::size_t channel = 0; channel < Pixel().size(); ++channel) {
    const Field shares =
        resample(map_cells(picture.size(), [&](std::size_t i) { return picture[i][channel] / 255.0F; }), grid,
                 shaped.size(), Interpolation::linear);
    for_cells(shares.cells(), [&](std::size_t i) { shaped[i][channel] = to_byte(shares[i]); });
  }
  return shaped;
}

}  // namespace hogback
