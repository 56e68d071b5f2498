#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hogback {

/// What becomes of comments and margins. An editor keeps them, so that a line that is already strict stays
/// as it is.
enum class Layout { dropped, kept };

/// A recipe as people type it, as strict TOML with the same lines. Keys, headings, true and false may be in
/// any letter case, and a lone number may have a decimal comma. Errors start with `source` and the line.
std::string to_strict_toml(std::string_view text, const std::string& source, Layout layout = Layout::dropped);

/// For a line that is not valid TOML: what to say, if missing quotes could be the cause.
std::optional<std::string> quote_mistake(std::string_view line);

}  // namespace hogback
