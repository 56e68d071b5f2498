#include "filter/solid_noise.h"

#include <bit>
#include <vector>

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

/// Returns a coordinate's place within its lattice cell, and adds that cell's part to `key`.
float split(float coordinate, std::uint32_t axis_key, std::uint32_t& key) {
  const float clamped = std::min(std::max(coordinate, -1e9F), 1e9F);
  auto whole = static_cast<std::int32_t>(clamped);
  whole -= static_cast<float>(whole) > clamped ? 1 : 0;
  key += static_cast<std::uint32_t>(whole) * axis_key;
  return clamped - static_cast<float>(whole);
}

/// The lattice cell that holds a point: its key, and the point's place in it.
struct Cell {
  std::uint32_t key;
  Vec3 within;

  Cell(Vec3 point, std::uint32_t seed)
      : key(seed),
        within{split(point.x, kKeyX, key), split(point.y, kKeyY, key), split(point.z, kKeyZ, key)} {}
};

float corner_value(std::uint32_t key) {
  return static_cast<float>(static_cast<std::int32_t>(scramble(key))) * 0x1p-31F;
}
float eased(float t) { return t * t * (3 - t * 2); }
float blend(float from, float to, float share) { return from + (to - from) * share; }

/// Each octave is rotated about the vertical, so that no lattice lines up with the map or another. 0.8 and
/// 0.6 are the cosine and sine of the angle.
Vec3 turned(Vec3 point) {
  return {0.8F * point.x - 0.6F * point.z, point.y, 0.6F * point.x + 0.8F * point.z};
}

/// Points with an array for each axis, so that loops over them vectorise.
struct PointBatch {  // NOLINT(cppcoreguidelines-pro-type-member-init)
  static constexpr std::size_t kLength = 128;
  template <class T>
  using Each = std::array<T, kLength>;

  Each<float> x, y, z;
  Each<float> u, v, w;  // the places within their cells
  Each<std::uint32_t> key;
  std::size_t count = 0;

  /// Calls `work(batch, first)` for each batch of the points.
  template <class Work>
  static void for_each(std::span<const Vec3> points, const Work& work) {
    with_best_simd([&] {
      PointBatch batch;
      for (std::size_t first = 0; first < points.size(); first += kLength) {
        batch.count = std::min(points.size() - first, kLength);
        for (std::size_t k = 0; k < batch.count; ++k) batch.set(k, points[first + k]);
        work(batch, first);
      }
    });
  }

  void set(std::size_t k, const Vec3& point) {
    x[k] = point.x;
    y[k] = point.y;
    z[k] = point.z;
  }

  void find_cells(std::uint32_t seed) {
    for (std::size_t k = 0; k < count; ++k) {
      std::uint32_t sum = seed;
      u[k] = split(x[k], kKeyX, sum);
      v[k] = split(y[k], kKeyY, sum);
      w[k] = split(z[k], kKeyZ, sum);
      key[k] = sum;
    }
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
constexpr NeighbourCells<kSolid> kNeighbours{};

/// From the site of neighbour n to a point at `within` in the cell with this key.
template <bool kSolid>
Vec3 site_offset(std::uint32_t key, const Vec3& within, std::size_t n) {
  const auto& near = kNeighbours<kSolid>;
  const Vec3 offset =
      within - unit_triple(scramble(key + near.key[n])) - Vec3{near.x[n], near.y[n], near.z[n]};
  return Vec3{offset.x, kSolid ? offset.y : 0, offset.z};
}

/// The squared distance, with the site's index in the lowest five bits. One integer minimum then finds the
/// nearest site.
std::int32_t site_rank(const Vec3& offset, std::size_t n) {
  return (std::bit_cast<std::int32_t>(dot(offset, offset)) & ~31) | static_cast<std::int32_t>(n);
}

/// From the ranks of the two nearest sites.
template <bool kSolid>
VoronoiSample voronoi_sample(std::uint32_t key, const Vec3& within, std::int32_t nearest, std::int32_t next) {
  const Vec3 first = site_offset<kSolid>(key, within, nearest & 31);
  const Vec3 second = site_offset<kSolid>(key, within, next & 31);
  return {
      first, std::max(dot(second, second) - dot(first, first), 0.0F) / (2 * length(second - first) + 1e-9F),
      unit_triple(scramble(scramble(key + kNeighbours<kSolid>.key[nearest & 31]) + 1)) * 2 - Vec3{1, 1, 1}};
}

template <bool kSolid>
VoronoiSample voronoi(Vec3 point, std::uint32_t seed) {
  const Cell cell(kSolid ? point : Vec3{point.x, 0, point.z}, seed);
  const auto [nearest, next] = with_best_simd([=] {
    std::array<std::int32_t, NeighbourCells<kSolid>::kSlots> ranks{};
    std::int32_t first = INT32_MAX;
    std::int32_t second = INT32_MAX;
#pragma GCC unroll 1
    for (std::size_t n = 0; n < ranks.size(); ++n) {
      ranks[n] = site_rank(site_offset<kSolid>(cell.key, cell.within, n), n);
      first = std::min(first, ranks[n]);
    }
#pragma GCC unroll 1
    for (const std::int32_t rank : ranks) second = std::min(second, rank | (rank == first ? INT32_MAX : 0));
    return std::pair(first, second);
  });
  return voronoi_sample<kSolid>(cell.key, cell.within, nearest, next);
}

}  // namespace

NoiseSample solid_noise(Vec3 point, std::uint32_t seed) {
  const Cell cell(point, seed);
  const auto corner = [&](std::uint32_t step) { return corner_value(cell.key + step); };
  const Vec3 t = cell.within;
  const Vec3 share{eased(t.x), eased(t.y), eased(t.z)};
  // Each stage carries the value in y, and the differences along x and z.
  const auto edge = [&](std::uint32_t step) {
    const float west = corner(step);
    const float rise = corner(step + kKeyX) - west;
    return Vec3{rise, west + rise * share.x, 0};
  };
  const auto face = [&](std::uint32_t step) {
    const Vec3 north = edge(step);
    const Vec3 south = edge(step + kKeyZ);
    return mix(north, south, share.z) + Vec3{0, 0, south.y - north.y};
  };
  const Vec3 low = face(0);
  const Vec3 high = face(kKeyY);
  const Vec3 all = mix(low, high, share.y);
  return {all.y, Vec3{all.x, high.y - low.y, all.z} * t * (Vec3{1, 1, 1} - t) * 6};
}

float solid_fractal(Vec3 point, int octaves, float gain, std::uint32_t seed) {
  float sum = 0;
  float amplitude = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    point = turned(point);
    sum += amplitude * solid_noise(point, seed + octave).value;
    point = point * kSolidLacunarity;
    amplitude *= gain;
  }
  return sum;
}

void solid_fractal(std::span<const Vec3> points, int octaves, float gain, std::uint32_t seed, float* out) {
  PointBatch::for_each(points, [&](PointBatch& batch, std::size_t first) {
    PointBatch::Each<float> sums{};
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave) {
      const float scale = octave == 0 ? 1 : kSolidLacunarity;
      for (std::size_t k = 0; k < batch.count; ++k)
        batch.set(k, turned(Vec3{batch.x[k], batch.y[k], batch.z[k]} * scale));
      batch.find_cells(seed + octave);
      for (std::size_t k = 0; k < batch.count; ++k) {
        const auto edge = [&](std::uint32_t key) {
          return blend(corner_value(key), corner_value(key + kKeyX), eased(batch.u[k]));
        };
        const auto face = [&](std::uint32_t key) {
          return blend(edge(key), edge(key + kKeyZ), eased(batch.w[k]));
        };
        sums[k] += amplitude * blend(face(batch.key[k]), face(batch.key[k] + kKeyY), eased(batch.v[k]));
      }
      amplitude *= gain;
    }
    std::copy_n(sums.begin(), batch.count, out + first);
  });
}

void upright_fractal(std::span<const float> heights, int octaves, float gain, std::uint32_t seed,
                     float* out) {
  std::vector<float> places(heights.begin(), heights.end());
  std::fill_n(out, places.size(), 0.0F);
  float amplitude = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    wide_loop(0, places.size(), [out, amplitude, salt = seed + octave, at = places.data()](std::size_t k) {
      std::uint32_t key = salt;
      const float share = eased(split(at[k], kKeyY, key));
      out[k] += amplitude * blend(corner_value(key), corner_value(key + kKeyY), share);
      at[k] *= kSolidLacunarity;
    });
    amplitude *= gain;
  }
}

void solid_voronoi(std::span<const Vec3> points, std::uint32_t seed, VoronoiSample* out) {
  PointBatch::for_each(points, [&](PointBatch& batch, std::size_t first) {
    batch.find_cells(seed);
    PointBatch::Each<std::int32_t> nearest{};
    nearest.fill(INT32_MAX);
    PointBatch::Each<std::int32_t> next = nearest;
    const auto within = [&](std::size_t k) { return Vec3{batch.u[k], batch.v[k], batch.w[k]}; };
#pragma GCC unroll 1
    for (std::size_t n = 0; n < NeighbourCells<true>::kCells; ++n) {
      for (std::size_t k = 0; k < batch.count; ++k) {
        const std::int32_t rank = site_rank(site_offset<true>(batch.key[k], within(k), n), n);
        const std::int32_t least = nearest[k];
        next[k] = std::min(std::int32_t{next[k]}, std::max(least, rank));
        nearest[k] = std::min(least, rank);
      }
    }
    for (std::size_t k = 0; k < batch.count; ++k)
      out[first + k] = voronoi_sample<true>(batch.key[k], within(k), nearest[k], next[k]);
  });
}

VoronoiSample solid_voronoi(Vec3 point, std::uint32_t seed) { return voronoi<true>(point, seed); }
VoronoiSample flat_voronoi(Vec3 point, std::uint32_t seed) { return voronoi<false>(point, seed); }

}  // namespace hogback
