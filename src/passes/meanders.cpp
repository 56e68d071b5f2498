#include "framework/pass.h"
#include "landform/river_bends.h"
#include "landform/waters.h"

namespace hogback {
namespace {

struct Meanders {
  static constexpr About kAbout{
      .kind = "meanders",
      .summary = "Swings large, gentle rivers from side to side.",
      .method =
          "The land beside each such river is bent along a wave, whose length grows with the fourth root of "
          "the "
          "drained area. This shapes the land and is not erosion; follow it with `breach`. Coasts, lakes and "
          "drawn rivers stay in place.",
      .reads_if_present = {kWatersLayers},
      .writes = {kHeight},
      .bytes_per_cell = 48,
  };

  float length;
  float swing;
  double max_slope;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Meanders::length, {.name = "length", .initial = 0.03, .range = {0.002, 0.3}, .slider = {0.01, 0.1},
              .help = "From bend to like bend on a river that drains a tenth of the map, as a share of its width."}),
      declare(&Meanders::swing, {.name = "swing", .initial = 0.22, .range = {0, 0.5}, .slider = {0, 0.35},
              .help = "How far a bend reaches out, as a share of that length."}),
      declare(&Meanders::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 0.6, .range = {0.001, 45}, .slider = {0.1, 3},
              .help = "Rivers that fall more steeply keep their line."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    terrain.set(kHeight, bend_rivers(terrain, {length, swing, max_slope}, context.seed, context.progress));
  }
};

}  // namespace

Pass meanders_pass() { return define_pass<Meanders>(); }

}  // namespace hogback
