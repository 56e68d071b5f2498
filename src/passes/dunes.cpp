#include "framework/pass.h"
#include "landform/dune_field.h"

namespace hogback {
namespace {

struct Dunes {
  static constexpr About kAbout{
      .kind = "dunes",
      .summary = "Wind heaps loose sand into dunes, and drives them along.",
      .method =
          "After Kroy, Sauermann and Herrmann (2002): wind takes sand up a slope and drops it in the shelter "
          "behind the crest, where it slides to 32°. Thin sand gives crescents and deep sand gives ridges. "
          "Sand that leaves one edge comes back at the other, so its volume is kept, except over water and "
          "voids. The pass has its own grid, of 40 cells to a `spacing` and at most 1024 a side.",
      .reads_if_present = {kWaterDepth, kLooseSand},
      .writes = {kHeight, kLooseSand},
      .bytes_per_cell = 32};

  Varying sand;
  double spacing;
  double wind;
  float veer;
  int steps;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Dunes::sand, {.name = "sand", .unit = "m", .initial = 10.0, .range = {0, 1e4}, .slider = {0, 50},
              .help = "How much sand is added to any `loose_sand` before the wind starts."}),
      declare(&Dunes::spacing, {.name = "spacing", .unit = "m", .initial = 400.0, .range = {0.1, 1e6}, .slider = {50, 1500},
              .help = "About how far it is from crest to crest."}),
      declare(&Dunes::wind, {.name = "wind", .unit = "degrees", .initial = 290.0, .range = {-360, 360}, .slider = {0, 360},
              .help = "Where the wind comes from, clockwise from north."}),
      declare(&Dunes::veer, {.name = "veer", .initial = 0.4, .range = {0, 1}, .slider = {0, 1},
              .help = "How far gusts swing from that: more gives longer, smoother crests."}),
      declare(&Dunes::steps, {.name = "steps", .initial = 200.0, .range = {0, 100000}, .slider = {20, 800},
              .help = "How long it blows. Dunes travel, merge and grow."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    auto [height, loose_sand] =
        blow_dunes(terrain, {sand, spacing, wind, veer, steps}, context.seed, context.progress);
    terrain.set(kHeight, std::move(height));
    terrain.set(kLooseSand, std::move(loose_sand));
  }
};

}  // namespace

Pass dunes_pass() { return define_pass<Dunes>(); }

}  // namespace hogback
