#pragma once

// scenery.json, in which a run's folder keeps its features and scenery. See docs/command.md.

#include "core/terrain.h"

namespace hogback {

inline constexpr std::string_view kSceneryFile = "scenery.json";

/// Where a run's folder keeps a material's photo.
inline std::string photo_file(const Material& material) { return "materials/" + material.name + ".png"; }

struct StoredScenery {
  Grid grid;  ///< of the run, with no georeference or sea level
  Features features;
  /// A material that had a photo has a `photo_width` above 0, but the photo is not loaded.
  Scenery scenery;
};

/// Whether there is anything to keep. Plots alone are not enough, as release 0.1 could make those.
bool has_scenery(const Terrain& terrain);

/// `grid` stands for the terrain's own, where that is only a part of a map too large to hold.
std::string scenery_text(const Terrain& terrain, const Grid& grid);
inline std::string scenery_text(const Terrain& terrain) { return scenery_text(terrain, terrain.grid()); }

/// Throws an InputError for damaged text, or for a later format.
StoredScenery parse_scenery(const std::string& text);

/// Gives what was stored back to the land that it came from, with that land's place in the map.
Terrain with_scenery(const Terrain& land, StoredScenery stored);

}  // namespace hogback
