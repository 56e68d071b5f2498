// Noise over a tile. An octave that is many cells long is worked out only at every second or fourth sample of
// the map, and interpolated between them.

#include "core/hash.h"
#include "core/math.h"
#include "kernels/noise.h"
#include "landform/local/tile.h"

namespace hogback::local {
namespace {

/// A little off 2, so that the lattices of the octaves do not coincide.
constexpr double kTileLacunarity = 2.1;
/// An octave keeps at least this many samples to its wavelength, which holds its error under 2%.
constexpr double kLeastNoiseSamples = 6.5;
/// Level n has every 2^n-th sample.
constexpr int kNoiseLevels = 3;

using OctavesByLevel = std::array<std::vector<kernels::Octave>, kNoiseLevels>;

OctavesByLevel octaves_of(const Noise& noise, double cell) {
  OctavesByLevel levels;
  double wavelength = noise.wavelength;
  double amplitude = 1;
  for (int n = 0; n < noise.octaves && wavelength >= noise.finest * cell; ++n) {
    const std::uint64_t bits = hash(noise.seed, n);
    const double turn = 360 * unit_float(bits);
    int level = 0;
    while (level + 1 < kNoiseLevels && wavelength >= kLeastNoiseSamples * cell * (2 << level)) ++level;
    levels[level].push_back({static_cast<float>(math::cos_degrees(turn) / wavelength),
                             static_cast<float>(math::sin_degrees(turn) / wavelength), unit_float(bits >> 8U),
                             unit_float(bits >> 16U), static_cast<float>(amplitude),
                             static_cast<std::uint32_t>(bits >> 32U)});
    wavelength /= kTileLacunarity;
    amplitude *= noise.gain;
  }
  return levels;
}

/// A square of one level's samples, counted in those.
struct NoiseSquare {
  int x;
  int y;
  int side;

  /// What it is interpolated from.
  [[nodiscard]] NoiseSquare coarser() const { return {(x >> 1) - 2, (y >> 1) - 2, (side + 1) / 2 + 6}; }
  [[nodiscard]] std::size_t samples() const { return static_cast<std::size_t>(side) * side; }
};

/// The quintic through six values that are `step` apart, halfway between the middle two (Deslauriers and
/// Dubuc 1989).
float midpoint(const float* values, std::size_t step) {
  return 150.0F / 256 * (values[2 * step] + values[3 * step]) -
         25.0F / 256 * (values[step] + values[4 * step]) + 3.0F / 256 * (values[0] + values[5 * step]);
}

/// Adds the values of `square.coarser()` to those of `square`.
void add_interpolated(const Plane& coarse, const NoiseSquare square, Plane& fine) {
  Plane rows(kTileCells);
  with_best_simd([square, from = coarse.data(), wide = rows.data(), to = fine.data()] {
    const std::size_t side = square.coarser().side;
    const std::size_t pairs = side - 5;
    for (std::size_t row = 0; row < side; ++row) {
      HOGBACK_INDEPENDENT_LOOP
      for (std::size_t n = 0; n < pairs; ++n) {
        wide[2 * (row * pairs + n)] = from[row * side + n + 2];
        wide[2 * (row * pairs + n) + 1] = midpoint(from + row * side + n, 1);
      }
    }
    const std::size_t width = square.side;
    for (std::size_t row = 0; row < width; ++row) {
      const std::size_t half_rows = row + (square.y & 1);
      const float* near = wide + half_rows / 2 * 2 * pairs + (square.x & 1);
      HOGBACK_INDEPENDENT_LOOP
      for (std::size_t n = 0; n < width; ++n)
        to[row * width + n] += half_rows % 2 == 0 ? near[4 * pairs + n] : midpoint(near + n, 2 * pairs);
    }
  });
}

/// The sums of a level's octaves and all longer ones. They are empty where there is no such octave.
template <std::size_t kSums>
// NOLINTNEXTLINE(misc-no-recursion): it goes kNoiseLevels deep
std::array<Plane, kSums> sum_octaves(const Tile& tile, const OctavesByLevel& octaves, int level,
                                     NoiseSquare square) {
  std::array<Plane, kSums> coarse;
  if (level + 1 < kNoiseLevels) coarse = sum_octaves<kSums>(tile, octaves, level + 1, square.coarser());
  std::array<Plane, kSums> sums;
  if (octaves[level].empty() && coarse[0].empty()) return sums;
  for (Plane& sum : sums) sum = octaves[level].empty() ? level_plane(0) : Plane(kTileCells);
  if (!octaves[level].empty()) {
    Plane east(kTileCells);
    Plane south(kTileCells);
    const double step = 1 << level;
    const std::size_t side = square.side;
    for (int n = 0; level > 0 && n < square.side; ++n)
      east[n] = static_cast<float>(tile.lattice().east(step * (square.x + n)));
    for (int n = 0; level > 0 && n < square.side; ++n) {
      if (n > 0) std::copy_n(east.data(), side, &east[n * side]);
      std::fill_n(&south[n * side], side, static_cast<float>(tile.lattice().south(step * (square.y + n))));
    }
    const float* x = (level > 0 ? east : tile.east()).data();
    const float* y = (level > 0 ? south : tile.south()).data();
    if constexpr (kSums == 2) {
      kernels::simplex_pair(octaves[level], x, y, square.samples(), {sums[0].data(), sums[1].data()});
    } else {
      kernels::fractal_noise(kernels::NoiseBasis::simplex, false, octaves[level], x, y, square.samples(),
                             sums[0].data());
    }
  }
  for (std::size_t n = 0; n < kSums && !coarse[n].empty(); ++n) add_interpolated(coarse[n], square, sums[n]);
  return sums;
}

template <std::size_t kSums>
std::array<Plane, kSums> tile_noise(const Tile& tile, const Noise& noise) {
  std::array<Plane, kSums> sums =
      sum_octaves<kSums>(tile, octaves_of(noise, tile.lattice().cell()), 0, {tile.x(), tile.y(), kTileSide});
  for (Plane& sum : sums) {
    if (sum.empty()) sum = level_plane(0);
  }
  return sums;
}

}  // namespace

Plane Tile::noise(const Noise& noise) const { return std::move(tile_noise<1>(*this, noise)[0]); }

std::array<Plane, 2> Tile::noise_pair(const Noise& noise) const { return tile_noise<2>(*this, noise); }

}  // namespace hogback::local
