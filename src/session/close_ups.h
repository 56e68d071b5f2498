#pragma once

// Finer windows of the land on view, for a camera that has come close. Each level is a window of the same
// recipe at twice the size of the last, down to cells of a metre.

#include <deque>
#include <map>

#include "export/large/part_surface.h"
#include "run/world.h"
#include "session/job.h"

namespace hogback::session {

/// Along a window. The page draws every sample, or every second or fourth.
inline constexpr int kCloseUpSide = 385;

class CloseUps {
 public:
  /// Plans the levels that are finer than the grid that the page has, and runs nothing. There are none unless
  /// the recipe can build a window alone.
  CloseUps(const Recipe& recipe, const Grid& shown, StepCache& cache);

  /// Of each level, from the coarsest.
  [[nodiscard]] std::vector<double> cells() const;

  /// The window of a level around a place, in metres from the first sample that the page has. One thread at a
  /// time may ask.
  Frame window(std::size_t level, Point around, Job& job);

  /// The heights and densities of the last window of each level, from the coarsest. Any thread may ask.
  [[nodiscard]] std::vector<Terrain> last_windows() const;

 private:
  struct Level {
    explicit Level(World planned) : world(std::move(planned)), surface(world.land(), kSkyCells) {}

    /// The page takes the sky that is hidden from further off from the level before.
    static constexpr int kSkyCells = 8;
    World world;
    PartSurface surface;
  };

  Recipe recipe_;
  Grid shown_;
  std::deque<Level> levels_;
  bool staged_ = false;
  mutable std::mutex mutex_;  // guards the windows
  std::map<std::size_t, Terrain> windows_;
};

}  // namespace hogback::session
