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

/// How far the block at a place stands out, within about ±1. Joints are offset from one bed to the next, as
/// in a wall.
float block_relief(float bed, float along, float across, float sharpness, std::uint32_t seed) {
  // Beds of one thickness would look like a fingerprint.
  const InBlock group = in_block(0.37F * bed, 0, 1);
  const float before = lattice_value(group.key - seed);
  const float stretch = before + group.share * (lattice_value(group.key + kAxisPrimes[0] - seed) - before);
  const InBlock u = in_block(bed + stretch, 0, sharpness);
  const auto in_bed = [&](std::uint32_t key) {
    const float shift = lattice_value(key + seed);
    const InBlock v = in_block(along + 3 * shift, 1, sharpness);
    const InBlock w = in_block(across + 7 * shift, 2, sharpness);
    const auto at = [&](std::uint32_t dv, std::uint32_t dw) {
      // Most blocks are nearly flush, and a few stand well out.
      const float value = lattice_value((key + seed) ^ (v.key + dv) ^ (w.key + dw));
      return value * value * value;
    };
    const float near = at(0, 0) + w.share * (at(0, kAxisPrimes[2]) - at(0, 0));
    const float far =
        at(kAxisPrimes[1], 0) + w.share * (at(kAxisPrimes[1], kAxisPrimes[2]) - at(kAxisPrimes[1], 0));
    return near + v.share * (far - near) + 0.55F * shift * shift * shift;
  };
  const float lower = in_bed(u.key);
  return lower + u.share * (in_bed(u.key + kAxisPrimes[0]) - lower);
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
  down_dip_ = folded_distance(-strike_y_, strike_x_, "fold");
}

Plane Bedding::folded_distance(float way_x, float way_y, std::string_view salt) const {
  const Plane folds = tile_.noise({BeddingTuning::kFoldLength, 7, 0.57, hash(seed_, salt)});
  return map_tile(
      [=, east = tile_.east().data(), south = tile_.south().data(), folds = folds.data()](std::size_t i) {
        return east[i] * way_x + south[i] * way_y + BeddingTuning::kFolding * folds[i];
      });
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

Plane Bedding::blocks(const Plane& height) const {
  using Tuning = BeddingTuning;
  const float cell = tile_.lattice().cell();
  const Plane along = folded_distance(strike_x_, strike_y_, "sway");
  Plane sum = level_plane(0);
  float bed = Tuning::kThickestBed;
  for (int size = 0; size < Tuning::kBlockSizes && bed > 0.6F * cell; ++size) {
    wide_loop(
        0, kTileCells,
        [turn = 0.35F * (2 * unit_float(hash(seed_, size)) - 1), per_bed = 1 / bed,
         relief = Tuning::kBlockRelief * bed,
         sharpness = std::clamp(bed / (1.8F * cell), 1.0F, 1 / Tuning::kBlockEdge),
         key = static_cast<std::uint32_t>(hash(seed_, size) >> 32U), dip_sin = dip_sin_, dip_cos = dip_cos_,
         along = along.data(), down = down_dip_.data(), z = height.data(), sum = sum.data()](std::size_t i) {
          const float across = down[i] * dip_cos - z[i] * dip_sin;
          sum[i] +=
              relief * block_relief((z[i] * dip_cos + down[i] * dip_sin) * per_bed,
                                    (along[i] + turn * across) * (per_bed / Tuning::kLongJoints),
                                    (across - (0.3F + turn) * along[i]) * (per_bed / Tuning::kShortJoints),
                                    sharpness, key);
        });
    bed /= Tuning::kBlockRatio;
  }
  return sum;
}

}  // namespace hogback::local
