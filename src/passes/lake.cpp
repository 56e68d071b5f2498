#include "framework/pass.h"

namespace hogback {
namespace {

struct LakePass {
  static constexpr About kAbout{.kind = "lake",
                                .summary = "Lays a lake in an outline, with shores that slope down to it.",
                                .method = "",
                                .writes = {kHeight, kWaterDepth},
                                .bytes_per_cell = 60};

  Points outline;
  std::optional<float> level;
  float depth;
  float ragged;
  std::optional<double> reach;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&LakePass::outline, {.name = "outline", .unit = "m", .range = {-1e8, 1e8},
          .help = "Three or more corners, east and south of the north-west corner of the map."}),
      declare(&LakePass::level, {.name = "level", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "Of the water. When off, that of the lower ground on the outline."}),
      declare(&LakePass::depth, {.name = "depth", .unit = "m", .initial = 15.0, .range = {0.01, 1e4}, .slider = {1, 100},
          .help = "At its deepest."}),
      declare(&LakePass::ragged, {.name = "ragged", .initial = 0.5, .range = {0, 1}, .slider = {0, 1},
          .help = "Gives the edge bays and points. At 0 it keeps to the outline."}),
      declare(&LakePass::reach, {.name = "reach", .unit = "m", .range = {0, 1e6}, .slider = {50, 3000},
          .help = "How far from it the land may change. When off, as far as its slopes need."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass lake_pass() { return define_pass<LakePass>(); }

}  // namespace hogback
