#include "landform/local/floors.h"

#include "core/math.h"
#include "kernels/value_runs.h"
#include "landform/local/bends.h"

namespace hogback::local {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted. Lengths are
/// in metres.
struct FloorTuning {
  /// A floor reaches this many of its half-widths, where the valley's sides let it, and this many of the
  /// world's cells more. Its fill thins out from the share kThinning of that.
  static constexpr float kReach = 2.2F;
  static constexpr float kLeastReach = 0.3F;
  static constexpr float kThinning = 0.45F;
  /// The height over which its edge is rounded.
  static constexpr float kFootRounding = 0.35F;
  /// Its low and its high terrace step down by these shares of the bed's depth.
  static constexpr float kLowStep = 0.2F;
  static constexpr float kHighStep = 0.25F;
  /// They fade out where that depth is under this.
  static constexpr float kLeastTerraces = 0.5F;
  /// Their edges have this many scallops for each of the bed's bends.
  static constexpr std::array kScallops{0.7, 0.31};
  /// A bluff is this much steeper than the land that it cuts.
  static constexpr float kBluffSlope = 0.5F;
  /// In patches of this many warps, a scarp has worn back to this many times its width, and its bluff to this
  /// share of its slope. So the terraces show as remnants.
  static constexpr double kWornLength = 130;
  static constexpr float kWornScarp = 7;
  static constexpr float kWornBluff = 0.25F;
};

/// A steep stream has no floor, and builds no ramp where it falls over a cliff.
float thickest_fill(const StreamNode& node) { return 3 * node.fill + 0.3F * node.floor_half_width + 0.3F; }

/// How far each terrace's edge lies from the valley's line. `side` is 0 for the left, and 1 for the right.
std::array<Ends, 2> terrace_edges(const StreamNode& from, const StreamNode& to, int side) {
  const auto scallop = [side](const StreamNode& node, int terrace) {
    const double place = node.phase * FloorTuning::kScallops[terrace];
    return math::mix(0.4F,
                     std::abs(line_noise(place, 300 + 2 * terrace + side)) +
                         0.35F * line_noise(0.3 * place, 310 + 2 * terrace + side),
                     node.winding);
  };
  const auto low = [&](const StreamNode& node) {
    return (side == 0 ? 1.0F : -1.0F) * node.shift.dot(node.normal) + node.half_width +
           node.swing * (0.4F + 2 * scallop(node, 0));
  };
  const auto high = [&](const StreamNode& node) {
    return node.swing + node.floor_half_width * (0.15F + 1.2F * scallop(node, 1));
  };
  return {ends(from, to, low), ends(from, to, high)};
}

/// Thins sediment toward the end of its reach, where it comes to lie wholly under the ground.
float thinned(float above, float away) {
  const float fade = branchless_smoothstep(FloorTuning::kThinning, 1, away);
  const float thickness =
      above * (above > 0 ? 1 - fade : 1) - FloorTuning::kFootRounding * fade * fade * fade;
  return away < 0.999F ? thickness : -kMaxHeight;
}

}  // namespace

Floors::Floors(const StreamStrokes& streams, const Box& area) : streams_(streams) {
  const auto reach = [least = std::max(FloorTuning::kLeastReach * streams.world_cell(), streams.cell())](
                         const StreamNode& node) {
    return std::max(FloorTuning::kReach * node.floor_half_width + 2 * node.half_width + least,
                    node.spread / FloorTuning::kThinning);
  };
  floors_ =
      streams.gather<Floor>(area, [&](const StreamNode& from, const StreamNode& to, std::vector<Floor>& all) {
        const Stroke stroke{from.at, to.at, ends(from, to, reach).most()};
        if (!streams.meets(stroke, area)) return;
        all.push_back({stroke, ends(from, to, &StreamNode::floor_level), ends(from, to, reach),
                       ends(from, to, thickest_fill), ends(from, to, &StreamNode::terraced_depth),
                       terrace_edges(from, to, 0), terrace_edges(from, to, 1)});
      });
  fans_ = streams.gather<Fan>(
      area, [&](const StreamNode& node, const StreamNode& /*below*/, std::vector<Fan>& all) {
        const Stroke stroke{node.at, node.at, node.fan_radius};
        if (node.fan_radius > 0 && streams.meets(stroke, area))
          all.push_back({stroke, node.floor_level, node.fan_fall});
      });
}

Floors::Blend Floors::blend(const std::vector<const Floor*>& floors, WarpedTile& warp) {
  Blend near;
  for (const Floor* floor : floors) {
    warp.draw(floor->stroke, [shape = *floor, weights = near.weights.data(), level = near.level.data(),
                              terraced = near.terraced.data(), thickest = near.thickest.data(),
                              low = near.from_low.data(), high = near.from_high.data(),
                              nearest = near.nearest.data(), terrace_weights = near.terrace_weights.data(),
                              within = near.within_terraces.data()](std::size_t i, Beside at) {
      const float away = std::min(at.distance / shape.reach.at(at.along), 1.0F);
      const float weight = closeness(away);
      const float right = 0.5F + 0.5F * at.right / (at.distance + 1e-3F);
      const auto beyond = [&](std::size_t n) {
        return at.distance - Ends{shape.left[n].at(at.along), shape.right[n].at(at.along)}.at(right);
      };
      weights[i] += weight;
      level[i] += weight * shape.level.at(std::min(std::max(at.beyond, -1.0F), 2.0F));
      thickest[i] += weight * shape.thickest.at(at.along);
      nearest[i] = std::min(nearest[i], away);
      // A side stream with no terraces has no say in those that it crosses, or it would cut slots in
      // them.
      const float depth = shape.terraced.at(at.along);
      const float say = weight * depth;
      terrace_weights[i] += say;
      terraced[i] += say * depth;
      low[i] += say * beyond(0);
      high[i] += say * beyond(1);
      within[i] = std::max(within[i], std::min(depth / FloorTuning::kLeastTerraces, 1.0F) *
                                          (1 - branchless_smoothstep(0.7F, 0.98F, away)));
    });
  }
  return near;
}

Plane Floors::sediment(const Tile& tile, WarpedTile& warp, const Blend& near, const Plane& height) const {
  Plane fill =
      map_tile([weights = near.weights.data(), level = near.level.data(), thickest = near.thickest.data(),
                nearest = near.nearest.data(), z = height.data()](std::size_t i) {
        const float mean = per_weight(weights[i]);
        return thinned(std::min(level[i] * mean - z[i], thickest[i] * mean), nearest[i]);
      });
  for (const Fan* fan : fans_.on(tile)) {
    warp.draw(fan->stroke, [shape = *fan, fill = fill.data(), z = height.data()](std::size_t i, Beside at) {
      const float away = at.distance / shape.stroke.reach;
      fill[i] =
          std::max(fill[i], thinned(shape.apex - shape.fall * away * (1.5F - 0.5F * away) - z[i], away));
    });
  }
  return fill;
}

Plane Floors::lay(const Tile& tile, WarpedTile& warp, const Plane& room, Plane& height) const {
  using Tuning = FloorTuning;
  const std::vector<const Floor*> floors = floors_.on(tile);
  if (floors.empty() && fans_.on(tile).empty()) return level_plane(0);
  const Blend near = blend(floors, warp);
  Plane fill = sediment(tile, warp, near, height);
  const bool terraces =
      std::ranges::any_of(floors, [](const Floor* floor) { return floor->terraced.most() > 0; });
  const Plane sweep = tile.noise(streams_.noise(70, terraces ? 3 : 0, 0.4, "terraces"));
  const Plane patches = tile.noise(streams_.noise(Tuning::kWornLength, terraces ? 2 : 0, 0.4, "worn scarps"));
  wide_loop(
      0, kTileCells,
      [z = height.data(), patches = patches.data(), fill = fill.data(), weights = near.terrace_weights.data(),
       terraced = near.terraced.data(), within = near.within_terraces.data(), low = near.from_low.data(),
       high = near.from_high.data(), sweep = sweep.data(), room = room.data(),
       cell = streams_.cell()](std::size_t i) {
        constexpr float kRounding = Tuning::kFootRounding;
        const float above = fill[i];
        const float foot = std::max(kRounding - std::abs(above), 0.0F);
        const float mean = per_weight(weights[i]);
        const float depth = terraced[i] * mean;
        const float from_low = low[i] * mean + 2.5F * depth * sweep[i];
        const float from_high = high[i] * mean + 4 * depth * sweep[i];
        const float scarp = 0.7F * cell + 0.6F * depth;
        const float worn = branchless_smoothstep(-0.5F, 0.6F, patches[i]);
        const float low_scarp = scarp * Ends{Tuning::kWornScarp, 1}.at(worn);
        const float high_scarp = 1.6F * scarp * Ends{1, Tuning::kWornScarp}.at(worn);
        const float steps =
            Tuning::kLowStep * (1 - branchless_smoothstep(-low_scarp, low_scarp, from_low)) +
            Tuning::kHighStep * (1 - branchless_smoothstep(-high_scarp, high_scarp, from_high));
        const float bluff = Tuning::kBluffSlope * Ends{1, Tuning::kWornBluff}.at(worn);
        // Where the land stands above the floor, the stream has planed it down, and left a bluff.
        // Beside a side stream it stops at that stream's level.
        const float planed = std::max(
            std::min(std::min(-above, StreamNode::bluff_height(depth)) - bluff * std::max(from_high, 0.0F),
                     float{room[i]}),
            0.0F);
        z[i] += std::max(above, 0.0F) + foot * foot / (4 * kRounding) - within[i] * (planed + depth * steps);
        fill[i] = branchless_smoothstep(-kRounding, kRounding, above + within[i] * planed);
      });
  return fill;
}

}  // namespace hogback::local
