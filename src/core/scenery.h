#pragma once

// What a recipe lays over its land: the user's materials, scattered plants and rocks, plots and names. None
// of it changes a height.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/parameter.h"
#include "core/vec3.h"

namespace hogback {

class Terrain;

inline constexpr std::string_view kCoverPrefix = "cover_";
inline constexpr std::string_view kDensityPrefix = "density_";

/// A material that lies over the six of kMaterials, or more of one of them.
struct Material {
  std::string name;
  int order = 0;                           ///< a higher one lies on top
  std::optional<Vec3> colour{};            ///< linear; with no colour and no photo, the ground keeps its own
  std::shared_ptr<const Terrain> photo{};  ///< has the layers of kColour
  float photo_width = 0;                   ///< metres

  /// The layer that says how much of the ground it would cover if nothing lay on it.
  [[nodiscard]] std::string cover_layer() const { return std::string(kCoverPrefix) + name; }
  /// The layer, made by `with_surface_layers`, that says how much of it shows.
  [[nodiscard]] std::string weight_layer() const { return "weight_" + name; }

  bool operator==(const Material&) const = default;
};

/// The shape that pictures and meshes give to a scattered point.
enum class Model : std::uint8_t { conifer, broadleaf, palm, shrub, rock };
inline constexpr std::string_view kModelNames = "conifer|broadleaf|palm|shrub|rock";

/// A rule for points. It is kept in place of the points, so that each user makes only those that it needs,
/// and on the final heights. `mesh/scatter.h` makes them.
struct Scatter {
  std::string name;
  Model model = Model::conifer;
  std::uint64_t seed = 0;
  double spacing = 1;   ///< metres; no two points are nearer
  float size = 1;       ///< the usual height, in metres
  float variation = 0;  ///< sizes differ from the usual by up to this share
  float clumping = 0;
  double clump_size = 1;          ///< metres
  std::optional<Vec3> colour{};   ///< linear; without one, the palette's
  std::optional<double> limit{};  ///< files hold no more points than this for the whole map
  bool written = true;            ///< whether a run with no export writes the points

  /// The layer that says what share of the possible points there are.
  [[nodiscard]] std::string density_layer() const { return std::string(kDensityPrefix) + name; }

  bool operator==(const Scatter&) const = default;
};

/// A name on the map.
struct PlaceName {
  enum class Type : std::uint8_t { town, peak, range, river, lake, sea, region, road, city, village, castle };
  static constexpr std::string_view kTypeNames =
      "town|peak|range|river|lake|sea|region|road|city|village|castle";

  std::string text;  ///< UTF-8
  Type type = Type::town;
  Points points{};      ///< a place on the thing, a line along it, or its outline
  bool closed = false;  ///< whether the points are an outline

  bool operator==(const PlaceName&) const = default;

  [[nodiscard]] std::string type_name() const;
};

struct Scenery {
  std::vector<Material> materials{};  ///< each name stands once
  std::vector<Scatter> scatters{};    ///< likewise
  std::vector<Points> plots{};        ///< the outlines of ground that was levelled for building
  std::vector<PlaceName> labels{};
  std::string palette{};  ///< one of `core/palettes.h`, or empty for the recipe's own colours
  Settings map{};         ///< how the printed map is drawn

  /// Adds all of `later`. Its materials, scatters and settings replace those of the same name.
  void add(const Scenery& later);

  /// The layers that its materials and scatters are made from.
  [[nodiscard]] std::vector<std::string> layers() const;

  bool operator==(const Scenery&) const = default;
};

}  // namespace hogback
