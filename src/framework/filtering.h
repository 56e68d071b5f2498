#pragma once

// What the passes share that turn one layer into another: `blur`, `curve` and `warp`.

#include "framework/pass.h"

namespace hogback {

/// The layer to read. Where an optional key for a new layer is off, the pass writes this one.
inline constexpr Parameter kFilteredLayer{
    .name = "layer",
    .initial = "height",
    .help = "What to read: `height`, `slope` in degrees, or any other layer."};
inline constexpr Parameter kFilteredInto{.name = "into",
                                         .help = "The layer to write. When off, `layer` itself is changed."};

/// Stores a filter's result. A categorical layer gets the nearest of its classes.
inline void store_filtered(Terrain& terrain, const LayerName& layer, const std::optional<NewLayerName>& into,
                           Field values) {
  const std::string& name = into ? into->name : layer.name;
  if (name == kSlope)
    throw InputError(
        "`slope` is measured from the heights, and cannot be changed; name a new layer with `into`");
  if (name == kWaters) {
    for_cells(values.cells(), [&](std::size_t i) {
      values[i] = is_void(values[i]) ? 0 : static_cast<float>(water_of(values[i]));
    });
  }
  terrain.set(name, std::move(values));
}

}  // namespace hogback
