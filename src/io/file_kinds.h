#pragma once

// What a file's extension suggests.

#include "core/text.h"
#include "io/path.h"

namespace hogback {

/// Samples with no header.
inline bool is_raw_name(const Path& path) { return is_among(extension_of(path), {".r16", ".raw", ".r32"}); }

/// Samples that may have their header in another file.
inline bool is_headed_name(const Path& path) {
  return is_among(extension_of(path), {".bil", ".bip", ".bsq", ".flt", ".dem", ".img", ".sdat", ".rst"});
}

inline bool is_survey_name(const Path& path) {
  return is_headed_name(path) ||
         is_among(extension_of(path), {".tif", ".tiff", ".asc", ".hgt", ".nc", ".nc4", ".grd", ".dt0", ".dt1",
                                       ".dt2", ".xyz", ".ter", ".bt", ".hf2"});
}

inline bool is_picture_name(const Path& path) {
  return is_among(extension_of(path), {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".ppm"});
}

inline bool is_heightmap_name(const Path& path) {
  return is_raw_name(path) || is_survey_name(path) || is_picture_name(path) ||
         is_among(extension_of(path), {".exr", ".pgm", ".zip", ".gz"});
}

inline bool is_geotiff_name(const Path& path) { return is_among(extension_of(path), {".tif", ".tiff"}); }

}  // namespace hogback
