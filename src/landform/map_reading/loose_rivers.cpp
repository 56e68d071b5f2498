#include "landform/map_reading/loose_rivers.h"
#include "core/math.h"
#include "filter/solid_noise.h"

#include <fmt/format.h>

#include "core/error.h"
#include "landform/map_reading/strokes.h"

namespace hogback {
namespace {

/// Limits on what is joined. The values were chosen by eye.
struct RiverJoining {
  /// The work grows with the square of this number.
  static constexpr std::size_t kMostLooseEnds = 5000;
  /// The map's width over the widest gap that counts as a near miss of the sea or the edge.
  static constexpr float kWidthPerNearMiss = 40;
  /// A join of no more than so many near misses stays straight, as its bends would hardly show.
  static constexpr float kShortestWinding = 2;
  /// A winding line is a sum of waves, each this much shorter than the last. The map's width over the first
  /// one's length, unless the gap is shorter, and each one's swing as a share of its length.
  static constexpr int kWaves = 3;
  static constexpr float kWaveRatio = 0.42F;
  static constexpr float kWidthPerWave = 4;
  static constexpr float kSwing = 0.09F;
  /// How far noise shifts a wave, in degrees, so that no two bends are alike.
  static constexpr float kPhaseNoise = 130;
};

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
    // A cell is an end if it has at most two wet neighbours, and they lie next to each other.
    const unsigned turned = (around << 1U | around >> 7U) & 255U;
    if (std::popcount(around & ~turned) <= 1 && std::popcount(around) <= 2)
      ends.push_back(place_of(all.size(), cell));
  }
  if (ends.empty() && lakes[system.front()] == 0) ends.push_back(place_of(all.size(), system.front()));
  return ends;
}

/// Draws a line that swings from side to side, as far as the first water that it meets. Its shape follows
/// from its place on the map and has no seed, so that each reading gives the same line on any grid.
void draw_winding_line(Marks& rivers, const Marks& water, Place from, Place to) {
  const float gap = cells_between(from, to);
  const auto side = static_cast<float>(rivers.size().longer_side());
  const Vec3 start{static_cast<float>(from.x), 0, static_cast<float>(from.y)};
  const Vec3 end{static_cast<float>(to.x), 0, static_cast<float>(to.y)};
  const Vec3 across = cross(unit(end - start), kUp);
  const int steps = static_cast<int>(gap) + 1;
  Vec3 last = start;
  for (int n = 1; n <= steps; ++n) {
    const float share = static_cast<float>(n) / static_cast<float>(steps);
    const Vec3 straight = mix(start, end, share);
    float wave = std::min(gap, side / RiverJoining::kWidthPerWave);
    float swing = 0;
    for (std::uint32_t k = 0; k < RiverJoining::kWaves; ++k) {
      const float phase =
          360 * share * gap / wave +
          RiverJoining::kPhaseNoise *
              solid_noise(straight * (RiverJoining::kWidthPerWave * static_cast<float>(k + 1) / side), k)
                  .value;
      swing += RiverJoining::kSwing * wave * static_cast<float>(math::sin_degrees(phase)) *
               math::smoothstep(0, wave / 4, std::min(share, 1 - share) * gap);
      wave *= RiverJoining::kWaveRatio;
    }
    const Vec3 next = straight + across * swing;
    draw_line(rivers, last.x, last.z, next.x, next.z);
    const auto x = static_cast<int>(std::lround(next.x));
    const auto y = static_cast<int>(std::lround(next.z));
    if (!water.contains(x, y) || water(x, y) != 0) return;
    last = next;
  }
}

struct LooseEnd {
  std::size_t system;
  Place place;
  float limit;  // the widest gap that may be joined, in cells
  Place target{};
  float gap = kFarAway;

  void consider(Place other) {
    const float distance = cells_between(place, other);
    if (distance < gap) std::tie(gap, target) = std::pair(distance, other);
  }
};

}  // namespace

// Prim's algorithm: the narrowest gap is always closed next, so that a broken line is mended piece by piece.
std::vector<Place> join_loose_rivers(Marks& rivers, const Marks& sea, const Marks& lakes, float slack,
                                     bool winding) {
  const Size size = rivers.size();
  const float near = static_cast<float>(size.longer_side()) / RiverJoining::kWidthPerNearMiss;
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
  if (loose.size() + from_lakes.size() > RiverJoining::kMostLooseEnds) {
    throw InputError(
        fmt::format("it has {} loose ends of river, and the limit is {}; is it a photo, or speckled?",
                    loose.size() + from_lakes.size(), RiverJoining::kMostLooseEnds));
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
    if (winding && next.gap > std::max(slack, RiverJoining::kShortestWinding * near)) {
      // A river that has a lake is itself among the waters that others reach.
      draw_winding_line(rivers, next.limit < kFarAway ? sea : reached, next.place, next.target);
    } else {
      draw_line(rivers, static_cast<float>(next.place.x), static_cast<float>(next.place.y),
                static_cast<float>(next.target.x), static_cast<float>(next.target.y));
    }
    if (next.gap > slack) joined.push_back(next.place);
    for (LooseEnd& end : loose) {
      if (end.limit < kFarAway) continue;
      check_cancelled();
      for (const std::size_t cell : systems[next.system]) end.consider(place_of(size, cell));
    }
  }
  return joined;
}

}  // namespace hogback
