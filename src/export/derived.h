#pragma once

#include <optional>

#include "flow/network.h"

namespace hogback {

/// Runs a pass with these settings and otherwise its defaults, unless the terrain has all that it writes.
Terrain with_layers_of(std::string_view kind, const Terrain& terrain, const Progress& progress,
                       Settings given = {});

/// Adds whichever of flow, occlusion, materials and colour the terrain lacks, with the passes' defaults. It
/// then applies the palette and `with_materials_laid`, so it must not be given its own result.
Terrain with_surface_layers(Terrain terrain, const Progress& progress);

/// Whether that changes the weights and colours that the terrain already has.
bool is_restyled(const Terrain& terrain);

/// A terrain with what views and exports derive from it, each made once and only when asked for. One thread
/// at a time may ask.
class DerivedLand {
 public:
  DerivedLand(Terrain terrain, Progress progress)
      : original_(std::move(terrain)), progress_(std::move(progress)) {}

  [[nodiscard]] const Terrain& original() const { return original_; }

  /// The terrain with flow, materials and colour.
  const Terrain& with_surface();

  /// The same for textures: on large land it may have fewer samples, from the same corner to the same corner.
  const Terrain& for_textures();

  const std::vector<Reach>& rivers();

 private:
  Terrain original_;
  Progress progress_;
  std::optional<Terrain> with_surface_;
  std::optional<Terrain> reduced_;
  std::optional<std::vector<Reach>> rivers_;
};

}  // namespace hogback
