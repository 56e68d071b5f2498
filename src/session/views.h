#pragma once

// Land, packed for the page to draw.

#include "core/progress.h"
#include "recipe/recipe.h"
#include "render/picture.h"
#include "session/frame.h"

namespace hogback::session {

/// The terrain with at most `side` samples along its longer side.
Terrain at_most(const Terrain& terrain, int side);

/// The grid, the heights and the depth of any water.
Frame shape_frame(const Terrain& terrain);

/// Adds the fold, the colour and the materials of a terrain from `with_surface_layers`.
void add_surface(Frame& frame, const Terrain& surface);

/// The names by which `layer_frame` gives the weights that engines get. There are none where the six built-in
/// materials are all, as a recipe's own layers then show them.
std::vector<std::string> weight_layers(const Terrain& terrain, const Terrain& surface);

/// Adds the rivers as lines.
void add_rivers(Frame& frame, const Terrain& terrain, const Progress& progress);

/// Adds the photos that stand for materials in this recipe.
void add_photos(Frame& frame, const Recipe& recipe);

/// Adds the photos of the terrain's own materials, each with the share of the ground on which it shows.
void add_own_photos(Frame& frame, const Terrain& terrain, const Terrain& surface);

/// Adds only those shares.
void add_photo_covers(Frame& frame, const Terrain& terrain, const Terrain& surface);

Frame layer_frame(const Terrain& terrain, const std::string& name, const Progress& progress);

Frame picture_frame(const Picture& picture);

/// A small view from the air, or from above where Hogback cannot trace rays.
Picture thumbnail(const Terrain& terrain, const Progress& progress);

}  // namespace hogback::session
