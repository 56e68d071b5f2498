#pragma once

// The land from above, one pixel a sample. Voids are magenta-grey, which no land is.

#include "core/terrain.h"
#include "render/picture.h"

namespace hogback {

/// Relief lit from the north-west and coloured by height, unless the terrain has colours of its own. Slopes
/// are exaggerated or eased until they read well, so the picture shows shape and not true steepness.
Picture shaded_relief(const Terrain& terrain);

/// Grey, from black at the lowest point to white at the highest.
Picture plain_height(const Terrain& terrain);

/// The same in one channel, where voids do not show.
Grey grey_height(const Terrain& terrain);

/// Red where ground was removed and blue where sediment lies, over pale relief.
Picture sediment_moved(const Terrain& terrain);

/// The layer `waters` in flat colours: dark blue sea, teal lakes, bright blue rivers, and land that goes
/// from cream to brown with `highlands`.
Picture understood(const Terrain& terrain);

}  // namespace hogback
