#pragma once

#include "core/terrain.h"

namespace hogback {

enum class Interpolation {
  linear,  ///< stays within the data: for masks and amounts
  cubic,   ///< Catmull-Rom: passes through the samples and keeps a plane a plane, for heights
  spline,  ///< cubic B-spline: soft, with no trace of the old grid and no overshoot, for changes
};

/// A field without voids, which covers `grid`, at another size. Shrinking averages.
Field resample(const Field& field, const Grid& grid, Size size, Interpolation interpolation);

/// Cubic resampling of heights. A sample is void where the nearest old one was; with a sea level, the
/// coast is placed by linear interpolation, so that no ripple makes an island or a pond.
Field resample_heights(const Field& height, const Grid& grid, Size size);

/// Every layer at another size.
Terrain resample(const Terrain& terrain, Size size);

}  // namespace hogback
