#pragma once

// What an exporter is told when its land is only a piece of the map. It then runs once for each piece, to
// write those tiles, and once more to write all that is not a tile.

#include "export/large/summary.h"
#include "export/level/courses.h"
#include "export/targets/frame_fit.h"
#include "io/sink.h"
#include "mesh/scatter.h"

namespace hogback {

/// What the last run needs of all of the map.
struct WholeLevel {
  const Terrain& overview;
  std::vector<LevelCourse> courses;
  /// What the engine will decode at a sample of the frame.
  std::function<double(int x, int y)> height;
  /// Joins the pieces' files of that name into this one, and returns how many points it has.
  std::function<std::size_t(const std::string& name, const OutputFile& file)> join_points;
};

struct Piece {
  const Grid& map;
  const LandSummary& summary;
  double least_flow;   ///< the area of a cell of the grid on which `flow` was found
  Window source;       ///< the samples of the map that the job's land holds
  Window window;       ///< those of the frame to work out, which reach one beyond the tiles
  Window tiles{};      ///< the columns and rows of the tiles to write
  PointChoice area{};  ///< of the points to write
  std::string part{};  ///< ends the name of each of its files of points
  VoidFill fill{};
  const WholeLevel* whole = nullptr;  ///< only in the last run
};

}  // namespace hogback
