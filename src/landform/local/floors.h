#pragma once

// The level floor of each valley, with its terraces, its bluffs and the fans of its side streams.

#include "landform/local/stream_strokes.h"

namespace hogback::local {

class Floors {
 public:
  Floors(const StreamStrokes& streams, const Box& area);

  /// Works in true heights. `room` is the height above the nearest stream. Returns 1 on the floors.
  Plane lay(const Tile& tile, WarpedTile& warp, const Plane& room, Plane& height) const;

 private:
  struct Floor {
    Stroke stroke;
    Ends level;
    Ends reach;
    Ends thickest;             // the most that it raises the ground
    Ends terraced;             // the depth of the bed, where the floor is wide enough to step down to it
    std::array<Ends, 2> left;  // the distances to the edges of its low and its high terrace
    std::array<Ends, 2> right;
  };
  struct Fan {
    Stroke stroke;  // a point: its apex
    float apex;     // the level there
    float fall;     // from there to its reach
  };
  /// The floors near each sample. All but `nearest` are sums, to be divided by `weights`.
  struct Blend {
    Plane weights = level_plane(0);
    Plane level = level_plane(0);
    Plane thickest = level_plane(0);
    Plane terraced = level_plane(0);
    Plane from_low = level_plane(0);  // metres beyond the edge of each terrace
    Plane from_high = level_plane(0);
    Plane nearest = level_plane(1);          // as a share of the floor's reach
    Plane terrace_weights = level_plane(0);  ///< the weights of `terraced` and of the two distances
    Plane within_terraces = level_plane(0);
  };

  [[nodiscard]] static Blend blend(const std::vector<const Floor*>& floors, WarpedTile& warp);
  /// How far the sediment's top lies above the ground, or under it.
  [[nodiscard]] Plane sediment(const Tile& tile, WarpedTile& warp, const Blend& near,
                               const Plane& height) const;

  const StreamStrokes& streams_;
  Strokes<Floor> floors_;
  Strokes<Fan> fans_;
};

}  // namespace hogback::local
