#pragma once

// Draws the land as a printed map, like a page of an atlas. The land fills the page, from its first sample to
// its last, in true proportion.

#include "flow/network.h"
#include "render/drawing.h"

namespace hogback {

/// The outlines and rivers to draw. Coordinates are columns and rows of samples.
struct AtlasLines {
  std::vector<Line> sea;  ///< closed rings; they run outside the map where the sea meets its edge
  std::vector<Line> lakes;
  std::vector<Line> voids;
  const std::vector<Reach>& rivers;
};

/// Draws tinted relief, the sea floor, rivers, lakes, the coast, and a legend with a scale bar. `sea` is the
/// field Shores::sea.
Drawing draw_atlas(const Terrain& terrain, const AtlasLines& lines, const Field& sea);

/// Returns the scale at which draw_atlas draws this grid.
double metres_per_pixel(const Grid& grid);

}  // namespace hogback
