#pragma once

#include <string>
#include <string_view>

namespace hogback {

/// Text as editors save it, as UTF-8 with no byte-order mark and with '\n' between lines. UTF-16 and UTF-32
/// are known by their mark. Throws an InputError where they are damaged.
std::string as_utf8(std::string bytes);

/// Whether a number such as 1,250 could have its comma between thousands, and not before decimals.
bool may_group_thousands(std::string_view number);

}  // namespace hogback
