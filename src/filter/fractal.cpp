#include "filter/fractal.h"

#include <vector>

#include "core/hash.h"
#include "core/math.h"

namespace hogback {
namespace {

/// The noise that displaces positions in a domain warp. The values were chosen by eye.
struct WarpNoise {
  double frequency = 0.7;  ///< as a multiple of the frequency of the noise that is warped
  int octaves = 3;
  double gain = 0.4;  ///< each octave's amplitude, as a share of the previous one's
};
constexpr WarpNoise kWarpNoise;

/// Octaves after the first are left out if their frequency is above `finest`.
std::vector<kernels::Octave> make_octaves(const Fractal& fractal, double finest) {
  std::vector<kernels::Octave> octaves;
  double frequency = fractal.frequency;
  double amplitude = 1;
  for (int n = 0; n < fractal.octaves && (n == 0 || frequency <= finest); ++n) {
    // Each octave is turned and shifted at random, so that their lattices never line up.
    const std::uint64_t seed = hash(fractal.seed, n);
    const double turn = 360.0 * unit_float(hash(seed, 0));
    octaves.push_back({static_cast<float>(frequency * math::cos_degrees(turn)),
                       static_cast<float>(frequency * math::sin_degrees(turn)), unit_float(hash(seed, 1)),
                       unit_float(hash(seed, 2)), static_cast<float>(amplitude),
                       static_cast<std::uint32_t>(seed)});
    frequency *= fractal.lacunarity;
    amplitude *= fractal.gain;
  }
  return octaves;
}

}  // namespace

Field fractal_field(const Fractal& fractal, const Grid& grid, const Progress& progress) {
  Grid alone = grid;
  alone.placement.reset();
  return placed_fractal_field(fractal, alone, progress);
}

Field placed_fractal_field(const Fractal& fractal, const Grid& grid, const Progress& progress) {
  const Placement place = grid.place();
  const double extent = grid.map_extent();
  const auto octaves = make_octaves(fractal, place.map.longer_side() / 2.0);
  const auto warp_octaves = [&](std::string_view axis) {
    return make_octaves({.frequency = fractal.frequency * kWarpNoise.frequency,
                         .octaves = kWarpNoise.octaves,
                         .gain = kWarpNoise.gain,
                         .seed = hash(fractal.seed, axis)},
                        1e9);
  };
  const std::array warps{warp_octaves("x"), warp_octaves("y")};
  const auto reach = static_cast<float>(0.5 * fractal.warp / fractal.frequency);
  const double inset = grid.georeference ? 0.5 : 0;
  const std::size_t width = grid.size.width;
  std::vector<float> columns(width);
  for (std::size_t x = 0; x < width; ++x) {
    columns[x] = static_cast<float>((static_cast<double>(x) + place.x + inset) * grid.cell_x / extent);
  }
  Field field(grid.size);
  for_rows(grid.size.height, [&](int y) {
    progress.check();
    std::array position{columns,
                        std::vector(width, static_cast<float>((y + place.y + inset) * grid.cell_y / extent))};
    const auto sample = [&](kernels::NoiseBasis basis, bool ridged, const auto& layers, float* out) {
      kernels::fractal_noise(basis, ridged, layers, position[0].data(), position[1].data(), width, out);
    };
    for (std::size_t axis = 0; axis < 2 && reach > 0; ++axis) {
      sample(kernels::NoiseBasis::perlin, false, warps[axis], field.row(y));
      for (std::size_t x = 0; x < width; ++x) position[axis][x] += reach * field.row(y)[x];
    }
    sample(fractal.basis, fractal.ridged, octaves, field.row(y));
  });
  return field;
}

}  // namespace hogback
