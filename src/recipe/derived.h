#pragma once

#include <optional>

#include "flow/network.h"

namespace hogback {

/// Adds whichever of flow, occlusion, materials and colour the terrain lacks, with the passes' defaults.
Terrain dressed(Terrain terrain, const Progress& progress);

/// A terrain with what views and exports derive from it, each made once and only when asked for. One thread
/// at a time may ask.
class Derived {
 public:
  Derived(Terrain terrain, Progress progress) : bare_(std::move(terrain)), progress_(std::move(progress)) {}

  [[nodiscard]] const Terrain& bare() const { return bare_; }

  /// With flow, materials and colour.
  const Terrain& dressed();

  /// The same for textures: on large land it may have fewer samples, from the same corner to the same corner.
  const Terrain& surface();

  const std::vector<Reach>& rivers();

 private:
  Terrain bare_;
  Progress progress_;
  std::optional<Terrain> dressed_;
  std::optional<Terrain> reduced_;
  std::optional<std::vector<Reach>> rivers_;
};

}  // namespace hogback
