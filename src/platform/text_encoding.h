#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hogback::platform {

/// `encoding` is UTF-16 or UTF-32, and the bytes start with the mark of their order. Returns nothing where
/// they are not valid.
std::optional<std::string> utf8_from(std::string bytes, std::string_view encoding);

bool is_utf8(std::string_view bytes);

}  // namespace hogback::platform
