#pragma once

// Files that may lie inside archives. A `source` is an absolute path, or GDAL's name for an archive or a file
// in one.

#include <string>
#include <vector>

namespace hogback {

/// 0 where there is no such file.
std::size_t source_length(const std::string& source);

/// Its first bytes, up to `limit`.
std::string source_bytes(const std::string& source, std::size_t limit);

/// The paths of everything in an archive, from its top.
std::vector<std::string> source_listing(const std::string& source);

}  // namespace hogback
