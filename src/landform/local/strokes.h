#pragma once

// Straight pieces of line that shape the ground beside them: valleys, gullies, floors and stream beds.
//
// Their ends are free of any grid, so they show none of its directions. They combine by minimum or maximum,
// which gives sharp crests and edges, and makes the result the same in any order.

#include <vector>

#include "kernels/segment.h"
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

/// A tile whose samples noise has displaced, so that straight strokes come out crooked.
class WarpedTile {
 public:
  /// No displacement is longer than this many times `metres`.
  static constexpr float kMost = 2;

  /// Displacements are of about `metres`. They are worked out when the first stroke is drawn.
  WarpedTile(const Tile& tile, float metres, const Noise& noise)
      : tile_(tile), metres_(metres), noise_(noise) {}

  /// Calls `body(i, beside)` for at least every sample that is within the stroke's reach. The loop is
  /// vectorised, and `body` must change nothing beyond that reach.
  template <class Body>
  void draw(const Stroke& stroke, const Body& body) {
    const std::size_t count = find_chunks(stroke);
    if (count == 0) return;
    with_best_simd([body, count, chunks = chunks_.data(), beyond = beyond_.data(),
                    distance = distance_.data(), right = right_.data()] {
      constexpr std::size_t kLanes = kernels::kChunkSamples;
      for (std::size_t chunk = 0; chunk < count; ++chunk) {
        const std::size_t start = chunks[chunk].sample;
        const std::size_t place = chunks[chunk].place;
        HOGBACK_INDEPENDENT_LOOP
#if defined(HOGBACK_WIDE_LOOPS) && !defined(__clang__)
#pragma GCC unroll 1
#endif
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          const std::size_t k = place + lane;
          const float share = beyond[k];
          HOGBACK_INLINED body(start + lane,
                               Beside{std::min(std::max(share, 0.0F), 1.0F), share, distance[k], right[k]});
        }
      }
    });
  }

 private:
  void displace();
  /// Fills the arrays of kernels::NearChunks, and returns the number of chunks.
  std::size_t find_chunks(const Stroke& stroke);

  const Tile& tile_;
  float metres_;
  Noise noise_;
  std::array<Plane, 2> shifts_;  // metres east and south
  std::array<kernels::Chunk, kTileCells / kernels::kChunkSamples> chunks_{};
  Plane beyond_;
  Plane distance_;
  Plane right_;
};

/// Finds the boxes that meet a tile.
class BoxIndex {
 public:
  BoxIndex() = default;
  /// Indexes `box(0)` to `box(count - 1)`. Only what lies in `area` is found. `bin` is the side, in metres,
  /// of the squares that it is sorted into.
  BoxIndex(std::size_t count, const std::function<Box(std::size_t)>& box, const Box& area, double bin);

  /// The numbers of the boxes that meet this one and of some that are near it, in rising order.
  [[nodiscard]] std::vector<std::uint32_t> near(const Box& box) const;

 private:
  /// The first and the last column and row of some bins.
  struct Bins {
    std::int16_t west, north, east, south;
  };

  [[nodiscard]] Bins bins_of(const Box& box) const;
  template <class Visit>
  void for_bins(Bins bins, const Visit& visit) const;

  Box area_;
  double bin_ = 1;
  int across_ = 0;
  int down_ = 0;
  std::vector<std::size_t> starts_;
  Buffer<std::uint32_t> numbers_;
};

/// Shapes that each have a member `stroke`, ready to be drawn on the tiles of an area.
template <class Shape>
class Strokes {
 public:
  Strokes() = default;
  /// Joins the `parts` in order. `slack` is the most that a warp displaces a sample, and `cell` the width of
  /// the finest tiles' cells.
  Strokes(std::vector<std::vector<Shape>> parts, const Box& area, double slack, double cell)
      : parts_(std::move(parts)), slack_(slack) {
    std::size_t count = 0;
    for (const std::vector<Shape>& part : parts_) count += part.size();
    shapes_.reserve(count);
    for (const std::vector<Shape>& part : parts_) {
      for (const Shape& shape : part) shapes_.push_back(&shape);
    }
    index_ = BoxIndex(
        count, [&](std::size_t n) { return shapes_[n]->stroke.box().grown(slack); }, area, cell * kTileSide);
  }
  Strokes(const Strokes&) = delete;
  Strokes& operator=(const Strokes&) = delete;
  Strokes(Strokes&&) noexcept = default;
  Strokes& operator=(Strokes&&) noexcept = default;
  ~Strokes() = default;

  /// Those that may reach the tile, in their own order.
  [[nodiscard]] std::vector<const Shape*> on(const Tile& tile) const {
    const std::vector<std::uint32_t> near = index_.near(tile.box());
    const Box box = tile.box().grown(slack_);
    std::vector<const Shape*> found(near.size());
    std::size_t count = 0;
    for (const std::uint32_t n : near) {
      found[count] = shapes_[n];
      count += shapes_[n]->stroke.box().meets(box) ? 1 : 0;
    }
    found.resize(count);
    return found;
  }

 private:
  std::vector<std::vector<Shape>> parts_;
  std::vector<const Shape*> shapes_;
  double slack_ = 0;
  BoxIndex index_;
};

}  // namespace hogback::local
