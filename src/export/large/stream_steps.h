#pragma once

// The steps that streamed runs and streamed exports share.

#include "export/large/stream.h"

namespace hogback {

/// Makes the folder of parts, and says if those of other work are removed.
void open_parts(const PartsFolder& kept, const StreamWatcher& watcher);

/// About what a tiled GeoTIFF of a layer of `map` takes, with its overviews, from a sample of it.
double geotiff_bytes(const Terrain& sample, const std::string& layer, Size map, const Staging& staging);

/// Says how much disk is needed, or throws an InputError that ends with `remedy` if the folder has less.
void check_disk(double bytes, const Path& folder, std::string_view remedy, const StreamWatcher& watcher);

/// Writes each piece that is not written yet.
void write_pieces(const TiledExport& tiles, const StreamWatcher& watcher);

}  // namespace hogback
