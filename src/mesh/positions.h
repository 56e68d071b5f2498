#pragma once

#include "core/terrain.h"
#include "core/vec3.h"

namespace hogback {

/// Where each sample lies in space: the middle of the map is at x = z = 0, and y is the true height.
/// It reads the terrain's layers, which must outlive it.
class Positions {
 public:
  explicit Positions(const Terrain& terrain)
      : Positions(terrain.grid(), terrain.height(), terrain.find(kFoldEast), terrain.find(kFoldSouth)) {}

  /// `east` and `south` are the fold: each sample's sideways displacement in metres. Either may be null.
  Positions(const Grid& grid, const Field& height, const Field* east = nullptr, const Field* south = nullptr)
      : height_(height),
        east_(east),
        south_(south),
        cell_x_(static_cast<float>(grid.cell_x)),
        cell_y_(static_cast<float>(grid.cell_y)),
        middle_x_(static_cast<float>(grid.size.width - 1) / 2),
        middle_y_(static_cast<float>(grid.size.height - 1) / 2) {}

  /// The same, but with the middle of the whole map at 0, so that patterns join from one window to the next.
  static Positions on_map(const Terrain& terrain) {
    Positions positions(terrain);
    const Placement place = terrain.grid().place();
    positions.middle_x_ = static_cast<float>(place.map.width - 1 - 2 * place.x) / 2;
    positions.middle_y_ = static_cast<float>(place.map.height - 1 - 2 * place.y) / 2;
    return positions;
  }

  /// Where the sample would be without the fold.
  [[nodiscard]] Vec3 unfolded(int x, int y) const {
    return {(static_cast<float>(x) - middle_x_) * cell_x_, height_(x, y),
            (static_cast<float>(y) - middle_y_) * cell_y_};
  }

  [[nodiscard]] Vec3 operator()(int x, int y) const {
    return unfolded(x, y) +
           Vec3{east_ != nullptr ? (*east_)(x, y) : 0, 0, south_ != nullptr ? (*south_)(x, y) : 0};
  }

  /// The x, y and z of a whole row, each in an array of its own.
  void row(int y, float* east, float* up, float* south) const {
    const int width = height_.width();
    const float first = middle_x_;
    const float cell = cell_x_;
    const float line = unfolded(0, y).z;
    for (int x = 0; x < width; ++x) east[x] = (static_cast<float>(x) - first) * cell;
    std::copy_n(height_.row(y), width, up);
    std::fill_n(south, width, line);
    if (east_ != nullptr) std::transform(east, east + width, east_->row(y), east, std::plus());
    if (south_ != nullptr) std::transform(south, south + width, south_->row(y), south, std::plus());
  }

  /// The unit normal at a sample that is not void.
  [[nodiscard]] Vec3 normal(int x, int y) const {
    const Vec3 here = (*this)(x, y);
    const auto across = [&](int dx, int dy) {
      const auto at = [&](int u, int v) {
        return height_.contains(u, v) && !is_void(height_(u, v)) ? (*this)(u, v) : here;
      };
      return at(x + dx, y + dy) - at(x - dx, y - dy);
    };
    return unit(cross(across(0, 1), across(1, 0)));
  }

 private:
  const Field& height_;
  const Field* east_;
  const Field* south_;
  float cell_x_;
  float cell_y_;
  float middle_x_;
  float middle_y_;
};

}  // namespace hogback
