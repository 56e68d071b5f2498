#include "framework/pass.h"

namespace hogback {
namespace {

struct StampPass {
  static constexpr About kAbout{
      .kind = "stamp",
      .summary = "Sets any heightmap into the land, at a given place, size and angle.",
      .method = "",
      .writes = {kHeight},
      .bytes_per_cell = 60};

  FileName file;
  Points at;
  double width;
  double angle;
  std::optional<float> relief;
  std::optional<float> height;
  float soft;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&StampPass::file, {.name = "file",
          .help = "A path from the recipe's folder, or a name from the recipe's [inputs]."}),
      declare(&StampPass::at, {.name = "at", .unit = "m", .range = {-1e8, 1e8},
          .help = "The middle of each copy, east and south of the north-west corner."}),
      declare(&StampPass::width, {.name = "width", .unit = "m", .initial = 2000.0, .range = {0, 1e7}, .slider = {100, 10000},
          .help = "Of the heightmap's longer side."}),
      declare(&StampPass::angle, {.name = "angle", .unit = "degrees", .initial = 0.0, .range = {-360, 360}, .slider = {0, 360},
          .help = "Turns it clockwise."}),
      declare(&StampPass::relief, {.name = "relief", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "From its lowest point to its highest. When off, the file's own, scaled with its width."}),
      declare(&StampPass::height, {.name = "height", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "Of its highest point. When off, its edge lies level with the land."}),
      declare(&StampPass::soft, {.name = "soft", .initial = 0.4, .range = {0.01, 1}, .slider = {0.05, 1},
          .help = "The share of the way from its edge to its middle over which it fades in."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass stamp_pass() { return define_pass<StampPass>(); }

}  // namespace hogback
