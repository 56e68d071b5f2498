#pragma once

// The rain lab: land that stays on the server while the page asks for one shower after another.

#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "recipe/recipe.h"
#include "session/frame.h"

namespace hogback::session {

class RainLab {
 public:
  /// Larger land is resampled, to stay live.
  static constexpr int kMaxLiveSide = 1024;

  /// Returns the name of a new plot of this land. `classic` says that it is that of the recipe `rain`,
  /// whose slopes the sliders suit as they are. The plot that has lain longest may be dropped.
  std::string open(const Terrain& terrain, std::uint64_t seed, bool classic);

  /// Lets drops fall with these settings of the pass `droplets`, and draws the plot. `show` is "relief",
  /// "height" or "sediment".
  Frame shower(const std::string& name, const Settings& settings, const std::string& show);

  Terrain land(const std::string& name);

  /// The depth of the plot's lakes, held as heights so that it can be written as a file. Empty where it has
  /// none.
  std::optional<Terrain> lakes(const std::string& name);

 private:
  struct Plot {
    Plot(std::string its_name, Terrain land) : name(std::move(its_name)), terrain(std::move(land)) {}

    std::string name;
    std::mutex mutex;
    Terrain terrain;
    Settings settings;
    std::uint64_t seed = 0;
    double drops = 0;
    double moved_m3 = 0;
  };

  std::shared_ptr<Plot> find(const std::string& name);

  std::mutex mutex_;
  std::list<std::shared_ptr<Plot>> plots_;  // the last used first
};

}  // namespace hogback::session
