#pragma once

// How strongly one stroke touches each sample. It is kept in tiles, so that a long stroke costs what it
// covers and not the box around it.

#include "landform/placed/geometry.h"

namespace hogback {

struct BrushTip {
  double radius;  ///< metres
  double soft;    ///< the outer share of the radius, over which it fades
  /// A tip too fine for the cells is widened to one of them. Unless this is set, it is weakened to match.
  bool keeps_strength = false;
};

struct BrushTile {
  Window window;
  std::vector<float> weights;  ///< from 0 to 1, row after row

  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y - window.y) * window.size.width + (x - window.x);
  }
  /// Calls `visit(x, y, index)` for each sample that the stroke touches.
  template <class Visit>
  void for_touched(const Visit& visit) const {
    for (int y = window.y; y < window.end_y(); ++y) {
      for (int x = window.x; x < window.end_x(); ++x) {
        if (weights[index(x, y)] > 0) visit(x, y, index(x, y));
      }
    }
  }
};

class Footprint {
 public:
  /// Covers `window` of the samples of `frame`, in tiles of `side` that are fixed to the frame. A weight
  /// depends only on its sample's column and row.
  Footprint(const Waypoints& stroke, const BrushTip& tip, const MapFrame& frame, const Window& window,
            int side);

  [[nodiscard]] const std::vector<BrushTile>& tiles() const { return tiles_; }
  /// The place among them of the one that holds a sample.
  [[nodiscard]] std::optional<std::size_t> tile_at(int x, int y) const;

 private:
  int side_;
  std::vector<BrushTile> tiles_;  // in rows from the north-west
};

/// Whether the stroke comes near any sample of the window.
bool stroke_reaches(const Waypoints& stroke, double radius, const MapFrame& frame, const Window& window);

}  // namespace hogback
