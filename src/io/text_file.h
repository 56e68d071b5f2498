#pragma once

#include <string>
#include <string_view>

namespace hogback {

/// Text as editors save it, as UTF-8 with no byte-order mark and with '\n' between lines. UTF-16 and UTF-32
/// are known by their mark. Throws an InputError where they are damaged.
std::string as_utf8(std::string bytes);

/// Less the spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

/// A file's name as UTF-8. In one that is not, '?' stands for each byte beyond ASCII.
std::string printable_name(std::string name);

/// Whether a number such as 1,250 could have its comma between thousands, and not before decimals.
bool may_group_thousands(std::string_view number);

/// The message for such a number.
std::string ambiguous_comma_message(std::string_view number);

}  // namespace hogback
