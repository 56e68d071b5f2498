#pragma once

// Water as GeoJSON, in the coordinates of the land's GeoTIFFs, with its level in metres as z.

#include "flow/network.h"
#include "formats/files.h"
#include "render/shores.h"

namespace hogback {

void write_rivers(const Path& path, const Grid& grid, const std::vector<Reach>& rivers);
void write_lakes(const Path& path, const Terrain& terrain, const Shores& shores);
void write_coast(const Path& path, const Terrain& terrain, const Shores& shores);

}  // namespace hogback
