#pragma once

// Layers that stay on a coarse grid until they are needed, as most never are.

#include <map>
#include <optional>

#include "core/terrain.h"

namespace hogback {

/// A layer that is yet to be resampled.
struct DeferredLayer {
  Terrain::Layer source;
  Grid grid;                     ///< of the source
  Size size;                     ///< of the whole new grid
  std::optional<Window> window;  ///< the part of that which the layer covers, if not all

  /// The layer, or a part of it.
  [[nodiscard]] Terrain::Layer values(std::string_view name, const std::optional<Window>& part = {}) const;
};

using DeferredLayers = std::map<std::string, DeferredLayer, std::less<>>;

/// The terrain, with those of `names` that are deferred.
Terrain with_deferred(Terrain terrain, const DeferredLayers& deferred, const std::vector<std::string>& names);

}  // namespace hogback
