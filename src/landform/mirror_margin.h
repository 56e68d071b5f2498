#pragma once

// Surrounds a map with a margin of its own reflection.
//
// A solver whose rivers leave from the margin's edge makes the map's own edge neither the foot of a pyramid
// nor a wall. The margin is narrower where the whole would otherwise exceed kMaxSide. Its grid has no
// georeference and no sea level.

#include <algorithm>
#include <cstdlib>

#include "core/raster.h"

namespace hogback {

class MirrorMargin {
 public:
  explicit MirrorMargin(const Grid& inner)
      : inner_(inner.size),
        cells_(std::min(inner.size.longer_side() / kSideDivisor + kExtraCells,
                        (kMaxSide - inner.size.longer_side()) / 2)),
        grid_{{inner_.width + 2 * cells_, inner_.height + 2 * cells_}, inner.cell_x, inner.cell_y} {}

  /// The grid of the map and its margin together.
  [[nodiscard]] const Grid& grid() const { return grid_; }

  /// A field on that grid, where `value(cell)` gives the value at a cell of the map.
  template <class Value>
  [[nodiscard]] Field around(const Value& value) const {
    const auto reflected = [&](int i, int count) {
      const int turn = std::abs(i - cells_) % (2 * count);
      return static_cast<std::size_t>(std::min(turn, 2 * count - 1 - turn));
    };
    return map_points(grid_.size, [&](int x, int y) {
      return value(reflected(y, inner_.height) * inner_.width + reflected(x, inner_.width));
    });
  }

  /// The same, with the values on the map's edge carried straight out.
  template <class Value>
  [[nodiscard]] Field extended(const Value& value) const {
    const auto held = [&](int i, int count) {
      return static_cast<std::size_t>(std::clamp(i - cells_, 0, count - 1));
    };
    return map_points(grid_.size, [&](int x, int y) {
      return value(held(y, inner_.height) * inner_.width + held(x, inner_.width));
    });
  }

  /// The map's part of a field on that grid.
  [[nodiscard]] Field crop(const Field& outer) const {
    return map_points(inner_, [&](int x, int y) { return outer(x + cells_, y + cells_); });
  }

 private:
  // The margin's width is the longer side over the divisor, plus the extra cells. Both were chosen by eye.
  static constexpr int kSideDivisor = 5;
  static constexpr int kExtraCells = 2;

  Size inner_;
  int cells_;  // the width of the margin
  Grid grid_;
};

}  // namespace hogback
