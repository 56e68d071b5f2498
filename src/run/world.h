#pragma once

// A map of any size, built a part at a time. Each part has the bytes of that part of a whole run.

#include <mutex>

#include "run/large_land.h"
#include "run/runner.h"

namespace hogback {

class World {
 public:
  /// Reads the recipe's files and checks it, but runs nothing. Throws an InputError.
  World(const Recipe& recipe, const Files& files, StepCache* cache = nullptr);

  /// Of the final map, or of the recipe's window.
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const std::vector<std::string>& layers() const { return layers_; }
  /// Empty if parts can be built alone. Otherwise the world stage is the whole run, and they are cut from it.
  [[nodiscard]] const std::string& why_whole() const { return why_whole_; }

  /// What every part is made from. `set_stage` must be given its terrain, here or in another process.
  [[nodiscard]] RunResult run_stage(const Watcher& watcher) const;
  void set_stage(Terrain stage);
  /// Takes the stage of the same recipe at another size. Returns false if that is not the stage of this size.
  bool share_stage(const World& other);
  /// Of what the local stage starts from.
  [[nodiscard]] Size stage_size() const;

  /// The window of `grid`, with the heights, the `wanted` layers and perhaps others. `layer_with_voids` reads
  /// them. Any number of threads may call it at once.
  [[nodiscard]] RunResult part(const Window& window, const std::vector<std::string>& wanted,
                               const Watcher& watcher = {}) const;

  /// The part of the world stage that covers `grid`, for pictures.
  [[nodiscard]] Terrain overview() const;

  /// The same parts and overview, for as long as this lives.
  [[nodiscard]] LargeLand land(const Watcher& watcher = {}) const;

 private:
  struct Stage {
    explicit Stage(Terrain land) : terrain(std::move(land)) {}

    Terrain terrain;
    std::mutex mutex;
    std::optional<Preparation> preparation;
  };

  [[nodiscard]] const Terrain& stage() const;
  /// Those of the local stage that lead to the layers. It adds the layers that they read.
  [[nodiscard]] std::vector<const Step*> steps_for(std::vector<std::string>& layers) const;
  [[nodiscard]] RunResult built(const Window& on_map, const std::vector<std::string>& wanted,
                                const Watcher& watcher) const;
  [[nodiscard]] Preparation prepared(const Prepare& prepare) const;

  Recipe written_;
  Recipe recipe_;
  const Files& files_;
  StepCache* cache_;
  std::vector<std::string> layers_;
  std::uint64_t stamp_;
  Sources sources_;
  Grids grids_;
  Grid map_;
  Grid grid_;
  std::string why_whole_;
  std::shared_ptr<Stage> stage_;
};

}  // namespace hogback
