#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/voids.h"
#include "passes/generate/fractal.h"
#include "passes/pass.h"
#include "passes/rivers/waterways.h"

namespace hogback {
namespace {

constexpr float kLeastFall = 2e-3F;  // metres from one cell of a river to the next
constexpr float kLowestBank = 0.3F;  // metres above the water beside it

/// The level of each lake, from the surface that it has now; 0 on the sea, and void on land.
Field open_water_levels(const Raster<Water>& waters, const Field& surface) {
  Field levels = map_cells(waters.size(), [&](std::size_t i) { return waters[i] == Water::sea ? 0 : kVoid; });
  for (Region& lake : find_regions(mark_water(waters, Water::lake))) {
    const auto middle = lake.begin() + static_cast<std::ptrdiff_t>(lake.size() / 2);
    std::nth_element(lake.begin(), middle, lake.end(),
                     [&](std::size_t a, std::size_t b) { return surface[a] < surface[b]; });
    const float level = std::max(surface[*middle], 0.5F);
    for (const std::size_t cell : lake) levels[cell] = level;
  }
  return levels;
}

/// Adds the drawn rivers to `levels`: each on the floor of its valley, and always falling.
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
                                               : std::min(below, levels[entry->cell] - kLeastFall);
  }
  for (const auto& entry : entries) {
    const float below = entry.receiver < 0 ? 0 : levels[entries[entry.receiver].cell];
    levels[entry.cell] = waters[entry.cell] == Water::lake && entry.receiver >= 0
                             ? below
                             : std::max(levels[entry.cell], below + kLeastFall);
  }
}

struct Shores {
  static constexpr About kAbout{
      .kind = "shores",
      .summary =
          "Fits the land to the coast, lakes and rivers of `waters` and `drawn`, and lays a sea floor.",
      .method =
          "The sea is at 0, over a shelf that is narrow under high coasts. Each lake is made level, and each "
          "drawn river gets a bed that always falls and a floodplain. Later erosion keeps all three in "
          "place.",
      .writes = "height|water_depth",
      .bytes_per_cell = 44,
  };

  float depth;
  float shelf;
  float floodplain;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Shores::depth, {.name = "depth", .initial = 0.008, .range = {0, 0.1}, .slider = {0.001, 0.03},
              .help = "Of the open sea, as a share of the map's width."}),
      declare(&Shores::shelf, {.name = "shelf", .initial = 0.045, .range = {0.001, 1}, .slider = {0.005, 0.15},
              .help = "The usual width of the shallows, as a share of the map's."}),
      declare(&Shores::floodplain, {.name = "floodplain", .initial = 0.003, .range = {0, 0.03}, .slider = {0, 0.01},
              .help = "How far level ground reaches from a drawn river in the lowlands, as a share of the map."})};
  // clang-format on

  /// Cuts down what towers over the water, and fills what lies under it.
  static void fit_banks(Field& land, const Grid& grid, const Field& levels, const Marks& water, float flat,
                        float fill) {
    const Proximity near = proximity(water);
    const auto cell = static_cast<float>(grid.widest_cell());
    for_cells(land.cells(), [&](std::size_t i) {
      const float distance = near.distance[i];
      if (distance == 0 || distance >= kFarAway) return;
      const float floor = levels[near.nearest[i]] + kLowestBank + 0.002F * distance * cell;
      // A low bank is eased further out than a high one, so that the floodplain narrows to nothing in a
      // gorge.
      const float rise = std::max(land[i] - floor, 0.0F);
      const float eased = flat * cell / (1 + rise / (0.15F * flat * cell + 1e-6F));
      const float cut = floor + std::min(rise * math::smoothstep(0.5F * eased, 2.5F * eased, distance * cell),
                                         1.2F * distance * cell);
      if (distance < 4 * fill)
        land[i] =
            math::mix(cut, land[i], math::smoothstep(land[i] < floor ? fill : 3 * fill, 4 * fill, distance));
    });
  }

  void lay_sea_floor(Field& land, const Grid& grid, const Raster<Water>& waters, const Field& offshore,
                     PassContext& context) const {
    const auto extent = static_cast<float>(grid.extent());
    const Field hinterland = blur_broadly(
        map_cells(grid.size, [&](std::size_t i) { return std::max(land[i], 0.0F); }), grid, 0.05);
    const Field far =
        blur_broadly(offshore, grid, 0.012);  // without the creases where two coasts are equally near
    const Field swell = fractal_field({.frequency = 4, .octaves = 6, .warp = 0.6, .seed = context.seed}, grid,
                                      context.progress);
    const float per_cell = 1 / static_cast<float>(grid.size.longer_side());
    for_cells(land.cells(), [&](std::size_t i) {
      if (waters[i] != Water::sea) return;
      const float distance =
          math::mix(offshore[i], far[i], math::smoothstep(0, 0.025F, offshore[i] * per_cell));
      const float out = distance * per_cell / shelf * (0.75F + 700 * hinterland[i] / extent) *
                        std::max(1 + 0.3F * swell[i], 0.3F);
      const float share =
          0.16F * out / (1 + out) + 0.84F * math::smoothstep(0.7F, 3.8F, out) * (0.9F + 0.08F * swell[i]);
      land[i] = -0.5F - depth * extent * share;
    });
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Raster<Water> waters = read_waters(terrain);
    terrain.set_sea_level(0);
    const Grid& grid = terrain.grid();
    const Varying lakes = layer_or_absent(terrain, kWaterDepth);
    Field land = bridge_voids(terrain.height());
    for_cells(land.cells(),
              [&](std::size_t i) { land[i] = std::max(land[i] + std::max(lakes[i], 0.0F), 0.0F); });
    Field levels = open_water_levels(waters, land);
    const auto side = static_cast<float>(grid.size.longer_side());
    const float fill =
        std::max(side / 340, 2.0F);  // the valleys were cut on a coarser grid, and may lie this far off
    const Waterways ways(grid, waters, stream_steepness(terrain, {}, 0, context.progress));
    grade_drawn_rivers(ways, waters, land, static_cast<int>(fill / 1.5F), levels);
    context.progress.report(0.3);
    const Marks open = mark_cells(grid.size, [&](std::size_t i) { return waters[i] >= Water::lake; });
    fit_banks(land, grid, levels, mark_water(waters, Water::river), floodplain * side,
              std::max(fill, floodplain * side));
    fit_banks(land, grid, levels, open, 0, fill / 2);
    context.progress.report(0.6);
    const Field offshore =
        proximity(mark_cells(grid.size, [&](std::size_t i) { return open[i] == 0; })).distance;
    Field water_depth = map_cells(grid.size, [&](std::size_t i) {
      return waters[i] == Water::lake ? lake_depth(offshore[i] * static_cast<float>(grid.widest_cell())) : 0;
    });
    for_cells(land.cells(), [&](std::size_t i) {
      land[i] = is_void(levels[i]) ? std::max(land[i], kLowestBank) : levels[i] - water_depth[i];
    });
    lay_sea_floor(land, grid, waters, offshore, context);
    terrain.set(kHeight, std::move(land));
    terrain.set(kWaterDepth, std::move(water_depth));
  }
};

}  // namespace

Pass shores_pass() { return define_pass<Shores>(); }

}  // namespace hogback
