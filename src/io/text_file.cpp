#include "io/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/error.h"
#include "platform/text_encoding.h"

namespace hogback {
namespace {

/// The name of the encoding, or null for bytes that need no converting.
const char* wide_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  return nullptr;
}

}  // namespace

std::string as_utf8(std::string bytes) {
  const char* encoding = wide_encoding(bytes);
  std::optional<std::string> narrow =
      encoding != nullptr ? platform::utf8_from(std::move(bytes), encoding) : std::move(bytes);
  if (!narrow) throw InputError(fmt::format("its {} text is damaged; save it again as UTF-8", encoding));
  std::string text = std::move(*narrow);
  std::size_t next = 0;
  while (text.compare(next, 3, "\xEF\xBB\xBF") == 0) next += 3;
  std::size_t kept = 0;
  for (; next < text.size(); ++next) {
    if (text[next] == '\r' && text[next + 1] == '\n') continue;
    text[kept++] = text[next] == '\r' ? '\n' : text[next];
  }
  if (kept > 0 && text[kept - 1] == '\x1A') --kept;  // DOS ends a file so
  text.resize(kept);
  return text;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string printable_name(std::string name) {
  const auto is_wide = [](char letter) { return static_cast<unsigned char>(letter) > 127; };
  if (std::any_of(name.begin(), name.end(), is_wide) && !platform::is_utf8(name))
    std::replace_if(name.begin(), name.end(), is_wide, '?');
  return name;
}

std::string ambiguous_comma_message(std::string_view number) {
  return fmt::format(
      "the comma in {} may mark decimals or thousands; write a point for the one, or leave it out for the "
      "other",
      number);
}

bool may_group_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t comma = number.find(',');
  return comma >= 1 && comma <= 3 && number.size() == comma + 4 && number[0] != '0' &&
         number.find_first_not_of("0123456789,") == std::string_view::npos;
}

}  // namespace hogback
