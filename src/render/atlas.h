#pragma once

// The land as a page of an atlas. It fills the page, from its first sample to its last, in true proportion.

#include "flow/network.h"
#include "render/drawing.h"

namespace hogback {

/// All in columns and rows of samples.
struct AtlasLines {
  std::vector<Line> sea;  ///< rings, which leave the land where they meet its edge
  std::vector<Line> lakes;
  std::vector<Line> voids;
  const std::vector<Reach>& rivers;
};

/// Tinted relief, sea floor, rivers, lakes, coast, and a key with a scale bar. `sea` is that of Shores.
Drawing draw_atlas(const Terrain& terrain, const AtlasLines& lines, const Field& sea);

double metres_per_pixel(const Grid& grid);

}  // namespace hogback
