#pragma once

#include <atomic>
#include <functional>

#include "recipe/plan.h"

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
  Inputs inputs{};          ///< the files that the passes read
  std::uint64_t stamp = 0;  ///< `inputs_stamp`, from before they were read
};

/// A number that changes whenever a file that the recipe reads does.
std::uint64_t inputs_stamp(const Recipe& recipe);

/// How the caller follows a run and stops it. Every member may be left out.
struct Watcher {
  const std::atomic<bool>* stop = nullptr;
  std::function<void(const Step& step, double done)> progress{};
  std::function<void(const std::string& note)> note{};
  std::function<void(Size size)>
      planned{};  ///< hears the size of the result before any pass runs, and may throw
};

/// Reads the files that the passes need, without running them.
Inputs read_inputs(const Recipe& recipe);

/// The note on a run in which no pass shapes the land.
inline constexpr std::string_view kLevelPlainNote =
    "the land is a level plain; give a heightmap with -i FILE, or start with a `noise` pass";

class StepCache;

/// Reads the recipe's files, checks it and runs its passes. Throws InputError or Cancelled.
/// With a cache it gives the same land, but skips the passes whose result it finds there.
RunResult run_recipe(const Recipe& recipe, const Watcher& watcher = {}, StepCache* cache = nullptr);

struct Outlook {
  Grids grids;
  std::size_t cached;  ///< how many of the passes would be skipped
};

/// Reads the recipe's files and checks it, but runs nothing.
Outlook outlook(const Recipe& recipe, StepCache& cache);

}  // namespace hogback
