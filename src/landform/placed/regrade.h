#pragma once

// Settles the land around a feature again, so that it looks as if it had grown there.
//
// Upstream from the outlets, each cell takes the old land's own rise from its receiver, plus the rise of a
// river in balance: `steepness` x (1 + A / `hill_area`)^-0.45 for a drained area A. With no steepness that
// gives the old land back, so its texture survives. With some, ridges gain more than valleys, and divides
// move until the slopes meet. Bounds hold the result where the feature wants it. A stream never rises above
// the land that it comes from, so it cuts through what would dam it. The work goes from coarse grids to fine
// ones.

#include <functional>

#include "landform/placed/patch.h"
#include "landform/steady_state.h"

namespace hogback {

/// Its fields have the size of the patch. Changes are metres added to the patch's land.
struct Regrading {
  Field guess;  ///< the change to start from, and the final one on outlets
  Field least;  ///< bounds on the change; both are 0 beyond the feature's reach
  Field most;
  Field steepness;     ///< rise over run
  Marks outlets;       ///< base levels that the feature sets, besides the patch's edge and its held ground
  Field sinking{};     ///< a change that counts as part of the old land; may be empty
  float steepest = 1;  ///< rise over run; the added slope fades as the whole nears this
  float concavity = kRiverConcavity;  ///< takes the place of 0.45
  double coarsest_cell = 0;           ///< metres; the main valleys are laid out on such cells
  double finest_cell = 0;             ///< no finer valleys are made
  /// The solver only cuts into the guess, and leaves the rest of it as sharp as it is.
  bool keeps_detail = false;
  /// Is called after each round with a level's change and steepness, which it may alter. May be empty.
  std::function<void(const MapFrame& frame, Field& change, Field& steepness)> steer{};
  /// May alter the settled change, before its hollows are drained.
  std::function<void(Field& change)> finish{};
};

struct Regraded {
  Field change;
  float ponding = 0;  ///< the depth in metres of the deepest new hollow that could not be drained
  Point pond{};
};

/// Held ground keeps its height, and the change grows only gradually away from it.
Regraded regrade(const Patch& patch, Regrading regrading);

/// Keeps a change as it is, except where it would dam a stream. There it cuts a valley, by up to `room`
/// metres. Water may end on `sinks`.
Regraded drain_change(const Patch& patch, Field change, const Field& room, Marks sinks);

}  // namespace hogback
