#pragma once

// The winding bed of each stream, with its cut banks, its bars, its water and the course that it has left.

#include "landform/local/stream_strokes.h"

namespace hogback::local {

/// What the beds leave on a tile, besides its heights.
struct BedCover {
  Plane gravel;  ///< 1 on a bed and its bars
  Plane water;   ///< metres deep
  Plane flow;    ///< the layer `flow` along the middle of each stream, and 0 elsewhere
};

class Beds {
 public:
  Beds(const StreamStrokes& streams, const Box& area);

  /// Works in true heights.
  BedCover cut(const Tile& tile, WarpedTile& warp, Plane& height) const;

 private:
  enum class Course { dry, wet, old };
  struct Bed {
    Stroke stroke;
    Ends level;
    Ends depth;
    Ends water;  // its depth
    Ends half_width;
    Ends bend;        // from -1 where it turns left to 1 where it turns right
    Ends left_slump;  // how far each bank has slumped back, as a share of the reach
    Ends right_slump;
    float flow;
    Course course;
  };

  void add_course(const StreamNode& from, const StreamNode& to, Course course, std::vector<Bed>& all) const;

  const StreamStrokes& streams_;
  Strokes<Bed> beds_;
};

}  // namespace hogback::local
