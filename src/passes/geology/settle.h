// Land in balance: it moves toward the shape at which its rivers cut down just as fast as it rises.
#pragma once

#include "core/progress.h"
#include "flow/surface.h"
#include "passes/geology/rock.h"

namespace hogback {

/// In real rivers, slope goes as drained area to the minus this.
inline constexpr float kRiverConcavity = 0.45F;

/// A cell that drains A m² asks for a slope of `steepness` x (A + `hill_area`)^-0.45, softly held under
/// `steepest`, and more in hard rock.
struct Settling {
  const Field& steepness;
  const Field&
      ceiling;  ///< land that reaches it is an upland which rivers have yet to cut into; may be empty
  const Rock& rock;
  float steepest;   ///< rise over run
  float hill_area;  ///< m²
  float creep;      ///< how far hillslopes are smoothed in each round, from 0 to 1
  int rounds;
  std::uint64_t seed;
  float concavity = kRiverConcavity;  ///< takes the place of 0.45; a stream of 1 km² keeps its slope
};

/// Cells of Site::sea keep their height and are the only outlets, of which there must be one. The rest of the
/// map's edge is closed.
void settle(Surface& surface, const Settling& settling, const Progress& progress);

/// Takes heights to a finer grid, bent by up to about `bend` of its cells so that their valleys leave the
/// lines of the coarse one.
Field enlarge_and_bend(const Field& height, const Grid& grid, Size size, float bend, std::uint64_t seed,
                       const Progress& progress);

}  // namespace hogback
