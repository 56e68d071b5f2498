#pragma once

#include <optional>
#include <string>

namespace hogback::platform {

/// Converts between UTF-8, UTF-16 and UTF-32, named as for iconv. Returns nothing where the bytes are not
/// valid in the encoding `from`. The result may be at most twice as long.
std::optional<std::string> convert_text(std::string bytes, const char* from, const char* to);

}  // namespace hogback::platform
