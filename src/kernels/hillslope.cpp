#include "kernels/hillslope.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/hillslope.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

/// Returns the part of `rise` that exceeds the talus angle. `steepness` is the rise along the true fall line
/// over the same run, and `stable` is the most that can stand. Negating `rise` negates the result, so what
/// one cell gains its neighbour loses.
template <class D, class V>
HWY_INLINE V unstable_part(D d, V rise, V steepness, V stable) {
  return hn::IfThenElseZero(steepness > stable,
                            rise * ((steepness - stable) / hn::Max(steepness, hn::Set(d, 1e-30F))));
}

bool slide_row(const TalusRow& row, float* out) {
  // These weigh the four side and four corner neighbours. The eight weights add up to 1, so no cell
  // overshoots its highest or lowest neighbour. The split between sides and corners was chosen by eye.
  constexpr float kSideShare = 0.19F;
  constexpr float kCornerShare = 0.06F;
  const float diagonal = std::sqrt(row.cell_x * row.cell_x + row.cell_y * row.cell_y);
  const std::ptrdiff_t down = row.stride;
  bool changed = false;
  for_lanes_overlapping(0, row.width, [&](auto d, std::size_t x) HWY_ATTR {
    const auto height = [&](std::ptrdiff_t step) HWY_ATTR { return hn::LoadU(d, row.height + x + step); };
    const auto pair_min = [&](const float* field, std::ptrdiff_t step) HWY_ATTR {
      return hn::Min(hn::LoadU(d, field + x), hn::LoadU(d, field + x + step));
    };
    const auto here = height(0);
    const auto movable = [&](auto gain, std::ptrdiff_t step) HWY_ATTR {
      if (row.bedrock != nullptr) {
        const auto loose = [&](std::ptrdiff_t at) HWY_ATTR {
          return hn::Max(height(at) - hn::LoadU(d, row.bedrock + x + at), hn::Zero(d));
        };
        gain = hn::Min(hn::Max(gain, hn::Neg(loose(0))), loose(step));
      }
      return gain * pair_min(row.mobility, step);
    };
    // Flow across a side depends on the slope along that side too, which makes talus cones round and not
    // octagonal.
    const auto side = [&](std::ptrdiff_t step, std::ptrdiff_t along, float run, float width) HWY_ATTR {
      const auto rise = height(step) - here;
      const auto tilt = hn::Max(hn::Abs(height(along) - height(-along)),
                                hn::Abs(height(step + along) - height(step - along))) *
                        hn::Set(d, run / (2 * width));
      return movable(unstable_part(d, rise, hn::Sqrt(rise * rise + tilt * tilt),
                                   pair_min(row.talus, step) * hn::Set(d, run)),
                     step);
    };
    const auto corner = [&](std::ptrdiff_t step) HWY_ATTR {
      const auto rise = height(step) - here;
      const auto stable = pair_min(row.talus, step) * hn::Set(d, diagonal);
      return movable(rise - hn::Min(hn::Max(rise, hn::Neg(stable)), stable), step);
    };
    const auto sides = (side(1, down, row.cell_x, row.cell_y) + side(-1, down, row.cell_x, row.cell_y)) +
                       (side(down, 1, row.cell_y, row.cell_x) + side(-down, 1, row.cell_y, row.cell_x));
    const auto corners = (corner(down + 1) + corner(-down - 1)) + (corner(down - 1) + corner(1 - down));
    const auto next = here + (sides * hn::Set(d, kSideShare) + corners * hn::Set(d, kCornerShare));
    changed |= !hn::AllTrue(d, next == here);
    hn::StoreU(next, d, out + x);
  });
  return changed;
}

// This solves a tridiagonal system by the Thomas algorithm, arranged so that every step is a weighted mean.
// In floats, the textbook form rounds away the 1 on the diagonal when the rate is huge. This form stays
// within the range of the data for any rate.
void creep_columns(const CreepColumns& columns, float* scratch) {
  const std::size_t width = columns.width;
  const std::size_t stride = columns.stride;
  if (columns.rows < 3) return;
  // `mean` is the height that a cell would reach if it were cut off from the rows after it. `follow` is the
  // share by which it then moves toward the cell in the next row.
  float* mean = scratch;
  float* follow = scratch + width * columns.rows;
  std::copy_n(columns.height, width, mean);
  std::fill_n(follow, width, 0.0F);
  for (std::size_t y = 1; y + 1 < columns.rows; ++y) {
    const float* rate = columns.rate + y * stride;
    for_lanes(0, width, [&](auto d, std::size_t x) HWY_ATTR {
      const std::size_t i = y * width + x;
      const auto one = hn::Set(d, 1.0F);
      const auto above = hn::Min(hn::LoadU(d, rate + x), hn::LoadU(d, rate + x - stride));
      const auto below = hn::Min(hn::LoadU(d, rate + x), hn::LoadU(d, rate + x + stride));
      // `follow` holds a cell's weight until the next row has used it.
      const auto weight_above = hn::LoadU(d, follow + i - width);
      const auto pull = y == 1 ? above : above * (weight_above / (above + weight_above));
      const auto height = hn::LoadU(d, columns.height + y * stride + x);
      hn::StoreU(lerp(height, hn::LoadU(d, mean + i - width), pull / (one + pull)), d, mean + i);
      if (y > 1) hn::StoreU(above / (above + weight_above), d, follow + i - width);
      hn::StoreU(y + 2 == columns.rows ? below / (below + (one + pull)) : one + pull, d, follow + i);
    });
  }
  std::copy_n(columns.height + (columns.rows - 1) * stride, width, mean + (columns.rows - 1) * width);
  for (std::size_t y = columns.rows - 2; y > 0; --y) {
    for_lanes(0, width, [&](auto d, std::size_t x) HWY_ATTR {
      const std::size_t i = y * width + x;
      const auto solved =
          lerp(hn::LoadU(d, mean + i), hn::LoadU(d, mean + i + width), hn::LoadU(d, follow + i));
      hn::StoreU(solved, d, mean + i);
      float* height = columns.height + y * stride + x;
      hn::StoreU(lerp(hn::LoadU(d, height), solved, hn::Set(d, columns.overshoot)), d, height);
    });
  }
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hogback::kernels {

HWY_EXPORT(slide_row);
bool slide_row(const TalusRow& row, float* out) { return HWY_DYNAMIC_DISPATCH(slide_row)(row, out); }

HWY_EXPORT(creep_columns);
void creep_columns(const CreepColumns& columns, float* scratch) {
  HWY_DYNAMIC_DISPATCH(creep_columns)(columns, scratch);
}

}  // namespace hogback::kernels
#endif
