#include "render/atlas_tints.h"

#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "filter/voids.h"
#include "render/painted_row.h"

namespace hogback {
namespace {

constexpr std::array kHeightTints{Colour{158, 188, 146}, Colour{180, 202, 154}, Colour{207, 216, 168},
                                  Colour{230, 225, 180}, Colour{232, 213, 170}, Colour{219, 194, 160},
                                  Colour{208, 191, 174}, Colour{226, 220, 216}, Colour{250, 250, 250}};
constexpr std::array kDepthTints{Colour{212, 233, 238}, Colour{186, 217, 230}, Colour{163, 201, 223},
                                 Colour{143, 186, 215}, Colour{126, 172, 206}};
constexpr Colour kShadeTint{0.40F, 0.44F, 0.55F};
constexpr Colour kHighlight{255, 251, 232};

Grid corner_grid(const Grid& grid) { return {grid.size, grid.cell_x, grid.cell_y}; }

/// The heights on land, and void on the sea.
Field dry_heights(const Field& height, const Field& sea) {
  return map_cells(height.size(),
                   [&](std::size_t i) { return !sea.empty() && sea[i] > 0 ? kVoid : height[i]; });
}

/// What slopes are multiplied by, so that gentle land and mountains both read well.
float exaggeration_for(const Field& height, const Grid& grid) {
  Field slope = steepness(height, grid);
  for_cells(slope.cells(), [&](std::size_t i) { slope[i] = slope[i] > 0 ? slope[i] : kVoid; });
  const float steep = quantile(slope, 0.93);
  return steep > 0 ? std::clamp(steep, 0.62F, 1.1F) / std::max(steep, 1e-9F) : 1;
}

/// From -1 in full shade, through 0 on level ground, to about 0.7 facing the light.
float lighting(float east, float south) {
  const float up = 1 / std::sqrt(1 + east * east + south * south);
  // A low lamp, or every slope that faces it would be equally bright.
  const auto lamp = [&](float from_west, float from_north) {
    const float facing = (1.25F * (from_west * east + from_north * south) + 0.71F) * (0.3F + 0.7F * up);
    return 0.5F * (facing + std::sqrt(facing * facing + 0.06F)) / 0.73F;
  };
  // Lamps to either side bring out the ridges that run toward the main one.
  return 0.6F * lamp(0.505F, 0.505F) + 0.2F * lamp(0.7F, -0.12F) + 0.2F * lamp(-0.12F, 0.7F) - 1;
}

}  // namespace

LandTints::LandTints(const Terrain& terrain, const Field& sea) {
  const Field dry = dry_heights(terrain.height(), sea);
  const Statistics found = statistics(dry);
  low_ = sea.empty() ? found.min : *terrain.grid().sea_level;
  high_ = std::max(found.max, low_);
  const float median =
      high_ > low_ ? std::clamp((quantile(dry, 0.5) - low_) / (high_ - low_), 0.12F, 0.6F) : 0.4F;
  bend_ = (median / 0.36F - median) / (1 - median);  // so that the median takes 0.36 of the colours
  top_ = std::clamp(0.55F + high_ / 6000, 0.62F, 1.0F);
}

Colour LandTints::at(float height) const {
  const float share =
      std::clamp(std::min(height - low_, high_ - low_) / std::max(high_ - low_, 1e-30F), 0.0F, 1.0F);
  return ramp(kHeightTints, top_ * share / (share + bend_ * (1 - share)));
}

Picture tinted_relief(const Terrain& terrain, const LandTints& tints, const Field& sea, Size size) {
  const Grid grid = corner_grid(terrain.grid());
  Field ground = dry_heights(terrain.height(), sea);
  const float scale = exaggeration_for(ground, grid);
  for_cells(ground.cells(), [&](std::size_t i) {
    if (!sea.empty() && sea[i] > 0) ground[i] = tints.low();
  });
  ground = bridge_voids(std::move(ground));
  // The large forms are lit as well as the small, as an engraver would, or fine gullies would hide them.
  const Field broad = resample(blur_broadly(ground, grid, 0.004), grid, size, Interpolation::cubic);
  const Field height = resample(ground, grid, size, Interpolation::cubic);
  const Grid fine = grid.resized(size);
  const auto reach = static_cast<float>(0.008 * grid.extent());
  return paint_rows(size, [&](PaintedRow& row, int y) {
    const GradientRow small(height, fine, y);
    const GradientRow large(broad, fine, y);
    const float* here = height.row(y);
    row.coat([tints, here](std::size_t x, Colour) { return tints.at(here[x]); });
    row.coat([scale, reach, here, around = broad.row(y), small_east = small.east.data(),
              small_south = small.south.data(), large_east = large.east.data(),
              large_south = large.south.data()](std::size_t x, Colour tint) {
      const float hollow = std::clamp((around[x] - here[x]) * (scale / reach), -0.5F, 0.5F);
      const float light = lighting(scale * (0.85F * small_east[x] + 0.45F * large_east[x]),
                                   scale * (0.85F * small_south[x] + 0.45F * large_south[x])) -
                          0.14F * hollow;
      return mix(mix(tint, tint * kShadeTint, std::clamp(-1.05F * light, 0.0F, 1.0F)), kHighlight,
                 std::clamp(0.95F * light, 0.0F, 0.8F));
    });
  });
}

Picture tinted_sea(const Terrain& terrain, const Field& sea, Size size) {
  const Grid grid = corner_grid(terrain.grid());
  const Grid fine = grid.resized(size);
  const auto enlarged = [&](const auto& value) {
    return resample(map_cells(sea.size(), value), grid, size, Interpolation::spline);
  };
  const Field depth = enlarged(
      [&](std::size_t i) { return sea[i] > 0 ? *terrain.grid().sea_level - terrain.height()[i] : 0; });
  const Field dry = enlarged([&](std::size_t i) { return sea[i] > 0 ? 0.0F : 1.0F; });
  const Field near = blur_broadly(dry, fine, 0.004);
  const Field around = blur_broadly(dry, fine, 0.016);
  // Surveys of the land give the sea no depth, or a few metres of noise. It is then drawn as if it shelved.
  const Statistics depths = statistics(depth);
  const bool sounded =
      depths.mean > 1e-3 * (double{statistics(terrain.height()).max} - *terrain.grid().sea_level);
  const float scale = sounded ? 0.5F * exaggeration_for(depth, fine) : 0;
  return map_points<Pixel>(size, [&](int x, int y) {
    const float offshore = (1 - math::smoothstep(0, 0.6F, near(x, y))) * (1 - 0.9F * around(x, y));
    const float deep = sounded ? 0.25F + 0.75F * std::sqrt(depth(x, y) / depths.max) : 0.55F;
    const Gradient fall = gradient_at(depth, fine, x, y);
    return (ramp(kDepthTints, deep * offshore) * (1 + 0.1F * lighting(-scale * fall.x, -scale * fall.y)))
        .pixel();
  });
}

}  // namespace hogback
