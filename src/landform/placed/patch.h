#pragma once

// The part of the land that one feature works on, so that its cost follows its own size.

#include "core/layer_list.h"
#include "core/progress.h"
#include "core/terrain.h"
#include "filter/regions.h"
#include "landform/placed/geometry.h"

namespace hogback {

/// The layers that mark ground which a feature must leave alone.
inline constexpr LayerList kHeldLayers{kProtect, kWaterDepth};

/// Metres that a change may grow for each metre from held ground.
inline constexpr float kHeldSlope = 0.55F;

/// A rectangle of the map's samples. It can run past the map's edge, where the land goes on almost level, so
/// that a feature near the edge is a part of a whole one.
class Patch {
 public:
  /// Covers all that is within `reach` metres of the box around the points, and a margin.
  Patch(const Terrain& terrain, std::span<const Point> points, double reach, std::uint64_t seed,
        Progress progress);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Size size() const { return grid_.size; }
  [[nodiscard]] float cell() const { return static_cast<float>(grid_.widest_cell()); }
  [[nodiscard]] const MapFrame& frame() const { return frame_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }

  /// The heights, with voids bridged, and lakes at the level of their water.
  [[nodiscard]] const Field& land() const { return land_; }
  /// The same before any `replace_land`.
  [[nodiscard]] const Field& first_land() const { return first_land_.empty() ? land_ : first_land_; }
  /// Lakes and protected ground.
  [[nodiscard]] const Marks& held() const { return held_; }
  /// The metres by which each cell may move, so that no wall is left beside held ground.
  [[nodiscard]] Field room() const { return room_beside(held_); }
  [[nodiscard]] Field room_beside(const Marks& held) const;
  [[nodiscard]] const std::optional<float>& sea_level() const { return sea_level_; }
  /// The patch's own samples that lie on the map.
  [[nodiscard]] Window on_map() const;

  /// Simplex noise, within about ±1, that moves with the feature.
  [[nodiscard]] Field noise(double wavelength, int octaves, double gain, std::string_view salt) const;

  [[nodiscard]] Nearest nearest(std::span<const Point> line, double reach) const {
    return nearest_on_line(frame_, {0, 0, size()}, line, reach);
  }

  /// Calls `visit(cell of the patch, cell of the map)` in parallel for the samples that they share.
  template <class Visit>
  void for_map_cells(const Visit& visit) const {
    const Window part = on_map();
    for_rows(part.size.height, [&](int row) {
      const auto own = static_cast<std::size_t>(part.y + row) * size().width + part.x;
      const auto map = static_cast<std::size_t>(window_.y + part.y + row) * map_.width + (window_.x + part.x);
      for (int column = 0; column < part.size.width; ++column) visit(own + column, map + column);
    });
  }

  /// A Gaussian blur of a field of the patch, with a sigma in metres.
  [[nodiscard]] Field blurred(const Field& field, double sigma) const;

  void replace_land(Field land);

  /// Adds a change of the patch's land to the map's heights, with any that `replace_land` made.
  void add(const Field& change, Field& height) const;

 private:
  Size map_;
  Window window_;  // in the map's samples
  Grid grid_;
  MapFrame frame_;
  std::optional<float> sea_level_;
  std::uint64_t seed_;
  Progress progress_;
  Field land_;
  Field first_land_;  // empty unless it has been replaced
  Marks held_;
};

/// A copy of the terrain's layer, or zeros.
Field layer_to_edit(const Terrain& terrain, std::string_view name);

}  // namespace hogback
