#pragma once

// Shared by the files of this folder that use GDAL.

#include <gdal_priv.h>

#include <optional>
#include <string>

#include "formats/files.h"

namespace hogback {

// Metadata in the GeoTIFFs that Hogback writes.
inline constexpr const char* kSeaLevelKey = "HOGBACK_SEA_LEVEL";
/// Set where the transform only carries the cell size, and places the land nowhere.
inline constexpr const char* kUnplacedKey = "HOGBACK_UNPLACED";

/// The value of white, where a band holds unsigned integers of 16 bits or fewer.
std::optional<float> white_of(GDALRasterBand& band);

/// As well-known text, or empty. A vertical system in other units than metres is dropped, as heights become
/// metres.
std::string crs_text(const OGRSpatialReference& found, const char* format = "FORMAT=WKT2_2018");

// These three need a GdalScope. A `source` is an absolute path, or GDAL's name for a file in an archive.

/// A TIFF or an ordinary picture. Throws an InputError for anything else.
GDALDatasetUniquePtr open_picture(const Path& path);

/// 0 where there is no such file.
std::size_t source_length(const std::string& source);

/// Its first bytes, up to `limit`.
std::string source_bytes(const std::string& source, std::size_t limit);

/// While it lives, GDAL is ready on this thread, and its errors are kept and not printed.
class GdalScope {
 public:
  GdalScope();
  ~GdalScope();
  GdalScope(const GdalScope&) = delete;
  GdalScope& operator=(const GdalScope&) = delete;
  GdalScope(GdalScope&&) = delete;
  GdalScope& operator=(GdalScope&&) = delete;

  /// The first failure, which is the nearest to the cause.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

 private:
  std::optional<std::string> failure_;
};

}  // namespace hogback
