#pragma once

// Land that may be too large to hold, and so is made or read a window at a time.

#include <functional>

#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

struct LargeLand {
  Grid grid;
  std::vector<std::string> layers;
  /// A window, with the heights, the `wanted` layers and perhaps others. If none is wanted, it may lack its
  /// scenery too. Any thread may call it.
  std::function<Terrain(const Window& window, const std::vector<std::string>& wanted)> part;
  /// All of it on a coarser grid. Where this is left out, `overview_of` averages the parts.
  std::function<Terrain()> overview{};
  /// A window of this size takes a second or so.
  Size usual_part{kPartSide, kPartSide};

  [[nodiscard]] Terrain with_every_layer(const Window& window) const { return part(window, layers); }
};

LargeLand large_land_of(const Terrain& terrain);

/// Throws an InputError unless the window lies inside.
LargeLand cropped(const LargeLand& land, const Window& window);

/// With no overshoot beside cliffs.
LargeLand resampled(const LargeLand& land, Size size);

/// All of its samples. Throws an InputError if they would not fit in memory.
Terrain joined(const LargeLand& land, const Progress& progress = {});

Terrain overview_of(const LargeLand& land);

}  // namespace hogback
