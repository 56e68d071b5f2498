// How hard the ground is, from the layer `hardness` and from the beds that `strata` lays through it.
#pragma once

#include <functional>

#include "core/declare.h"
#include "core/terrain.h"

namespace hogback {

/// How fast rock of a hardness from 0 to 1 wears, against the softest.
inline float wear_rate(float hardness) { return 1 / (1 + 19 * hardness * hardness); }

/// How many times steeper than the softest it stands.
inline float steepening(float hardness) { return 1 + 8 * hardness * hardness; }

class Rock {
 public:
  Rock() = default;
  explicit Rock(const Terrain& terrain);

  /// The same rock with `change` applied to each of its layers, such as a resampling.
  [[nodiscard]] Rock changed(const std::function<Field(const Field&)>& change) const;
  [[nodiscard]] Rock resampled(const Grid& grid, Size size) const;

  [[nodiscard]] bool bedded() const { return level_.field != nullptr; }
  [[nodiscard]] bool all_soft() const { return !bedded() && !hardness_.field; }

  /// From 0 to 1, at a height above a cell.
  [[nodiscard]] float hardness(std::size_t cell, float height) const;

  /// The same for the strata alone.
  [[nodiscard]] float bed_hardness(std::size_t cell, float height) const;

  /// The number of hard beds from `bed_level` up to a height, with a fraction.
  [[nodiscard]] float beds_below(std::size_t cell, float height) const;

  /// What is left of land at a height once the soft rock has been stripped off the hard bed below.
  [[nodiscard]] float stripped(std::size_t cell, float height) const;

  /// A height on a scale where hard beds are thinner by as much as they stand steeper. On that scale all the
  /// beds erode alike. `hardened` undoes it.
  [[nodiscard]] float softened(std::size_t cell, float height) const;
  [[nodiscard]] float hardened(std::size_t cell, float soft_height) const;

  /// The height that a slope reaches from `foot`, where in soft rock it would gain `rise`.
  [[nodiscard]] float climb(std::size_t cell, float foot, float rise) const {
    if (hardness_.field) rise *= steepening(std::clamp(hardness_[cell], 0.0F, 1.0F));
    return bedded() ? std::max(hardened(cell, softened(cell, foot) + rise), foot) : foot + rise;
  }

 private:
  [[nodiscard]] float thickness(std::size_t cell) const { return std::max(thickness_[cell], 0.01F); }
  [[nodiscard]] float contrast(std::size_t cell) const { return std::clamp(contrast_[cell], 0.0F, 1.0F); }
  [[nodiscard]] float squeeze(std::size_t cell) const { return 1 - 1 / steepening(contrast(cell)); }

  Varying hardness_;
  Varying level_;
  Varying thickness_;
  Varying contrast_;
};

}  // namespace hogback
