#include "landform/rock.h"

#include <bit>

#include "core/hash.h"
#include "core/math.h"
#include "core/text.h"
#include "core/varying.h"
#include "filter/resample.h"
#include "kernels/wide.h"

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

/// The base of a bed, with the hard part of each bed made thinner by the share `squeeze`.
float squeezed_base(const Bed& bed, float squeeze) { return bed.base - squeeze * bed.hard_below; }

/// The bed at a height within the first repeat of such a column.
const Bed* bed_at(float height, float squeeze) {
  // The search counts the bases below the height, by fours and then singly. Unlike a binary search, this has
  // no branch to mispredict and no long chain of dependent reads.
  const auto passed = [&](const Bed* from, std::size_t stride, std::size_t end) {
    std::size_t count = 0;
    for (std::size_t n = stride; n < end; n += stride)
      count += static_cast<std::size_t>(squeezed_base(from[n], squeeze) <= height);
    return from + count * stride;
  };
  return passed(passed(kColumn.data(), 4, kColumnBeds), 1, 4);
}

/// The sum of thickness x `hard` under a place in that column, before it was made thinner.
float hard_below(float repeats, const Bed& bed, float above_base, float squeeze) {
  return repeats * kColumn.back().hard_below + bed.hard_below +
         above_base * bed.hard / (1 - squeeze * bed.hard);
}

/// Where any height falls in that column.
struct InColumn {
  float repeats;
  const Bed* bed;
  float above_base;

  InColumn(float height, float squeeze) {
    const float whole = squeezed_base(kColumn.back(), squeeze);
    repeats = std::floor(height / whole);
    height -= repeats * whole;
    bed = bed_at(height, squeeze);
    above_base = height - squeezed_base(*bed, squeeze);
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
    if (part->field) part->field = std::make_shared<const Field>(change(*part->field));
  }
  return rock;
}

Rock Rock::simplified() const {
  Rock rock = *this;
  // `hardness_` and `level_` stay fields, because `all_soft` and `bedded` test for their presence.
  for (Varying* part : {&rock.thickness_, &rock.contrast_}) {
    if (!part->field) continue;
    const float* values = part->field->data();
    if (!any_cell(part->field->cells(),
                  [values, first = values[0]](std::size_t i) { return values[i] != first; }))
      *part = Varying{values[0]};
  }
  return rock;
}

float Rock::bed_hardness(std::size_t cell, float height) const {
  return bedded() ? contrast(cell) * InColumn(beds_below(cell, height), 0).bed->hard : 0;
}

Rock Rock::resampled(const Grid& grid, Size size) const {
  return simplified().changed(
      [&](const Field& layer) { return resample(layer, grid, size, Interpolation::linear); });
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
  return height - squeeze(cell) * hard_below(at.repeats, *at.bed, at.above_base, 0) * thickness(cell);
}

float Rock::hardened(std::size_t cell, float soft_height) const {
  const float share = squeeze(cell);
  const InColumn at(beds_below(cell, soft_height), share);
  return soft_height + share * hard_below(at.repeats, *at.bed, at.above_base, share) * thickness(cell);
}

/// InColumn for a few consecutive cells. They lie in only a few beds, so each of those is tried on all of
/// them in a vector loop.
struct Rock::Run {  // NOLINT(cppcoreguidelines-pro-type-member-init)
  static constexpr std::size_t kLength = 64;
  using Floats = std::array<float, kLength>;

  Floats height, thickness, contrast, squeeze;  // of each cell
  Floats repeats, rest;                         // whole columns, and the height within the next
  Floats base, hard, hard_below;                // of its bed

  /// Calls `value(run, k)` to get each of `out`.
  template <class Value>
  static void map(const Rock& rock, std::size_t first, std::span<const float> heights, bool squeezed,
                  float* out, const Value& value) {
    with_best_simd([&] {
      for (std::size_t done = 0; done < heights.size(); done += kLength) {
        const std::size_t count = std::min(heights.size() - done, kLength);
        Run run;
        run.locate(rock, first + done, heights.subspan(done, count), squeezed);
        HOGBACK_INDEPENDENT_LOOP
        for (std::size_t k = 0; k < count; ++k) out[done + k] = value(run, k);
      }
    });
  }

  void locate(const Rock& rock, std::size_t first, std::span<const float> heights, bool squeezed) {
    const std::size_t count = heights.size();
    const auto read = [&](const Varying& values, Floats& to) {
      const Values from(values);
      for (std::size_t k = 0; k < count; ++k) to[k] = from[first + k];
    };
    read(rock.level_, rest);
    read(rock.thickness_, thickness);
    read(rock.contrast_, contrast);
    // The bits of floats that are not negative sort as the floats do, and their extremes vectorise.
    std::array<std::int32_t, 2> lows{INT32_MAX, INT32_MAX};
    std::array<std::int32_t, 2> highs{};
    const auto note = [&](std::size_t n, float value) {
      const auto bits = std::bit_cast<std::int32_t>(value > 0 ? value : 0);
      lows[n] = bits < lows[n] ? bits : lows[n];
      highs[n] = bits > highs[n] ? bits : highs[n];
    };
    const float share = squeezed ? 1 : 0;
    for (std::size_t k = 0; k < count; ++k) {
      height[k] = heights[k];
      thickness[k] = std::max(float{thickness[k]}, float{RockTuning::kMinBedThickness});
      contrast[k] = std::min(std::max(float{contrast[k]}, 0.0F), 1.0F);
      squeeze[k] = share * (1 - 1 / steepening(contrast[k]));
      const float beds = (height[k] - rest[k]) / thickness[k];
      const float whole = squeezed_base(kColumn.back(), squeeze[k]);
      repeats[k] = std::floor(beds / whole);
      rest[k] = beds - repeats[k] * whole;
      note(0, rest[k]);
      note(1, squeeze[k]);
    }
    const Bed* bed = bed_at(std::bit_cast<float>(lows[0]), std::bit_cast<float>(lows[1]));
    const Bed* const last = bed_at(std::bit_cast<float>(highs[0]), std::bit_cast<float>(highs[1]));
    base.fill(bed->base);
    hard.fill(bed->hard);
    hard_below.fill(bed->hard_below);
    while (bed++ != last) {
      const Bed next = *bed;
      for (std::size_t k = 0; k < count; ++k) {
        const bool reached = squeezed_base(next, squeeze[k]) <= rest[k];
        base[k] = math::mix(base[k], next.base, reached ? 1 : 0);
        hard[k] = math::mix(hard[k], next.hard, reached ? 1 : 0);
        hard_below[k] = math::mix(hard_below[k], next.hard_below, reached ? 1 : 0);
      }
    }
  }
};

void Rock::bed_hardness(std::size_t first, std::span<const float> heights, float* out) const {
  if (!bedded()) return std::fill(out, out + heights.size(), 0.0F);
  Run::map(*this, first, heights, false, out,
           [](const Run& run, std::size_t k) { return run.contrast[k] * run.hard[k]; });
}

void Rock::hardness(std::size_t first, std::span<const float> heights, float* out) const {
  bed_hardness(first, heights, out);
  wide_loop(0, heights.size(), [first, out, own = Values(hardness_)](std::size_t k) {
    out[k] = std::max(std::min(std::max(own[first + k], 0.0F), 1.0F), float{out[k]});
  });
}

void Rock::hardened(std::size_t first, std::span<const float> soft_heights, float* out) const {
  Run::map(*this, first, soft_heights, true, out, [](const Run& run, std::size_t k) {
    const Bed bed{run.base[k], run.hard[k], run.hard_below[k]};
    const float share = run.squeeze[k];
    const float hard = hard_below(run.repeats[k], bed, run.rest[k] - squeezed_base(bed, share), share);
    return run.height[k] + share * hard * run.thickness[k];
  });
}

}  // namespace hogback
