// Which areas of a map are the sea, and which others are then water too.
#pragma once

#include <optional>

#include "landform/map_reading/paint_areas.h"

namespace hogback {

/// Indices into PaintAreas::areas.
using AreaList = std::vector<std::uint32_t>;

/// The areas of nearly this colour that reach the edge, or all of them if none does. Throws an InputError if
/// the map has no such paint.
AreaList areas_of_colour(const PaintAreas& map, Vec3 colour);

struct SeaGuess {
  /// The sea, where the usual paints for water would miss it or take land for it.
  std::optional<std::uint32_t> sea{};
  /// An area that the usual paints may misread, though there is too little evidence to overrule them.
  std::optional<std::uint32_t> doubtful{};
};

/// The sea is the area that holds most of the edge, unless it is green, or rivers or lakes lie in it.
SeaGuess guess_sea(const PaintAreas& map, const Marks& blue_lines);

/// A flag for each area. Paint like the sea's is water, unless only an outline parts it from the sea.
std::vector<bool> water_areas(const PaintAreas& map, const AreaList& sea);

bool is_same_paint(Vec3 a, Vec3 b);

}  // namespace hogback
