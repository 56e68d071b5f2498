#include "landform/island.h"

#include "core/math.h"
#include "core/statistics.h"
#include "filter/fractal.h"

namespace hogback {
namespace {

/// The terms of the score, in which the dome falls by 1 from the middle to the middle of an edge. The values
/// were chosen by eye.
struct IslandOutline {
  /// The noise, and its weight at a `raggedness` of 1.
  static constexpr int kOctaves = 7;
  static constexpr double kGain = 0.52;
  static constexpr double kWarp = 0.5;
  static constexpr float kNoiseWeight = 0.42F;
  /// The range over which the border sinks the land, where 0 is the middle of the map and 1 its edge.
  static constexpr float kBorderFrom = 0.72F;
  static constexpr float kBorderFull = 1.1F;
  /// How far it sinks it, and how much further for each unit of `raggedness`.
  static constexpr float kBorderDrop = 0.5F;
  static constexpr float kRaggedBorderDrop = 1.5F;
};

}  // namespace

Raster<Water> invent_island(const Grid& grid, const IslandSettings& island, std::uint64_t seed,
                            const Progress& progress) {
  const Field noise = fractal_field({.frequency = island.frequency,
                                     .octaves = IslandOutline::kOctaves,
                                     .gain = IslandOutline::kGain,
                                     .warp = IslandOutline::kWarp,
                                     .seed = seed},
                                    grid, progress);
  const Field score = map_points(grid.size, [&](int x, int y) {
    const auto from_middle = [](int i, int count) {
      return std::abs(2 * (static_cast<float>(i) + 0.5F) / static_cast<float>(count) - 1);
    };
    const float u = from_middle(x, grid.size.width);
    const float v = from_middle(y, grid.size.height);
    const float border =
        1 - (1 - math::smoothstep(IslandOutline::kBorderFrom, IslandOutline::kBorderFull, u)) *
                (1 - math::smoothstep(IslandOutline::kBorderFrom, IslandOutline::kBorderFull, v));
    return IslandOutline::kNoiseWeight * island.raggedness * noise(x, y) - (u * u + v * v) -
           (IslandOutline::kBorderDrop + IslandOutline::kRaggedBorderDrop * island.raggedness) * border;
  });
  const float shore = quantile(score, 1 - island.land);
  return seas_and_lakes(
      mark_cells(grid.size, [&](std::size_t i) { return score[i] < shore || on_edge(grid.size, i); }));
}

Raster<Water> sketched_sea(const Field& sketch) {
  Marks low = mark_cells(sketch.size(), [&](std::size_t i) { return !(sketch[i] > 0); });
  if (std::find(low.begin(), low.end(), 0) == low.end()) return {};
  flood_from_edge(low);
  // Less than this is only the lowest corner of a picture that starts at 0.
  constexpr double kLeastSeaShare = 0.01;
  if (sum_cells(low.cells(), [&](std::size_t i) { return low[i] == 2; }) <
      kLeastSeaShare * static_cast<double>(low.cells()))
    return {};
  return map_cells<Water>(sketch.size(),
                          [&](std::size_t i) { return low[i] == 2 ? Water::sea : Water::none; });
}

}  // namespace hogback
