#pragma once

// The curves by which geomorphologists compare one land with another. The sea and voids count in none.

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
  Range areas;  ///< that it was fitted to
};

struct Morphometry {
  std::vector<AreaClass> classes;
  Points scatter;  ///< area and slope of some cells of each class
  std::optional<ChannelFit> channels;
  /// The share of the land, from 0 to 1, and the height that this share lies above.
  Points hypsometry;
  double hypsometric_integral = 0;
  /// Metres from the source and the level of the water, along the longest way that water takes.
  Points river;
};

/// Throws an InputError where there is no land.
Morphometry measure_land(const Terrain& terrain, const Progress& progress = {});

}  // namespace hogback
