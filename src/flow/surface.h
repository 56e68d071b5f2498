#pragma once

#include <cstdint>

#include "core/terrain.h"

namespace hogback {

/// The role of a cell in flow routing. `rim` and the values after it are outlets, where water leaves the map.
enum class Site : std::uint8_t {
  land,
  gap,      ///< a void inside the land, which water crosses
  rim,      ///< land on the edge of the map or of the survey
  sea,      ///< at or below sea level, and joined to the edge
  outside,  ///< a void joined to the edge
};

constexpr bool is_outlet(Site site) { return site >= Site::rim; }
constexpr bool is_ground(Site site) { return site == Site::land || site == Site::rim; }

/// Land prepared for flow routing: every height is finite, and every cell on the map's edge is an outlet.
struct Surface {
  Grid grid;
  /// The sea stands at sea level. Gaps are bridged, with a way across for each river that enters.
  Field height;
  Raster<Site> sites;
};

/// Both of these accept a `height` that has voids.
Raster<Site> classify_sites(const Grid& grid, const Field& height);
Surface make_surface(const Grid& grid, const Field& height);

/// Makes a surface on which the terrain's lakes are outlets too. Each is marked as sea, at its own level.
Surface make_surface(const Terrain& terrain);

/// The same land on a grid of another size.
Surface resample(const Surface& surface, Size size);

/// The mean of `value(cell)` over the ground; 0 where there is none.
template <class Value>
double mean_on_ground(const Surface& surface, const Value& value) {
  const auto ground = [&](std::size_t i) { return is_ground(surface.sites[i]); };
  const double cells = sum_cells(surface.sites.cells(), ground);
  return sum_cells(surface.sites.cells(), [&](std::size_t i) { return ground(i) ? value(i) : 0; }) /
         std::max(cells, 1.0);
}

/// The ground's mean rise over run.
double mean_steepness(const Surface& surface);

}  // namespace hogback
