#include "landform/placed/crest.h"

#include "core/math.h"
#include "core/statistics.h"
#include "core/varying.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "landform/placed/high_ground.h"
#include "landform/placed/patch_drainage.h"
#include "landform/placed/summit_hold.h"

namespace hogback {
namespace {

/// Chosen by eye, as those of `regrade` were. Lengths are shares of the radius.
struct CrestTuning {
  /// Noise of this wavelength stretches distances by up to this share, which gives spurs and bays.
  static constexpr double kSpurLength = 0.95;
  static constexpr float kSpurs = 0.36F;
  static constexpr float kBayFoot = 1.15F;
  /// The rock's steepness varies by this share, in patches of this size.
  static constexpr float kRockContrast = 0.4F;
  static constexpr double kRockLength = 0.55;
  /// A stream that brings the area of a square of this side from beyond the foot keeps its valley. The land
  /// rises from it by at most this slope, or this share of the mountain's steepest.
  static constexpr double kThroughStream = 0.45;
  static constexpr float kValleySide = 0.6F;
  static constexpr float kSideOfSteepest = 0.9F;
  /// Cells: the half-width of its floor, and the blur that rounds it.
  static constexpr double kValleyFloor = 1.8;
  /// Beside such a stream, a ridge aims for this share of that rise.
  static constexpr float kGapShare = 0.55F;
  /// Whatever stream is there, the land may stand at this slope under a summit, and for at least this
  /// distance.
  static constexpr float kCoreSlope = 0.35F;
  static constexpr float kLeastCore = 1.15F;
  /// Near the crest, the land falls away by at least this slope. That limit fades between these distances.
  static constexpr float kLeastFall = 0.1F;
  static constexpr float kOvertopFades = 0.5F;
  static constexpr float kOvertopEnds = 1.3F;
  static constexpr float kLeastCommanded = 0.4F;
  /// What the crest lacks after a round is added within this distance.
  static constexpr float kSteering = 1.5F;
  /// The mountain is grown to this share of its lift, and stretched within this distance of each
  /// summit. What that leaves is added within this distance.
  static constexpr float kGrownShare = 0.96F;
  static constexpr double kStretchReach = 1.5;
  /// The stretch leaves this share of the lift, which gives the summit its point.
  static constexpr float kPointedShare = 0.04F;
  static constexpr float kLastSteering = 0.45F;
  static constexpr double kTopSearch = 0.15;
  static constexpr double kSeamBlur = 0.12;
  static constexpr double kCoarsestCell = 1.0 / 11;
  static constexpr double kFinestCell = 1.0 / 110;
  /// New slopes level off at this quantile of the land's own, or at this many times the lift over the radius.
  static constexpr double kSteepQuantile = 0.85;
  static constexpr float kSteepestFlank = 1.1F;
  /// Under the usual 0.45, so that valleys carry more of the lift, and hillsides stay like those around.
  static constexpr float kConcavity = 0.25F;
};

/// 1 at 0 with a cusp, and level at 0 from 1 on.
float cusp(float away) {
  const float rest = std::max(1 - away, 0.0F);
  return rest * rest;
}

float crest_value(const std::vector<float>& values, float along) {
  return value_along(values, along, [](float value) { return value; });
}

/// Gives each cell the value of the nearest point of the crest, blurred so that it has no seams.
Varying spread_from_crest(const std::vector<float>& values, const Crest& crest, const Nearest& near,
                          const Grid& grid) {
  if (values.size() == 1) return {values.front()};
  const float mean = std::accumulate(values.begin(), values.end(), 0.0F) / static_cast<float>(values.size());
  const Field sharp = map_cells(grid.size, [&](std::size_t i) {
    return near.distance[i] < static_cast<float>(crest.reach) ? crest_value(values, near.along[i]) : mean;
  });
  const double sigma = std::min(CrestTuning::kSeamBlur * crest.radius / grid.extent(), 0.5);
  return {0, std::make_shared<const Field>(blur_broadly(sharp, grid, sigma))};
}

/// After each round, makes up what the crest lacks, and changes the steepness so that it will lack less.
class CrestSteering {
 public:
  CrestSteering(const Crest& crest, std::vector<float> lifts)
      : crest_(crest), lifts_(std::move(lifts)), gains_(lifts_.size(), 1.0F) {}

  void operator()(const MapFrame& frame, Field& change, Field& steepness) {
    const bool fresh = near_.distance.size() != change.size();
    if (fresh) {
      near_ = nearest_on_line(frame, {0, 0, change.size()}, crest_.line, crest_.reach);
      plain_ = steepness;
    }
    std::vector<float> lacks;
    for (std::size_t n = 0; n < lifts_.size(); ++n)
      lacks.push_back(lifts_[n] - value_at(change, frame, crest_.line[n]));
    smooth_line(lacks, 3);
    for (std::size_t n = 0; n < lifts_.size() && !fresh; ++n) {
      const float share = std::clamp(lacks[n] / (std::abs(lifts_[n]) + 1), -0.2F, 0.2F);
      gains_[n] = std::clamp(gains_[n] * (1 + 1.2F * share), 0.02F, 5.0F);
    }
    const auto width = static_cast<float>(CrestTuning::kSteering * crest_.radius);
    const Grid grid{change.size(), frame.cell_x, frame.cell_y};
    const Varying lack = spread_from_crest(lacks, crest_, near_, grid);
    const Varying gain = spread_from_crest(gains_, crest_, near_, grid);
    for_cells(change.cells(), [&](std::size_t i) {
      change[i] += lack[i] * cusp(near_.distance[i] / width);
      steepness[i] = plain_[i] * gain[i];
    });
  }

 private:
  const Crest& crest_;
  std::vector<float> lifts_;
  std::vector<float> gains_;
  Nearest near_;
  Field plain_;  // the steepness before any gain
};

class CrestGrower {
 public:
  /// Only a crest that `commands` lowers the land that would overtop it.
  CrestGrower(Patch& patch, const Crest& crest, const Field& held_room, bool commands)
      : patch_(patch),
        crest_(crest),
        held_room_(held_room),
        commands_(commands),
        radius_(static_cast<float>(crest.radius)),
        reach_(static_cast<float>(crest.reach)),
        near_(patch.nearest(crest.line, reach_)),
        spurs_(patch.noise(Tuning::kSpurLength * radius_, 3, 0.55, "spurs")),
        free_(share_free_of_summits()) {}

  Regraded grow() && {
    patch_.replace_land(
        slid_to_high_ground(patch_, crest_.line, crest_.heights, near_, free_, radius_, reach_));
    commanded_ = commanded_distance();
    Regrading plan;
    plan.sinking = sinking(patch_.land());
    std::vector<float> lifts;
    const auto on_crest = [&](const Field& field, std::size_t n) {
      return value_at(field, patch_.frame(), crest_.line[n]);
    };
    for (std::size_t n = 0; n < crest_.line.size(); ++n)
      lifts.push_back(
          std::max(crest_.heights[n] - on_crest(patch_.land(), n) - on_crest(plan.sinking, n), 0.0F));
    const float highest = *std::max_element(lifts.begin(), lifts.end());
    plan.steepest = std::max({quantile(steepness(patch_.land(), patch_.grid()), Tuning::kSteepQuantile),
                              Tuning::kSteepestFlank * highest / radius_, 1e-3F});
    const Field room =
        room_beside_streams(std::min(Tuning::kValleySide, Tuning::kSideOfSteepest * plan.steepest));
    std::vector<float> changes;
    for (std::size_t n = 0; n < lifts.size(); ++n) {
      if (lifts.size() > 1) lifts[n] = std::min(lifts[n], Tuning::kGapShare * on_crest(room, n));
      changes.push_back(on_crest(plan.sinking, n) + Tuning::kGrownShare * lifts[n]);
    }
    smooth_line(lifts, 4);
    lay_out(spread_from_crest(lifts, crest_, near_, patch_.grid()), room, plan);
    plan.outlets = Marks(patch_.size(), 0);
    plan.coarsest_cell = Tuning::kCoarsestCell * radius_;
    plan.finest_cell = Tuning::kFinestCell * radius_;
    plan.concavity = Tuning::kConcavity;
    plan.steer = CrestSteering(crest_, changes);
    plan.finish = [&, sunk = plan.sinking](Field& change) {
      if (crest_.line.size() == 1 && commands_) centre_top(change);
      stretch_to_summits(sunk, change);
      if (crest_.line.size() == 1) lower_shoulders(change);
      for_cells(change.cells(), [&](std::size_t i) { change[i] *= free_[i]; });
      meet_summits(change);
    };
    Regraded grown = regrade(patch_, std::move(plan));
    // Texture and draining have moved them a little.
    meet_summits(grown.change);
    return grown;
  }

 private:
  using Tuning = CrestTuning;

  /// 1 near the crest, and 0 from the reach on.
  [[nodiscard]] float within(std::size_t i, float fades = 1) const {
    return 1 - math::smoothstep(fades * radius_, reach_, near_.distance[i]);
  }

  /// 0 on each earlier summit that the new flanks would not bury, and 1 as far from it as the crest is.
  [[nodiscard]] Field share_free_of_summits() const {
    Field free(patch_.size(), 1.0F);
    for (const Station& summit : crest_.earlier) {
      const float apart = value_at(near_.distance, patch_.frame(), summit.at);
      const auto [x, y] = std::pair(static_cast<int>(std::lround(patch_.frame().column(summit.at))),
                                    static_cast<int>(std::lround(patch_.frame().row(summit.at))));
      if (!free.contains(x, y) || apart >= reach_ ||
          summit.height < crest_value(crest_.heights, near_.along(x, y)) - Tuning::kValleySide * apart)
        continue;
      const float fade = std::max(apart, 2 * patch_.cell());
      const Field away = patch_.nearest({&summit.at, 1}, fade).distance;
      for_cells(free.cells(), [&](std::size_t i) { free[i] *= math::smoothstep(0.15F, 1, away[i] / fade); });
    }
    return free;
  }

  /// A distance from the crest, shorter on spurs and longer in bays.
  [[nodiscard]] float stretched(float away, std::size_t i) const {
    return away * (1 + Tuning::kSpurs * std::clamp(spurs_[i], -1.3F, 1.3F));
  }

  /// The highest that land may stand without overtopping the crest.
  [[nodiscard]] float top(std::size_t i) const {
    return crest_value(crest_.heights, near_.along[i]) - Tuning::kLeastFall * near_.distance[i];
  }

  /// Beside a much higher range, the crest commands only a small area, or it would stand in a tub.
  [[nodiscard]] float commanded_distance() const {
    const Field above = map_cells(patch_.size(), [&](std::size_t i) {
      return near_.distance[i] < radius_ ? patch_.land()[i] - top(i) : 0;
    });
    return radius_ * math::mix(1.0F, Tuning::kLeastCommanded,
                               math::smoothstep(0.04F, 0.16F, statistics(above).max / radius_));
  }

  [[nodiscard]] float overtop_share(std::size_t i) const {
    if (!commands_) return 0;
    return 1 - math::smoothstep(Tuning::kOvertopFades, Tuning::kOvertopEnds,
                                stretched(near_.distance[i], i) / commanded_);
  }

  /// Shrinks the relief of hills that would overtop the crest, so that they keep their form.
  [[nodiscard]] Field sinking(const Field& land) const {
    const float lowest = *std::min_element(crest_.heights.begin(), crest_.heights.end());
    const float base = std::min(quantile(land, 0.05), lowest - 2 * Tuning::kLeastFall * radius_);
    const Field needed = map_cells(patch_.size(), [&](std::size_t i) {
      return land[i] > top(i) ? overtop_share(i) * (land[i] - top(i)) / std::max(land[i] - base, 1e-3F) : 0;
    });
    Field share(patch_.size(), 0.0F);
    for (int round = 0; round < 4 && statistics(needed).max > 0; ++round) {
      const Field lack = patch_.blurred(
          map_cells(patch_.size(), [&](std::size_t i) { return std::max(needed[i] - share[i], 0.0F); }),
          0.13 * radius_);
      for_cells(share.cells(), [&](std::size_t i) { share[i] += 1.5F * lack[i]; });
    }
    return map_cells(patch_.size(), [&](std::size_t i) {
      return -std::min(std::max(share[i], needed[i]), 1.0F) * std::max(land[i] - base, 0.0F) * within(i);
    });
  }

  /// Metres to the nearest stream that crosses the mountain's ground from beyond it.
  [[nodiscard]] Field from_through_streams() const {
    const Field area = area_from(
        patch_, mark_cells(patch_.size(), [&](std::size_t i) { return near_.distance[i] > radius_; }));
    const auto least =
        static_cast<float>(Tuning::kThroughStream * Tuning::kThroughStream * radius_ * radius_);
    const float sea = patch_.sea_level().value_or(-kMaxHeight);
    // On a plain or a sea bed, where the routing draws ruler lines, a stream has no valley to keep.
    const Field around = patch_.blurred(patch_.land(), 0.15 * radius_);
    Field metres =
        proximity(mark_cells(patch_.size(), [&](std::size_t i) {
          return area[i] > least && patch_.land()[i] > sea && around[i] - patch_.land()[i] > 0.002F * radius_;
        })).distance;
    for_cells(metres.cells(), [&](std::size_t i) { metres[i] *= patch_.cell(); });
    return metres;
  }

  /// The most that the land may be lifted, so that those streams keep their valleys.
  [[nodiscard]] Field room_beside_streams(float side_slope) const {
    Field room = from_through_streams();
    // The streams are lines of cells, which would show as hairlines.
    const auto floor = static_cast<float>(Tuning::kValleyFloor * patch_.cell());
    for_cells(room.cells(), [&](std::size_t i) { room[i] = side_slope * std::max(room[i] - floor, 0.0F); });
    room = blur(room, Tuning::kValleyFloor);
    for (const Station& summit : crest_.summits) {
      const float lift = summit.height - value_at(patch_.land(), patch_.frame(), summit.at);
      const float core = std::max(lift / Tuning::kCoreSlope, Tuning::kLeastCore * radius_);
      const Window near = window_around(patch_.frame(), patch_.size(), {&summit.at, 1}, 2 * core);
      for (int y = near.y; y < near.end_y(); ++y) {
        for (int x = near.x; x < near.end_x(); ++x) {
          const auto away = static_cast<float>(distance(summit.at, patch_.frame().at(x, y)));
          room(x, y) =
              std::max(room(x, y), lift * cusp(stretched(away / core, room.index(x, y))) / Tuning::kGapShare);
        }
      }
    }
    return room;
  }

  /// Sets the guess, the bounds and the steepness.
  void lay_out(const Varying& lifts, const Field& room, Regrading& plan) const {
    const Field rock = patch_.noise(Tuning::kRockLength * radius_, 2, 0.6, "rock");
    const Statistics old = statistics(patch_.land());
    for (Field* field : {&plan.guess, &plan.least, &plan.most, &plan.steepness})
      *field = Field(patch_.size());
    for_cells(patch_.size().cells(), [&](std::size_t i) {
      const float lift = lifts[i];
      const float away = stretched(near_.distance[i] / radius_, i);
      // Bays bring the foot nearer, so that it is no ring.
      const float out =
          std::min(std::max(near_.distance[i], Tuning::kBayFoot * away * radius_) / reach_, 1.0F);
      const float cone = 1.25F * lift * (1 - out) * (1 - math::smoothstep(0.5F, 1, out));
      plan.most[i] = plan.sinking[i] + std::min(cone, room[i]);
      plan.least[i] = plan.sinking[i] - (old.max - old.min) * within(i, 0.6F);
      plan.guess[i] = plan.sinking[i] + std::min(lift * cusp(away / 1.9F), plan.most[i] - plan.sinking[i]);
      plan.steepness[i] = lift / radius_ * (1 - math::smoothstep(0, 1.9F, away)) *
                          std::max(1 + Tuning::kRockContrast * rock[i], 0.2F);
    });
  }

  /// A mountain's top can grow a little way from its summit, and would then be cut off flat.
  void centre_top(Field& change) const {
    const Field before =
        map_cells(patch_.size(), [&](std::size_t i) { return patch_.land()[i] + change[i]; });
    const Field after = with_top_at(patch_, before, crest_.line.front(), Tuning::kTopSearch * radius_);
    for_cells(change.cells(), [&](std::size_t i) { change[i] += after[i] - before[i]; });
  }

  /// Makes up most of what a summit lacks by stretching the lift around it, so that spurs gain more than
  /// valleys and no smooth cone shows.
  void stretch_to_summits(const Field& sunk, Field& change) const {
    const MapFrame& frame = patch_.frame();
    const double width = Tuning::kStretchReach * radius_;
    for (const Station& summit : crest_.summits) {
      const float lift = value_at(change, frame, summit.at) - value_at(sunk, frame, summit.at);
      const float lack =
          summit.height - value_at(patch_.land(), frame, summit.at) - value_at(change, frame, summit.at);
      if (lift <= 0) continue;
      const float gain = std::clamp(lack / lift - Tuning::kPointedShare, -0.5F, 1.0F);
      const Window window = window_around(frame, patch_.size(), {&summit.at, 1}, width);
      for (int y = window.y; y < window.end_y(); ++y) {
        for (int x = window.x; x < window.end_x(); ++x) {
          const auto away = static_cast<float>(distance(frame.at(x, y), summit.at) / width);
          change(x, y) += gain * std::clamp(change(x, y) - sunk(x, y), 0.0F, lift) *
                          (gain > 0 ? cusp(away) : 1 - math::smoothstep(0, 1, away));
        }
      }
    }
  }

  /// Lowers what has grown nearly as high as the summit, broadly, so that it keeps its form.
  void lower_shoulders(Field& change) const {
    for (int round = 0; round < 3; ++round) {
      const Field excess = patch_.blurred(
          map_cells(patch_.size(),
                    [&](std::size_t i) {
                      return overtop_share(i) * std::max(patch_.land()[i] + change[i] - top(i), 0.0F);
                    }),
          Tuning::kSeamBlur * radius_);
      for_cells(change.cells(), [&](std::size_t i) { change[i] -= 3 * within(i) * excess[i]; });
    }
  }

  void meet_summits(Field& change) const {
    Field height = map_cells(patch_.size(), [&](std::size_t i) { return patch_.land()[i] + change[i]; });
    const Field before = height;
    const MapFrame& frame = patch_.frame();
    const double width = std::max<double>(Tuning::kLastSteering * radius_, patch_.cell());

    for (const Station& summit : crest_.summits) {
      const float lack = summit.height - value_at(height, frame, summit.at);
      const Window window = window_around(frame, patch_.size(), {&summit.at, 1}, width);
      for (int y = window.y; y < window.end_y(); ++y) {
        for (int x = window.x; x < window.end_x(); ++x)
          height(x, y) += lack * cusp(static_cast<float>(distance(frame.at(x, y), summit.at) / width));
      }
    }
    for (const Station& summit : crest_.summits)
      hold_summit(summit, width, crest_.line.size() == 1 && commands_, frame, {0, 0, patch_.size()}, height);
    for_cells(change.cells(), [&](std::size_t i) {
      change[i] = std::clamp(change[i] + free_[i] * (height[i] - before[i]), -held_room_[i], held_room_[i]);
    });
  }

  Patch& patch_;
  const Crest& crest_;
  const Field& held_room_;
  bool commands_;
  float radius_;
  float reach_;
  Nearest near_;
  float commanded_ = 0;
  Field spurs_;
  Field free_;
};

}  // namespace

Regraded grow_crest(Patch& patch, Crest crest) {
  const Field room = patch.room();
  const auto allowed = [&](Point at, float height) {
    const float land = value_at(patch.land(), patch.frame(), at);
    const float most = value_at(room, patch.frame(), at);
    return std::clamp(height, land - most, land + most);
  };
  for (std::size_t n = 0; n < crest.line.size(); ++n)
    crest.heights[n] = allowed(crest.line[n], crest.heights[n]);
  bool commands = true;
  for (Station& summit : crest.summits) {
    const float wanted = std::exchange(summit.height, allowed(summit.at, summit.height));
    commands = commands && summit.height == wanted &&
               std::none_of(crest.earlier.begin(), crest.earlier.end(), [&](const Station& other) {
                 return other.height > wanted && distance(other.at, summit.at) < crest.reach;
               });
  }
  return CrestGrower(patch, crest, room, commands).grow();
}

}  // namespace hogback
