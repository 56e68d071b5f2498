// Reads maps that were not painted for Hogback: with a frame, a graticule or names, a coast that is only an
// outline, or a sea of any colour. Whatever is guessed or left out gets a note.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/parameter.h"
#include "landform/map_reading/paint_colours.h"
#include "landform/map_reading/sheet.h"

namespace hogback {

/// Ends the messages about a sea that may be in the wrong place.
inline constexpr std::string_view kHowToPoint =
    "point at the sea by setting this pass's `sea_at` to a pixel of it, as [x, y], or name its `sea_colour`";

/// What the user has said about the sea.
struct SeaHints {
  std::optional<Points> at{};    ///< pixels
  std::optional<Vec3> colour{};  ///< linear, as a parameter gives it

  [[nodiscard]] bool given() const { return at || colour; }
};

/// A map that is painted in the usual way has none of these.
struct MapStyle {
  std::optional<Terrain> tidied{};  ///< the picture without what is not land or water
  Marks wet{};                      ///< empty where the usual paints for water hold
  bool countries = false;           ///< the land's colours say nothing of its height
  std::vector<std::string> notes{};
};

/// Without hints, it looks for a sea in other paints only if `water` is automatic. Throws an InputError for
/// hints that do not fit the picture.
MapStyle read_map_style(const Terrain& painting, WaterPaint water, const SeaHints& hints);

/// Whether the picture is grey, and either shades smoothly or gets lighter away from a dark edge.
bool looks_like_heightmap(const Terrain& painting);

}  // namespace hogback
