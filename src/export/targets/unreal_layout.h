#pragma once

// The sizes that Unreal Engine accepts for a Landscape, whole or in tiles.

#include "export/targets/frame.h"

namespace hogback {

struct LandscapeComponent {
  int quads;     ///< along a section
  int sections;  ///< along the component

  [[nodiscard]] int step() const { return quads * sections; }
};

/// The components that fill the blocks of one of the frames below.
LandscapeComponent component_of(const Frame& frame);

Frame whole_landscape(const Grid& grid);

struct TiledLandscape {
  Frame frame;
  Size tiles;  ///< how many
};

/// Unreal 5 lays tiles side by side and makes one landscape of them. So the whole must be a size that it
/// accepts, and also a multiple of the tiles, which have about `tile` samples a side.
TiledLandscape abutting_tiles(const Grid& grid, int tile);

/// Unreal 4 makes a landscape of each tile. So each is a size that it accepts, and neighbours share their
/// edge.
TiledLandscape overlapping_tiles(const Grid& grid, int tile);

}  // namespace hogback
