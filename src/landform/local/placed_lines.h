#pragma once

// How the features that a user has placed go through the local stage.

#include <functional>

#include "landform/local/world.h"
#include "landform/placed/patch.h"

namespace hogback::local {

/// Those of the terrain's features that its heights still have. Each road or river that a later pass has
/// moved is named in `lost`.
Features standing_features(const Terrain& terrain, std::vector<std::string>& lost);

/// For each of the world's cells, how many cells it lies beyond the edge of a road, up to `most`. Empty if
/// there is no road.
Field cells_from_roads(const Features& features, const Grid& grid, float most);

/// Calls `visit` for each of the world's cells on the bed of a placed river.
void for_river_cells(const Features& features, const Grid& grid,
                     const std::function<void(std::size_t)>& visit);

/// The placed rivers as the first of the world's streams. `node_of` gets the node that a stream joins on
/// each cell of their beds.
std::vector<StreamNode> placed_streams(const World& world, const Field* flow, Raster<std::int32_t>& node_of);

/// Lowers each road, within its grade, to the beds of the streams that cross it.
void ford_streams(const std::vector<StreamNode>& streams, const Grid& grid, Features& features);

/// Draws summits, rivers and roads again on a window of the final grid, which `land` covers. It has the
/// layers that `ground` writes, and gains `road` only if it had it.
void draw_features(const Features& features, double world_cell, Terrain& land);

}  // namespace hogback::local
