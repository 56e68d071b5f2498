#pragma once

// What the local stage learns from the whole map, once, on the world's grid.

#include <optional>

#include "core/progress.h"
#include "landform/local/creases.h"
#include "landform/local/shores.h"
#include "landform/local/stream_lines.h"
#include "landform/rock.h"

namespace hogback::local {

/// The keys of the pass `ground`. Layers among them have the world's size.
struct GroundSettings {
  double hillslope_length;
  std::optional<Varying> ruggedness;
  float creep;
  float fidelity;
  Varying gullies;
  Varying rock_angle;
  float floors;
  float beds;
  std::optional<double> spring_area;
  float roughness;
  std::uint64_t seed;
};

struct World {
  Grid grid;
  bool keeps_size;  ///< whether the final grid is the world's own. Nothing else here depends on that grid.
  Rock rock;
  /// The coefficients of a cubic B-spline through the heights, on the scale of Rock::softened.
  Field spline;
  Creases creases;
  Field slope;       ///< rise over run on that scale, smoothed
  Field ruggedness;  ///< from 0 for smooth soil to 1 for rock and badlands
  Field strength;    ///< 1 where the ground may change, and 0 on water, dunes and protected ground
  Field held;        ///< 1 on protected ground, which no valley floor may bite into; empty for none
  Field gullies;     ///< the slope of their sides, before ruggedness
  Field exposure;    ///< rock is bare where this is positive, and wholly so at 1
  Field talus;       ///< from 0 to 1: the supply of stones from rock above
  Field apron;       ///< 1 where those stones bury the gullies
  Field voids;       ///< 1 on a void; empty where there is none
  StandingWater water;
  std::vector<StreamNode> streams;
  Features features;  ///< with their roads lowered to the streams that cross them

  /// Beyond those of the terrain's own layers.
  [[nodiscard]] std::size_t bytes() const;

  /// The spline of a field. If the final grid is the world's own, the field itself, which loses no detail.
  [[nodiscard]] Plane surface(const Tile& tile, const Field& field) const {
    return keeps_size ? tile.linear(field) : tile.spline(field);
  }
};

/// The terrain has at least Tile::kLeastWorldSide samples a side.
World survey_world(const Terrain& terrain, const GroundSettings& settings, Size final_size,
                   const Progress& progress);

}  // namespace hogback::local
