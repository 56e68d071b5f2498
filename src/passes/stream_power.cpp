#include "framework/pass.h"
#include "landform/stream_incision.h"

namespace hogback {
namespace {

struct StreamPower {
  static constexpr About kAbout{
      .kind = "stream_power",
      .summary = "Rivers cut down in proportion to their water and slope, while the land may rise.",
      .method =
          "dh/dt = uplift − k·A^m·S^n for drained area A and slope S, solved implicitly (Braun and "
          "Willett 2013), so that any time step is stable. Water crosses closed basins as lakes "
          "(Cordonnier, Bovy and Braun 2019), whose floors are neither cut nor filled. The edges and the "
          "sea are fixed. At steady state, S = (uplift/k)^(1/n)·A^(−m/n).",
      .erosion_can_raise = true,
      .takes_work_size = true,
      .bytes_per_cell = 48};

  Varying k;
  float m;
  double n;
  float dt;
  int steps;
  Varying uplift;
  std::optional<float> max_area;
  Varying rain;
  float wander;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&StreamPower::k, {.name = "k", .unit = "m^(1−2m)/yr", .initial = 2e-5, .range = {0, 1000}, .slider = {0, 2e-4},
          .help = "How easily the rock wears: more cuts deeper."}),
      declare(&StreamPower::m, {.name = "m", .initial = 0.5, .range = {0, 2}, .slider = {0.2, 0.8},
          .help = "The power of drained area: more lets large rivers outcut small ones."}),
      declare(&StreamPower::n, {.name = "n", .initial = 1.0, .range = {0.2, 5}, .slider = {0.5, 2.5},
          .help = "The power of slope: more wears steep reaches first. Any value but 1 is slower."}),
      declare(&StreamPower::dt, {.name = "dt", .unit = "yr", .initial = 1000.0, .range = {0, 1e12}, .slider = {0, 50000},
          .help = "The length of a step. Rivers can change course only between steps."}),
      declare(&StreamPower::steps, {.name = "steps", .initial = 20.0, .range = {0, 100000}, .slider = {1, 200},
          .help = "More steps wear the land further."}),
      declare(&StreamPower::uplift, {.name = "uplift", .unit = "m/yr", .initial = 0.0, .range = {-1, 1}, .slider = {0, 0.005},
          .help = "How fast the land rises against its edges."}),
      declare(&StreamPower::max_area, {.name = "max_area", .unit = "m²", .range = {0, 1e15}, .slider = {1e3, 1e8},
          .help = "Larger rivers cut no faster than one of this area, which keeps trunks from becoming slots."}),
      declare(&StreamPower::rain, {.name = "rain", .initial = 1.0, .range = {0, 1000}, .slider = {0, 4},
          .help = "Multiplies the water that each cell adds."}),
      declare(&StreamPower::wander, {.name = "wander", .initial = 0.0, .range = {0, 0.99}, .slider = {0, 0.95},
          .help = "Lets water stray from the steepest way. About 0.8 removes the grid's 45° lines."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    incise_streams(ground,
                   {.k = k,
                    .m = m,
                    .n = n,
                    .dt = dt,
                    .steps = steps,
                    .uplift = uplift,
                    .max_area = max_area,
                    .rain = rain,
                    .wander = wander,
                    .seed = context.seed},
                   context.progress);
  }
};

}  // namespace

Pass stream_power_pass() { return define_pass<StreamPower>(); }

}  // namespace hogback
