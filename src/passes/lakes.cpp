#include "core/sort.h"
#include "filter/regions.h"
#include "flow/router.h"
#include "framework/pass.h"

namespace hogback {
namespace {

struct Lakes {
  static constexpr About kAbout{.kind = "lakes",
                                .summary = "Fills closed basins with water, as the layer `water_depth`.",
                                .method =
                                    "A basin fills until it spills, or until its surface loses as much as "
                                    "its rivers bring. The heights do not change. Later erosion leaves a "
                                    "lake and its shore in place, and `breach` does not drain it.",
                                .reads = {kHeight},
                                .reads_if_present = {kWaterDepth},
                                .writes = {kWaterDepth},
                                .bytes_per_cell = 48};

  float min_depth;
  double min_area;
  float evaporation;
  Varying rain;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Lakes::min_depth, {.name = "min_depth", .unit = "m", .initial = 5.0, .range = {0, 1e5}, .slider = {0, 100},
              .help = "Shallower basins stay dry."}),
      declare(&Lakes::min_area, {.name = "min_area", .unit = "m²", .initial = 1e4, .range = {0, 1e15}, .slider = {0, 1e6},
              .help = "Smaller ones stay dry."}),
      declare(&Lakes::evaporation, {.name = "evaporation", .initial = 2.0, .range = {0, 1e6}, .slider = {0, 200},
              .help = "How many times its own area a lake must drain to stay full: about 2 in wet lands and 100 in deserts."}),
      declare(&Lakes::rain, {.name = "rain", .initial = 1.0, .range = {0, 1000}, .slider = {0, 4},
              .help = "Multiplies the water that each cell adds."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Surface surface = make_surface(terrain);
    const Field& height = surface.height;
    Router router(surface, context.progress);
    router.route();
    Field inflow(terrain.size(), 0.0F);
    router.for_catchments([&](Catchment& river) {
      float* cells = river.scratch(0);
      river.accumulate(cells, [&](std::size_t cell) { return rain[cell]; });
      river.for_entries([&](std::size_t k) { inflow[river.cell(k)] = cells[k]; });
    });
    const Varying old = layer_or_absent(terrain, kWaterDepth);
    Field depth = map_cells(terrain.size(), [&](std::size_t i) { return old[i]; });
    double lakes = 0;
    for (Region& basin : router.ponds()) {
      sort_by(basin, [&](std::size_t cell) { return height[cell]; });
      float water = 0;  // the largest flow through the basin, in cells of rain
      for (const std::size_t cell : basin) water = std::max(water, inflow[cell]);
      // `evaporation` is the inflow that one cell of lake uses up, so the inflow limits the number of wet
      // cells.
      const bool full = evaporation * static_cast<float>(basin.size()) <= water;
      const std::size_t wet =
          full ? basin.size() : std::min(static_cast<std::size_t>(water / evaporation), basin.size() - 1);
      const float level = full ? router.lake_level(basin.front()) : height[basin[wet]];
      if (level - height[basin.front()] <= min_depth ||
          static_cast<double>(wet) * surface.grid.cell_area() < min_area)
        continue;
      for (const std::size_t cell : basin) depth[cell] = std::max(level - height[cell], 0.0F);
      ++lakes;
    }
    terrain.set(kWaterDepth, std::move(depth));
    context.count("lakes", lakes);
  }
};

}  // namespace

Pass lakes_pass() { return define_pass<Lakes>(); }

}  // namespace hogback
