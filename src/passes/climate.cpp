#include "framework/pass.h"
#include "landform/orographic_rain.h"

namespace hogback {
namespace {

struct Climate {
  static constexpr About kAbout{
      .kind = "climate",
      .summary = "Writes the layer `rain`, which is heavy where the wind climbs and light in the lee.",
      .method =
          "Air drops its water as the land lifts it, and stays dry behind the highest ground that it has "
          "crossed. The mean is 1. Give `rain = \"rain\"` to an eroding pass to make it feel this; "
          "`vegetation` and `snow` always do.",
      .reads = {kHeight},
      .reads_if_present = {kWaterDepth},
      .writes = {kRain},
      .bytes_per_cell = 24};

  double wind;
  float lift;
  float shadow;
  double reach;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Climate::wind, {.name = "wind", .unit = "degrees", .initial = 260.0, .range = {-360, 360}, .slider = {0, 360},
              .help = "Where the wind comes from, clockwise from north."}),
      declare(&Climate::lift, {.name = "lift", .unit = "1/km", .initial = 0.5, .range = {0, 1000}, .slider = {0, 3},
              .help = "How much wetter the land is for each kilometre that the air has climbed."}),
      declare(&Climate::shadow, {.name = "shadow", .unit = "1/km", .initial = 0.9, .range = {0, 1000}, .slider = {0, 4},
              .help = "How much drier it is for each kilometre that the air has come down."}),
      declare(&Climate::reach, {.name = "reach", .unit = "m", .initial = 40000.0, .range = {1, 1e8}, .slider = {1000, 200000},
              .help = "How far a rain shadow stretches."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& /*context*/) const {
    terrain.set(kRain, orographic_rain(terrain, {wind, lift, shadow, reach}));
  }
};

}  // namespace

Pass climate_pass() { return define_pass<Climate>(); }

}  // namespace hogback
