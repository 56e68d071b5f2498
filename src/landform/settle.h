#pragma once

// Builds a whole landscape at steady state, upward from its outlets.
//
// A cell that drains A m² has a target slope of `steepness` x (A + `hill_area`)^-0.45. That is softly limited
// to `steepest`, and then increased in hard rock.
//
// Use `settle` when the relief should come from the law, as in `uplift` and `raise_land`. Use `dissect`
// (dissect.h) to cut valleys into land whose large shapes must stay. Unlike `dissect`, this solver measures
// area in m², uses the starting heights only to place the first rivers, moves trunk rivers too, follows beds
// of rock, and closes the map's edge. It does nothing on a grid under 3 samples wide.

#include "core/progress.h"
#include "flow/surface.h"
#include "landform/rock.h"
#include "landform/steady_state.h"

namespace hogback {

/// The settings of `settle`. Its fields have the size of the surface.
struct Settling {
  const Field& steepness;
  /// Land that reaches this height becomes a gentle upland that rivers have not yet cut into. May be empty.
  const Field& ceiling;
  const Rock& rock;
  float steepest;   ///< rise over run
  float hill_area;  ///< m²; slopes that drain less than this are nearly straight
  float creep;      ///< how far hillslopes are smoothed in each round, from 0 to 1
  int rounds;
  std::uint64_t seed;
  /// Replaces the exponent 0.45. A stream that drains 1 km² has the same slope at any value.
  float concavity = kRiverConcavity;
  /// m². A river that drains much more than this is far flatter than the law would make it.
  std::optional<float> trunk_area{};
  /// Rivers run no lower than this, except to drain land where it is lower still.
  const Field* floor = nullptr;
  bool open_edge = false;  ///< to drain such land, outlets on the grid's edge sink too
  /// It may change the fields above, and the heights of the outlets.
  std::function<void()> after_round{};
};

/// The `steepness` at which a hillside has a slope of 1, before the limit on slope.
float hillside_steepness(const Settling& settling, const Grid& grid);

/// Cells of Site::sea keep their height and are the only outlets, so there must be at least one.
void settle(Surface& surface, const Settling& settling, const Progress& progress);

}  // namespace hogback
