#include "landform/local/notches.h"

#include "kernels/value_runs.h"

namespace hogback::local {

Notches::Notches(const StreamStrokes& streams, const Box& area)
    : reach_(StreamNode::kNotchCells * streams.world_cell()) {
  // Gullies that cut below the floor would be dammed by it.
  const auto base_level = [](const StreamNode& node) { return node.soft_level + node.fill; };
  const auto base_reach = [this](const StreamNode& node) {
    return reach_ + std::max(2 * node.floor_half_width, 1.5F * node.spread);
  };
  notches_ =
      streams.gather<Notch>(area, [&](const StreamNode& from, const StreamNode& to, std::vector<Notch>& all) {
        const Stroke stroke{from.at, to.at, ends(from, to, base_reach).most()};
        if (streams.meets(stroke, area))
          all.push_back({stroke, ends(from, to, base_level), ends(from, to, &StreamNode::notch),
                         ends(from, to, base_reach)});
      });
}

Plane Notches::cut(const Tile& tile, WarpedTile& warp, const Plane& creases, Plane& height) const {
  Plane cut = level_plane(0);
  Plane weights = level_plane(0);
  Plane levels = level_plane(0);
  Plane nearest = level_plane(1);
  Plane from_base = level_plane(1);
  for (const Notch* notch : notches_.on(tile)) {
    warp.draw(notch->stroke, [shape = *notch, cut = cut.data(), weights = weights.data(),
                              levels = levels.data(), nearest = nearest.data(), from_base = from_base.data(),
                              reach = reach_](std::size_t i, Beside at) {
      const float away = std::min(at.distance / reach, 1.0F);
      const float out = std::min(at.distance / shape.base_reach.at(at.along), 1.0F);
      cut[i] = std::max(cut[i], shape.depth.at(at.along) * StreamNode::notch_section(away));
      weights[i] += closeness(out);
      from_base[i] = std::min(from_base[i], out);
      levels[i] += closeness(out) * shape.level.at(at.along);
      nearest[i] = std::min(nearest[i], away);
    });
  }
  Plane room(kTileCells);
  wide_loop(0, kTileCells,
            [z = height.data(), cut = cut.data(), weights = weights.data(), levels = levels.data(),
             room = room.data(), nearest = nearest.data(), from_base = from_base.data(),
             creases = creases.data(), reach = reach_](std::size_t i) {
              const float away = from_base[i];
              z[i] += creases[i] * branchless_smoothstep(0, 0.9F, nearest[i]) - cut[i];
              const float above = std::max(z[i] - levels[i] * per_weight(weights[i]), 0.0F);
              // The limit that the stream sets lifts smoothly toward the end of its reach.
              const float limit = above + 0.15F * reach * away / (1.001F - away);
              room[i] = away < 0.999F ? limit : kMaxHeight;
            });
  return room;
}

}  // namespace hogback::local
