#include "landform/placed/river_course.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/math.h"
#include "core/varying.h"
#include "filter/regions.h"
#include "filter/solid_noise.h"
#include "landform/placed/river_line.h"
#include "landform/placed/river_outlet.h"

namespace hogback {
namespace {

/// Chosen by eye. Lengths are in metres.
struct ProfileOfRiver {
  /// The banks are this many times the root of the width high.
  static constexpr float kBanks = 0.42F;
  /// The least fall of the bed, and the fall that it takes where there is height to spare.
  static constexpr float kLeastFall = 2e-4F;
  static constexpr float kUsualFall = 0.004F;
  /// Steps in the profile are worn back over this many widths.
  static constexpr double kSmoothing = 9;
  /// The floodplain is half as wide in a cut of this many banks' heights, or on this slope.
  static constexpr float kGorgeBanks = 14;
  static constexpr float kSteepReach = 0.02F;
  /// Between its pools, which are this many widths apart, the bed narrows by up to this share.
  static constexpr double kPoolWidths = 9;
  static constexpr float kNarrowing = 0.35F;
  /// A lake's outflow stands this far above its water, within this many cells of it.
  static constexpr float kSill = 0.02F;
  static constexpr double kSillCells = 2.5;
  /// A line with no heights is turned round if its end is this share of its length above its start.
  static constexpr double kUphill = 0.002;
  /// The line avoids protected ground as if that were this much higher.
  static constexpr float kProtectedRise = 100;
  static constexpr double kMostStations = 20000;
};

class CourseMaker {
 public:
  CourseMaker(const Terrain& terrain, RiverSettings settings, const Progress& progress,
              std::vector<std::string>& notes)
      : terrain_(terrain),
        frame_(MapFrame::of(terrain.grid())),
        water_(layer_or_absent(terrain, kWaterDepth)),
        beds_(has_feature(terrain.features(), Feature::Kind::river) ? layer_or_absent(terrain, kRiverBed)
                                                                    : Varying{}),
        protect_(layer_or_absent(terrain, kProtect)),
        settings_(std::move(settings)),
        progress_(progress),
        notes_(notes),
        cell_(terrain.grid().widest_cell()),
        step_(std::max({0.6 * settings_.width, 0.6 * cell_,
                        line_length(places_of(settings_.points)) / Tuning::kMostStations})),
        banks_(Tuning::kBanks * std::sqrt(settings_.width)) {}

  std::vector<Station> make(bool follows_ground) && {
    choose_direction();
    curve_ = river_line(
        places_of(settings_.points),
        [&](Point at) {
          return (follows_ground ? surface(at) : 0) +
                 (protect_[cell_at(at)] >= 1 && !on_river(at) ? Tuning::kProtectedRise : 0);
        },
        step_, settings_.width, settings_.wander, settings_.seed);
    if (curve_.points.size() < 2) throw InputError("a river needs two points or more, in different places");
    end_at_sea();
    end_at_river();
    grade();
    if (ends_in_a_cut()) run_on();
    return stations();
  }

 private:
  using Tuning = ProfileOfRiver;

  [[nodiscard]] std::size_t cell_at(Point at) const {
    const auto index = [](double place, int samples) {
      return static_cast<int>(std::clamp(std::round(place), 0.0, samples - 1.0));
    };
    return terrain_.height().index(index(frame_.column(at), terrain_.size().width),
                                   index(frame_.row(at), terrain_.size().height));
  }

  [[nodiscard]] bool in_lake(Point at) const { return water_[cell_at(at)] > 0; }

  [[nodiscard]] bool on_river(Point at) const { return beds_[cell_at(at)] >= 1; }

  /// The top of the land or of standing water. A void counts as high ground.
  [[nodiscard]] float surface(Point at) const {
    const float height = in_lake(at) ? terrain_.height()[cell_at(at)] + water_[cell_at(at)]
                                     : value_at(terrain_.height(), frame_, at);
    return is_void(height) ? kMaxHeight : std::max(height, terrain_.grid().sea_level.value_or(-kMaxHeight));
  }

  void choose_direction() {
    Waypoints& points = settings_.points;
    std::vector<double> given;
    for (const Waypoint& point : points) {
      if (point.value) given.push_back(*point.value);
    }
    const float start = surface(points.front().at);
    const float end = surface(points.back().at);
    const bool uphill =
        given.size() > 1 ? given.back() > given.front()
                         : end < kMaxHeight && end - start > Tuning::kUphill * line_length(places_of(points));
    if (uphill) {
      std::reverse(points.begin(), points.end());
      std::reverse(given.begin(), given.end());
      notes_.emplace_back("its last point is higher than its first, so it runs from the last to the first");
    }
    if (const auto rise = std::adjacent_find(given.begin(), given.end(), std::less<>()); rise != given.end())
      throw InputError(
          fmt::format("a river cannot rise, and its heights go from {} m to {} m", rise[0], rise[1]));
  }

  /// Leaves out all but the first few stations of those at the end that lie in the sea.
  void end_at_sea() {
    const std::optional<float>& sea = terrain_.grid().sea_level;
    std::size_t dry = curve_.points.size();
    while (sea && dry > 0 && surface(curve_.points[dry - 1]) <= *sea) --dry;
    if (dry == 0) throw InputError("the river lies wholly in the sea");
    curve_.points.resize(
        std::min(dry + 2 + static_cast<std::size_t>(2 * cell_ / step_), curve_.points.size()));
  }

  /// A river joins the first earlier one that it meets, unless it starts on that.
  void end_at_river() {
    Points& line = curve_.points;
    const auto clear =
        std::find_if(line.begin(), line.end(), [&](Point at) { return is_void(river_beside(at)); });
    auto joins = std::find_if(clear, line.end(), [&](Point at) { return !is_void(river_beside(at)); });
    if (joins == line.end()) return;
    while (joins + 1 != line.end() && !on_river(*joins) && !is_void(river_beside(joins[1]))) ++joins;
    if (line_length({joins, line.end()}) > 20 * std::max<double>(settings_.width, cell_))
      notes_.push_back(
          fmt::format("it joins an earlier river at [{:.0f}, {:.0f}], and ends there", joins->x, joins->y));
    line.erase(joins + 1, line.end());
    joined_ = river_beside(line.back());
  }

  /// The highest bed of an earlier river on the samples around a place, or void.
  [[nodiscard]] float river_beside(Point at) const {
    float highest = on_river(at) ? terrain_.height()[cell_at(at)] : -kMaxHeight;
    for_neighbours(terrain_.size(), cell_at(at), [&](std::size_t next, std::uint8_t) {
      if (beds_[next] >= 1) highest = std::max(highest, terrain_.height()[next]);
    });
    return highest > -kMaxHeight ? highest : kVoid;
  }

  /// The highest that the bed may lie, to have banks on both sides.
  [[nodiscard]] float ceiling(std::size_t n) const {
    const Point right = normal_at(curve_.points, n) * (settings_.width / 2 + 1.5 * cell_);
    float lowest = kMaxHeight;
    for (const double side : {-1.0, -0.5, 0.0, 0.5, 1.0})
      lowest = std::min(lowest, surface(curve_.points[n] + right * side));
    return lowest < kMaxHeight ? lowest - banks_ : lowest;
  }

  /// The level of a lake that is near the station, or void.
  [[nodiscard]] float lake_beside(std::size_t n) const {
    const double reach = settings_.width / 2 + Tuning::kSillCells * cell_;
    for (int k = 0; water_.field && k < 9; ++k) {
      const Point at = curve_.points[n] +
                       Point{math::cos_degrees(45 * k), math::sin_degrees(45 * k)} * (k < 8 ? reach : 0);
      if (in_lake(at)) return surface(at);
    }
    return kVoid;
  }

  [[nodiscard]] float run_to(std::size_t n) const {
    return static_cast<float>(distance(curve_.points[n - 1], curve_.points[n]));
  }

  /// Sets the bed: the highest line that falls, under the ground and the given heights, and over the sea and
  /// lakes.
  void grade() {
    const std::size_t count = curve_.points.size();
    std::vector<float> top(count);
    std::vector<float> floor(
        count, terrain_.grid().sea_level ? *terrain_.grid().sea_level - banks_ / 2 : -kMaxHeight);
    for (std::size_t n = 0; n < count; ++n) top[n] = ceiling(n);
    const float first =
        *std::min_element(top.begin(), top.end()) < kMaxHeight
            ? *std::find_if(top.begin(), top.end(), [](float level) { return level < kMaxHeight; })
            : 0;
    top[0] = std::min(top[0], first);
    meet_waters(top, floor);
    hold_given_heights(top, floor);
    for (std::size_t n = count - 1; n > 0; --n) {
      const bool level = !is_void(lake_beside(n));
      floor[n - 1] = std::max(floor[n - 1], floor[n] + (level ? 0 : Tuning::kLeastFall * run_to(n)));
    }
    const auto descend = [&] {
      for (std::size_t n = 0; n < count; ++n) {
        if (n > 0) bed_[n] = std::min(bed_[n], bed_[n - 1] - spare_fall(n, floor) * run_to(n));
        bed_[n] = std::max(std::min(bed_[n], top[n]), floor[n]);
      }
    };
    bed_ = top;
    descend();
    const double stations = Tuning::kSmoothing * std::max<double>(settings_.width, cell_) / step_;
    for (int round = 0; round < 3; ++round) {
      smooth_line(bed_, static_cast<int>(std::min(stations * stations / 3, 200.0)));
      descend();
    }
  }

  /// A lake, or the river that this one joins, is a base level for all above it.
  void meet_waters(std::vector<float>& top, std::vector<float>& floor) {
    bool noted = false;
    float reached = kMaxHeight;
    for (std::size_t n = 0; n < top.size(); ++n) {
      const Point at = curve_.points[n];
      const bool joins =
          !is_void(joined_) && distance(at, curve_.points.back()) < 3 * (settings_.width + cell_);
      const float lake = lake_beside(n);
      const float level = joins ? joined_ : lake + Tuning::kSill;
      if (!is_void(level) && reached >= level - 2 * banks_) {
        top[n] = joins && n + 1 < top.size() ? std::max(top[n], level) : level;
        floor[n] = level;
      } else if (joins) {
        throw InputError(
            fmt::format("the river has fallen to {:.0f} m by [{:.0f}, {:.0f}], and the one that it joins is "
                        "at {:.0f} m there; join it farther down",
                        reached, at.x, at.y, level));
      } else if (in_lake(at) && !std::exchange(noted, true)) {
        notes_.push_back(
            fmt::format("its bed is {:.0f} m under the lake that it meets at [{:.0f}, {:.0f}], which is left "
                        "standing; move its points to higher ground, or put it before the lake",
                        level - reached, at.x, at.y));
      }
      reached = std::min(reached, top[n]);
    }
  }

  /// The usual fall, or less where that would use up the height that is left.
  [[nodiscard]] float spare_fall(std::size_t n, const std::vector<float>& floor) const {
    const auto rest = static_cast<float>(static_cast<double>(bed_.size() - n) * step_);
    const float end = std::max(floor[n], std::min(ceiling(bed_.size() - 1), bed_[n - 1]));
    return std::clamp(0.5F * (bed_[n - 1] - end) / rest, Tuning::kLeastFall, Tuning::kUsualFall);
  }

  /// Between two given heights the bed falls evenly, as far as the ground lets it.
  void hold_given_heights(std::vector<float>& top, std::vector<float>& floor) {
    std::optional<std::size_t> last;
    for (std::size_t k = 0; k < settings_.points.size(); ++k) {
      const Waypoint& point = settings_.points[k];
      const std::size_t n = curve_.knots[k];
      if (!point.value || n >= top.size()) continue;
      const auto wanted = static_cast<float>(*point.value);
      const float highest =
          *std::min_element(top.begin(), top.begin() + static_cast<std::ptrdiff_t>(n) + 1) + banks_ / 2;
      const float level =
          std::max(std::min(wanted, highest),
                   *std::max_element(floor.begin() + static_cast<std::ptrdiff_t>(n), floor.end()));
      if (std::abs(level - wanted) > banks_) {
        notes_.push_back(fmt::format("its bed at [{}, {}] is at {:.1f} m and not {:g} m, as {}", point.at.x,
                                     point.at.y, level, wanted,
                                     level < wanted ? "it cannot stand above the ground there or upstream"
                                                    : "it cannot lie under the water that it runs into"));
      }
      std::size_t from = last.value_or(0);
      for (std::size_t m = from; m < n; ++m) from = is_void(lake_beside(m)) ? from : m;
      const float start = top[from];
      for (std::size_t m = from; m < n; ++m)
        top[m] = std::min(top[m], math::mix(std::max(start, level), level,
                                            static_cast<float>(m - from) / static_cast<float>(n - from)));
      top[n] = floor[n] = level;
      last = n;
    }
  }

  [[nodiscard]] bool ends_in_a_cut() const {
    const Point end = curve_.points.back();
    const Point ahead = end + (end - curve_.points[curve_.points.size() - 2]) * (1.5 * cell_ / step_);
    return is_void(joined_) && on_map(terrain_.grid(), ahead) && !in_lake(end) &&
           surface(end) > terrain_.grid().sea_level.value_or(-kMaxHeight) && surface(end) < kMaxHeight;
  }

  /// Goes on until the ground is lower than the bed, or the bed would end in a hollow.
  void run_on() {
    Points more =
        way_out(terrain_, curve_.points, bed_.back(), Tuning::kLeastFall, settings_.width, progress_);
    if (more.size() < 2) return;
    const Points rough = more;
    smooth_line(more, 3);
    std::tie(more.front(), more.back()) = std::pair(rough.front(), rough.back());
    const Points line = curve_through(more, step_).points;
    const std::size_t own = curve_.points.size();
    curve_.points.insert(curve_.points.end(), line.begin() + 1, line.end());
    fading_from_ = own - 1;
    // The bed comes up to meet the ground, so it needs no banks here.
    for (std::size_t n = own; n < curve_.points.size(); ++n) {
      const float sea = terrain_.grid().sea_level.value_or(-kMaxHeight) - banks_ / 2;
      bed_.push_back(
          std::min(bed_.back() - Tuning::kLeastFall * run_to(n), std::max(surface(curve_.points[n]), sea)));
    }
    if (const double length = line_length(line); length > 20 * std::max<double>(settings_.width, cell_)) {
      notes_.push_back(
          fmt::format("its bed ends under the ground, so it runs on for {:.0f} m, to [{:.0f}, {:.0f}]",
                      length, line.back().x, line.back().y));
    }
  }

  [[nodiscard]] std::vector<Station> stations() const {
    const std::size_t count = bed_.size();
    std::vector<float> floors(count);
    for (std::size_t n = 0; n < count; ++n) {
      const std::size_t above = n - std::min<std::size_t>(n, 4);
      const std::size_t below = std::min(n + 4, count - 1);
      const float steep = (bed_[above] - bed_[below]) /
                          static_cast<float>(static_cast<double>(below - above) * step_) /
                          Tuning::kSteepReach;
      const float deep = std::clamp(surface(curve_.points[n]) - bed_[n] - banks_, 0.0F, 1e5F) /
                         (Tuning::kGorgeBanks * banks_);
      const float swell = 1 + 0.5F * solid_fractal({static_cast<float>(static_cast<double>(n) * step_ /
                                                                       (2 * settings_.floodplain + step_)),
                                                    0, 0},
                                                   2, 0.5F, static_cast<std::uint32_t>(settings_.seed));
      floors[n] = n > fading_from_ ? 0 : swell * settings_.floodplain / 2 / (1 + steep * steep + deep * deep);
    }
    smooth_line(floors, static_cast<int>(std::min(
                            2 * settings_.floodplain * settings_.floodplain / (step_ * step_), 300.0)));
    std::vector<Station> line;
    for (std::size_t n = 0; n < count; ++n) {
      const Point at = curve_.points[n];
      const float banks = std::clamp(surface(at) - bed_[n], 0.25F * banks_, banks_);
      const auto pools =
          static_cast<float>(static_cast<double>(n) * step_ / (Tuning::kPoolWidths * settings_.width));
      const float narrowing =
          std::clamp(0.5F + solid_fractal({pools, 5, 0}, 2, 0.6F, static_cast<std::uint32_t>(settings_.seed)),
                     0.0F, 1.0F);
      line.push_back({at, bed_[n],
                      in_lake(at) ? 0 : settings_.width / 2 * (1 - Tuning::kNarrowing * narrowing), banks,
                      floors[n]});
    }
    return line;
  }

  const Terrain& terrain_;
  MapFrame frame_;
  Varying water_;
  Varying beds_;  // of earlier rivers
  Varying protect_;
  RiverSettings settings_;
  const Progress& progress_;
  std::vector<std::string>& notes_;
  double cell_;
  double step_;
  float banks_;
  float joined_ = kVoid;  // the bed of the river at which it ends
  Curve curve_;
  std::vector<float> bed_;
  std::size_t fading_from_ = std::numeric_limits<std::size_t>::max();  // the last station that was asked for
};

}  // namespace

std::vector<Station> river_course(const Terrain& terrain, RiverSettings settings, const Progress& progress,
                                  std::vector<std::string>& notes) {
  // By following low ground, it can fall under the river that it was to join. A more direct line may not.
  const std::size_t earlier = notes.size();
  try {
    return CourseMaker(terrain, settings, progress, notes).make(true);
  } catch (const InputError&) {
    notes.resize(earlier);
    return CourseMaker(terrain, std::move(settings), progress, notes).make(false);
  }
}

}  // namespace hogback
