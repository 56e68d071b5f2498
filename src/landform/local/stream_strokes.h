#pragma once

// What the notches, floors and beds of the world's streams share, so that they lie on one another.

#include "core/hash.h"
#include "landform/local/world.h"

namespace hogback::local {

class StreamStrokes {
 public:
  /// `cell` is that of the final grid.
  StreamStrokes(const World& world, const GroundSettings& settings, float cell)
      : world_(world),
        seed_(settings.seed),
        cell_(cell),
        world_cell_(static_cast<float>(world.grid.widest_cell())),
        warp_(std::min(kMostWarp, kWarpCells * world_cell_)) {}

  [[nodiscard]] float cell() const { return cell_; }
  [[nodiscard]] float world_cell() const { return world_cell_; }

  /// Makes the streams crooked.
  [[nodiscard]] WarpedTile warp(const Tile& tile) const {
    return {tile, warp_, noise(kWarpLength, 4, 0.5, "streams")};
  }

  /// Its wavelength is `warps` times the warp's displacement.
  [[nodiscard]] Noise noise(double warps, int octaves, double gain, std::string_view salt) const {
    return {warps * warp_, octaves, gain, hash(seed_, salt)};
  }

  [[nodiscard]] bool meets(const Stroke& stroke, const Box& area) const {
    return stroke.box().grown(WarpedTile::kMost * warp_).meets(area);
  }

  /// Calls `add(from, to, shapes)` for each node and the one below it, and keeps the shapes in that order.
  template <class Shape, class Add>
  [[nodiscard]] Strokes<Shape> gather(const Box& area, const Add& add) const {
    constexpr std::size_t kNodesAtOnce = 2048;
    const std::vector<StreamNode>& nodes = world_.streams;
    std::vector<std::vector<Shape>> parts(divide_up(nodes.size(), kNodesAtOnce));
    for_blocks(nodes.size(), kNodesAtOnce, [&](std::size_t begin, std::size_t end) {
      for (std::size_t n = begin; n < end; ++n) {
        if (nodes[n].below >= 0) add(nodes[n], nodes[nodes[n].below], parts[begin / kNodesAtOnce]);
      }
    });
    return {std::move(parts), area, WarpedTile::kMost * warp_, cell_};
  }

 private:
  // The warp's displacement is the less of these metres and this share of the world's cell, and its
  // wavelength is this multiple of that. They were chosen by eye.
  static constexpr float kMostWarp = 3.4F;
  static constexpr float kWarpCells = 0.15F;
  static constexpr double kWarpLength = 17;

  const World& world_;
  std::uint64_t seed_;
  float cell_;
  float world_cell_;
  float warp_;
};

/// A member of two nodes, or a function of each.
template <class Value>
Ends ends(const StreamNode& from, const StreamNode& to, const Value& value) {
  return {std::invoke(value, from), std::invoke(value, to)};
}

/// The weight of a stroke in a mean of those nearby (Shepard 1968). `away` is the share of its reach.
inline float closeness(float away) {
  const float rest = (1 - away) * (1 - away);
  return rest * rest / (away * away + 0.003F);
}

/// Turns a sum of such weights into the factor that gives the mean.
inline float per_weight(float weights) { return 1 / (weights + 1e-30F); }

}  // namespace hogback::local
