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

/// Adds the fold, the colour and the materials, first making whichever the terrain lacks.
void add_surface(Frame& frame, const Terrain& terrain, const Progress& progress);

/// Adds the rivers as lines.
void add_rivers(Frame& frame, const Terrain& terrain, const Progress& progress);

/// Adds the photos that stand for materials in this recipe.
void add_photos(Frame& frame, const Recipe& recipe);

Frame layer_frame(const Terrain& terrain, const std::string& name);

Frame picture_frame(const Picture& picture);

/// A small view from the air, or from above where Hogback cannot trace rays.
Picture thumbnail(const Terrain& terrain, const Progress& progress);

}  // namespace hogback::session
