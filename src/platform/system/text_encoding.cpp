#include "platform/text_encoding.h"

#include <iconv.h>

namespace hogback::platform {
namespace {

/// The result may be at most twice as long.
std::optional<std::string> convert_text(std::string bytes, const char* from, const char* to) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open(to, from);
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  if (unread > 0) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::optional<std::string> utf8_from(std::string bytes, std::string_view encoding) {
  return convert_text(std::move(bytes), std::string(encoding).c_str(), "UTF-8");
}

bool is_utf8(std::string_view bytes) {
  return convert_text(std::string(bytes), "UTF-8", "UTF-16LE").has_value();
}

}  // namespace hogback::platform
