#include "core/hash.h"
#include "core/math.h"
#include "filter/fractal.h"
#include "framework/pass.h"

namespace hogback {
namespace {

/// The shape of the beds, chosen by eye.
struct StrataTuning {
  /// The seed shifts the beds upward by up to this many thicknesses, which is one repeat of Rock's column.
  static constexpr float kMaxShift = 16;
  /// The lattice cells of noise in one fold's wavelength, and the limits on their number along the map.
  static constexpr double kNoisePerFold = 0.45;
  static constexpr double kMinFrequency = 0.3;
  static constexpr double kMaxFrequency = 1000;
  static constexpr int kNoiseOctaves = 2;
  static constexpr double kNoiseGain = 0.25;
  /// The degrees of phase by which noise bends the folds' crests.
  static constexpr float kBendDegrees = 50;
  /// The heights of the regular wave and of the noise that makes folds plunge, as shares of `folding`.
  static constexpr double kWaveShare = 0.75;
  static constexpr double kPlungeShare = 0.4;
};

struct Strata {
  static constexpr About kAbout{
      .kind = "strata",
      .summary = "Lays hard and soft beds through the rock, level, tilted or folded.",
      .method =
          "The heights do not change. Later erosion wears the hard beds slowly and leaves them steep, so "
          "level beds become cliffs, benches and mesas, and tilted ones become hogbacks. The beds are uneven "
          "in thickness, and go on above and below the land.",
      .writes = {kBedLevel, kBedThickness, kBedHardness},
      .bytes_per_cell = 20,
  };

  Varying thickness;
  Varying hardness;
  double dip;
  std::optional<double> bearing;
  float folding;
  double wavelength;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Strata::thickness, {.name = "thickness", .unit = "m", .initial = 150.0, .range = {0.1, 1e5}, .slider = {10, 1000},
              .help = "The usual height from one hard bed to the next."}),
      declare(&Strata::hardness, {.name = "hardness", .initial = 0.8, .range = {0, 1}, .slider = {0, 1},
              .help = "Of the hardest beds: more gives taller, steeper cliffs."}),
      declare(&Strata::dip, {.name = "dip", .unit = "degrees", .initial = 0.0, .range = {0, 80}, .slider = {0, 45},
              .help = "How far the beds tilt."}),
      declare(&Strata::bearing, {.name = "bearing", .unit = "degrees", .range = {-360, 360}, .slider = {0, 360},
              .help = "The way that they go down, clockwise from north. When off, the seed picks it."}),
      declare(&Strata::folding, {.name = "folding", .unit = "m", .initial = 0.0, .range = {0, 1e5}, .slider = {0, 2000},
              .help = "How far folds lift and sink the beds."}),
      declare(&Strata::wavelength, {.name = "wavelength", .unit = "m", .initial = 10000.0, .range = {1, 1e8}, .slider = {500, 30000},
              .help = "From one fold to the next."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const double dip_bearing = bearing.value_or(360.0 * unit_float(hash(context.seed, "bearing")));
    const double east = math::sin_degrees(dip_bearing) * grid.cell_x;
    const double south = -math::cos_degrees(dip_bearing) * grid.cell_y;
    const double tilt = math::tan_degrees(dip);
    const float shift = StrataTuning::kMaxShift * unit_float(hash(context.seed, "shift"));
    const auto noise = [&](std::string_view name) {
      const double frequency = std::clamp(StrataTuning::kNoisePerFold * grid.extent() / wavelength,
                                          StrataTuning::kMinFrequency, StrataTuning::kMaxFrequency);
      return fractal_field({.frequency = frequency,
                            .octaves = StrataTuning::kNoiseOctaves,
                            .gain = StrataTuning::kNoiseGain,
                            .seed = hash(context.seed, name)},
                           grid, context.progress);
    };
    const Field bends = noise("bends");
    const Field plunge = noise("plunge");  // folds die out along their length
    terrain.set(kBedLevel, map_points(grid.size, [&](int x, int y) {
                  const std::size_t i = bends.index(x, y);
                  const double along =
                      (x - (grid.size.width - 1) / 2.0) * east + (y - (grid.size.height - 1) / 2.0) * south;
                  const double wave = math::sin_degrees(360 * (along / wavelength + shift) +
                                                        StrataTuning::kBendDegrees * bends[i]);
                  return static_cast<float>(
                      shift * thickness[i] - along * tilt +
                      folding * (StrataTuning::kWaveShare * wave + StrataTuning::kPlungeShare * plunge[i]));
                }));
    terrain.set(kBedThickness, map_cells(grid.size, [&](std::size_t i) { return thickness[i]; }));
    terrain.set(kBedHardness, map_cells(grid.size, [&](std::size_t i) { return hardness[i]; }));
  }
};

}  // namespace

Pass strata_pass() { return define_pass<Strata>(); }

}  // namespace hogback
