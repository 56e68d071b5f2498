#pragma once

// The land that a road may use, and the rules that it must keep. Nothing beyond the road's reach is read.

#include "flow/surface.h"
#include "landform/placed/geometry.h"

namespace hogback {

inline double dot_product(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross_product(Point a, Point b) { return a.x * b.y - a.y * b.x; }

/// Metres above the sea that no cutting goes under.
inline constexpr double kRoadFreeboard = 0.5;
/// Metres within which a height counts as met.
inline constexpr double kRoadTolerance = 0.01;

/// Lengths are in metres, and slopes are rise over run.
struct RoadRules {
  double half_width;
  double grade;
  double radius;
  double bank_slope;
  double depth;  ///< of the deepest cutting, and the height of the highest embankment
  double reach;  ///< from the straight lines between the points

  /// How far from those lines the middle of the road may go, so that its banks too are within reach.
  [[nodiscard]] double stray() const;
};

enum class RoadLand : std::uint8_t {
  open,
  verge,    ///< within reach, but only for banks
  barrier,  ///< the sea, a lake or a void
  beyond,   ///< out of reach
};

/// Every raster covers `window` of the terrain.
struct RoadSite {
  /// The points must be on the map.
  RoadSite(const Terrain& terrain, const Points& points, const RoadRules& rules, const Progress& progress);

  Grid map;
  Window window;
  MapFrame frame;  ///< of the window
  Raster<RoadLand> land;
  Field ground;  ///< the top of the land or of standing water; void beyond reach
  Field held;    ///< the layer `protect`, from 0 to 1
  Field stream;  ///< 1 on a stream, kPlacedRiver on the bed of the layer `river`, and 0 elsewhere
  Field spill;   ///< the level at which each hollow overflows, and the ground elsewhere

  Raster<Site> outlets;

  static constexpr float kPlacedRiver = 3;

  /// Marks a stream that runs downhill from a sample for about `length` metres.
  void add_stream(std::size_t source, double length);
  /// Whether the sample has a neighbour that is out of reach.
  [[nodiscard]] bool ends_reach(std::size_t sample) const;

  /// The index of the sample that is nearest to a point.
  [[nodiscard]] std::size_t sample_at(Point point) const {
    return land.index(static_cast<int>(std::clamp(frame.column(point) + 0.5, 0.0, land.width() - 1.0)),
                      static_cast<int>(std::clamp(frame.row(point) + 0.5, 0.0, land.height() - 1.0)));
  }
  [[nodiscard]] Point place_of(std::size_t sample) const {
    const std::size_t row = sample / land.width();
    return frame.at(static_cast<double>(sample % land.width()), static_cast<double>(row));
  }
  /// Interpolates one of the rasters. Beside a void it gives the nearest sample.
  [[nodiscard]] float read(const Field& field, Point point) const {
    const float value = value_at(field, frame, point);
    return is_void(value) ? field[sample_at(point)] : value;
  }
  [[nodiscard]] bool is_dry_land(std::size_t sample) const { return land[sample] <= RoadLand::verge; }
  /// Whether the straight line between two points crosses nothing but dry land.
  [[nodiscard]] bool is_clear(Point from, Point to) const;
};

/// What became of the hollows that a road's earthworks closed.
struct RoadSilt {
  double volume = 0;                  ///< m³
  std::optional<Point> pond{};        ///< one that had to stay
  std::vector<std::size_t> dammed{};  ///< the lowest sample of each of those, and of each that was large
};

/// Raises the floor of each hollow in `height` by as much as its brim has risen, which levels one that is
/// new. Protected ground beside the road stays, and so does a hollow that holds one of the `fixed` points.
RoadSilt silt_up_ponds(const RoadSite& site, const Field& on_road, const Points& fixed, Field& height);

}  // namespace hogback
