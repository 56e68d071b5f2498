#pragma once

// Shallow landslides in steep soil. Each is a scar with a crisp head, and a hummocky lobe below it.

#include "landform/local/gully_network.h"
#include "landform/local/world.h"

namespace hogback::local {

class Slips {
 public:
  Slips() = default;
  /// They start at points of the network, which covers `window` of `lattice`, and follow it downhill. The
  /// rest is as for Strokes.
  Slips(const World& world, const GroundSettings& settings, const Lattice& lattice, const Window& window,
        const GullyNetwork& network, const Box& area, double slack, double cell);

  void add_cut(const Tile& tile, WarpedTile& warp, Plane& cut) const;

 private:
  struct Slip {
    Stroke stroke;
  };

  Strokes<Slip> slips_;
  Noise hummocks_;
};

}  // namespace hogback::local
