#pragma once

// Pictures of the land from above, with one pixel for each sample. Voids are magenta-grey, a colour that no
// land has.

#include "core/terrain.h"
#include "render/picture.h"

namespace hogback {

/// Draws a hillshade, lit from the north-west and coloured by height unless the terrain has colours of its
/// own. Slopes are exaggerated or flattened until they are easy to read, so the picture shows shape and not
/// true steepness.
Picture shaded_relief(const Terrain& terrain);

/// The layers that it may read, besides the heights and the scatters' densities, on land that has those
/// `made`.
std::vector<std::string> shaded_relief_layers(const Grid& grid, const std::vector<std::string>& made);

/// Draws the heightmap in grey, from black at the lowest point to white at the highest.
Picture plain_height(const Terrain& terrain);

/// Like plain_height, but in one channel, so voids get no colour of their own.
Grey grey_height(const Terrain& terrain);

/// Red where ground was removed and blue where sediment lies, over pale relief.
Picture sediment_moved(const Terrain& terrain);

/// Shows how an input map was interpreted, by drawing the layer `waters` in flat colours: dark blue sea, teal
/// lakes, bright blue rivers, and land that goes from cream to brown with `highlands`.
Picture understood(const Terrain& terrain);

/// The layers of kColour, as a picture.
Picture srgb_picture(const Terrain& terrain);

}  // namespace hogback
