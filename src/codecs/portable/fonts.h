#pragma once

#include <string_view>

namespace hogback {

/// The bytes of a font that portable/CMakeLists.txt has compiled in, by the stem of its file.
std::string_view built_in_font(std::string_view name);

}  // namespace hogback
