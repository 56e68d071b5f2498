#include "landform/placed/brush_gullies.h"

#include "core/hash.h"
#include "core/math.h"

namespace hogback {
namespace {

/// The lattice has this many nodes to a gully's spacing, but no more than this many along a cell.
constexpr double kRainNodesPerGully = 6;
constexpr double kRainNodesPerCell = 3;
constexpr int kRainTile = 16;
constexpr int kGrooveTile = 32;
/// Water is routed this many times, each time drawn toward the streams of the last, which makes them join.
constexpr int kRainRounds = 4;
// Water is led aside by bumps and by streams, whose relief is so many nodes' worth of the local fall.
constexpr float kRainBumps = 3;
constexpr float kRainCapture = 3;
/// Nodes from one bump to the next.
constexpr int kRainBumpNodes = 3;
/// A gully starts where this many nodes drain, and has half its depth at this many more.
constexpr float kGullyHeadNodes = 2;
constexpr float kGullyHalfNodes = 14;
/// The share of the land's fall that a gully's bed may lose as it grows shallower.
constexpr float kGullyFallUsed = 0.8F;
/// Half the width of a gully at its head and at its largest, in nodes.
constexpr double kGullyHeadWidth = 1.2;
constexpr double kGullyFullWidth = 3.6;

/// Where the cells can show them, side gullies then cut the walls. These are their shares of the spacing and
/// depth.
constexpr double kSideGullySpacing = 0.35;
constexpr double kSideGullyDepth = 0.25;
/// The share of its half width over which a gully's bed is rounded.
constexpr double kGullyBedShare = 0.08;

struct RainNode {
  Point at;
  float height = 0;
  float weight = 0;
  float bump = 0;
  std::array<int, 8> around{};  // -1 beyond the stroke; the sides come first
  int receiver = -1;
  float drained = 0;
  float size = 0;  // of its gully, from 0 to 1
  float depth = 0;
};
using RainNodes = std::vector<RainNode>;

/// Value noise from 0 to 1.
float rain_bump(std::uint64_t seed, int x, int y) {
  const auto corner = [&](int u, int v) {
    return unit_float(hash(hash(seed, x / kRainBumpNodes + u), y / kRainBumpNodes + v));
  };
  const float east = static_cast<float>(x % kRainBumpNodes) / kRainBumpNodes;
  const float south = static_cast<float>(y % kRainBumpNodes) / kRainBumpNodes;
  return math::mix(math::mix(corner(0, 0), corner(1, 0), east), math::mix(corner(0, 1), corner(1, 1), east),
                   south);
}

/// The lattice's nodes under the stroke. Each is shifted at random, which hides its rows.
RainNodes rain_nodes(const Footprint& footprint, const MapFrame& lattice, std::uint64_t seed,
                     const MapFrame& frame, const Field& field) {
  constexpr double kShift = 0.7;
  constexpr std::array<std::array<int, 2>, 8> kAround{
      {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  const std::vector<BrushTile>& tiles = footprint.tiles();
  RainNodes nodes;
  std::vector<std::vector<int>> numbers(tiles.size());
  for (std::size_t t = 0; t < tiles.size(); ++t) {
    check_cancelled();
    numbers[t].assign(tiles[t].weights.size(), -1);
    tiles[t].for_touched([&](int x, int y, std::size_t i) {
      const std::uint64_t bits = hash(hash(~seed, x), y);
      const Point at =
          lattice.at(x + kShift * (unit_float(bits) - 0.5), y + kShift * (unit_float(bits >> 32U) - 0.5));
      const float height = value_at(field, frame, at);
      if (is_void(height)) return;
      numbers[t][i] = static_cast<int>(nodes.size());
      nodes.push_back({at, height, tiles[t].weights[i], rain_bump(seed, x, y)});
    });
  }
  for_tasks(tiles.size(), [&](std::size_t t) {
    const Window& own = tiles[t].window;
    tiles[t].for_touched([&](int x, int y, std::size_t i) {
      if (numbers[t][i] < 0) return;
      const bool inner = x > own.x && y > own.y && x + 1 < own.end_x() && y + 1 < own.end_y();
      for (std::size_t k = 0; k < kAround.size(); ++k) {
        const int u = x + kAround[k][0];
        const int v = y + kAround[k][1];
        const std::optional<std::size_t> tile = inner ? t : footprint.tile_at(u, v);
        nodes[numbers[t][i]].around[k] = tile ? numbers[*tile][tiles[*tile].index(u, v)] : -1;
      }
    });
  });
  return nodes;
}

std::vector<int> highest_first(const RainNodes& nodes) {
  std::vector<std::pair<float, int>> keys;
  keys.reserve(nodes.size());
  for (const RainNode& node : nodes) keys.emplace_back(-node.height, static_cast<int>(keys.size()));
  std::sort(keys.begin(), keys.end());
  std::vector<int> order(keys.size());
  std::transform(keys.begin(), keys.end(), order.begin(), [](const auto& key) { return key.second; });
  return order;
}

/// Water goes only to truly lower ground, so the bumps and the pull of streams make no pits.
void choose_receiver(RainNodes& nodes, std::size_t n, const std::vector<float>& lift, double spacing) {
  RainNode& node = nodes[n];
  std::array<float, 8> inverse_runs{};
  float steepest = 0;
  for (std::size_t k = 0; k < node.around.size(); ++k) {
    if (node.around[k] < 0 || nodes[node.around[k]].height >= node.height) continue;
    inverse_runs[k] = static_cast<float>(spacing / distance(node.at, nodes[node.around[k]].at));
    steepest = std::max(steepest, (node.height - nodes[node.around[k]].height) * inverse_runs[k]);
  }
  float best = -std::numeric_limits<float>::infinity();
  for (std::size_t k = 0; k < node.around.size(); ++k) {
    if (inverse_runs[k] == 0) continue;
    const int next = node.around[k];
    const float fall =
        (node.height - nodes[next].height + steepest * (lift[n] - lift[next])) * inverse_runs[k];
    if (fall > best) std::tie(best, node.receiver) = std::pair(fall, next);
  }
}

void route_rain(RainNodes& nodes, const std::vector<int>& order, double spacing) {
  std::vector<float> lift(nodes.size());
  for (int round = 0; round < kRainRounds; ++round) {
    for_cells(nodes.size(), [&](std::size_t n) {
      float wet = nodes[n].size;
      for (const int next : nodes[n].around) wet += nodes[next < 0 ? n : next].size;
      lift[n] = kRainBumps * nodes[n].bump - kRainCapture * wet / 9;
    });
    for_cells(nodes.size(), [&](std::size_t n) { choose_receiver(nodes, n, lift, spacing); });
    for (RainNode& node : nodes) node.drained = 1;
    for (const int n : order) {
      RainNode& node = nodes[n];
      if (node.receiver >= 0) nodes[node.receiver].drained += node.drained;
      const float excess = std::max(node.drained - kGullyHeadNodes, 0.0F);
      node.size = excess / (excess + kGullyHalfNodes);
    }
  }
}

/// Sets the depths from the mouths upward, and takes the corners off the streams' lines.
void shape_gullies(RainNodes& nodes, const std::vector<int>& order, float depth) {
  for (std::size_t n = order.size(); n-- > 0;) {
    RainNode& node = nodes[order[n]];
    if (node.receiver < 0) continue;
    const RainNode& below = nodes[node.receiver];
    node.depth = std::min(depth * node.size * node.weight,
                          below.depth + kGullyFallUsed * (node.height - below.height));
  }
  std::vector<std::pair<float, Point>> above(nodes.size());  // the size and place of the largest donor
  for (const int n : order) {
    RainNode& node = nodes[n];
    if (node.receiver < 0) continue;
    if (node.drained > above[node.receiver].first) above[node.receiver] = {node.drained, node.at};
    if (above[n].first > 0)
      node.at = between(node.at, between(above[n].second, nodes[node.receiver].at, 0.5), 0.5);
  }
}

/// Deepens `cuts` to a groove with a narrow bed and round shoulders. On cells too wide for it, it keeps its
/// volume.
void draw_groove(const RainNode& top, const RainNode& foot, double half_width, const MapFrame& frame,
                 const Window& near, const BrushTile& tile, std::vector<float>& cuts) {
  const Point run = foot.at - top.at;
  const double inverse = 1 / std::max(run.x * run.x + run.y * run.y, 1e-30);
  const double drawn = std::max({half_width, frame.cell_x, frame.cell_y});
  const double foot_depth = std::min<double>(foot.depth, top.depth + (top.height - foot.height));
  for (int y = std::max(near.y, tile.window.y); y < std::min(near.end_y(), tile.window.end_y()); ++y) {
    for (int x = std::max(near.x, tile.window.x); x < std::min(near.end_x(), tile.window.end_x()); ++x) {
      const Point off = frame.at(x, y) - top.at;
      const double share = std::clamp((off.x * run.x + off.y * run.y) * inverse, 0.0, 1.0);
      const double away = distance(off, run * share) / drawn;
      if (away >= 1) continue;
      const double inside = 1 - away * away * (1 + kGullyBedShare) / (away + kGullyBedShare);
      const double cut = (top.depth + (foot_depth - top.depth) * share) * (half_width / drawn) * inside *
                         inside * (1.5 - inside / 2);
      cuts[tile.index(x, y)] = std::max(cuts[tile.index(x, y)], static_cast<float>(cut));
    }
  }
}

/// `spacing` is the lattice's.
void cut_brush_gullies(const Waypoints& stroke, const BrushTip& tip, const BrushGullies& gullies,
                       double spacing, const MapFrame& frame, const Window& window, Field& field) {
  const double cell = std::max(frame.cell_x, frame.cell_y);
  const MapFrame lattice{{}, spacing, spacing};
  constexpr int kMostNodes = 4 * kMaxMapSide;
  const Window under = window_around(
      lattice, {kMostNodes, kMostNodes},
      Points{frame.at(window.x, window.y), frame.at(window.end_x() - 1, window.end_y() - 1)}, spacing);
  RainNodes nodes = rain_nodes(Footprint(stroke, tip, lattice, under, kRainTile), lattice, gullies.seed,
                               frame_of(frame, window), field);
  const std::vector<int> order = highest_first(nodes);
  route_rain(nodes, order, spacing);
  shape_gullies(nodes, order, static_cast<float>(gullies.depth));

  const Footprint footprint(stroke, tip, frame, window, kGrooveTile);
  const auto half_width = [&](const RainNode& node) {
    return spacing * (kGullyHeadWidth + (kGullyFullWidth - kGullyHeadWidth) * node.size);
  };
  std::vector<std::vector<std::pair<const RainNode*, Window>>> grooves(footprint.tiles().size());
  for (const RainNode& node : nodes) {
    if (node.depth <= 0) continue;
    const Window near =
        window_around(frame, {window.end_x(), window.end_y()}, std::array{node.at, nodes[node.receiver].at},
                      std::max(half_width(node), cell));
    for (int y = near.y / kGrooveTile * kGrooveTile; y < near.end_y(); y += kGrooveTile) {
      for (int x = near.x / kGrooveTile * kGrooveTile; x < near.end_x(); x += kGrooveTile) {
        if (const auto tile = footprint.tile_at(std::max(x, window.x), std::max(y, window.y)))
          grooves[*tile].emplace_back(&node, near);
      }
    }
  }
  for_tasks(grooves.size(), [&](std::size_t t) {
    const BrushTile& tile = footprint.tiles()[t];
    std::vector<float> cuts(tile.weights.size());
    for (const auto& [node, near] : grooves[t])
      draw_groove(*node, nodes[node->receiver], half_width(*node), frame, near, tile, cuts);
    tile.for_touched([&](int x, int y, std::size_t i) {
      const std::size_t sample = field.index(x - window.x, y - window.y);
      const float free = 1 - std::clamp(gullies.protect[sample], 0.0F, 1.0F);
      const float cut = free * std::min(cuts[i], static_cast<float>(gullies.depth) * tile.weights[i]);
      const float room =
          gullies.base_level ? std::max(field[sample] - *gullies.base_level, 0.0F) * kGullyFallUsed : cut;
      field[sample] -= std::min(cut, room);
    });
  });
}

}  // namespace

void erode_stroke(const Waypoints& stroke, const BrushTip& tip, const BrushGullies& gullies,
                  const MapFrame& frame, const Window& window, Field& field) {
  const double finest = std::max(frame.cell_x, frame.cell_y) / kRainNodesPerCell;
  const double spacing = gullies.spacing / kRainNodesPerGully;
  BrushGullies order = gullies;
  order.depth = (1 - kSideGullyDepth) * gullies.depth;
  cut_brush_gullies(stroke, tip, order, std::max(spacing, finest), frame, window, field);
  order.depth = kSideGullyDepth * gullies.depth;
  order.seed = hash(gullies.seed, 1);
  if (kSideGullySpacing * spacing >= finest)
    cut_brush_gullies(stroke, tip, order, kSideGullySpacing * spacing, frame, window, field);
}

}  // namespace hogback
