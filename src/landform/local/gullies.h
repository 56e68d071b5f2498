#pragma once

// The valleys and gullies that are too small for the world's grid, one size at a time.
//
// Water is routed on the land as the larger sizes have left it, so that each gully runs downhill, joins
// others and deepens.

#include "landform/local/slips.h"

namespace hogback::local {

/// A tile's land between its streams.
struct Hillsides {
  Plane height;  ///< on the scale of Rock::softened
  Plane cut;     ///< by gullies
  Plane flow;    ///< along their middles
  Plane room;    ///< how far a sample may be lowered, and still drain to its stream
};

class Gullies {
 public:
  /// The distances between the points of each size, largest first, for a final grid with this `cell`.
  static std::vector<double> spacings(const World& world, const GroundSettings& settings, double cell);

  /// The area whose heights decide the gullies of this spacing in `area`.
  static Box surroundings(const Box& area, double spacing);

  /// `surface` gives a tile's land before these gullies are cut.
  Gullies(const World& world, const GroundSettings& settings, double spacing, const Box& area, double cell,
          const std::function<Hillsides(const Tile&)>& surface);

  /// Adds the depth that they cut, less the height that the ground between them gains, to `cut`. Along their
  /// middles, `flow` is raised to the area that they drain.
  void add_cut(const Tile& tile, Plane& cut, Plane& flow) const;

 private:
  struct Gully {
    Stroke stroke;
    Ends depth;
    Ends half_width;
    float area;      // m²
    float rounding;  // from 0 for a sharp rim to 1 for a smooth one
    float silting;   // from 0 for a sharp bottom with a channel to 1 for a round one
  };
  struct Proneness {
    Plane side_slope;  // of a hillside's gullies
    Plane cover;       // 1 where they fill it, and 0 where they only follow its hollows
  };
  /// The land at each point of the network.
  struct Points {
    Field height, room, side_slope, cover, ruggedness, bumps, runoff;
  };

  [[nodiscard]] Proneness proneness(const Tile& tile) const;
  [[nodiscard]] Points sample(const Window& window,
                              const std::function<Hillsides(const Tile&)>& surface) const;
  [[nodiscard]] std::vector<std::vector<Gully>> carve(const GullyNetwork& network, const Points& points,
                                                      const Box& area) const;

  const World& world_;
  Lattice lattice_;
  std::uint64_t seed_;
  float fineness_;  // 0 for valleys, and the logarithm of how much smaller these gullies are
  Strokes<Gully> gullies_;
  Slips slips_;
};

}  // namespace hogback::local
