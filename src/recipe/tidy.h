#pragma once

#include <string>
#include <string_view>

namespace hogback {

/// A recipe as people type it, as strict TOML with the same lines. Keys, headings, true and false may be in
/// any letter case, and a lone number may have a decimal comma. Errors start with `source` and the line.
std::string tidy_toml(std::string_view text, const std::string& source);

}  // namespace hogback
