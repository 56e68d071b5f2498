#include "landform/local/bedding.h"

#include "core/hash.h"
#include "core/math.h"
#include "landform/local/lattice_value.h"

namespace hogback::local {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted. Lengths are
/// in metres.
struct BeddingTuning {
  /// The thickness of the thickest beds, and the ratio of each size of block to the next.
  static constexpr float kThickestBed = 19;
  static constexpr float kBlockRatio = 2.35F;
  static constexpr int kBlockSizes = 5;
  /// The spacing of the two sets of joints, in beds.
  static constexpr float kLongJoints = 1.9F;
  static constexpr float kShortJoints = 1.2F;
  /// How far a block stands out, in beds.
  static constexpr float kBlockRelief = 0.34F;
  /// The share of a block over which it passes into the next, where the cells are fine enough.
  static constexpr float kBlockEdge = 0.3F;
  /// The beds dip by between these many degrees.
  static constexpr float kLeastDip = 15;
  static constexpr float kMostDip = 55;
  /// Folds move the beds and joints by this much, and have this wavelength.
  static constexpr float kFolding = 26;
  static constexpr double kFoldLength = 400;
  /// Hard and soft rock alternate in bands of these two thicknesses.
  static constexpr float kThickBand = 47;
  static constexpr float kThinBand = 13;
};

struct InBlock {
  std::uint32_t key;  // of the block before
  float share;        // of the next, which is 0 or 1 except near the face between them
};

InBlock in_block(float position, std::size_t axis, float sharpness) {
  const float whole = std::floor(position);
  const float place = position - whole;
  return {lattice_key(whole, axis), std::min(std::max((place - 0.5F) * sharpness + 0.5F, 0.0F), 1.0F)};
}

/// One size of block.
struct BlockSize {
  float turn;  // of its joints, against the strike
  float per_bed;
  float relief;
  float sharpness;
  std::uint32_t seed;
  float dip_sin;
  float dip_cos;
};

/// Adds how far the blocks stand out along one row of a tile. Joints are offset from one bed to the next, as
/// in a wall. Each stage is a short loop, so that the processor can overlap several vectors.
void add_block_relief(const BlockSize size, const float* along_strike, const float* down, const float* z,
                      float* sum) {
  using Tuning = BeddingTuning;
  using Floats = std::array<float, kTileSide>;
  using Keys = std::array<std::uint32_t, kTileSide>;
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init,readability-isolate-declaration)
  Floats bed, along, across, next_bed, shift, v_share, w_share;
  Keys bed_key, v_key, w_key;
  std::array<Floats, 2> beds;
  // NOLINTEND(cppcoreguidelines-pro-type-member-init,readability-isolate-declaration)
  const auto each = [](const auto& body) {
    HOGBACK_INDEPENDENT_LOOP
    for (std::size_t i = 0; i < kTileSide; ++i) HOGBACK_INLINED body(i);
  };
  each([&](std::size_t i) {
    const float aside = down[i] * size.dip_cos - z[i] * size.dip_sin;
    bed[i] = (z[i] * size.dip_cos + down[i] * size.dip_sin) * size.per_bed;
    along[i] = (along_strike[i] + size.turn * aside) * (size.per_bed / Tuning::kLongJoints);
    across[i] = (aside - (0.3F + size.turn) * along_strike[i]) * (size.per_bed / Tuning::kShortJoints);
  });
  each([&](std::size_t i) {
    // Beds of one thickness would look like a fingerprint.
    const InBlock group = in_block(0.37F * bed[i], 0, 1);
    const float before = lattice_value(group.key - size.seed);
    bed[i] += before + group.share * (lattice_value(group.key + kAxisPrimes[0] - size.seed) - before);
  });
  each([&](std::size_t i) {
    const InBlock u = in_block(bed[i], 0, size.sharpness);
    bed_key[i] = u.key + size.seed;
    next_bed[i] = u.share;
  });
  for (std::uint32_t n = 0; n < beds.size(); ++n) {
    each([&](std::size_t i) { shift[i] = lattice_value(bed_key[i] + n * kAxisPrimes[0]); });
    each([&](std::size_t i) {
      const InBlock v = in_block(along[i] + 3 * shift[i], 1, size.sharpness);
      const InBlock w = in_block(across[i] + 7 * shift[i], 2, size.sharpness);
      v_key[i] = v.key;
      v_share[i] = v.share;
      w_key[i] = w.key;
      w_share[i] = w.share;
    });
    each([&](std::size_t i) {
      const auto at = [&](std::uint32_t dv, std::uint32_t dw) {
        // Most blocks are nearly flush, and a few stand well out.
        const float value =
            lattice_value((bed_key[i] + n * kAxisPrimes[0]) ^ (v_key[i] + dv) ^ (w_key[i] + dw));
        return value * value * value;
      };
      const auto edge = [&](std::uint32_t dv) {
        return at(dv, 0) + w_share[i] * (at(dv, kAxisPrimes[2]) - at(dv, 0));
      };
      beds[n][i] =
          edge(0) + v_share[i] * (edge(kAxisPrimes[1]) - edge(0)) + 0.55F * shift[i] * shift[i] * shift[i];
    });
  }
  each(
      [&](std::size_t i) { sum[i] += size.relief * (beds[0][i] + next_bed[i] * (beds[1][i] - beds[0][i])); });
}

}  // namespace

Bedding::Bedding(const Tile& tile, bool level, std::uint64_t seed) : tile_(tile), seed_(seed) {
  using Tuning = BeddingTuning;
  const std::uint64_t bits = hash(seed, "bedding");
  const double strike = 360 * unit_float(bits);
  const double dip = level ? 0 : math::mix(Tuning::kLeastDip, Tuning::kMostDip, unit_float(bits >> 24U));
  strike_x_ = static_cast<float>(math::cos_degrees(strike));
  strike_y_ = static_cast<float>(math::sin_degrees(strike));
  dip_sin_ = static_cast<float>(math::sin_degrees(dip));
  dip_cos_ = static_cast<float>(math::cos_degrees(dip));
  const std::array<Plane, 2> folds = tile.noise_pair({Tuning::kFoldLength, 7, 0.57, hash(seed, "fold")});
  const auto folded_distance = [&](float way_x, float way_y, const Plane& fold) {
    return map_tile(
        [=, east = tile.east().data(), south = tile.south().data(), fold = fold.data()](std::size_t i) {
          return east[i] * way_x + south[i] * way_y + Tuning::kFolding * fold[i];
        });
  };
  down_dip_ = folded_distance(-strike_y_, strike_x_, folds[0]);
  along_strike_ = folded_distance(strike_x_, strike_y_, folds[1]);
}

Plane Bedding::bands(const Plane& height) const {
  return map_tile([z = height.data(), down = down_dip_.data(), dip_sin = dip_sin_, dip_cos = dip_cos_,
                   key = static_cast<std::uint32_t>(hash(seed_, "bands"))](std::size_t i) {
    const auto band = [&](float thickness) {
      const InBlock at = in_block((z[i] * dip_cos + down[i] * dip_sin) / thickness, 0, 2);
      const float lower = lattice_value(at.key + key);
      return lower + at.share * (lattice_value(at.key + kAxisPrimes[0] + key) - lower);
    };
    return band(BeddingTuning::kThickBand) + 0.7F * band(BeddingTuning::kThinBand);
  });
}

Plane Bedding::blocks(const Plane& height, const Plane& needed, float least) const {
  using Tuning = BeddingTuning;
  const float cell = tile_.lattice().cell();
  std::vector<BlockSize> sizes;
  float bed = Tuning::kThickestBed;
  for (int size = 0; size < Tuning::kBlockSizes && bed > 0.6F * cell; ++size) {
    sizes.push_back({0.35F * (2 * unit_float(hash(seed_, size)) - 1), 1 / bed, Tuning::kBlockRelief * bed,
                     std::clamp(bed / (1.8F * cell), 1.0F, 1 / Tuning::kBlockEdge),
                     static_cast<std::uint32_t>(hash(seed_, size) >> 32U), dip_sin_, dip_cos_});
    bed /= Tuning::kBlockRatio;
  }
  Plane sum = level_plane(0);
  with_best_simd([&] {
    for (std::size_t i = 0; i < kTileCells; i += kTileSide) {
      if (std::all_of(&needed[i], &needed[i] + kTileSide, [least](float value) { return value <= least; }))
        continue;
      for (const BlockSize& size : sizes)
        add_block_relief(size, &along_strike_[i], &down_dip_[i], &height[i], &sum[i]);
    }
  });
  return sum;
}

}  // namespace hogback::local
