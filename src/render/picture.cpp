#include "render/picture.h"

#include "core/srgb.h"

namespace hogback {

std::uint8_t srgb_byte(float light) {
  constexpr int kSteps = 8191;
  static const auto table = [] {
    std::array<std::uint8_t, kSteps + 1> bytes{};
    for (int n = 0; n <= kSteps; ++n) bytes[n] = to_byte(srgb_from_linear(static_cast<double>(n) / kSteps));
    return bytes;
  }();
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround would not vectorise
  return table[static_cast<std::size_t>(std::clamp(light, 0.0F, 1.0F) * kSteps + 0.5F)];
}

}  // namespace hogback
