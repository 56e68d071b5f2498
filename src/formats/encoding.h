#pragma once

#include <string>
#include <string_view>

#include "core/parameter.h"

namespace hogback {

/// How a file stores heights, where it cannot say so itself: two kinds of colour tile, then raw samples.
enum class Encoding { terrain_rgb, terrarium, uint8, uint16, uint16_be, float32, float32_be };

inline constexpr Parameter kEncoding{
    .name = "encoding",
    .choices = "terrain-rgb|terrarium|uint8|uint16|uint16-be|float32|float32-be",
    .help = "",
    .type = ParameterType::choice};

inline std::string encoding_name(Encoding encoding) {
  return choices_of(kEncoding).at(static_cast<std::size_t>(encoding));
}

/// Throws an InputError that suggests the nearest name.
inline Encoding parse_encoding(std::string_view name) {
  const Value checked = parse_value(kEncoding, name);
  int number = 0;
  while (checked != Value(encoding_name(static_cast<Encoding>(number)))) ++number;
  return static_cast<Encoding>(number);
}

constexpr bool is_colour_tile(Encoding encoding) { return encoding <= Encoding::terrarium; }

}  // namespace hogback
