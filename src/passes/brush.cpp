#include "framework/pass.h"

namespace hogback {
namespace {

struct BrushPass {
  static constexpr About kAbout{
      .kind = "brush",
      .summary = "Raises, lowers, smooths, flattens, erodes or paints along strokes.",
      .method = "",
      .writes = {},
      .bytes_per_cell = 60};

  enum class Tool { raise, lower, smooth, flatten, erode, paint };

  Polylines strokes;
  Tool tool;
  double radius;
  float amount;
  float strength;
  std::optional<float> level;
  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&BrushPass::strokes, {.name = "strokes", .unit = "m", .range = {-1e8, 1e8},
          .help = "Lines of one point or more. A third number, from 0 to 1, is the pressure there."}),
      declare(&BrushPass::tool, {.name = "tool", .initial = "raise", .choices = "raise|lower|smooth|flatten|erode|paint",
          .help = "What it does."}),
      declare(&BrushPass::radius, {.name = "radius", .unit = "m", .initial = 100.0, .range = {0, 1e6}, .slider = {5, 1000},
          .help = "Nothing changes farther than this from a stroke."}),
      declare(&BrushPass::amount, {.name = "amount", .initial = 10.0, .range = {-1e9, 1e9}, .slider = {0, 100},
          .help = "What one stroke of `raise` or `lower` adds or takes, in the layer's unit."}),
      declare(&BrushPass::strength, {.name = "strength", .initial = 1.0, .range = {0, 1}, .slider = {0, 1},
          .help = "How fully one stroke acts."}),
      declare(&BrushPass::level, {.name = "level", .range = {-1e9, 1e9}, .slider = {0, 1000},
          .help = "What `flatten` and `paint` go to. When off, the value at the stroke's start, and 1."}),
      declare(&BrushPass::into, {.name = "into", .initial = "height",
          .help = "The layer to change."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass brush_pass() { return define_pass<BrushPass>(); }

}  // namespace hogback
