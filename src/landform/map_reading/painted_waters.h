// Reads the sea, lakes and rivers of a painted map onto a grid.
//
// It finds the wet pixels, sorts them into open water and strokes, thins the strokes to centre lines, and
// joins rivers that stop short. The picture is stretched to the grid, whatever its proportions. Only water
// that reaches the picture's edge is sea.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "landform/map_reading/map_style.h"
#include "landform/waters.h"

namespace hogback {

/// The parameters of the pass `read_map`, which describes them.
struct MapReading {
  WaterPaint water;
  std::optional<float> river_width;  ///< pixels
  float wiggle;                      ///< pixels
  SeaHints sea{};
  bool interpret = false;
  float roughness = 0;  ///< pixels
};

struct PaintedWaters {
  Marks wet_pixels;           ///< at the picture's size; the rest are at the grid's
  Raster<Water> waters;       ///< with rivers as wide as they were drawn
  Marks centre_lines;         ///< of the rivers; they may run on into open water
  std::vector<Place> joined;  ///< the ends of rivers that stopped well short of water
  MapStyle style;
  bool sea_was_given;
};

/// Throws an InputError if the map has no water or no land, or looks inverted.
PaintedWaters read_painted_waters(const Terrain& painting, Size size, const MapReading& reading,
                                  const Progress& progress);

/// Adds a note for the user about each thing that may have been misread.
void note_doubtful_waters(const PaintedWaters& found, const Terrain& painting,
                          std::vector<std::string>& notes);

}  // namespace hogback
