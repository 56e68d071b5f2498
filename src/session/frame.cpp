#include "session/frame.h"

#include <array>
#include <bit>

namespace hogback::session {

static_assert(std::endian::native == std::endian::little, "frames are little-endian");

std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void Frame::add(const std::string& name, std::span<const std::byte> plane) {
  body_.resize(divide_up(body_.size(), sizeof(float)) * sizeof(float));  // so that floats are read in place
  header_["planes"][name] = {body_.size(), plane.size()};
  body_.append(reinterpret_cast<const char*>(plane.data()), plane.size());
}

std::string Frame::head() const {
  const std::string text = json_text(header_);
  const std::array lengths{static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(body_.size())};
  return std::string(reinterpret_cast<const char*>(lengths.data()), sizeof(lengths)) + text;
}

}  // namespace hogback::session
