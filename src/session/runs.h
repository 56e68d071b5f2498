#pragma once

// Everything that the page asks for by sending a recipe. A request has its `text` and `name`, and may
// have `passes`, the number of them to run.

#include <deque>
#include <map>

#include "render/picture.h"
#include "run/cache.h"
#include "session/close_ups.h"
#include "session/job.h"
#include "session/rain.h"
#include "session/workspace.h"

namespace hogback::session {

class Runs {
 public:
  explicit Runs(const Workspace& workspace);

  /// Sends the land. With `preview` set, it sends a quick one on a coarse grid, unless the true result is as
  /// quick.
  void land(const Json& request, Job& job);
  /// The `layer` of that same land.
  void layer(const Json& request, Job& job);
  /// Its scattered points, as `points_frame` chooses them.
  void points(const Json& request, Job& job);
  /// A finer window of it, of a `level`, `around` a place.
  void close_up(const Json& request, Job& job);
  /// The picture for a built-in recipe's card.
  void card(const Json& request, Job& job);
  /// The files of a `target`, in pieces. With an `area`, they are of that rectangle alone.
  void files(const Json& request, Job& job);
  /// Opens a plot of the land in the rain lab.
  void plot(const Json& request, Job& job, RainLab& lab);

 private:
  struct Made {
    Recipe recipe;
    RunResult result;
    bool preview;
  };

  [[nodiscard]] Recipe recipe_of(const Json& request) const;
  std::mutex& queue_of(const Json& request);
  [[nodiscard]] Json notes_of(const Job& job) const;
  Made make(const Json& request, Job& job);
  void keep_for_points(const Json& request, const Terrain& terrain);
  std::optional<Terrain> kept_for_points(const Json& request);
  /// Null unless they are of this request's land.
  std::shared_ptr<CloseUps> kept_close_ups(const Json& request);

  const Workspace& workspace_;
  StepCache cache_;
  std::mutex previews_;  // jobs of one kind wait for each other on these
  std::mutex results_;
  std::mutex exports_;
  std::mutex cards_;
  std::mutex windows_;
  std::map<std::string, Picture> thumbnails_;  // guarded by their queue
  /// The heights and densities of the last lands that were sent, by request. The camera asks for points at
  /// each move, and a large land is not in the cache.
  std::deque<std::pair<Json, Terrain>> scattered_;
  std::pair<Json, std::shared_ptr<CloseUps>> close_ups_;  ///< of the last land that they were asked of
  std::mutex kept_guard_;
};

}  // namespace hogback::session
