#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/feature.h"
#include "core/grid.h"
#include "core/layers.h"
#include "core/raster.h"
#include "core/scenery.h"

namespace hogback {

/// A grid and its named layers. Only `height` holds voids. Every terrain has a `height`, except the part of
/// one that is given to a pass which does not read it.
///
/// Layers are immutable and shared, so a copy is cheap and a pass that fails leaves its input whole.
class Terrain {
 public:
  using Layer = std::shared_ptr<const Field>;
  using Layers = std::map<std::string, Layer, std::less<>>;

  Terrain(Grid grid, Field height);
  Terrain(Grid grid, const Layers& layers);

  /// A copy with only those of its layers that are among `names`. Asking the copy for a layer that is neither
  /// among them nor set later throws std::logic_error, which holds a pass to its declaration.
  [[nodiscard]] Terrain restricted_to(std::vector<std::string> names) const;

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Size size() const { return grid_.size; }
  [[nodiscard]] const Field& height() const {
    if (height_ == nullptr) fail_as_undeclared(kHeight);
    return *height_;
  }

  /// Throws an InputError that suggests the nearest name.
  [[nodiscard]] const Field& layer(std::string_view name) const { return *share(name); }
  [[nodiscard]] const Layer& share(std::string_view name) const;
  /// Null where there is no such layer.
  [[nodiscard]] const Field* find(std::string_view name) const;
  /// True also for a layer that is withheld.
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] const Layers& layers() const { return layers_; }
  [[nodiscard]] std::vector<std::string> layer_names() const;

  /// Adds or replaces a layer, which must have the grid's size.
  void set(std::string_view name, Field values);
  void set_shared(std::string_view name, Layer layer);
  /// Says that the land has these layers, though their values are not here. Asking for those throws
  /// std::logic_error until they are set.
  void withhold(std::vector<std::string> names) { withheld_ = std::move(names); }
  void set_sea_level(float metres) { grid_.sea_level = metres; }

  /// What passes have placed on the land, oldest first.
  [[nodiscard]] const Features& features() const { return features_; }
  void set_features(Features features) { features_ = std::move(features); }

  [[nodiscard]] const Scenery& scenery() const { return scenery_; }
  void set_scenery(Scenery scenery) { scenery_ = std::move(scenery); }

  /// Takes the features and the scenery of the same land, which may be on another grid.
  void take_placed(const Terrain& other) {
    features_ = other.features_;
    scenery_ = other.scenery_;
  }

 private:
  [[noreturn]] static void fail_as_undeclared(std::string_view name);

  Grid grid_;
  Layers layers_;
  std::vector<std::string> withheld_;
  Features features_;
  Scenery scenery_;
  Layer height_;  // also in the map; loops ask for it too often to look it up
  std::shared_ptr<const std::vector<std::string>> declared_;  // null unless this is restricted
};

}  // namespace hogback
