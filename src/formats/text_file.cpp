#include "formats/text_file.h"

#include <fmt/format.h>
#include <iconv.h>

#include "core/error.h"

namespace hogback {
namespace {

/// The name of the encoding for iconv, or null for bytes that need no converting.
const char* wide_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  return nullptr;
}

std::string converted(std::string bytes, const char* encoding) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  if (unread > 0) throw InputError(fmt::format("its {} text is damaged; save it again as UTF-8", encoding));
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::string as_utf8(std::string bytes) {
  const char* encoding = wide_encoding(bytes);
  std::string text = encoding != nullptr ? converted(std::move(bytes), encoding) : std::move(bytes);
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

bool may_group_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t comma = number.find(',');
  return comma >= 1 && comma <= 3 && number.size() == comma + 4 && number[0] != '0' &&
         number.find_first_not_of("0123456789,") == std::string_view::npos;
}

}  // namespace hogback
