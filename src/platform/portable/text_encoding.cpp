#include "platform/text_encoding.h"

#include <utf8.h>

#include <algorithm>
#include <cstring>
#include <iterator>

namespace hogback::platform {
namespace {

/// `bytes` start with the mark of their order.
template <class Unit>
std::basic_string<Unit> code_units(std::string bytes) {
  if (bytes.size() % sizeof(Unit) != 0) throw utf8::not_enough_room();
  const bool big_endian = !bytes.starts_with('\xFF');
  for (std::size_t at = 0; big_endian && at < bytes.size(); at += sizeof(Unit))
    std::reverse(bytes.data() + at, bytes.data() + at + sizeof(Unit));
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  std::memcpy(units.data(), bytes.data(), bytes.size());
  return units;
}

}  // namespace

std::optional<std::string> utf8_from(std::string bytes, std::string_view encoding) {
  try {
    return encoding == "UTF-16" ? utf8::utf16to8(code_units<char16_t>(std::move(bytes)))
                                : utf8::utf32to8(code_units<char32_t>(std::move(bytes)));
  } catch (const utf8::exception&) {
    return std::nullopt;
  }
}

bool is_utf8(std::string_view bytes) { return utf8::is_valid(bytes); }

}  // namespace hogback::platform
