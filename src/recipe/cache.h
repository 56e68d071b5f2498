#pragma once

// What recent runs have made, so that a recipe that is edited runs again only from the change on.

#include <cstdint>
#include <list>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "recipe/runner.h"

namespace hogback {

/// A run up to some pass, or a file as it was read.
struct Stage {
  Terrain terrain;
  std::vector<std::string> notes{};
  std::vector<StepReport> steps{};
};

/// Any number of threads may use it. It keeps what the last few runs used, within a bound on its bytes.
class StepCache {
 public:
  explicit StepCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  [[nodiscard]] std::optional<Stage> find(std::uint64_t key);
  void keep(std::uint64_t key, const Stage& stage);

  /// Says that a run is about to make something new, which ages all that it has not used.
  void next_run();

  /// A layer that several stages share counts once.
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    std::uint64_t key;
    Stage stage;
    std::uint64_t last_run;
  };

  void count_layers(const Terrain& terrain, int change);
  void trim();

  mutable std::mutex mutex_;
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::uint64_t run_ = 0;
  std::list<Entry> entries_;  // the last used first
  std::unordered_map<const Field*, int> uses_;
};

}  // namespace hogback
