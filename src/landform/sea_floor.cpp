#include "landform/sea_floor.h"

#include "core/math.h"
#include "filter/blur.h"
#include "filter/fractal.h"

namespace hogback {
namespace {

/// The profile of the sea floor. The values were chosen by eye.
struct SeaFloorShape {
  /// The land within about this share of the map's width sets the width of the shelf.
  static constexpr double kHinterlandBlur = 0.05;
  /// The distance from the coast is blurred, to remove the creases where two coasts are equally near. These
  /// are the blur, and how far out it applies fully, as shares of the map's width.
  static constexpr double kDistanceBlur = 0.012;
  static constexpr float kBlurredFrom = 0.025F;
  /// The shelf's width is divided by the first, plus the second times the hinterland's height over the map's
  /// width.
  static constexpr float kLowCoast = 0.75F;
  static constexpr float kHighCoast = 700;
  /// The noise, the share by which it narrows the shelf, and the least factor that it may give.
  static constexpr Fractal noise(std::uint64_t seed) {
    return {.frequency = 4, .octaves = 6, .warp = 0.6, .seed = seed};
  }
  static constexpr float kWidthNoise = 0.3F;
  static constexpr float kLeastNarrowing = 0.3F;
  /// The shares of the full depth that the shelf and the slope beyond it take.
  static constexpr float kShelfDepth = 0.16F;
  static constexpr float kSlopeDepth = 0.84F;
  /// Where that slope starts and ends, in shelf widths from the coast.
  static constexpr float kSlopeFrom = 0.7F;
  static constexpr float kSlopeTo = 3.8F;
  /// The usual share of the slope's depth that is reached, and how far the noise varies it.
  static constexpr float kUsualDeep = 0.9F;
  static constexpr float kDeepNoise = 0.08F;
  /// The depth at the coast, in metres.
  static constexpr float kLeastDepth = 0.5F;
};

}  // namespace

void lay_sea_floor(Field& land, const Grid& grid, const Raster<Water>& waters, const Field& offshore,
                   SeaFloorSize size, std::uint64_t seed, const Progress& progress) {
  const auto extent = static_cast<float>(grid.extent());
  const Field hinterland =
      blur_broadly(map_cells(grid.size, [&](std::size_t i) { return std::max(land[i], 0.0F); }), grid,
                   SeaFloorShape::kHinterlandBlur);
  const Field smooth_offshore = blur_broadly(offshore, grid, SeaFloorShape::kDistanceBlur);
  const Field noise = fractal_field(SeaFloorShape::noise(seed), grid, progress);
  const float per_cell = 1 / static_cast<float>(grid.size.longer_side());
  for_cells(land.cells(), [&](std::size_t i) {
    if (waters[i] != Water::sea) return;
    const float distance =
        math::mix(offshore[i], smooth_offshore[i],
                  math::smoothstep(0, SeaFloorShape::kBlurredFrom, offshore[i] * per_cell));
    const float shelf_widths =
        distance * per_cell / size.shelf *
        (SeaFloorShape::kLowCoast + SeaFloorShape::kHighCoast * hinterland[i] / extent) *
        std::max(1 + SeaFloorShape::kWidthNoise * noise[i], SeaFloorShape::kLeastNarrowing);
    const float share =
        SeaFloorShape::kShelfDepth * shelf_widths / (1 + shelf_widths) +
        SeaFloorShape::kSlopeDepth *
            math::smoothstep(SeaFloorShape::kSlopeFrom, SeaFloorShape::kSlopeTo, shelf_widths) *
            (SeaFloorShape::kUsualDeep + SeaFloorShape::kDeepNoise * noise[i]);
    land[i] = -SeaFloorShape::kLeastDepth - size.depth * extent * share;
  });
}

}  // namespace hogback
