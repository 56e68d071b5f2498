#include "landform/rock.h"

#include "core/hash.h"
#include "core/text.h"
#include "core/varying.h"
#include "filter/resample.h"

namespace hogback {
namespace {

/// The random column of beds, chosen by eye. Each value is its minimum plus a random share of its range.
/// Thicknesses are relative: the column is scaled so that a soft and a hard bed average one `bed_thickness`.
struct ColumnTuning {
  static constexpr std::uint64_t kSeed = 7;
  static constexpr float kMinSoftThickness = 0.25F;
  static constexpr float kSoftThicknessRange = 0.8F;
  static constexpr float kMinHardThickness = 0.2F;
  static constexpr float kHardThicknessRange = 0.7F;
  static constexpr float kMinHardness = 0.75F;
  static constexpr float kHardnessRange = 0.25F;
};

/// Soft and hard beds alternate, and the column repeats after this many.
constexpr std::size_t kColumnBeds = 32;
constexpr float kColumnHeight = kColumnBeds / 2.0F;

/// One bed of the column. Lengths are in units of `bed_thickness`.
struct Bed {
  float base;
  float hard;        // from 0 to 1
  float hard_below;  // the sum of thickness x `hard` under the base
};

constexpr std::array<Bed, kColumnBeds + 1> kColumn = [] {
  std::array<Bed, kColumnBeds + 1> column{};
  for (std::size_t n = 0; n < kColumnBeds; ++n) {
    const float draw = unit_float(hash(ColumnTuning::kSeed, n));
    const float thickness =
        n % 2 == 0 ? ColumnTuning::kMinSoftThickness + ColumnTuning::kSoftThicknessRange * draw
                   : ColumnTuning::kMinHardThickness + ColumnTuning::kHardThicknessRange * draw * draw;
    column[n].hard = n % 2 == 0 ? 0 : ColumnTuning::kMinHardness + ColumnTuning::kHardnessRange * draw;
    column[n + 1] = {column[n].base + thickness, 0, column[n].hard_below + thickness * column[n].hard};
  }
  const float scale = kColumnHeight / column.back().base;
  for (Bed& bed : column) bed = {bed.base * scale, bed.hard, bed.hard_below * scale};
  return column;
}();

/// Where a height falls in the column, with the hard part of each bed made thinner by the share `squeeze`.
struct InColumn {
  float repeats;
  const Bed* bed = kColumn.data();
  float above_base;

  InColumn(float height, float squeeze) {
    const auto base = [&](const Bed& each) { return each.base - squeeze * each.hard_below; };
    repeats = std::floor(height / base(kColumn.back()));
    height -= repeats * base(kColumn.back());
    // The search counts the bases below the height, by fours and then singly. Unlike a binary search, this
    // has no branch to mispredict and no long chain of dependent reads.
    const auto passed = [&](std::size_t stride, std::size_t end) {
      std::size_t count = 0;
      for (std::size_t n = stride; n < end; n += stride)
        count += static_cast<std::size_t>(base(bed[n]) <= height);
      return count * stride;
    };
    bed += passed(4, kColumnBeds);
    bed += passed(1, 4);
    above_base = height - base(*bed);
  }
};

}  // namespace

Rock::Rock(const Terrain& terrain, const LayerList& layers) {
  const auto read = [&](std::string_view name) {
    return is_among(name, layers) ? layer_or_absent(terrain, name) : Varying{absent_value(name)};
  };
  hardness_ = read(kHardness);
  level_ = read(kBedLevel);
  thickness_ = read(kBedThickness);
  contrast_ = read(kBedHardness);
  if (!contrast_.field) contrast_ = {1, nullptr};  // without `bed_hardness`, hard beds are fully hard
}

Rock Rock::changed(const std::function<Field(const Field&)>& change) const {
  Rock rock = *this;
  for (Varying* part : {&rock.hardness_, &rock.level_, &rock.thickness_, &rock.contrast_}) {
    if (!part->field) continue;
    const Field& values = *part->field;
    // A uniform layer is replaced by one number, to save memory. `hardness_` and `level_` stay fields,
    // because `all_soft` and `bedded` test for their presence.
    const bool even =
        (part == &rock.thickness_ || part == &rock.contrast_) &&
        std::all_of(values.begin(), values.end(), [&](float value) { return value == values[0]; });
    *part = even ? Varying{values[0]} : Varying{0, std::make_shared<const Field>(change(values))};
  }
  return rock;
}

float Rock::beds_below(std::size_t cell, float height) const {
  return (height - level_[cell]) / thickness(cell);
}

float Rock::bed_hardness(std::size_t cell, float height) const {
  return bedded() ? contrast(cell) * InColumn(beds_below(cell, height), 0).bed->hard : 0;
}

Rock Rock::resampled(const Grid& grid, Size size) const {
  return changed([&](const Field& layer) { return resample(layer, grid, size, Interpolation::linear); });
}

float Rock::hardness(std::size_t cell, float height) const {
  return std::max(std::clamp(hardness_[cell], 0.0F, 1.0F), bed_hardness(cell, height));
}

float Rock::stripped(std::size_t cell, float height) const {
  if (!bedded()) return height;
  const InColumn at(beds_below(cell, height), 0);
  // A little is left, or the surface would flicker between the two beds.
  return at.bed->hard > 0 ? height
                          : height - (1 - 1 / (1 + RockTuning::kStripping * contrast(cell))) * at.above_base *
                                         thickness(cell);
}

float Rock::softened(std::size_t cell, float height) const {
  const InColumn at(beds_below(cell, height), 0);
  const float hard =
      at.repeats * kColumn.back().hard_below + at.bed->hard_below + at.above_base * at.bed->hard;
  return height - squeeze(cell) * hard * thickness(cell);
}

float Rock::hardened(std::size_t cell, float soft_height) const {
  const float share = squeeze(cell);
  const InColumn at(beds_below(cell, soft_height), share);
  const float hard = at.repeats * kColumn.back().hard_below + at.bed->hard_below +
                     at.above_base * at.bed->hard / (1 - share * at.bed->hard);
  return soft_height + share * hard * thickness(cell);
}

}  // namespace hogback
