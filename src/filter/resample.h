#pragma once

#include "core/terrain.h"

namespace hogback {

enum class Interpolation {
  linear,  ///< stays within the data: for masks and amounts
  cubic,   ///< Catmull-Rom: passes through the samples and keeps a plane a plane, for heights
  spline,  ///< cubic B-spline: soft, with no trace of the old grid and no overshoot, for changes
};

/// Where sample `i` of a side of `to` samples lies among the `from` samples of that side of `grid`.
double source_position(const Grid& grid, int from, int to, int i);

/// The samples of a window, which must lie inside.
Field crop(const Field& field, const Window& window);

/// The same for every layer. Throws an InputError unless the window lies inside.
Terrain crop(const Terrain& terrain, const Window& window);

/// Resamples a field that covers `grid` to another size. The field must have no voids. Shrinking averages.
/// With a window of the new grid, it gives only that part, with the same bytes.
Field resample(const Field& field, const Grid& grid, Size size, Interpolation interpolation,
               const std::optional<Window>& window = {});

/// Beside a cliff, cubics overshoot into a rim above its top and a moat below its foot.
enum class Overshoot {
  kept,     ///< for a solver's working copy
  removed,  ///< each new height stays within the range of the old ones that it is made from
};

/// Cubic resampling of heights. A sample is void where the nearest old one was; with a sea level, the
/// coast is placed by linear interpolation, so that no ripple makes an island or a pond.
Field resample_heights(const Field& height, const Grid& grid, Size size,
                       Overshoot overshoot = Overshoot::kept);

/// These layers must be resampled together, because the shores of lakes depend on the new heights.
inline constexpr std::array kResampledTogether{kHeight, kWaterDepth};

/// Resamples one layer that is not in kResampledTogether.
Field resample_layer(std::string_view name, const Field& values, const Grid& grid, Size size,
                     const std::optional<Window>& window = {});

/// Resamples every layer of a terrain.
Terrain resample(const Terrain& terrain, Size size, Overshoot overshoot = Overshoot::kept);

}  // namespace hogback
