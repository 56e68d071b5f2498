#include "framework/pass.h"

namespace hogback {
namespace {

struct PlateauPass {
  static constexpr About kAbout{
      .kind = "plateau",
      .summary =
          "Holds an area level, as a tableland or a site for a town, and grades the land around to meet it.",
      .method = "",
      .writes = {kHeight, kProtect},
      .bytes_per_cell = 60};

  Points outline;
  std::optional<float> level;
  float ragged;
  double max_slope;
  std::optional<double> reach;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&PlateauPass::outline, {.name = "outline", .unit = "m", .range = {-1e8, 1e8},
          .help = "Three or more corners, east and south of the north-west corner of the map."}),
      declare(&PlateauPass::level, {.name = "level", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "Of the top. When off, the median height of the ground there."}),
      declare(&PlateauPass::ragged, {.name = "ragged", .initial = 0.5, .range = {0, 1}, .slider = {0, 1},
          .help = "Gives the edge bays and points. At 0 it keeps to the outline."}),
      declare(&PlateauPass::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 32.0, .range = {1, 85}, .slider = {10, 60},
          .help = "About how steep its flanks are."}),
      declare(&PlateauPass::reach, {.name = "reach", .unit = "m", .range = {0, 1e6}, .slider = {50, 3000},
          .help = "How far from it the land may change. When off, as far as its slopes need."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass plateau_pass() { return define_pass<PlateauPass>(); }

}  // namespace hogback
