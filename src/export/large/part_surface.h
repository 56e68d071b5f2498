#pragma once

// Readies a part of large land for `with_surface_layers`, so that its materials and colour meet its
// neighbours'.

#include <mutex>

#include "run/large_land.h"

namespace hogback {

class PartSurface {
 public:
  /// Land that is more than `sky_cells` away hides none of the sky.
  PartSurface(LargeLand land, int sky_cells);

  struct Held {
    Terrain terrain;
    Window window;
  };
  /// The window with a margin, outside which nothing can change its surface. Any thread may call it.
  [[nodiscard]] Held around(const Window& window) const;

  /// It is made once. It has the layer `flow`, which the parts take from it if they have none.
  [[nodiscard]] const Terrain& overview() const;
  [[nodiscard]] bool borrows_flow() const;

 private:
  LargeLand land_;
  Settings shape_;
  int margin_;
  mutable std::mutex mutex_;
  mutable std::optional<Terrain> overview_;
};

}  // namespace hogback
