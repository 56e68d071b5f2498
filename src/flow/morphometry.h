#pragma once

// The curves by which geomorphologists compare landscapes: the slope-area plot, the hypsometric curve and the
// river profile. All of them leave out the sea and voids.

#include <optional>
#include <vector>

#include "core/parameter.h"
#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

/// The cells whose drained areas lie within a fifth of a power of ten.
struct AreaClass {
  double area = 0;   ///< their geometric mean, in m²
  double slope = 0;  ///< their mean fall over run, along the flow
  std::size_t cells = 0;
};

/// Flint's law for channels: slope = steepness x area^-concavity.
struct ChannelFit {
  double steepness;
  double concavity;
  Range areas;  ///< the range of drained areas that the law was fitted to
};

struct Morphometry {
  std::vector<AreaClass> classes;
  Points scatter;  ///< area and slope of some cells of each class
  std::optional<ChannelFit> channels;
  /// The hypsometric curve: x is a share of the land, from 0 to 1, and y is the height that it lies above.
  Points hypsometry;
  double hypsometric_integral = 0;
  /// The profile of the longest flow path: x is metres from the source, and y is the water level.
  Points river;
};

/// Throws an InputError where there is no land.
Morphometry measure_land(const Terrain& terrain, const Progress& progress = {});

}  // namespace hogback
