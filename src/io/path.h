#pragma once

#include <filesystem>
#include <string>

#include "core/text.h"

namespace hogback {

using Path = std::filesystem::path;

/// The extension in lower case, with its dot.
inline std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

}  // namespace hogback
