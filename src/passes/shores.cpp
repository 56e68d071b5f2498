#include "framework/pass.h"
#include "landform/sea_floor.h"
#include "landform/shore_fitting.h"
#include "landform/summits.h"

namespace hogback {
namespace {

struct Shores {
  static constexpr About kAbout{
      .kind = "shores",
      .summary =
          "Fits the land to the coast, lakes and rivers of `waters` and `drawn`, and lays a sea floor.",
      .method =
          "The sea is at 0, over a shelf that is narrow under high coasts. Each lake is made level, and each "
          "drawn river gets a bed that always falls and a floodplain. Later erosion keeps all three in "
          "place.",
      .reads_if_present = {kWatersLayers, kHighlands},
      .writes = {kHeight, kWaterDepth},
      .sea_level = 0.0F,
      .bytes_per_cell = 44,
  };

  float depth;
  float shelf;
  float floodplain;
  bool summits;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Shores::depth, {.name = "depth", .initial = 0.008, .range = {0, 0.1}, .slider = {0.001, 0.03},
              .help = "Of the open sea, as a share of the map's width."}),
      declare(&Shores::shelf, {.name = "shelf", .initial = 0.045, .range = {0.001, 1}, .slider = {0.005, 0.15},
              .help = "The usual width of the shallows, as a share of the map's."}),
      declare(&Shores::floodplain, {.name = "floodplain", .initial = 0.003, .range = {0, 0.03}, .slider = {0, 0.01},
              .help = "How far level ground reaches from a drawn river in the lowlands, as a share of the map."}),
      declare(&Shores::summits, {.name = "summits", .initial = false,
              .help = "Gives the summits that earlier passes placed their heights again, where erosion has moved them a little."})};
  // clang-format on

  static void restore_summits(Terrain& terrain) {
    if (terrain.features().empty()) return;
    Field height = terrain.height();
    for (const Feature& feature : terrain.features()) {
      if (feature.kind != Feature::Kind::summit) continue;
      for (const Station& summit : feature.line) trim_summit(height, terrain.grid(), summit);
    }
    terrain.set(kHeight, std::move(height));
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Raster<Water> waters = read_waters(terrain);
    terrain.set_sea_level(0);
    if (summits) restore_summits(terrain);
    FittedShores fitted = fit_shores(terrain, waters, floodplain, context.progress);
    lay_sea_floor(fitted.height, terrain.grid(), waters, fitted.offshore, {depth, shelf}, context.seed,
                  context.progress);
    terrain.set(kHeight, std::move(fitted.height));
    terrain.set(kWaterDepth, std::move(fitted.water_depth));
  }
};

}  // namespace

Pass shores_pass() { return define_pass<Shores>(); }

}  // namespace hogback
