#pragma once

// What an export must know of all of the land before it can write any tile.

#include <map>

#include "core/statistics.h"
#include "core/terrain.h"

namespace hogback {

/// The depths that exports draw as masks. White is a quantile, so that a few deep spots do not fade the rest.
inline constexpr std::array kDepthLayers{kWear, kDeposit, kWaterDepth, kRiverDepth};

class LandSummary {
 public:
  LandSummary() = default;
  /// Of these layers of one window of a map. Of all of the map, if the window is that.
  LandSummary(const Terrain& part, const Window& window, Size map, const std::vector<std::string>& layers);
  /// Throws a std::runtime_error for anything but what `text` gives.
  static LandSummary parse(const std::string& text);
  [[nodiscard]] std::string text() const;

  /// Adds another window.
  void add(const LandSummary& other);

  [[nodiscard]] bool has_voids() const { return has_voids_; }
  /// From the least value to the greatest. Nothing for a layer that it lacks, or that is all void.
  [[nodiscard]] std::optional<Range> range(std::string_view layer) const;
  /// For one of kDepthLayers: the depth that few of the samples which have any lie beyond, or 0.
  [[nodiscard]] float great_depth(std::string_view layer) const;

 private:
  struct Layer {
    float least;
    float most;
    std::vector<float> depths;  ///< those over 0, at the cells of `sampled_cells`
  };

  std::map<std::string, Layer, std::less<>> layers_;
  bool has_voids_ = false;
};

}  // namespace hogback
