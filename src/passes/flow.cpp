#include "flow/router.h"
#include "flow/water.h"
#include "framework/pass.h"

namespace hogback {
namespace {

struct Flow {
  static constexpr About kAbout{
      .kind = "flow",
      .summary = "Writes the layer `flow`: the area, in m², that drains through each cell.",
      .method =
          "Each cell passes its water to its steepest neighbour. Rivers cross closed basins and voids "
          "inside the land, and end at the edge, the sea or a lake that does not spill.",
      .reads = {kHeight},
      .reads_if_present = {kWaterDepth},
      .writes = {kFlow},
      .bytes_per_cell = 40};

  Varying rain;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Flow::rain, {.name = "rain", .initial = 1.0, .range = {0, 1000}, .slider = {0, 4},
          .help = "Multiplies the area that each cell adds."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Surface surface = river_surface(terrain, context.progress);
    Router router(surface, context.progress);
    router.route();
    const auto cell_area = static_cast<float>(terrain.grid().cell_area());
    Field flow(terrain.size(), 0.0F);
    router.for_catchments([&](Catchment& river) {
      float* cells = river.scratch(0);
      river.accumulate(cells,
                       [&](std::size_t cell) { return surface.sites[cell] < Site::sea ? rain[cell] : 0; });
      river.for_entries([&](std::size_t k) { flow[river.cell(k)] = cells[k] * cell_area; });
    });
    terrain.set(kFlow, std::move(flow));
  }
};

}  // namespace

Pass flow_pass() { return define_pass<Flow>(); }

}  // namespace hogback
