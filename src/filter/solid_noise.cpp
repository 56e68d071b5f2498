#include "filter/solid_noise.h"

#include <bit>

#include "kernels/wide.h"

namespace hogback {
namespace {

/// The ratio of each octave's frequency to the previous one's. It is a little off 2, so that their lattices
/// do not coincide. The exact value is arbitrary.
constexpr float kSolidLacunarity = 2.03F;

// These large odd multipliers combine a lattice point's coordinates into one key to hash.
constexpr std::uint32_t kKeyX = 0x9E3779B1U;
constexpr std::uint32_t kKeyY = 0x85EBCA77U;
constexpr std::uint32_t kKeyZ = 0xC2B2AE3DU;

std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
  return (bits ^ (bits >> 15U)) * 0x846CA68BU;
}

/// Splits a hash into three numbers from 0 to 1.
Vec3 unit_triple(std::uint32_t bits) {
  const auto ten_bits = [&](unsigned first) {
    return static_cast<float>(static_cast<std::int32_t>((bits >> first) & 1023U));
  };
  return Vec3{ten_bits(22), ten_bits(12), ten_bits(2)} * (1.0F / 1023);
}

/// The lattice cell that holds a point: its key, and the point's place in it.
struct Cell {
  std::uint32_t key;
  Vec3 within;

  Cell(Vec3 point, std::uint32_t seed) : key(seed) {
    const auto split = [&](float coordinate, std::uint32_t axis_key) {
      const float clamped = std::clamp(coordinate, -1e9F, 1e9F);
      auto whole = static_cast<std::int32_t>(clamped);
      whole -= static_cast<float>(whole) > clamped ? 1 : 0;
      key += static_cast<std::uint32_t>(whole) * axis_key;
      return clamped - static_cast<float>(whole);
    };
    within = {split(point.x, kKeyX), split(point.y, kKeyY), split(point.z, kKeyZ)};
  }
};

/// The offsets and keys of a lattice cell and its neighbours. The arrays are padded to whole vectors with
/// cells so far away that they are never nearest.
template <bool kSolid>
struct NeighbourCells {
  static constexpr std::size_t kCells = kSolid ? 27 : 9;
  static constexpr std::size_t kSlots = kSolid ? 32 : 16;
  std::array<std::uint32_t, kSlots> key{};
  std::array<float, kSlots> x{}, y{}, z{};

  constexpr NeighbourCells() {
    for (std::size_t n = 0; n < kCells; ++n) {
      const int east = static_cast<int>(n % 3) - 1;
      const int south = static_cast<int>(n / 3 % 3) - 1;
      const int up = kSolid ? static_cast<int>(n / 9) - 1 : 0;
      key[n] = east * kKeyX + up * kKeyY + south * kKeyZ;
      x[n] = static_cast<float>(east);
      y[n] = static_cast<float>(up);
      z[n] = static_cast<float>(south);
    }
    for (std::size_t n = kCells; n < kSlots; ++n) x[n] = 100;
  }
};

template <bool kSolid>
VoronoiSample voronoi(Vec3 point, std::uint32_t seed) {
  static constexpr NeighbourCells<kSolid> kNeighbours;
  const Cell cell(kSolid ? point : Vec3{point.x, 0, point.z}, seed);
  const auto offset_of = [cell](std::size_t n) {
    const Vec3 offset = cell.within - unit_triple(scramble(cell.key + kNeighbours.key[n])) -
                        Vec3{kNeighbours.x[n], kNeighbours.y[n], kNeighbours.z[n]};
    return Vec3{offset.x, kSolid ? offset.y : 0, offset.z};
  };
  // A site's rank is its squared distance, with the site's index in the lowest five bits. One integer minimum
  // then finds the nearest site.
  const auto [nearest, next] = with_best_simd([=] {
    std::array<std::int32_t, kNeighbours.kSlots> ranks{};
    std::int32_t first = INT32_MAX;
    std::int32_t second = INT32_MAX;
#pragma GCC unroll 1
    for (std::size_t n = 0; n < ranks.size(); ++n) {
      const Vec3 offset = offset_of(n);
      ranks[n] = (std::bit_cast<std::int32_t>(dot(offset, offset)) & ~31) | static_cast<std::int32_t>(n);
      first = std::min(first, ranks[n]);
    }
#pragma GCC unroll 1
    for (const std::int32_t rank : ranks) second = std::min(second, rank | (rank == first ? INT32_MAX : 0));
    return std::pair(first & 31, second & 31);
  });
  const Vec3 first = offset_of(nearest);
  const Vec3 second = offset_of(next);
  return {first,
          std::max(dot(second, second) - dot(first, first), 0.0F) / (2 * length(second - first) + 1e-9F),
          unit_triple(scramble(scramble(cell.key + kNeighbours.key[nearest]) + 1)) * 2 - Vec3{1, 1, 1}};
}

}  // namespace

NoiseSample solid_noise(Vec3 point, std::uint32_t seed) {
  const Cell cell(point, seed);
  const auto corner = [&](std::uint32_t step) {
    return static_cast<float>(static_cast<std::int32_t>(scramble(cell.key + step))) * 0x1p-31F;
  };
  const Vec3 t = cell.within;
  const Vec3 fade = t * t * (Vec3{3, 3, 3} - t * 2);
  // Each stage carries the value in y, and the differences along x and z.
  const auto edge = [&](std::uint32_t step) {
    const float west = corner(step);
    const float rise = corner(step + kKeyX) - west;
    return Vec3{rise, west + rise * fade.x, 0};
  };
  const auto face = [&](std::uint32_t step) {
    const Vec3 north = edge(step);
    const Vec3 south = edge(step + kKeyZ);
    return mix(north, south, fade.z) + Vec3{0, 0, south.y - north.y};
  };
  const Vec3 low = face(0);
  const Vec3 high = face(kKeyY);
  const Vec3 all = mix(low, high, fade.y);
  return {all.y, Vec3{all.x, high.y - low.y, all.z} * t * (Vec3{1, 1, 1} - t) * 6};
}

float solid_fractal(Vec3 point, int octaves, float gain, std::uint32_t seed) {
  float sum = 0;
  float amplitude = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    // Each octave is rotated about the vertical, so that no lattice lines up with the map or another. 0.8 and
    // 0.6 are the cosine and sine of the angle.
    point = {0.8F * point.x - 0.6F * point.z, point.y, 0.6F * point.x + 0.8F * point.z};
    sum += amplitude * solid_noise(point, seed + octave).value;
    point = point * kSolidLacunarity;
    amplitude *= gain;
  }
  return sum;
}

VoronoiSample solid_voronoi(Vec3 point, std::uint32_t seed) { return voronoi<true>(point, seed); }
VoronoiSample flat_voronoi(Vec3 point, std::uint32_t seed) { return voronoi<false>(point, seed); }

}  // namespace hogback
