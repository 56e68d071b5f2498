#include "passes/rivers/join.h"

#include <fmt/core.h>

#include "core/error.h"
#include "passes/rivers/strokes.h"

namespace hogback {
namespace {

constexpr std::size_t kMostLooseEnds = 5000;

float cells_between(Place a, Place b) {
  const auto east = static_cast<float>(a.x - b.x);
  const auto south = static_cast<float>(a.y - b.y);
  return std::sqrt(east * east + south * south);
}

Place nearest_edge(Size size, Place from) {
  const std::array edges{Place{0, from.y}, Place{size.width - 1, from.y}, Place{from.x, 0},
                         Place{from.x, size.height - 1}};
  return *std::min_element(edges.begin(), edges.end(),
                           [&](Place a, Place b) { return cells_between(from, a) < cells_between(from, b); });
}

/// The free ends of the rivers in a system of rivers and lakes. A ring has none, and gives one of its cells.
std::vector<Place> ends_of(const Region& system, const Marks& lakes, const Marks& all) {
  std::vector<Place> ends;
  for (const std::size_t cell : system) {
    if (lakes[cell] != 0) continue;
    const unsigned around =
        neighbour_bits(all.size(), cell, [&](std::size_t next) { return all[next] != 0; });
    const unsigned turned = (around << 1U | around >> 7U) & 255U;
    if (std::popcount(around & ~turned) <= 1 && std::popcount(around) <= 2)
      ends.push_back(place_of(all.size(), cell));
  }
  if (ends.empty() && lakes[system.front()] == 0) ends.push_back(place_of(all.size(), system.front()));
  return ends;
}

struct LooseEnd {
  std::size_t system;
  Place place;
  float limit;  // of the gap that is joined
  Place target{};
  float gap = kFarAway;

  void consider(Place other) {
    const float distance = cells_between(place, other);
    if (distance < gap) std::tie(gap, target) = std::pair(distance, other);
  }
};

}  // namespace

// Prim's algorithm: the narrowest gap is always closed next, so that a broken line is mended piece by piece.
std::vector<Place> join_loose_rivers(Marks& rivers, const Marks& sea, const Marks& lakes, float slack) {
  const Size size = rivers.size();
  const float near = static_cast<float>(size.longer_side()) / 40;
  const Marks inland =
      mark_cells(size, [&](std::size_t i) { return sea[i] == 0 && (rivers[i] | lakes[i]) != 0; });
  const std::vector<Region> systems = find_regions(inland);
  Marks reached = sea;
  std::vector<LooseEnd> loose;
  std::vector<LooseEnd> from_lakes;  // a lake may have no outlet, so only a near miss of the sea is joined
  for (std::size_t n = 0; n < systems.size(); ++n) {
    const auto any = [&](const auto& test) {
      return std::any_of(systems[n].begin(), systems[n].end(), test);
    };
    const bool drains = any([&](std::size_t cell) {
      return touches(size, cell, [&](std::size_t next) { return sea[next] != 0; });
    });
    const bool leaves = any([&](std::size_t cell) { return on_edge(size, cell); });
    const bool lake = any([&](std::size_t cell) { return lakes[cell] != 0; });
    if (drains || leaves || lake) {
      for (const std::size_t cell : systems[n]) reached[cell] = 1;
    }
    if (drains) continue;
    for (const Place end : ends_of(systems[n], lakes, inland)) {
      (lake || leaves ? from_lakes : loose).push_back({n, end, lake || leaves ? near : kFarAway});
    }
  }
  if (loose.size() + from_lakes.size() > kMostLooseEnds) {
    throw InputError(
        fmt::format("it has {} loose ends of river, and the limit is {}; is it a photo, or speckled?",
                    loose.size() + from_lakes.size(), kMostLooseEnds));
  }
  const auto aim = [&](std::vector<LooseEnd>& ends, const Marks& targets, bool or_edge) {
    if (ends.empty()) return;
    const Proximity water = proximity(targets);
    for (LooseEnd& end : ends) {
      const bool any = water.distance(end.place.x, end.place.y) < kFarAway;
      if (any) end.consider(place_of(size, water.nearest(end.place.x, end.place.y)));
      const Place edge = nearest_edge(size, end.place);
      if (or_edge && (!any || cells_between(end.place, edge) < near)) end.consider(edge);
    }
  };
  aim(loose, reached, true);
  aim(from_lakes, sea, false);
  loose.insert(loose.end(), from_lakes.begin(), from_lakes.end());

  std::vector<Place> joined;
  while (!loose.empty()) {
    const LooseEnd next = *std::min_element(loose.begin(), loose.end(),
                                            [](const auto& a, const auto& b) { return a.gap < b.gap; });
    std::erase_if(loose, [&](const LooseEnd& end) { return end.system == next.system; });
    if (next.gap > next.limit) continue;
    draw_line(rivers, static_cast<float>(next.place.x), static_cast<float>(next.place.y),
              static_cast<float>(next.target.x), static_cast<float>(next.target.y));
    if (next.gap > slack) joined.push_back(next.place);
    for (LooseEnd& end : loose) {
      if (end.limit < kFarAway) continue;
      check_stop();
      for (const std::size_t cell : systems[next.system]) end.consider(place_of(size, cell));
    }
  }
  return joined;
}

}  // namespace hogback
