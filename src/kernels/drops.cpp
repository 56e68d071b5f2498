#include "kernels/drops.h"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/drops.cpp"
#include <hwy/foreach_target.h>

#include "kernels/drop_law-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

using LaneSet = std::uint32_t;  // one bit for each lane
static_assert(kDropLanes == 32);
constexpr std::size_t kBrushLanes = HWY_HAVE_SCALABLE != 0 ? 4 : kBrushChunk;

/// Simulates kDropLanes drops at once, one in each lane. In a step they all read the same surface, and then
/// change it one after another. Each change is clamped against the current heights, so that many drops in one
/// place neither dig a pit nor overfill a hollow.
template <bool kMasked>
class DropBatch {
 public:
  DropBatch(const DropLaw& law, const Brush& brush, const DropGround& ground, Box zone)
      : law_(law), brush_(brush), ground_(ground), zone_(zone) {}

  DropLedger run(std::span<const Drop> drops, std::vector<Drop>& handed_on) {
    if (drops.empty()) return {};
    // Idle lanes still read the ground, so they are parked at a position that is known to be valid.
    Drop parked{.x = drops[0].x, .y = drops[0].y};
    for (LaneSet idle = ~LaneSet{0};;) {
      for_each(idle, [&](std::size_t lane) HWY_ATTR {
        assign_lane(lane, drops.empty() ? parked : drops.front());
        if (drops.empty()) return;
        drops = drops.subspan(1);
        active_ |= LaneSet{1} << lane;
      });
      if (active_ == 0) return ledger_;
      step();
      for_each(active_ & (ended_ | left_zone_), [&](std::size_t lane) HWY_ATTR { retire(lane, handed_on); });
      active_ &= ~(ended_ | left_zone_);
      idle = ~active_;
    }
  }

 private:
  using D = hn::CappedTag<float, kDropLanes>;
  using V = hn::Vec<D>;
  template <class T = float, std::size_t kEach = 1>
  struct alignas(64) PerLane : std::array<T, kDropLanes * kEach> {};

  static HWY_INLINE V get(const PerLane<>& values, std::size_t i) { return hn::Load(D(), &values[i]); }
  static HWY_INLINE void set(PerLane<>& values, std::size_t i, V value) { hn::Store(value, D(), &values[i]); }

  static HWY_INLINE LaneSet lanes_of(hn::Mask<D> mask, std::size_t i) { return bits_of(D(), mask) << i; }

  template <class Body>
  static HWY_INLINE void for_each(LaneSet lanes, const Body& body) {
    for (; lanes != 0; lanes &= lanes - 1) body(hwy::Num0BitsBelowLS1Bit_Nonzero32(lanes));
  }

  static HWY_INLINE hn::Mask<D> inside(Box box, V x, V y) {
    const D d;
    return hn::And(hn::And(x >= hn::Set(d, box.x0), x < hn::Set(d, box.x1)),
                   hn::And(y >= hn::Set(d, box.y0), y < hn::Set(d, box.y1)));
  }

  /// Stores the index of the sample north-west of (x, y).
  HWY_INLINE void locate(V x, V y, PerLane<std::int32_t>& cells, std::size_t i) const {
    const hn::RebindToSigned<D> di;
    const auto stride = hn::Set(di, static_cast<std::int32_t>(ground_.stride));
    hn::Store(hn::ConvertTo(di, y) * stride + hn::ConvertTo(di, x), di, &cells[i]);
  }

  /// Copies each lane's corners as two pairs, which is quicker than a hardware gather.
  HWY_INLINE void read_corners(const PerLane<std::int32_t>& cells) {
    const float* north = ground_.height;
    const float* south = north + ground_.stride;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < kDropLanes; ++lane) {
      std::memcpy(&north_[2 * lane], north + cells[lane], 2 * sizeof(float));
      std::memcpy(&south_[2 * lane], south + cells[lane], 2 * sizeof(float));
    }
  }

  /// Interpolates the height at (u, v) between the corners that read_corners loaded, and also gives the
  /// height gained by a step east and a step south.
  HWY_INLINE V sample(std::size_t i, V u, V v, V& rise_x, V& rise_y) const {
    const D d;
    V north_west, north_east, south_west, south_east;  // NOLINT(readability-isolate-declaration)
    hn::LoadInterleaved2(d, &north_[2 * i], north_west, north_east);
    hn::LoadInterleaved2(d, &south_[2 * i], south_west, south_east);
    const V north = lerp(north_west, north_east, u);
    const V south = lerp(south_west, south_east, u);
    rise_x = lerp(north_east - north_west, south_east - south_west, v) * hn::Set(d, law_.step_x);
    rise_y = lerp(south_west - north_west, south_east - north_east, u) * hn::Set(d, law_.step_y);
    return lerp(north, south, v);
  }

  HWY_INLINE void step() {
    ended_ = left_zone_ = eroding_ = depositing_ = 0;
    for (std::size_t i = 0; i < kDropLanes; i += hn::Lanes(D())) locate(get(x_, i), get(y_, i), cell_, i);
    read_corners(cell_);
    // The step is split into short loops, so that the processor can overlap the square roots and divisions of
    // several vectors.
    for (std::size_t i = 0; i < kDropLanes; i += hn::Lanes(D())) sample_ground(i);
    for (std::size_t i = 0; i < kDropLanes; i += hn::Lanes(D())) update_heading(i);
    for (std::size_t i = 0; i < kDropLanes; i += hn::Lanes(D())) move(i);
    if constexpr (kMasked) {
      for_each(active_, [&](std::size_t lane) HWY_ATTR {
        if (ground_.settle[nearest_[lane]] < 0) ended_ |= LaneSet{1} << lane;
      });
    }
    const LaneSet moving = active_ & ~ended_;
    ledger_.steps += hwy::PopCount(moving);
    read_corners(next_cell_);
    for (std::size_t i = 0; i < kDropLanes; i += hn::Lanes(D())) plan_exchange(i);
    erode(eroding_ & moving);
    for_each(depositing_ & moving, [&](std::size_t lane) HWY_ATTR { deposit(lane); });
    for (std::size_t i = 0; i < kDropLanes; i += hn::Lanes(D())) {
      V first, second, third, fourth;  // NOLINT(readability-isolate-declaration)
      hn::LoadInterleaved4(D(), &taken_[4 * i], first, second, third, fourth);
      const V moved = (first + third) + (second + fourth);
      set(load_, i, hn::Max(get(load_, i) + moved, hn::Zero(D())));
      set(eroded_, i, get(eroded_, i) + hn::Max(moved, hn::Zero(D())));
      set(deposited_, i, get(deposited_, i) - hn::Min(moved, hn::Zero(D())));
    }
  }

  HWY_INLINE void sample_ground(std::size_t i) {
    const D d;
    const V x = get(x_, i);
    const V y = get(y_, i);
    const V u = x - hn::Floor(x);
    const V v = y - hn::Floor(y);
    V rise_x;
    V rise_y;
    set(height_, i, sample(i, u, v, rise_x, rise_y));
    set(u_, i, u);
    set(v_, i, v);
    set(gate_, i, law_.gated ? gate(d, law_, rise_x, rise_y) : hn::Set(d, 1.0F));
    locate(x + hn::Set(d, 0.5F), y + hn::Set(d, 0.5F), nearest_, i);
    set(rise_x_, i, rise_x);
    set(rise_y_, i, rise_y);
  }

  HWY_INLINE void update_heading(std::size_t i) {
    V heading_x = get(heading_x_, i);
    V heading_y = get(heading_y_, i);
    set(steered_, i,
        hn::IfThenElseZero(steer(D(), law_, get(rise_x_, i), get(rise_y_, i), heading_x, heading_y),
                           hn::Set(D(), 1.0F)));
    set(heading_x_, i, heading_x);
    set(heading_y_, i, heading_y);
  }

  HWY_INLINE void move(std::size_t i) {
    const D d;
    const V x = get(x_, i);
    const V y = get(y_, i);
    const V heading_x = get(heading_x_, i);
    const V heading_y = get(heading_y_, i);
    const auto steered = get(steered_, i) > hn::Zero(d);
    const V next_x = x + heading_x * hn::Set(d, law_.step_x);
    const V next_y = y + heading_y * hn::Set(d, law_.step_y);
    const auto goes = hn::And(steered, inside(ground_.map, next_x, next_y));
    ended_ |= lanes_of(hn::Not(goes), i);
    left_zone_ |= lanes_of(hn::Not(inside(zone_, next_x, next_y)), i);
    set(x_, i, hn::IfThenElse(goes, next_x, x));
    set(y_, i, hn::IfThenElse(goes, next_y, y));
    locate(get(x_, i), get(y_, i), next_cell_, i);
  }

  /// Decides how much each drop erodes or deposits, and updates its speed, water and age.
  HWY_INLINE void plan_exchange(std::size_t i) {
    const D d;
    const V x = get(x_, i);
    const V y = get(y_, i);
    V unused_x;
    V unused_y;
    const V ahead = sample(i, x - hn::Floor(x), y - hn::Floor(y), unused_x, unused_y);
    const V here = get(height_, i);
    const V fall = here - ahead;
    const V wanted = exchange(d, law_, fall, get(speed_, i), get(water_, i), get(load_, i), get(gate_, i));
    const auto erodes = wanted > hn::Zero(d);
    eroding_ |= lanes_of(erodes, i);
    depositing_ |= lanes_of(wanted < hn::Zero(d), i);
    set(amount_, i, hn::Abs(wanted));
    for (std::size_t k = 0; k < 4; ++k) hn::Store(hn::Zero(d), d, &taken_[4 * i + k * hn::Lanes(d)]);
    // Erosion may not cut below the drop's next position, and deposits may not rise above its own path.
    set(limit_, i,
        hn::IfThenElse(hn::Or(erodes, fall < hn::Zero(d)), ahead, hn::Max(here, get(previous_height_, i))));
    set(previous_height_, i, here);

    const V speed = accelerate(d, law_, get(speed_, i), fall);
    const V water = get(water_, i) * hn::Set(d, law_.retention);
    const V age = get(age_, i) + hn::Set(d, 1.0F);
    set(speed_, i, speed);
    set(water_, i, water);
    set(age_, i, age);
    const auto spent = hn::Or(speed == hn::Zero(d), water < hn::Set(d, 1e-6F));
    ended_ |= lanes_of(hn::Or(spent, age >= hn::Set(d, law_.lifetime)), i);
  }

  HWY_INLINE void erode(LaneSet lanes) {
    // The usual brushes get unrolled loops.
    switch (brush_.reach) {
      case 1:
        return erode_with<1>(lanes);
      case 2:
        return erode_with<2>(lanes);
      default:
        return erode_with<0>(lanes);
    }
  }

  template <int kReach>
  HWY_INLINE void erode_with(LaneSet lanes) {
    const hn::CappedTag<float, kBrushLanes> d;
    const int reach = kReach > 0 ? kReach : brush_.reach;
    const int width = kReach > 0 ? kBrushChunk : brush_.width;
    const float* weights = brush_.weights.data();
    const DropGround ground = ground_;
    for_each(lanes, [&](std::size_t lane) HWY_ATTR {
      const std::ptrdiff_t corner = nearest_[lane] - reach * ground.stride - reach;
      const auto amount = hn::Set(d, amount_[lane]);
      const auto floor = hn::Set(d, limit_[lane]);
      for (int first = 0; first < kBrushChunk; first += static_cast<int>(hn::Lanes(d))) {
        auto taken = hn::Zero(d);
        for (int column = first; column < width; column += kBrushChunk) {
#pragma GCC unroll 5
          for (std::ptrdiff_t row = 0; row <= 2 * std::ptrdiff_t{reach}; ++row) {
            const std::ptrdiff_t at = corner + row * ground.stride + column;
            auto cut = hn::LoadU(d, weights + row * width + column) * amount;
            if constexpr (kMasked) cut = cut * hn::LoadU(d, ground.erodible + at);
            const auto before = hn::LoadU(d, ground.height + at);
            const auto after = hn::Max(before - cut, hn::Min(before, floor));
            hn::StoreU(after, d, ground.height + at);
            taken = taken + (before - after);  // what the ground really lost, rounding and all
          }
        }
        sum_columns(d, taken, first, &taken_[4 * lane]);
      }
    });
  }

  /// Reduces a brush's eight column sums to four, adding column k to column k + 4. The order is the same at
  /// every vector width, so the result is too.
  template <class Columns>
  static HWY_INLINE void sum_columns(Columns d, hn::Vec<Columns> taken, int first, float* sums) {
    if constexpr (hn::MaxLanes(Columns()) == kBrushChunk) {
      const hn::Half<Columns> half;
      hn::Store(LowerHalf(half, taken) + UpperHalf(half, taken), half, sums);
    } else {
      hn::Store(first < 4 ? taken : hn::Load(d, sums + first % 4) + taken, d, sums + first % 4);
    }
  }

  HWY_INLINE void deposit(std::size_t lane) {
    const float ceiling = limit_[lane];
    const auto lay = [&](std::ptrdiff_t at, float share) HWY_ATTR {
      if constexpr (kMasked) share *= std::max(ground_.settle[at], 0.0F);
      const float before = ground_.height[at];
      const float after = std::min(before + share, std::max(before, ceiling));
      ground_.height[at] = after;
      return before - after;
    };
    const float u = u_[lane];
    const float north = amount_[lane] * (1 - v_[lane]);
    const float south = amount_[lane] * v_[lane];
    const std::ptrdiff_t at = cell_[lane];
    taken_[4 * lane] = lay(at, north * (1 - u));
    taken_[4 * lane + 2] = lay(at + 1, north * u);
    taken_[4 * lane + 1] = lay(at + ground_.stride, south * (1 - u));
    taken_[4 * lane + 3] = lay(at + ground_.stride + 1, south * u);
  }

  HWY_INLINE void assign_lane(std::size_t lane, const Drop& drop) {
    x_[lane] = drop.x;
    y_[lane] = drop.y;
    heading_x_[lane] = drop.heading_x;
    heading_y_[lane] = drop.heading_y;
    speed_[lane] = drop.speed;
    water_[lane] = drop.water;
    load_[lane] = drop.load;
    previous_height_[lane] = drop.behind;
    age_[lane] = drop.age;
    eroded_[lane] = deposited_[lane] = 0;
  }

  /// Adds a stopped drop's totals to the ledger. If it only left the zone, it is appended to `handed_on`.
  void retire(std::size_t lane, std::vector<Drop>& handed_on) {
    ledger_.eroded += eroded_[lane];
    ledger_.deposited += deposited_[lane];
    if (((ended_ >> lane) & 1U) != 0) {
      // The load is discarded, because depositing it where the drop ends would fill valleys with lumps.
      ledger_.carried_off += load_[lane];
      return;
    }
    handed_on.push_back({x_[lane], y_[lane], heading_x_[lane], heading_y_[lane], speed_[lane], water_[lane],
                         load_[lane], previous_height_[lane], age_[lane]});
  }

  PerLane<> x_{}, y_{}, heading_x_{}, heading_y_{}, speed_{}, water_{}, load_{}, previous_height_{}, age_{};
  PerLane<> eroded_{}, deposited_{};  // each drop's totals so far
  // The state of the current step. It starts at offset (u, v) from the sample `cell_`, and `nearest_` is the
  // sample closest to that point.
  PerLane<> u_{}, v_{}, height_{}, rise_x_{}, rise_y_{}, steered_{}, gate_{}, amount_{}, limit_{};
  PerLane<std::int32_t> cell_{}, nearest_{}, next_cell_{};
  PerLane<float, 2> north_{}, south_{};
  PerLane<float, 4> taken_{};  // what the ground lost in this step, as four partial sums
  LaneSet active_ = 0, ended_ = 0, left_zone_ = 0, eroding_ = 0, depositing_ = 0;

  const DropLaw law_;
  const Brush& brush_;
  const DropGround ground_;
  const Box zone_;
  DropLedger ledger_;
};

DropLedger run_drops(const DropLaw& law, const Brush& brush, const DropGround& ground, Box zone,
                     std::span<const Drop> drops, std::vector<Drop>& handed_on) {
  if (ground.erodible != nullptr) return DropBatch<true>(law, brush, ground, zone).run(drops, handed_on);
  return DropBatch<false>(law, brush, ground, zone).run(drops, handed_on);
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hogback::kernels {

HWY_EXPORT(run_drops);
DropLedger run_drops(const DropLaw& law, const Brush& brush, const DropGround& ground, Box zone,
                     std::span<const Drop> drops, std::vector<Drop>& handed_on) {
  return HWY_DYNAMIC_DISPATCH(run_drops)(law, brush, ground, zone, drops, handed_on);
}

}  // namespace hogback::kernels
#endif
