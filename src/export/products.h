#pragma once

// The files of a run's folder that need only the terrain: its layers, previews, points and recipe.

#include "export/exports.h"
#include "recipe/recipe.h"

namespace hogback {

inline constexpr std::string_view kPreviewFile = "preview.png";
inline const std::string kRecipeFile = "recipe.toml";

struct Product {
  std::string name;
  std::function<void(const OutputFile& file, const Terrain& terrain)> write;
  /// Those that it reads where they are present, besides the heights and the scenery's.
  std::vector<std::string> layers{};
  bool drawn = false;  ///< it is a picture, which takes more memory than a layer
};

/// The files that are known before the run, the slowest first. Only their `layers` depend on the grid.
std::vector<Product> products(const Recipe& recipe, const Path& folder, const Grid& grid = {{2, 2}});

/// The files of a terrain's features and scenery, which are known only after the run.
std::vector<Product> scenery_products(const Terrain& land, const Grid& grid, const ExportOptions& exports);

/// The name in the folder of a layer's GeoTIFF.
std::string layer_file(std::string_view layer);

/// Whether the folder gets the scatter's points.
bool writes_points(const Scatter& scatter, const ExportOptions& exports);

}  // namespace hogback
