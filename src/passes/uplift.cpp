#include "core/math.h"
#include "core/statistics.h"
#include "filter/voids.h"
#include "framework/pass.h"
#include "landform/uplifted_land.h"

namespace hogback {
namespace {

struct Uplift {
  static constexpr About kAbout{
      .kind = "uplift",
      .summary = "Grows mountains: the land rises until its rivers cut down as fast.",
      .method =
          "The balance of the stream-power law, slope = (`rate` × `pattern` / `k`) · A^−0.45, is found on a "
          "coarse grid and then on ever finer ones. Hard rock stands steeper. After a limited number of "
          "`years`, land that the rivers have not yet reached is a smooth upland, capped by a hard bed if "
          "there are `strata`. Water leaves by the sea, lakes and `base`, or else by a few places beyond the "
          "map's edge. The present heights only guide where the rivers start. With a `sketch`, the land "
          "takes its large shapes and heights, and water leaves by any edge; `rate`, `pattern` and `k` then "
          "set only how rugged it is, and any `years` leaves uplands.",
      .reads_if_present = {kWaterDepth, kRockLayers},
      .writes = {kHeight},
      .bytes_per_cell = 150,
  };

  float rate;
  Varying pattern;
  Varying k;
  std::optional<double> years;
  double max_slope;
  float hill_length;
  float concavity;
  Varying base;
  int outlets;
  int coarsest;
  std::optional<LayerName> sketch;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Uplift::rate, {.name = "rate", .unit = "m/yr", .initial = 0.001, .range = {0, 1}, .slider = {0, 0.003},
              .help = "How fast the land rises: more gives higher, steeper mountains."}),
      declare(&Uplift::pattern, {.name = "pattern", .initial = 1.0, .range = {0, 100}, .slider = {0, 1},
              .help = "Multiplies that rate. A generated or painted layer here places the ranges and basins."}),
      declare(&Uplift::k, {.name = "k", .unit = "m^0.1/yr", .initial = 1e-5, .range = {1e-9, 1}, .slider = {2e-6, 5e-5},
              .help = "How easily the rock wears: more gives lower land."}),
      declare(&Uplift::years, {.name = "years", .unit = "yr", .range = {0, 1e10}, .slider = {1e5, 5e6},
              .help = "How long the land has risen. Young land keeps plateaus; when off, it is all in balance."}),
      declare(&Uplift::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 38.0, .range = {1, 80}, .slider = {15, 55},
              .help = "The steepest that soft rock stands."}),
      declare(&Uplift::hill_length, {.name = "hill_length", .unit = "m", .initial = 200.0, .range = {0, 1e5}, .slider = {10, 1000},
              .help = "About how far water runs before it cuts a channel: more gives broader, gentler hills."}),
      declare(&Uplift::concavity, {.name = "concavity", .initial = 0.45, .range = {0.1, 1}, .slider = {0.3, 0.7},
              .help = "Takes the place of 0.45: less gives a few great massifs, and more gives many hills of one height."}),
      declare(&Uplift::base, {.name = "base", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
              .help = "A layer that is 1 where the land stays as it is, such as a river that cuts a canyon."}),
      declare(&Uplift::outlets, {.name = "outlets", .initial = 3.0, .range = {1, 64}, .slider = {1, 12},
              .help = "How many rivers leave the map: fewer are larger."}),
      declare(&Uplift::coarsest, {.name = "coarsest", .unit = "samples", .scaling = Scaling::first_side, .initial = 32.0, .range = {8, 4096}, .slider = {16, 128},
              .help = "The longer side of the first grid, on which the main valleys are laid out."}),
      declare(&Uplift::sketch, {.name = "sketch",
              .help = "A layer of heights, such as `height`, whose large shapes and heights the land keeps. A level one is ignored."})};
  // clang-format on

  /// The heights to follow, or nothing if they have no shape.
  [[nodiscard]] Field sketched_heights(const Terrain& terrain) const {
    if (!sketch) return {};
    Field heights = bridge_voids(*read_layer(terrain, sketch->name));
    const Statistics range = statistics(heights);
    // A plain is still level once a river has been laid across it as a `base`.
    const bool has_base = sum_cells(heights.cells(), [&](std::size_t i) { return base[i] >= 0.5F; }) > 0;
    const bool level = has_base ? quantile(heights, 0.25) == quantile(heights, 0.75) : range.min == range.max;
    if (level) return {};
    return heights;
  }

  void run(Terrain& terrain, PassContext& context) const {
    const UpliftSettings settings{.rate = rate,
                                  .pattern = pattern,
                                  .k = k,
                                  .years = years,
                                  .steepest = static_cast<float>(math::tan_degrees(max_slope)),
                                  .hill_length = hill_length,
                                  .concavity = concavity,
                                  .base = base,
                                  .outlets = outlets,
                                  .coarsest = coarsest,
                                  .seed = context.seed,
                                  .sketch = sketched_heights(terrain)};
    terrain.set(kHeight, uplifted_heights(terrain, settings, context.progress));
  }
};

}  // namespace

Pass uplift_pass() { return define_pass<Uplift>(); }

}  // namespace hogback
