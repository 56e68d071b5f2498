#pragma once

#include <atomic>
#include <functional>

#include "run/deferred.h"
#include "run/plan.h"

namespace hogback {

struct StepReport {
  std::string id;
  std::string kind;
  double seconds = 0;
  std::vector<std::pair<std::string, double>> counts;
  bool reused = false;  ///< from a cache
};

struct RunResult {
  Terrain terrain;
  std::vector<StepReport> steps;
  Inputs inputs{};            ///< the files that the passes read
  std::uint64_t stamp = 0;    ///< `inputs_stamp`, from before they were read
  DeferredLayers deferred{};  ///< wanted layers that the terrain withholds
};

/// How the caller follows a run and stops it. Every member may be left out.
struct Watcher {
  const std::atomic<bool>* stop = nullptr;
  std::function<void(const Step& step, double done)> progress{};
  std::function<void(const std::string& note)> note{};
  /// Is given the size of the result before any pass runs, and may throw.
  std::function<void(Size size)> planned{};
};

/// The note on a run in which no pass shapes the land.
inline constexpr std::string_view kLevelPlainNote =
    "the land is a level plain; give a heightmap with -i FILE, or start with a `noise` pass";

/// Reads the recipe's files, checks it and runs its passes. Throws InputError or Cancelled.
/// With a cache it gives the same land, but skips each pass that has already run on the same layers and
/// files.
RunResult run_recipe(const Recipe& recipe, const Files& files, const Watcher& watcher = {},
                     StepCache* cache = nullptr);

/// Given the final grid, names the layers that will be used where they are present.
using LayerChoice = std::function<std::vector<std::string>(const Grid& grid)>;

/// The same land in less time and memory. The terrain withholds the layers that are not `wanted`, apart from
/// those of its scenery, and those that are in the result's `deferred`. An empty choice wants all at once.
RunResult run_recipe(const Recipe& recipe, const Files& files, const Watcher& watcher,
                     const LayerChoice& wanted);

/// Runs only the passes before the local stage, which the planned recipe must have.
RunResult run_world_stage(Recipe recipe, Sources sources, Grids grids, const Watcher& watcher,
                          StepCache* cache);

/// Applies the step's pass, and names the step in any error.
Terrain apply_step(const Step& step, const Terrain& terrain, PassContext& context);

struct RunPlan {
  Grids grids;
  std::size_t cached;  ///< how many passes, from the first, have their whole terrain in the cache
};

/// Reads the recipe's files and checks it, but runs nothing.
RunPlan plan_run(const Recipe& recipe, const Files& files, StepCache& cache);

}  // namespace hogback
