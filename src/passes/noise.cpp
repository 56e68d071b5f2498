#include "core/math.h"
#include "core/statistics.h"
#include "filter/fractal.h"
#include "framework/pass.h"
#include "kernels/rows.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

struct Noise {
  static constexpr About kAbout{
      .kind = "noise",
      .summary = "Adds random hills to the land, or a random pattern to any layer.",
      .method =
          "Octaves of Perlin or simplex gradient noise are summed, scaled to run from 0 to 1, raised to "
          "`power`, set on the dome, and scaled to run from `base` to `base` + `relief`. Octaves finer "
          "than two cells are left out.",
      .adds_to_target = true,
      .bytes_per_cell = 12};

  /// Rounds the tip of the dome. It is a squared distance, where the map's corners are at 1, and was chosen
  /// by eye.
  static constexpr float kDomeTipRounding = 0.01F;

  static constexpr Range kFrequencies{0.01, 16384};

  enum class Style { fbm, ridged };

  kernels::NoiseBasis basis;
  Style style;
  double frequency;
  std::optional<double> wavelength;
  int octaves;
  double gain;
  double lacunarity;
  double warp;
  float power;
  float dome;
  float relief;
  float base;
  bool spare_sea;
  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Noise::basis, {.name = "basis", .initial = "simplex", .choices = "perlin|simplex",
          .help = "Perlin noise is softer; simplex has more contrast and smaller hills."}),
      declare(&Noise::style, {.name = "style", .initial = "fbm", .choices = "fbm|ridged",
          .help = "Rounded hills, or sharp crests."}),
      declare(&Noise::frequency, {.name = "frequency", .initial = 3.0, .range = kFrequencies, .slider = {0.5, 16},
          .help = "About how many of the largest hills fit along the longer side."}),
      declare(&Noise::wavelength, {.name = "wavelength", .unit = "m", .range = {0.01, 1e8}, .slider = {10, 20000}, .replaces = "frequency",
          .help = "The width of those hills on a map of any extent. It takes the place of `frequency`."}),
      declare(&Noise::octaves, {.name = "octaves", .initial = 8.0, .range = {1, 16}, .slider = {1, 12},
          .help = "Layers of ever finer detail."}),
      declare(&Noise::gain, {.name = "gain", .initial = 0.5, .range = {0, 1}, .slider = {0.3, 0.7},
          .help = "The height of each octave against the one before: more is rougher."}),
      declare(&Noise::lacunarity, {.name = "lacunarity", .initial = 2.0, .range = {1.1, 8}, .slider = {1.5, 3},
          .help = "How many times finer each octave is than the one before."}),
      declare(&Noise::warp, {.name = "warp", .initial = 0.0, .range = {0, 4}, .slider = {0, 2},
          .help = "Bends and swirls the hills, by up to about this many half-hills."}),
      declare(&Noise::power, {.name = "power", .initial = 1.0, .range = {0.1, 8}, .slider = {0.5, 3},
          .help = "Above 1, lowlands flatten and peaks sharpen."}),
      declare(&Noise::dome, {.name = "dome", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
          .help = "The share of the relief given to a broad dome, which sends water toward the edges."}),
      declare(&Noise::relief, {.name = "relief", .unit = "m", .initial = 600.0, .range = {0, 1e5}, .slider = {0, 4000},
          .help = "From the lowest point to the highest."}),
      declare(&Noise::base, {.name = "base", .unit = "m", .initial = 0.0, .range = {-1e5, 1e5}, .slider = {-1000, 3000},
          .help = "What is added at the lowest point."}),
      declare(&Noise::spare_sea, {.name = "spare_sea", .initial = false,
          .help = "When it adds to `height`, it fades out toward sea level, so that the coast stays where it is."}),
      declare(&Noise::into, {.name = "into", .initial = "height",
          .help = "The layer to add to. A new one starts at 0."})};
  // clang-format on

  /// Scales and shifts the field so that it runs from 0 to 1.
  static void stretch_to_unit(Field& field) {
    const Statistics range = statistics(field);
    const float span = range.max > range.min ? range.max - range.min : 1;
    for_cells_wide(field.cells(), [values = field.data(), least = range.min, span](std::size_t i) {
      values[i] = (values[i] - least) / span;
    });
  }

  void set_on_dome(Field& field) const {
    const auto from_middle = [](int i, int count) {
      return 2 * static_cast<float>(i) / static_cast<float>(std::max(count - 1, 1)) - 1;
    };
    field = map_points(field.size(), [&](int x, int y) {
      const float u = from_middle(x, field.width());
      const float v = from_middle(y, field.height());
      // The dome is the mean of a cone and a paraboloid. The cone sheds water from the summit, and the
      // paraboloid's steep sides lead valleys out to the edges.
      const float square = (u * u + v * v) / 2;
      return field(x, y) * (1 - dome) + (1 - (std::sqrt(kDomeTipRounding + square) + square) / 2) * dome;
    });
    stretch_to_unit(field);
  }

  /// The fade spans twice the greatest change, so that no land sinks below the sea.
  void fade_toward_sea(Field& height, const Terrain& before) const {
    const float sea = before.grid().sea_level.value_or(0);
    const float span = 2 * std::max(std::abs(base), std::abs(base + relief));
    for_cells(height.cells(), [&](std::size_t i) {
      height[i] =
          math::mix(before.height()[i], height[i], math::smoothstep(0, span, before.height()[i] - sea));
    });
  }

  void run(Terrain& terrain, PassContext& context) const {
    const double hills =
        wavelength ? std::clamp(terrain.grid().extent() / *wavelength, kFrequencies.low, kFrequencies.high)
                   : frequency;
    Field field =
        fractal_field({basis, style == Style::ridged, hills, octaves, gain, lacunarity, warp, context.seed},
                      terrain.grid(), context.progress);
    stretch_to_unit(field);
    if (power != 1)
      for_rows(field.height(), [&](int y) { kernels::raise_to_power(field.row(y), field.width(), power); });
    if (dome > 0) set_on_dome(field);
    for_cells_wide(field.cells(),
                   [values = field.data(), old = Values(terrain.find(into.name), 0), low = base,
                    span = relief](std::size_t i) { values[i] = old[i] + (low + span * values[i]); });
    if (spare_sea && into.name == kHeight && terrain.grid().sea_level) fade_toward_sea(field, terrain);
    terrain.set(into.name, std::move(field));
  }
};

}  // namespace

Pass noise_pass() { return define_pass<Noise>(); }

}  // namespace hogback
