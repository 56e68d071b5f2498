#include "landform/waterways.h"

#include <queue>
#include <unordered_map>

#include "core/math.h"
#include "landform/settle.h"

namespace hogback {
namespace {

/// The slopes of drawn rivers. That area grows about as the square of length is from Hack (1957); the values
/// were chosen by eye.
struct DrawnRiverGrade {
  /// The length that is taken to lie above every drawn source, and the further length above a stretch that
  /// is cut off, as shares of the map's width.
  static constexpr double kHeadwaterLength = 0.04;
  static constexpr double kCutOffLength = 0.3;
  /// The drained area over the square of the length.
  static constexpr double kAreaPerSquareLength = 0.5;
  /// A drawn river's slope as a share of that of a grown stream, and its limit as rise over run.
  static constexpr double kSlopeShare = 0.7;
  static constexpr double kSteepestSlope = 0.3;
  /// A system that misses the sea stands as high as a river that drains this share of the square of the
  /// map's width.
  static constexpr double kInlandArea = 0.06;
  /// With no sea at all, it stands at the map's width over this.
  static constexpr double kWidthPerLevel = 2000;
  /// Two touching cells are on different branches if, this many steps downstream, they are more than so many
  /// cells apart.
  static constexpr int kForkSteps = 8;
  static constexpr int kForkGap = 5;
};

/// The level of a system that does not reach the sea. It is about as high as a large river would be that ran
/// straight from there to the sea.
float inland_level(const Grid& grid, const Field& steepness, const Proximity& sea, std::size_t cell) {
  if (sea.distance[cell] >= kFarAway)
    return static_cast<float>(grid.extent() / DrawnRiverGrade::kWidthPerLevel);
  constexpr int kSamples = 32;
  const Place from = place_of(grid.size, cell);
  const Place to = place_of(grid.size, sea.nearest[cell]);
  double sum = 0;
  for (int n = 0; n < kSamples; ++n)
    sum += steepness(from.x + (to.x - from.x) * n / kSamples, from.y + (to.y - from.y) * n / kSamples);
  return static_cast<float>(
      sum / kSamples * sea.distance[cell] * grid.widest_cell() *
      math::pow(DrawnRiverGrade::kInlandArea * grid.extent() * grid.extent(), -kRiverConcavity));
}

/// The metres of river above each entry. A stretch that starts at the map's edge, or at a divide within a
/// drawn line, is not a true source, so it is given the length of a long river.
std::vector<double> lengths_above(const Grid& grid, const std::vector<Waterways::Entry>& entries) {
  std::unordered_map<std::size_t, int> entry_of;
  std::vector<int> steps(entries.size());  // from the end of the system
  std::vector<bool> head(entries.size(), true);
  for (std::size_t n = 0; n < entries.size(); ++n) {
    check_cancelled_at(n);
    entry_of[entries[n].cell] = static_cast<int>(n);
    if (entries[n].receiver < 0) continue;
    head[entries[n].receiver] = false;
    steps[n] = steps[entries[n].receiver] + 1;
  }
  const auto below = [&](int entry, int count) {
    for (; count > 0 && entries[entry].receiver >= 0; --count) entry = entries[entry].receiver;
    return place_of(grid.size, entries[entry].cell);
  };
  std::vector<double> lengths(entries.size());
  for (auto n = static_cast<int>(entries.size()); n-- > 0;) {
    check_cancelled_at(n);
    const bool cut_off =
        head[n] && entries[n].run > 0 && steps[n] > DrawnRiverGrade::kForkSteps &&
        (on_edge(grid.size, entries[n].cell) || touches(grid.size, entries[n].cell, [&](std::size_t next) {
           if (!entry_of.contains(next)) return false;
           const Place mine = below(n, DrawnRiverGrade::kForkSteps);
           const Place other = below(entry_of.at(next), DrawnRiverGrade::kForkSteps);
           return std::abs(mine.x - other.x) + std::abs(mine.y - other.y) > DrawnRiverGrade::kForkGap;
         }));
    if (cut_off) lengths[n] = DrawnRiverGrade::kCutOffLength * grid.extent();
    if (entries[n].receiver >= 0)
      lengths[entries[n].receiver] = std::max(lengths[entries[n].receiver], lengths[n] + grid.widest_cell());
  }
  return lengths;
}

}  // namespace

Waterways::Waterways(const Grid& grid, const Raster<Water>& waters, const Field& steepness) {
  const Size size = grid.size;
  Marks waiting =
      mark_cells(size, [&](std::size_t i) { return waters[i] == Water::river || waters[i] == Water::lake; });
  const auto cell_width = static_cast<float>(grid.widest_cell());
  using Step = std::tuple<double, std::uint32_t, int, float>;  // cost, cell, receiver, run
  for (const Region& system : find_regions(waiting)) {
    std::priority_queue<Step, std::vector<Step>, std::greater<>> queue;
    for (const std::uint32_t cell : system) {
      if (touches(size, cell, [&](std::size_t next) { return waters[next] == Water::sea; }))
        queue.emplace(0, cell, -1, cell_width);
    }
    if (queue.empty()) {
      const auto rank = [&](std::uint32_t cell) {
        return std::tuple(!on_edge(size, cell), waters[cell] != Water::lake, steepness[cell], cell);
      };
      queue.emplace(
          0,
          *std::min_element(system.begin(), system.end(), [&](auto a, auto b) { return rank(a) < rank(b); }),
          -1, 0);
    }
    while (!queue.empty()) {
      const Step step = queue.top();
      queue.pop();
      const std::uint32_t cell = std::get<1>(step);
      if (std::exchange(waiting[cell], 0) == 0) continue;
      if (entries.size() % kBlockCells == 0) check_cancelled();
      entries.push_back({cell, std::get<2>(step), std::get<3>(step)});
      for_neighbours(size, cell, [&](std::size_t next, std::uint8_t direction) {
        if (waiting[next] == 0) return;
        const float run = waters[next] == Water::lake ? 0 : cell_width * step_length(direction);
        queue.emplace(std::get<0>(step) + run * steepness[next], next, entries.size() - 1, run);
      });
    }
  }
}

Field water_levels(const Grid& grid, const Raster<Water>& waters, const Field& steepness) {
  Field levels = map_cells(grid.size, [&](std::size_t i) { return waters[i] == Water::sea ? 0 : kVoid; });
  const Proximity sea = proximity(mark_water(waters, Water::sea));
  const std::vector<Waterways::Entry> entries = Waterways(grid, waters, steepness).entries;
  const std::vector<double> lengths = lengths_above(grid, entries);
  for (std::size_t n = 0; n < entries.size(); ++n) {
    check_cancelled_at(n);
    const auto [cell, receiver, run] = entries[n];
    const double length = lengths[n] + DrawnRiverGrade::kHeadwaterLength * grid.extent();
    const double rise = DrawnRiverGrade::kSlopeShare * run * steepness[cell] *
                        math::pow(DrawnRiverGrade::kAreaPerSquareLength * length * length, -kRiverConcavity);
    const float foot =
        receiver >= 0 ? levels[entries[receiver].cell] : inland_level(grid, steepness, sea, cell);
    levels[cell] = foot + static_cast<float>(std::min(rise, DrawnRiverGrade::kSteepestSlope * run));
  }
  if (entries.empty() && sea.distance[0] >= kFarAway) levels(0, grid.size.height / 2) = 0;
  return levels;
}

}  // namespace hogback
