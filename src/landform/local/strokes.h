#pragma once

// Straight pieces of line that shape the ground beside them: valleys, gullies, floors and stream beds.
//
// Their ends are free of any grid, so they show none of its directions. They combine by minimum or maximum,
// which gives sharp crests and edges, and makes the result the same in any order.

#include <vector>

#include "landform/local/tile.h"

namespace hogback::local {

struct Point {
  float x = 0;  ///< metres east
  float y = 0;  ///< metres south

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(float factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] float dot(Point other) const { return x * other.x + y * other.y; }
  [[nodiscard]] float length() const { return std::sqrt(x * x + y * y); }
};

inline Point between(Point from, Point to, float share) { return from + (to - from) * share; }

/// A value at the two ends of a stroke.
struct Ends {
  float from = 0;
  float to = 0;

  [[nodiscard]] float at(float share) const { return from + (to - from) * share; }
  [[nodiscard]] float most() const { return std::max(from, to); }
};

/// It runs downstream, and changes nothing beyond `reach` metres.
struct Stroke {
  Point from;
  Point to;
  float reach = 0;

  [[nodiscard]] Box box() const {
    return Box{std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x), std::max(from.y, to.y)}
        .grown(reach);
  }
};

/// Where a sample lies beside a stroke.
struct Beside {
  float along;     ///< the share of the way to the nearest point, from 0 to 1
  float beyond;    ///< the same, but it goes on past the ends
  float distance;  ///< metres
  float right;     ///< metres to the right of the line, looking downstream
};

/// Displaces the samples of a tile, so that straight strokes come out crooked.
struct Warp {
  Plane east;
  Plane south;
  float most = 0;  ///< metres

  /// Displacements of about `metres`, which vary as the noise does.
  Warp(const Tile& tile, float metres, Noise noise);
  /// No displacement is longer than this many times `metres`.
  static constexpr float kMost = 2;
};

/// Calls `body(i, beside)` for at least every sample of the tile that is within the stroke's reach. The loop
/// is vectorised, and `body` must change nothing beyond that reach.
template <class Body>
void draw(const Tile& tile, const Warp& warp, const Stroke& stroke, const Body& body) {
  constexpr int kLanes = 16;
  const Lattice& lattice = tile.lattice();
  const Box box = stroke.box().grown(warp.most);
  const auto within = [](double index) {
    return static_cast<int>(std::clamp(index, 0.0, double{kTileSide}));
  };
  const int west = within(lattice.column(box.west) - tile.x()) / kLanes * kLanes;
  const int east = within(lattice.column(box.east) - tile.x() + 1);
  const int north = within(lattice.row(box.north) - tile.y());
  const int south = within(lattice.row(box.south) - tile.y() + 1);
  // Offsets count from a sample near the stroke, as a float holds a position on a large map too roughly.
  const double column = std::floor(lattice.column(stroke.from.x));
  const double row = std::floor(lattice.row(stroke.from.y));
  const Point start{static_cast<float>(stroke.from.x - lattice.east(column)),
                    static_cast<float>(stroke.from.y - lattice.south(row))};
  const Point run = stroke.to - stroke.from;
  const float inverse = 1 / std::max(run.length(), 1e-6F);
  with_best_simd([=, first_x = static_cast<float>(tile.x() - column),
                  first_y = static_cast<float>(tile.y() - row), cell_x = static_cast<float>(lattice.cell_x),
                  cell_y = static_cast<float>(lattice.cell_y), warp_x = warp.east.data(),
                  warp_y = warp.south.data()] {
    for (int y = north; y < south; ++y) {
      for (int left = west; left < east; left += kLanes) {
        HOGBACK_INDEPENDENT_LOOP
#if defined(HOGBACK_WIDE_LOOPS) && !defined(__clang__)
#pragma GCC unroll 1
#endif
        for (int lane = 0; lane < kLanes; ++lane) {
          const std::size_t i = static_cast<std::size_t>(y * kTileSide + left) + lane;
          const float dx = (first_x + static_cast<float>(left + lane)) * cell_x - start.x + warp_x[i];
          const float dy = (first_y + static_cast<float>(y)) * cell_y - start.y + warp_y[i];
          const float beyond = (dx * run.x + dy * run.y) * inverse * inverse;
          const float along = std::min(std::max(beyond, 0.0F), 1.0F);
          const float off_x = dx - along * run.x;
          const float off_y = dy - along * run.y;
          HOGBACK_INLINED body(i, Beside{along, beyond, std::sqrt(off_x * off_x + off_y * off_y),
                                         (dy * run.x - dx * run.y) * inverse});
        }
      }
    }
  });
}

/// Finds the boxes that meet a tile.
class BoxIndex {
 public:
  BoxIndex() = default;
  /// Only what lies in `area` is found. `bin` is the side, in metres, of the squares that it is sorted into.
  BoxIndex(const std::vector<Box>& boxes, const Box& area, double bin);

  /// The numbers of the boxes that meet this one and of some that are near it, in rising order.
  [[nodiscard]] std::vector<std::uint32_t> near(const Box& box) const;

 private:
  template <class Visit>
  void for_bins(const Box& box, const Visit& visit) const;

  Box area_;
  double bin_ = 1;
  int across_ = 0;
  int down_ = 0;
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> numbers_;
};

/// Shapes that each have a member `stroke`, ready to be drawn on the tiles of an area.
template <class Shape>
class Strokes {
 public:
  Strokes() = default;
  /// `slack` is the most that a warp displaces a sample, and `cell` the width of the finest tiles' cells.
  Strokes(std::vector<Shape> shapes, const Box& area, double slack, double cell)
      : shapes_(std::move(shapes)), slack_(slack) {
    std::vector<Box> boxes;
    boxes.reserve(shapes_.size());
    for (const Shape& shape : shapes_) boxes.push_back(shape.stroke.box().grown(slack));
    index_ = BoxIndex(boxes, area, cell * kTileSide);
  }

  /// Those that may reach the tile, in their own order.
  [[nodiscard]] std::vector<const Shape*> on(const Tile& tile) const {
    std::vector<const Shape*> found;
    const Box box = tile.box();
    for (const std::uint32_t n : index_.near(box)) {
      if (shapes_[n].stroke.box().grown(slack_).meets(box)) found.push_back(&shapes_[n]);
    }
    return found;
  }

 private:
  std::vector<Shape> shapes_;
  double slack_ = 0;
  BoxIndex index_;
};

}  // namespace hogback::local
