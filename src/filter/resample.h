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

/// One window of a map that is resampled, for a map that is too large to hold.
struct Resampling {
  /// All of the new map, from all of the old.
  static Resampling whole(Grid grid, Size from, Size to);
  /// One window, from as few of the old samples as it needs.
  static Resampling part(const Grid& grid, Size to, const Window& window);

  Grid grid;      ///< of the old map
  Size to;        ///< the size of the new one
  Window window;  ///< of the new one
  Window source;  ///< the samples of the old one that are given, which include all that are needed
};

/// The window, from a field of the source's samples. It differs from that part of the whole only by rounding.
Field resample(const Field& source, const Resampling& how, Interpolation interpolation);

/// Beside a cliff, cubics overshoot into a rim above its top and a moat below its foot.
enum class Overshoot {
  kept,     ///< for a solver's working copy
  removed,  ///< each new height stays within the range of the old ones that it is made from
};

/// Cubic resampling of heights. A sample is void where the nearest old one was; with a sea level, the
/// coast is placed by linear interpolation, so that no ripple makes an island or a pond.
Field resample_heights(const Field& height, const Grid& grid, Size size,
                       Overshoot overshoot = Overshoot::kept);

/// The same for one window. Voids are bridged from what the source holds.
Field resample_heights(const Field& source, const Resampling& how, Overshoot overshoot);

/// These layers must be resampled together, because the shores of lakes depend on the new heights.
inline constexpr std::array kResampledTogether{kHeight, kWaterDepth};

/// Resamples one layer that is not in kResampledTogether.
Field resample_layer(std::string_view name, const Field& values, const Grid& grid, Size size,
                     const std::optional<Window>& window = {});

/// Resamples every layer of a terrain.
Terrain resample(const Terrain& terrain, Size size, Overshoot overshoot = Overshoot::kept);
Terrain resample(const Terrain& source, const Resampling& how, Overshoot overshoot);

}  // namespace hogback
