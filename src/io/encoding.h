#pragma once

#include <string>
#include <string_view>

#include "core/parameter.h"

namespace hogback {

/// How a file with no such metadata stores heights. The first two are colour tiles, and the rest raw samples.
enum class Encoding {
  terrain_rgb,
  terrarium,
  uint8,
  uint16,
  uint16_be,
  float32,
  float32_be,
  int16,
  int16_be
};

inline constexpr Parameter kEncoding{
    .name = "encoding",
    .choices = "terrain-rgb|terrarium|uint8|uint16|uint16-be|float32|float32-be|int16|int16-be",
    .help = "How a colour tile or a raw file stores its heights.",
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
