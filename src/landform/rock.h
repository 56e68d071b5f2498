// How hard the ground is, from the layer `hardness` and from the beds that `strata` lays through it.
//
// Hardness h runs from 0 to 1. Rock erodes 1 + 19 h² times more slowly than the softest, and stands 1 + 8 h²
// times steeper. The beds are one fixed, repeating column, which the layers shift and stretch vertically at
// each cell.
#pragma once

#include <functional>
#include <span>

#include "core/layer_list.h"
#include "core/terrain.h"
#include "core/varying.h"

namespace hogback {

/// The effects of hardness. They were chosen by eye, and are not measured properties of rock.
struct RockTuning {
  /// The hardest rock erodes 1 + this many times more slowly than the softest.
  static constexpr float kResistance = 19;
  /// It stands 1 + this many times steeper.
  static constexpr float kSteepening = 8;
  /// Stripping leaves 1 / (1 + this x `bed_hardness`) of the soft rock above a hard bed.
  static constexpr float kStripping = 30;
  /// The least `bed_thickness` in metres, which prevents a division by zero.
  static constexpr float kMinBedThickness = 0.01F;
};

/// How fast rock of a hardness from 0 to 1 erodes, where the softest is 1.
inline float wear_rate(float hardness) { return 1 / (1 + RockTuning::kResistance * hardness * hardness); }

/// How many times steeper than the softest such rock stands.
inline float steepening(float hardness) { return 1 + RockTuning::kSteepening * hardness * hardness; }

// The layers that a Rock reads if they are present: for where the beds lie, for the beds alone, and for all
// of it.
inline constexpr LayerList kBeddingLayers{kBedLevel, kBedThickness};
inline constexpr LayerList kStrataLayers{kBeddingLayers, kBedHardness};
inline constexpr LayerList kRockLayers{kHardness, kStrataLayers};

class Rock {
 public:
  Rock() = default;
  /// Any layer that is not among `layers` is taken to be absent.
  explicit Rock(const Terrain& terrain, const LayerList& layers = kRockLayers);

  /// The same rock with `change` applied to each of its layers, such as a resampling.
  [[nodiscard]] Rock changed(const std::function<Field(const Field&)>& change) const;
  /// The same rock with a number in the place of each layer that is even, which saves time and memory.
  [[nodiscard]] Rock simplified() const;
  [[nodiscard]] Rock resampled(const Grid& grid, Size size) const;

  [[nodiscard]] bool bedded() const { return level_.field != nullptr; }
  [[nodiscard]] bool all_soft() const { return !bedded() && !hardness_.field; }

  /// The hardness at a height in a cell, from 0 to 1: the greater of the layer's and the bed's.
  [[nodiscard]] float hardness(std::size_t cell, float height) const;

  /// The hardness of the bed alone, or 0 where there are no beds.
  [[nodiscard]] float bed_hardness(std::size_t cell, float height) const;

  /// The number of hard beds from `bed_level` up to a height, with a fraction.
  [[nodiscard]] float beds_below(std::size_t cell, float height) const {
    return (height - level_[cell]) / thickness(cell);
  }

  /// What is left of land at a height once the soft rock has been stripped off the hard bed below.
  [[nodiscard]] float stripped(std::size_t cell, float height) const;

  /// A height on a scale where hard beds are thinner by as much as they stand steeper. On that scale all the
  /// beds erode alike. `hardened` undoes it.
  [[nodiscard]] float softened(std::size_t cell, float height) const;
  [[nodiscard]] float hardened(std::size_t cell, float soft_height) const;

  // These give the same values for consecutive cells from `first`, several times as fast. `out` may be the
  // heights themselves.
  void hardness(std::size_t first, std::span<const float> heights, float* out) const;
  void bed_hardness(std::size_t first, std::span<const float> heights, float* out) const;
  void hardened(std::size_t first, std::span<const float> soft_heights, float* out) const;

  /// The height that a slope reaches from `foot`, where in soft rock it would gain `rise`.
  [[nodiscard]] float climb(std::size_t cell, float foot, float rise) const {
    if (hardness_.field) rise *= steepening(std::clamp(hardness_[cell], 0.0F, 1.0F));
    return bedded() ? std::max(hardened(cell, softened(cell, foot) + rise), foot) : foot + rise;
  }

 private:
  struct Run;

  [[nodiscard]] float thickness(std::size_t cell) const {
    return std::max(thickness_[cell], RockTuning::kMinBedThickness);
  }
  [[nodiscard]] float contrast(std::size_t cell) const { return std::clamp(contrast_[cell], 0.0F, 1.0F); }
  /// The share of its thickness that the hardest bed loses on the scale of `softened`.
  [[nodiscard]] float squeeze(std::size_t cell) const { return 1 - 1 / steepening(contrast(cell)); }

  Varying hardness_;
  Varying level_;
  Varying thickness_;
  Varying contrast_;
};

}  // namespace hogback
