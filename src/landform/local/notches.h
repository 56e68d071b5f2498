#pragma once

// The V at the bottom of each of the world's valleys.

#include "landform/local/stream_strokes.h"

namespace hogback::local {

class Notches {
 public:
  Notches(const StreamStrokes& streams, const Box& area);

  /// Cuts them, on the scale of Rock::softened, and adds `creases` away from them. Returns how far each
  /// sample may be lowered further and still drain to its stream.
  Plane cut(const Tile& tile, WarpedTile& warp, const Plane& creases, Plane& height) const;

 private:
  struct Notch {
    Stroke stroke;
    Ends level;
    Ends depth;
    Ends base_reach;  // within which its level bounds the gullies: beyond its floor
  };

  float reach_;
  Strokes<Notch> notches_;
};

}  // namespace hogback::local
