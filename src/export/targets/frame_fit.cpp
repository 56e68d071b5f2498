#include "export/targets/frame_fit.h"

#include "filter/voids.h"
#include "kernels/wide.h"

namespace hogback {

FrameFit::FrameFit(const Grid& land, const Frame& frame, const Window& window,
                   const std::optional<Window>& source)
    : corners_{.size = land.size, .sea_level = land.sea_level},
      land_(frame.land),
      window_(window),
      on_land_(Window{std::min(window.x, land_.width - 1), std::min(window.y, land_.height - 1), window.size}
                   .shared_with({0, 0, land_})),
      source_(source) {}

Resampling FrameFit::resampling(const Field& given) const {
  return source_ ? Resampling{corners_, land_, on_land_, *source_}
                 : Resampling::whole(corners_, given.size(), land_);
}

Field FrameFit::padded(Field land) const {
  if (on_land_ == window_) return land;
  const Window from = window_.counted_from(on_land_);
  return map_points(window_.size, [&](int x, int y) {
    return land(std::min(from.x + x, land.width() - 1), std::min(from.y + y, land.height() - 1));
  });
}

FrameFit::Heights FrameFit::heights(const Field& height, Range own, bool has_holes,
                                    const VoidFill& fill) const {
  Field fitted = resample_heights(height, resampling(height), Overshoot::removed);
  Grey holes;
  if (has_holes) {
    const Window from = window_.counted_from(on_land_);
    holes = map_points<std::uint8_t>(window_.size, [&](int x, int y) {
      return fitted.contains(from.x + x, from.y + y) && !is_void(fitted(from.x + x, from.y + y)) ? 0 : 255;
    });
    if (fill) {
      fitted = map_points(fitted.size(), [&](int x, int y) {
        return is_void(fitted(x, y)) ? fill(on_land_.x + x, on_land_.y + y) : fitted(x, y);
      });
    }
    fitted = bridge_voids(std::move(fitted));
  }
  // A bridged void or a raised shore may lie just outside the range, which would change the numbers to type.
  const auto low = static_cast<float>(own.low);
  const auto high = static_cast<float>(own.high);
  for_cells_wide(fitted.cells(),
                 [=, all = fitted.data()](std::size_t i) { all[i] = std::clamp(all[i], low, high); });
  return {padded(std::move(fitted)), std::move(holes)};
}

Field FrameFit::layer(const Field& values) const {
  return padded(resample(values, resampling(values), Interpolation::linear));
}

}  // namespace hogback
