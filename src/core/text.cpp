#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#ifdef HOGBACK_FAST_FLOAT  // Emscripten's from_chars reads only integers
#include <fast_float/fast_float.h>
#endif

#include "core/error.h"
#include "platform/text_encoding.h"

namespace hogback {

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t begin = 0; !text.empty() && begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    std::string_view piece = text.substr(begin, end - begin);
    while (piece.starts_with(' ')) piece.remove_prefix(1);
    while (piece.ends_with(' ')) piece.remove_suffix(1);
    pieces.emplace_back(piece);
    begin = end + 1;
  }
  return pieces;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
#ifdef HOGBACK_FAST_FLOAT
  const auto result = fast_float::from_chars(text.data(), end, value);
  // It rounds a number that is too small to 0, where the standard's refuses it.
  if (value == 0 &&
      text.substr(0, text.find_first_of("eE")).find_first_of("123456789") != std::string_view::npos)
    return std::nullopt;
#else
  const auto result = std::from_chars(text.data(), end, value);
#endif
  if (result.ec != std::errc{} || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string number_text(double value) { return fmt::format("{}", value); }

bool is_one_line(std::string_view text) {
  const auto is_control = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == '\x7F';
  };
  return std::none_of(text.begin(), text.end(), is_control) && platform::is_utf8(text);
}

bool is_name(std::string_view name) {
  const auto letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto allowed = [&](char c) { return letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-'; };
  return !name.empty() && name.size() <= 64 && letter(name[0]) &&
         std::all_of(name.begin(), name.end(), allowed);
}

void check_name(std::string_view name, std::string_view role) {
  if (!is_name(name)) {
    throw InputError(fmt::format(
        "'{}' cannot name {}; start with a letter and use up to 64 of a-z, A-Z, 0-9, _ and -", name, role));
  }
}

}  // namespace hogback
