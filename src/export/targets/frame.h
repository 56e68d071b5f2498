#pragma once

// Game engines take square cells, in blocks of a few fixed sizes. A frame is such a grid, laid over the land.

#include <functional>
#include <vector>

#include "core/grid.h"

namespace hogback {

/// The land starts at the north-west corner and keeps its corner samples. It spans the frame's longer side
/// exactly, unless the cells have given sizes. Any other side is kept to within half a cell, and then padded.
struct Frame {
  Size size;
  Size land;
  double cell_x;
  double cell_y;
  int step = 0;  ///< samples from the start of one block to the next
  Size blocks{1, 1};

  [[nodiscard]] double padding() const {
    return 1 - static_cast<double>(land.cells()) / static_cast<double>(size.cells());
  }
};

/// How a frame is cut into files of one size.
struct Tiling {
  Size count;
  int shared;  ///< 1 where neighbours repeat their edge, and 0 where they lie side by side
  /// What follows a file's name for the tile in this column and row, counted from the north-west.
  std::function<std::string(int column, int row)> suffix;
};

struct TileLayout {
  Frame frame;
  std::optional<Tiling> tiling{};  ///< without it, one file holds all

  [[nodiscard]] Size count() const { return tiling ? tiling->count : Size{1, 1}; }
  /// The samples of a block of tiles, which is given by their columns and rows.
  [[nodiscard]] Window samples_of(const Window& tiles) const;
  [[nodiscard]] Size tile_size() const { return samples_of({0, 0, {1, 1}}).size; }
};

struct FrameRules {
  std::vector<int> steps;  ///< of two that serve equally, the earlier is taken
  int shared;              ///< 1 where neighbouring blocks share a row of samples, and else 0
  int most;                ///< blocks along a side
  /// A cost for frames that suit the engine less. 0.1 counts as much as a tenth more samples a side.
  std::function<double(const Frame&)> penalty;
  int spare = 0;  ///< whole blocks of padding that the shorter side may have
};

/// A grid that the rules allow is kept as it is. Otherwise more samples are preferred to fewer.
Frame best_frame(const Grid& grid, const FrameRules& rules);

/// The best frame whose cells have one of these sizes, in metres. The rules must allow at least one.
Frame best_frame(const Grid& grid, const FrameRules& rules, const std::vector<double>& cells);

}  // namespace hogback
