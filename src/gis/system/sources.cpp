#include "gis/sources.h"

#include "gis/system/gdal_scope.h"

namespace hogback {

std::size_t source_length(const std::string& source) {
  const GdalScope gdal;
  VSIStatBufL status{};
  return VSIStatL(source.c_str(), &status) == 0 && VSI_ISREG(status.st_mode) ? status.st_size : 0;
}

std::string source_bytes(const std::string& source, std::size_t limit) {
  const GdalScope gdal;
  std::string bytes(limit, '\0');
  VSILFILE* file = VSIFOpenL(source.c_str(), "rb");
  if (file == nullptr) return {};
  bytes.resize(VSIFReadL(bytes.data(), 1, limit, file));
  VSIFCloseL(file);
  return bytes;
}

std::vector<std::string> source_listing(const std::string& source) {
  const GdalScope gdal;
  const CPLStringList listed(VSIReadDirRecursive(source.c_str()));
  return {listed.List(), listed.List() + listed.size()};
}

}  // namespace hogback
