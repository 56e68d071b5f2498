#include "gis/sources.h"

#include <fstream>

#include "io/path.h"

namespace hogback {

std::size_t source_length(const std::string& source) {
  std::error_code error;
  const std::uintmax_t length = std::filesystem::file_size(source, error);
  return error ? 0 : length;
}

std::string source_bytes(const std::string& source, std::size_t limit) {
  std::string bytes(std::min(limit, source_length(source)), '\0');
  std::ifstream file(Path(source), std::ios::binary);
  bytes.resize(file.read(bytes.data(), static_cast<std::streamsize>(bytes.size())).gcount());
  return bytes;
}

std::vector<std::string> source_listing(const std::string& /*source*/) { return {}; }  // archives need GDAL

}  // namespace hogback
