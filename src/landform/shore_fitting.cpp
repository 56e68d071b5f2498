#include "landform/shore_fitting.h"

#include "core/math.h"
#include "core/varying.h"
#include "filter/voids.h"
#include "landform/highlands.h"
#include "landform/waterways.h"

namespace hogback {
namespace {

/// How water and its banks meet. The values were chosen by eye.
struct ShoreFit {
  /// The least fall from one cell of a river to the next, in metres.
  static constexpr float kLeastFall = 2e-3F;
  /// The least heights in metres of a bank above its water, and of a lake above the sea.
  static constexpr float kLowestBank = 0.3F;
  static constexpr float kLowestLake = 0.5F;
  /// The rise over run of a floodplain away from its river, and of the steepest bank.
  static constexpr float kFloodplainSlope = 0.002F;
  static constexpr float kSteepestBank = 1.2F;
  /// A bank this high, as a share of the floodplain's width, halves that width.
  static constexpr float kHalvingRise = 0.15F;
  /// The distances from the water, in floodplain widths, over which the land regains its height.
  static constexpr float kRiseFrom = 0.5F;
  static constexpr float kRiseFull = 2.5F;
  /// The valleys were cut on a coarser grid, so they may miss a drawn river by some slack. These are the
  /// map's width over that slack, and the least slack in cells.
  static constexpr float kWidthPerSlack = 340;
  static constexpr float kLeastSlack = 2.0F;
  /// The slack over the distance within which a river seeks its valley's floor.
  static constexpr float kSlackPerSearch = 1.5F;
  /// Cutting starts to fade, and all change ends, at these multiples of the slack.
  static constexpr float kCutFade = 3;
  static constexpr float kReach = 4;
};

/// The level of each lake, which is the median of its present surface. The sea is at 0, and land is void.
Field open_water_levels(const Raster<Water>& waters, const Field& surface) {
  Field levels = map_cells(waters.size(), [&](std::size_t i) { return waters[i] == Water::sea ? 0 : kVoid; });
  for (Region& lake : find_regions(mark_water(waters, Water::lake))) {
    const auto middle = lake.begin() + static_cast<std::ptrdiff_t>(lake.size() / 2);
    std::nth_element(lake.begin(), middle, lake.end(),
                     [&](std::size_t a, std::size_t b) { return surface[a] < surface[b]; });
    const float level = std::max(surface[*middle], ShoreFit::kLowestLake);
    for (const std::size_t cell : lake) levels[cell] = level;
  }
  return levels;
}

/// Adds the drawn rivers to `levels`. Each cell takes the lowest ground within `reach` cells, and is then
/// moved so that the river always falls.
void grade_drawn_rivers(const Waterways& ways, const Raster<Water>& waters, const Field& land, int reach,
                        Field& levels) {
  const auto& entries = ways.entries;
  for (const auto& entry : entries) {
    if (waters[entry.cell] == Water::lake) continue;
    const auto [x, y] = place_of(land.size(), entry.cell);
    float lowest = land[entry.cell];
    for (int v = y - reach; v <= y + reach; ++v) {
      for (int u = x - reach; u <= x + reach; ++u) {
        if (land.contains(u, v)) lowest = std::min(lowest, land(u, v));
      }
    }
    levels[entry.cell] = lowest;
  }
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (entry->receiver < 0 || waters[entries[entry->receiver].cell] == Water::lake) continue;
    float& below = levels[entries[entry->receiver].cell];
    below = waters[entry->cell] == Water::lake ? levels[entry->cell]
                                               : std::min(below, levels[entry->cell] - ShoreFit::kLeastFall);
  }
  for (const auto& entry : entries) {
    const float below = entry.receiver < 0 ? 0 : levels[entries[entry.receiver].cell];
    levels[entry.cell] = waters[entry.cell] == Water::lake && entry.receiver >= 0
                             ? below
                             : std::max(levels[entry.cell], below + ShoreFit::kLeastFall);
  }
}

/// Cuts down banks that tower over the marked water, and fills ground that lies below it. `floodplain` and
/// `slack` are in cells.
void fit_banks(Field& land, const Grid& grid, const Field& levels, const Marks& water, float floodplain,
               float slack) {
  const Proximity near = proximity(water);
  const auto cell = static_cast<float>(grid.widest_cell());
  for_cells(land.cells(), [&](std::size_t i) {
    const float distance = near.distance[i];
    if (distance == 0 || distance >= kFarAway) return;
    const float floor =
        levels[near.nearest[i]] + ShoreFit::kLowestBank + ShoreFit::kFloodplainSlope * distance * cell;
    // A low bank is eased further out than a high one, so that the floodplain narrows to nothing in a
    // gorge.
    const float rise = std::max(land[i] - floor, 0.0F);
    const float eased = floodplain * cell / (1 + rise / (ShoreFit::kHalvingRise * floodplain * cell + 1e-6F));
    const float cut = floor + std::min(rise * math::smoothstep(ShoreFit::kRiseFrom * eased,
                                                               ShoreFit::kRiseFull * eased, distance * cell),
                                       ShoreFit::kSteepestBank * distance * cell);
    if (distance < ShoreFit::kReach * slack)
      land[i] = math::mix(cut, land[i],
                          math::smoothstep(land[i] < floor ? slack : ShoreFit::kCutFade * slack,
                                           ShoreFit::kReach * slack, distance));
  });
}

}  // namespace

FittedShores fit_shores(const Terrain& terrain, const Raster<Water>& waters, float floodplain,
                        const Progress& progress) {
  const Grid& grid = terrain.grid();
  const Varying lakes = layer_or_absent(terrain, kWaterDepth);
  Field land = bridge_voids(terrain.height());
  for_cells(land.cells(),
            [&](std::size_t i) { land[i] = std::max(land[i] + std::max(lakes[i], 0.0F), 0.0F); });
  Field levels = open_water_levels(waters, land);
  const auto side = static_cast<float>(grid.size.longer_side());
  const float slack = std::max(side / ShoreFit::kWidthPerSlack, ShoreFit::kLeastSlack);
  const Waterways ways(grid, waters, stream_steepness(terrain, {}, 0, progress));
  grade_drawn_rivers(ways, waters, land, static_cast<int>(slack / ShoreFit::kSlackPerSearch), levels);
  progress.report(0.3);
  const Marks open = mark_cells(grid.size, [&](std::size_t i) { return waters[i] >= Water::lake; });
  fit_banks(land, grid, levels, mark_water(waters, Water::river), floodplain * side,
            std::max(slack, floodplain * side));
  fit_banks(land, grid, levels, open, 0, slack / 2);
  progress.report(0.6);
  Field offshore = distance_offshore(waters);
  Field water_depth = map_cells(grid.size, [&](std::size_t i) {
    return waters[i] == Water::lake ? lake_depth(offshore[i] * static_cast<float>(grid.widest_cell())) : 0;
  });
  for_cells(land.cells(), [&](std::size_t i) {
    land[i] = is_void(levels[i]) ? std::max(land[i], ShoreFit::kLowestBank) : levels[i] - water_depth[i];
  });
  return {std::move(land), std::move(water_depth), std::move(offshore)};
}

}  // namespace hogback
