#include "landform/summits.h"

#include "core/math.h"
#include "filter/solid_noise.h"
#include "landform/placed/geometry.h"

namespace hogback {
namespace {

/// The constants of `raise_summits`, chosen by eye on painted worlds. Slopes are rise over run.
struct SummitTuning {
  /// A mountain's radius is its height over this mean slope, within limits in cells and as a share of the
  /// map.
  static constexpr double kMeanSlope = 0.14;
  static constexpr double kLeastCells = 14;
  static constexpr double kLargestShare = 0.4;
  /// Within this share of the radius, the ridges are steered to stay under a cone. It starts at the second
  /// share of the summit's height, and falls by the third.
  static constexpr float kCommanded = 0.3F;
  static constexpr float kRidgeTop = 0.97F;
  static constexpr float kRidgeDrop = 0.1F;
  /// The rivers' cone starts at this share of the height, and rises from water no faster than this.
  static constexpr float kFloorTop = 0.8F;
  static constexpr float kFloorFromWater = 0.3F;
  /// About this many spurs fit along the radius. They stretch the cone by up to this share.
  static constexpr double kSpurs = 4;
  static constexpr float kSpurStrength = 0.7F;
  /// The land has its own steepness in full beyond this share of the radius.
  static constexpr float kOwnRangesFrom = 0.7F;
  /// The summit's own tip is this many times steeper than the mountain, and rises from water no faster than
  /// this.
  static constexpr float kTipSteepening = 4;
  static constexpr float kTipFromWater = 1.5F;
  /// The bounds on the hillsides' slope before the land's own limit, and the fewest rounds in which it comes
  /// to rest.
  static constexpr float kGentlestSides = 0.1F;
  static constexpr float kSteepestSides = 20;
  static constexpr int kRounds = 30;

  /// A summit is the highest sample within this many cells and this share of the map.
  static constexpr double kTopCells = 1;
  static constexpr double kTopShare = 0.004;
  /// A trim reaches this many times as far, and changes heights by no more than this share.
  static constexpr double kTrimReach = 5;
  static constexpr float kMostTrim = 0.15F;
  /// It brings the ground to this share of the height, under a tip of this slope at the summit's very place.
  static constexpr float kTrimmedTop = 0.998F;
  static constexpr double kTrimmedTipSlope = 0.8;
};

/// Calls `visit(cell, share)` for each sample within `radius` of the place, with its distance as a share of
/// that.
template <class Visit>
void for_disc(const Grid& grid, Point middle, double radius, const Visit& visit) {
  const MapFrame frame = MapFrame::of(grid);
  const Window box = window_around(frame, grid.size, {&middle, 1}, radius);
  for (int y = box.y; y < box.end_y(); ++y) {
    check_cancelled();
    for (int x = box.x; x < box.end_x(); ++x) {
      const double share = distance(frame.at(x, y), middle) / radius;
      if (share <= 1) visit(static_cast<std::size_t>(y) * grid.size.width + x, static_cast<float>(share));
    }
  }
}

Point nearest_sample(const Grid& grid, Point place) {
  const MapFrame frame = MapFrame::of(grid);
  return frame.at(std::clamp(std::round(frame.column(place)), 0.0, grid.size.width - 1.0),
                  std::clamp(std::round(frame.row(place)), 0.0, grid.size.height - 1.0));
}

double top_radius(const Grid& grid) {
  return SummitTuning::kTopCells * grid.widest_cell() + SummitTuning::kTopShare * grid.extent();
}

double massif_radius(const Grid& grid, const Station& summit) {
  return std::max(
      std::min(summit.height / SummitTuning::kMeanSlope, SummitTuning::kLargestShare * grid.extent()),
      SummitTuning::kLeastCells * grid.widest_cell());
}

class SummitFit {
 public:
  SummitFit(Surface& land, const Settling& settling, std::span<const Station> summits)
      : land_(land),
        per_slope_(hillside_steepness(settling, land.grid)),
        natural_(settling.steepness),
        steepness_(natural_),
        floor_(land.grid.size, 0.0F),
        tips_(floor_),
        limit_(floor_) {
    const Grid& grid = land.grid;
    const MapFrame frame = MapFrame::of(grid);
    const Proximity water =
        proximity(mark_cells(grid.size, [&](std::size_t i) { return land.sites[i] == Site::sea; }),
                  grid.cell_y / grid.cell_x);
    const auto from_water = [&](std::size_t i, float slope) {
      return land.height[water.nearest[i]] + slope * water.distance[i] * static_cast<float>(grid.cell_x);
    };
    for (const Station& summit : summits) {
      const Massif massif{nearest_sample(grid, summit.at), massif_radius(grid, summit)};
      for_disc(grid, massif.at, massif.radius, [&](std::size_t i, float out) {
        const auto [x, y] = place_of(grid.size, i);
        const Point place = frame.at(x, y) * (SummitTuning::kSpurs / massif.radius);
        const float spur = solid_fractal({static_cast<float>(place.x), 0, static_cast<float>(place.y)}, 2,
                                         0.5F, static_cast<std::uint32_t>(settling.seed));
        const float in = std::max(1 - out * (1 + SummitTuning::kSpurStrength * spur * (1 - out)), 0.0F);
        const float cone = SummitTuning::kFloorTop * summit.height * in * in * in;
        natural_[i] *= math::smoothstep(SummitTuning::kCommanded / 2, SummitTuning::kOwnRangesFrom, out);
        floor_[i] = std::max(floor_[i], std::min(cone, from_water(i, SummitTuning::kFloorFromWater)));
        const float tip = summit.height * (1 - SummitTuning::kTipSteepening * out);
        if (tip > cone)
          tips_[i] = std::max(tips_[i], std::min(tip, from_water(i, SummitTuning::kTipFromWater)));
        if (out > SummitTuning::kCommanded) return;
        limit_[i] =
            std::max(limit_[i], summit.height * (SummitTuning::kRidgeTop -
                                                 SummitTuning::kRidgeDrop * out / SummitTuning::kCommanded));
      });
      massifs_.push_back(massif);
    }
    // All that lies beyond the massifs is held, as outlets, so that a summit changes only its own
    // surroundings.
    Marks near(grid.size, 0);
    for (const Massif& massif : massifs_)
      for_disc(grid, massif.at, massif.radius, [&](std::size_t i, float) { near[i] = 1; });
    for_cells(near.cells(), [&](std::size_t i) { land.sites[i] = near[i] != 0 ? land.sites[i] : Site::sea; });
    lift_to(floor_);
  }

  [[nodiscard]] const Field& steepness() const { return steepness_; }
  [[nodiscard]] const Field& floor() const { return floor_; }

  void steer() {
    steepness_ = natural_;
    for (Massif& massif : massifs_) {
      massif.slope = std::clamp(massif.slope / std::clamp(overshoot(massif), 0.5F, 2.0F),
                                SummitTuning::kGentlestSides, SummitTuning::kSteepestSides);
      for_disc(land_.grid, massif.at, massif.radius, [&](std::size_t i, float out) {
        steepness_[i] =
            std::max(steepness_[i], per_slope_ * massif.slope * (1 - math::smoothstep(0, 1, out)));
      });
    }
  }

  /// Takes off what the ridges still have too much, and sets the tips on them.
  void finish() {
    for (const Massif& massif : massifs_) {
      const float factor = 1 / std::clamp(overshoot(massif), 1.0F, 1 + SummitTuning::kMostTrim);
      for_disc(land_.grid, massif.at, massif.radius, [&](std::size_t i, float out) {
        if (land_.sites[i] != Site::sea)
          land_.height[i] *= math::mix(factor, 1, math::smoothstep(SummitTuning::kCommanded, 1, out));
      });
    }
    lift_to(tips_);
  }

 private:
  struct Massif {
    Point at;  // of the sample nearest the summit
    double radius;
    float slope = 1;  // of its hillsides
  };

  /// The greatest ratio of a height near the summit to its limit.
  [[nodiscard]] float overshoot(const Massif& massif) const {
    float most = 0;
    for_disc(land_.grid, massif.at, massif.radius, [&](std::size_t i, float out) {
      if (out <= SummitTuning::kCommanded) most = std::max(most, land_.height[i] / limit_[i]);
    });
    return most;
  }

  void lift_to(const Field& least) {
    for_cells(least.cells(), [&](std::size_t i) {
      if (land_.sites[i] != Site::sea) land_.height[i] = std::max(land_.height[i], least[i]);
    });
  }

  Surface& land_;
  float per_slope_;
  Field natural_;  // the steepness of the land itself, which gives way near a summit
  Field steepness_;
  Field floor_;
  Field tips_;
  Field limit_;  // on the ridges; 0 away from every summit
  std::vector<Massif> massifs_;
};

}  // namespace

void raise_summits(Surface& land, const Settling& settling, std::span<const Station> summits,
                   const Progress& progress) {
  SummitFit fit(land, settling, summits);
  settle(land,
         {.steepness = fit.steepness(),
          .ceiling = settling.ceiling,
          .rock = settling.rock,
          .steepest = settling.steepest,
          .hill_area = settling.hill_area,
          .creep = settling.creep,
          .rounds = std::max(settling.rounds, SummitTuning::kRounds),
          .seed = settling.seed,
          .concavity = settling.concavity,
          .floor = &fit.floor(),
          .after_round = [&] { fit.steer(); }},
         progress);
  fit.finish();
}

bool commands(const Grid& grid, const Station& summit, Point place) {
  return distance(summit.at, place) < massif_radius(grid, summit) + top_radius(grid);
}

float summit_height(const Field& height, const Grid& grid, Point place) {
  float top = 0;
  for_disc(grid, place, top_radius(grid), [&](std::size_t i, float) { top = std::max(top, height[i]); });
  return top;
}

void trim_summit(Field& height, const Grid& grid, const Station& summit) {
  const float top = summit_height(height, grid, summit.at);
  if (!(std::abs(top - summit.height) < SummitTuning::kMostTrim * summit.height)) return;
  for_disc(grid, summit.at, SummitTuning::kTrimReach * top_radius(grid), [&](std::size_t i, float out) {
    if (height[i] > 0)
      height[i] *= math::mix(SummitTuning::kTrimmedTop * summit.height / top, 1,
                             math::smoothstep(1 / SummitTuning::kTrimReach, 1, out));
  });
  const double reach = SummitTuning::kTrimReach * top_radius(grid);
  for_disc(grid, nearest_sample(grid, summit.at), reach, [&](std::size_t i, float out) {
    const auto tip = static_cast<float>(summit.height - SummitTuning::kTrimmedTipSlope * out * reach);
    if (height[i] > 0 && tip > height[i]) height[i] = math::mix(tip, height[i], math::smoothstep(0, 1, out));
  });
}

}  // namespace hogback
