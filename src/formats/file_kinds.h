#pragma once

// What a file's extension suggests.

#include "formats/files.h"
#include "formats/names.h"

namespace hogback {

/// Samples with no header.
inline bool is_raw_name(const Path& path) { return is_among(extension_of(path), {".r16", ".raw", ".r32"}); }

inline bool is_survey_name(const Path& path) {
  return is_among(extension_of(path), {".tif", ".tiff", ".asc", ".hgt", ".bil", ".flt"});
}

inline bool is_picture_name(const Path& path) {
  return is_among(extension_of(path), {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".ppm"});
}

inline bool is_heightmap_name(const Path& path) {
  return is_raw_name(path) || is_survey_name(path) || is_picture_name(path) ||
         is_among(extension_of(path), {".exr", ".pgm", ".zip", ".gz"});
}

}  // namespace hogback
