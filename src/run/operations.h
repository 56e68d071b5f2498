#pragma once

// A run as a list of operations on layers, each with a key that stands for all that it reads.

#include "run/plan.h"

namespace hogback {

struct Operation {
  enum class Kind {
    plain,   ///< makes level ground
    resize,  ///< resamples the layers of kResampledTogether to the first pass's grid
    carry,   ///< resamples one other layer, so that a change to it does not run the resizing pass again
    pass,
    crop,  ///< cuts the window out of one layer
  };

  Kind kind;
  const Step* step;                ///< the pass, or the one that a layer is carried past; otherwise null
  Grid grid;                       ///< of the layers that it reads
  Size size;                       ///< of the whole of those that it writes
  std::vector<std::string> reads;  ///< all of which exist by then
  Key key = 0;
  std::optional<Window> window{};  ///< the part of `size` that it writes, if not all
  LayerKeys writes{};
  Key map_key = 0;  ///< stands for the same as `key`, but for the window
};

struct Schedule {
  std::vector<Operation> operations;
  Grid grid;         ///< of the result
  LayerKeys layers;  ///< of the result
};

/// Nothing is run: the keys follow from the declarations of the passes and from the keys of the sources.
Schedule schedule_run(const Recipe& recipe, const Sources& sources, const Grids& grids);

}  // namespace hogback
