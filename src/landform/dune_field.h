// Runs the sand model of landform/sand_drift.h on a terrain.
//
// That model makes dunes of a fixed size in cells, under a wind that blows down the rows. So the sand is
// resampled to a grid whose cells give the wanted spacing, turned to face the wind, blown, and resampled
// back. The limits on that grid also limit the spacing. Sand that ends on water or voids is lost.
#pragma once

#include "core/progress.h"
#include "core/varying.h"

namespace hogback {

/// The parameters of the pass `dunes`, which describes them.
struct DuneSettings {
  Varying sand;    ///< metres
  double spacing;  ///< metres
  double wind;     ///< degrees
  float veer;
  int steps;
};

struct DuneField {
  Field height;      ///< with the sand on it
  Field loose_sand;  ///< metres
};

DuneField blow_dunes(const Terrain& terrain, const DuneSettings& settings, std::uint64_t seed,
                     const Progress& progress);

}  // namespace hogback
