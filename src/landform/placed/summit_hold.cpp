#include "landform/placed/summit_hold.h"

#include "core/math.h"

namespace hogback {
namespace {

/// Chosen by eye.
struct SummitTopTuning {
  /// Beside a summit, the land falls by a slope between these.
  static constexpr float kGentlestTop = 0.06F;
  static constexpr float kSteepestTop = 1.1F;
};

}  // namespace

void hold_summit(const Station& summit, double reach, bool highest, const MapFrame& frame,
                 const Window& window, Field& height) {
  const Point top = frame.at(std::round(frame.column(summit.at)), std::round(frame.row(summit.at)));
  const Window near =
      window_around(frame_of(frame, window), window.size, {&top, 1}, reach + frame.cell_x + frame.cell_y);
  for (int y = near.y; y < near.end_y(); ++y) {
    for (int x = near.x; x < near.end_x(); ++x) {
      const auto away = static_cast<float>(distance(frame.at(window.x + x, window.y + y), top));
      const float most =
          summit.height + (highest ? -SummitTopTuning::kGentlestTop : SummitTopTuning::kSteepestTop) * away;
      const float held = std::clamp(height(x, y), summit.height - SummitTopTuning::kSteepestTop * away, most);
      const float share = 1 - math::smoothstep(0.5F, 1, away / static_cast<float>(reach));
      if (!is_void(held)) height(x, y) = math::mix(height(x, y), held, share);
    }
  }
}

}  // namespace hogback
