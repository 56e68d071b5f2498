#pragma once

// Shared by the files of this folder that use GDAL.

#include <gdal_priv.h>

#include <optional>
#include <string>

#include "codecs/samples.h"
#include "disk/file.h"

namespace hogback {

/// Nothing is stated where the system has no vertical part.
VerticalAxis vertical_axis_of(const OGRSpatialReference& crs);

/// As well-known text, or empty. A vertical system of depths, or of other units than metres, is dropped,
/// because the values become heights in metres.
std::string crs_text(const OGRSpatialReference& found, const char* format = "FORMAT=WKT2_2018");

/// A file in GDAL's file system in memory, which is removed with this.
class MemoryFile {
 public:
  explicit MemoryFile(const std::string& name) : path_(fmt::format("/vsimem/{}/{}", fmt::ptr(this), name)) {}
  ~MemoryFile() { VSIUnlink(path_.c_str()); }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  MemoryFile(MemoryFile&&) = delete;
  MemoryFile& operator=(MemoryFile&&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Empty until GDAL has written the file.
  [[nodiscard]] std::string_view bytes() const;

 private:
  std::string path_;
};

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
