#include "filter/solid_noise.h"

namespace hogback {
namespace {

constexpr std::uint32_t kKeyX = 0x9E3779B1U;
constexpr std::uint32_t kKeyY = 0x85EBCA77U;
constexpr std::uint32_t kKeyZ = 0xC2B2AE3DU;

std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
  return (bits ^ (bits >> 15U)) * 0x846CA68BU;
}

/// Three numbers from 0 to 1.
Vec3 spread(std::uint32_t bits) {
  return Vec3{static_cast<float>(bits >> 22U), static_cast<float>((bits >> 12U) & 1023U),
              static_cast<float>((bits >> 2U) & 1023U)} *
         (1.0F / 1023);
}

/// The lattice cell that holds a point: its key, and the point's place in it.
struct Cell {
  std::uint32_t key;
  Vec3 within;

  Cell(Vec3 point, std::uint32_t seed) : key(seed) {
    const auto split = [&](float coordinate, std::uint32_t axis_key) {
      const float held = std::clamp(coordinate, -1e9F, 1e9F);
      auto whole = static_cast<std::int32_t>(held);
      whole -= static_cast<float>(whole) > held ? 1 : 0;
      key += static_cast<std::uint32_t>(whole) * axis_key;
      return held - static_cast<float>(whole);
    };
    within = {split(point.x, kKeyX), split(point.y, kKeyY), split(point.z, kKeyZ)};
  }
};

template <bool kSolid>
VoronoiSample voronoi(Vec3 point, std::uint32_t seed) {
  const Cell cell(kSolid ? point : Vec3{point.x, 0, point.z}, seed);
  struct Site {
    float square = 1e9F;
    Vec3 offset;
    std::uint32_t bits = 0;
  };
  Site first;
  Site second;
  for (int y = kSolid ? -1 : 0; y <= (kSolid ? 1 : 0); ++y) {
    for (int z = -1; z <= 1; ++z) {
      for (int x = -1; x <= 1; ++x) {
        const std::uint32_t bits = scramble(cell.key + x * kKeyX + y * kKeyY + z * kKeyZ);
        Vec3 offset = cell.within - spread(bits) -
                      Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        if (!kSolid) offset.y = 0;
        const float square = dot(offset, offset);
        if (square >= second.square) continue;
        second = {square, offset, bits};
        if (square < first.square) std::swap(first, second);
      }
    }
  }
  return {first.offset, (second.square - first.square) / (2 * length(second.offset - first.offset) + 1e-9F),
          spread(scramble(first.bits + 1)) * 2 - Vec3{1, 1, 1}};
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
    // Each octave is turned about the vertical, so that no lattice lines up with the map or another.
    point = {0.8F * point.x - 0.6F * point.z, point.y, 0.6F * point.x + 0.8F * point.z};
    sum += amplitude * solid_noise(point, seed + octave).value;
    point = point * 2.03F;
    amplitude *= gain;
  }
  return sum;
}

VoronoiSample solid_voronoi(Vec3 point, std::uint32_t seed) { return voronoi<true>(point, seed); }
VoronoiSample flat_voronoi(Vec3 point, std::uint32_t seed) { return voronoi<false>(point, seed); }

}  // namespace hogback
