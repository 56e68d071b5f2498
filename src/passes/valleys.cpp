#include <fmt/format.h>

#include "core/math.h"
#include "framework/pass.h"
#include "landform/hollows.h"
#include "landform/valley_cascade.h"
#include "landform/youth.h"

namespace hogback {
namespace {

struct Valleys {
  /// With `robust`, the longest cut that drains a hollow in old land, in cells. It was chosen by eye.
  static constexpr int kLongestCut = 12;
  /// Below this youth, the land moves little more than it does at 0.
  static constexpr float kNoticeableYouth = 0.05F;

  static constexpr About kAbout{
      .kind = "valleys",
      .summary = "Cuts branching valleys and sharp ridges at every scale, and keeps the large shapes.",
      .method =
          "From a coarse grid up to the terrain's own, doubling each time, the land settles toward the "
          "slope that rivers have at steady state, S ∝ A^−0.45. Every size passes through the same coarse "
          "grids, so a larger one has the same valleys with finer branches. Steepness follows the land's "
          "own, so any relief works. Land that already has valleys keeps them, and gains only gullies.",
      .takes_work_size = true,
      .bytes_per_cell = 60};

  int coarsest;
  float ruggedness;
  double max_slope;
  float silt;
  std::optional<float> youth;
  bool robust;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Valleys::coarsest, {.name = "coarsest", .unit = "samples", .scaling = Scaling::first_side, .initial = 32.0, .range = {8, 4096}, .slider = {16, 256},
          .help = "The longer side of the first grid: fewer samples give larger valleys, which change the land more."}),
      declare(&Valleys::ruggedness, {.name = "ruggedness", .initial = 1.0, .range = {0.1, 4}, .slider = {0.5, 2},
          .help = "How deep and steep the valleys are."}),
      declare(&Valleys::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 45.0, .range = {5, 85}, .slider = {25, 70},
          .help = "New slopes stay under this, unless the land is steep to begin with."}),
      declare(&Valleys::silt, {.name = "silt", .initial = 0.2, .range = {0, 1}, .slider = {0, 1},
          .help = "The share of a closed basin's depth that fills into a plain; a gorge drains the rest."}),
      declare(&Valleys::youth, {.name = "youth", .range = {0, 1}, .slider = {0, 1},
          .help = "At 1 new valleys are laid out; at 0 the land keeps its own. When off, it is measured."}),
      declare(&Valleys::robust, {.name = "robust", .initial = false,
          .help = "Measures youth from the heights alone, even in a small survey, and fills a quarry or a bad sample where a long gorge would drain it."})};
  // clang-format on

  /// Fills the hollows that only a long gorge could drain, and returns the depth of the filling. Young land
  /// keeps its ordinary basins, as its new rivers are meant to drain them.
  static Field fill_deep_hollows(Ground& ground, float young, const Progress& progress) {
    Field filling = std::exchange(ground.height, without_shafts(ground, progress));
    if (young < 1) {
      const Field raised = raised_for_short_cuts(ground, kLongestCut, progress);
      for_cells(raised.cells(),
                [&](std::size_t i) { ground.height[i] = math::mix(raised[i], ground.height[i], young); });
    }
    for_cells(filling.cells(), [&](std::size_t i) { filling[i] = ground.height[i] - filling[i]; });
    return filling;
  }

  void run(Ground& ground, PassContext& context) const {
    const auto measure = robust ? measure_youth_robustly : measure_youth;
    const float youth_used = youth ? *youth : measure(ground, context.progress);
    const Field filling = robust ? fill_deep_hollows(ground, youth_used, context.progress) : Field();
    cut_valleys(ground,
                {.coarsest = coarsest,
                 .youth = youth_used,
                 .ruggedness = ruggedness,
                 .steepest = static_cast<float>(math::tan_degrees(max_slope)),
                 .silt = silt,
                 .seed = context.seed,
                 .robust = robust},
                context.progress);
    for_cells(filling.cells(),
              [&](std::size_t i) { ground.height[i] -= (1 - ground.strength_at(i)) * filling[i]; });
    context.count("youth", youth_used);
    if (youth || youth_used < kNoticeableYouth) return;
    context.caution = fmt::format(
        "the land shows little sign of rivers (youth {:.2g}), so new valleys are laid out on it; to keep its "
        "own shape, set {}.youth=0",
        youth_used, context.id);
    if (!robust) context.caution += fmt::format(", or {}.robust=true if it is a real survey", context.id);
  }
};

}  // namespace

Pass valleys_pass() { return define_pass<Valleys>(); }

}  // namespace hogback
