#include "flow/network.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "flow/router.h"
#include "flow/water.h"

namespace hogback {
namespace {

// These decide which streams are traced, and how wide they are. They were chosen by eye.

/// A river's width as a share of the square root of its drained area. It is a rule of thumb for temperate
/// land.
constexpr double kWidthPerRootArea = 0.0012;
/// A stream starts where it drains the map's cells divided by this, but no fewer than kLeastStreamCells.
constexpr float kStreamsPerMap = 6000;
constexpr float kLeastStreamCells = 40;
/// A stream also starts below this many cells of the layer `drawn`. It is more than one, so that a stray
/// drawn cell beside the flow starts no river.
constexpr float kLeastDrawnCells = 3;

/// Returns the usual width in metres of a river that drains `area` m².
float river_width(double area) { return static_cast<float>(kWidthPerRootArea * std::sqrt(area)); }

/// Splits the streams of one catchment into reaches, and lists each after the reach that it flows into.
class ReachTracer {
 public:
  ReachTracer(const Surface& surface, const Router& router, const Field* drawn, Catchment& river)
      : surface_(surface), router_(router), drawn_(drawn), river_(river), area_(router.drained_cells(river)) {
    float* drawn_above = river.scratch(1);
    river.accumulate(drawn_above, [&](std::size_t cell) { return is_drawn(cell) ? 1.0F : 0.0F; });
    const float least =
        std::max(static_cast<float>(surface.height.cells()) / kStreamsPerMap, kLeastStreamCells);
    for (std::size_t k = river.outlets(); k < river.size(); ++k) {
      if (area_[k] >= least || drawn_above[k] >= kLeastDrawnCells) donors_[river.receiver(k)].push_back(k);
    }
  }

  std::vector<Reach> trace() {
    for (const auto& [entry, donors] : donors_) {
      if (entry >= river_.outlets()) break;
      for (const std::size_t donor : donors) queue_.emplace_back(donor, -1);
    }
    std::vector<Reach> reaches;
    while (reaches.size() < queue_.size()) reaches.push_back(trace_reach(reaches.size()));
    std::vector<int> highest(reaches.size());  // the greatest order among the reaches that join each
    for (std::size_t n = reaches.size(); n-- > 0;) {
      if (reaches[n].downstream < 0) continue;
      Reach& below = reaches[reaches[n].downstream];
      int& seen = highest[reaches[n].downstream];
      below.order = std::max(below.order, reaches[n].order + (reaches[n].order == seen ? 1 : 0));
      seen = std::max(seen, reaches[n].order);
    }
    return reaches;
  }

 private:
  [[nodiscard]] bool is_drawn(std::size_t cell) const { return drawn_ != nullptr && (*drawn_)[cell] >= 0.5F; }

  [[nodiscard]] RiverPoint point(std::size_t entry, std::size_t draining) const {
    const std::size_t cell = river_.cell(entry);
    const std::size_t width = surface_.height.width();
    const std::size_t row = cell / width;
    return {static_cast<float>(cell % width), static_cast<float>(row), router_.water_level(cell),
            area_[draining] * static_cast<float>(surface_.grid.cell_area())};
  }

  Reach trace_reach(std::size_t number) {
    auto [entry, downstream] = queue_[number];
    Reach reach{{point(river_.receiver(entry), entry)}, downstream};
    reach.area = reach.points.front().area;
    reach.width = river_width(reach.area);
    std::size_t drawn = 0;
    for (;;) {
      reach.points.push_back(point(entry, entry));
      drawn += is_drawn(river_.cell(entry)) ? 1 : 0;
      const auto above = donors_.find(entry);
      if (above == donors_.end()) break;
      if (above->second.size() > 1) {
        for (const std::size_t donor : above->second) queue_.emplace_back(donor, static_cast<int>(number));
        break;
      }
      entry = above->second.front();
    }
    reach.drawn = 2 * drawn >= reach.points.size();
    std::reverse(reach.points.begin(), reach.points.end());
    return reach;
  }

  const Surface& surface_;
  const Router& router_;
  const Field* drawn_;
  const Catchment& river_;
  float* area_;                                             // in cells
  std::map<std::size_t, std::vector<std::size_t>> donors_;  // of each entry, those that are streams
  std::vector<std::pair<std::size_t, int>> queue_;          // each reach's lowest entry, and the reach below
};

}  // namespace

std::vector<Reach> trace_rivers(const Terrain& terrain, const Progress& progress) {
  const Surface surface = river_surface(terrain, progress);
  Router router(surface, progress);
  router.route();
  std::mutex mutex;
  std::map<std::uint32_t, std::vector<Reach>> by_outlet;  // sorted, so the order does not depend on threads
  router.for_catchments([&](Catchment& river) {
    std::vector<Reach> reaches = ReachTracer(surface, router, terrain.find(kDrawn), river).trace();
    const std::scoped_lock lock(mutex);
    by_outlet[river.cell(0)] = std::move(reaches);
  });
  std::vector<Reach> all;
  for (auto& [outlet, reaches] : by_outlet) {
    const auto first = static_cast<int>(all.size());
    for (Reach& reach : reaches) {
      if (reach.downstream >= 0) reach.downstream += first;
      all.push_back(std::move(reach));
    }
  }
  return all;
}

}  // namespace hogback
