#include "export/products.h"

#include <fmt/format.h>

#include "codecs/png_writer.h"
#include "codecs/scenery_file.h"
#include "core/text.h"
#include "export/points.h"
#include "filter/voids.h"
#include "gis/geotiff.h"
#include "recipe/layers.h"
#include "recipe/resolved.h"
#include "render/maps.h"
#include "render/true_shape.h"

namespace hogback {
namespace {

/// A shaded preview with more pixels than this is not compressed. That would save only a third of it, and
/// take longer than drawing it.
constexpr std::size_t kMostPackedPixels = std::size_t{2049} * 2049;

Product preview(std::string_view name, Picture (*draw)(const Terrain&), std::vector<std::string> layers,
                bool shaded) {
  return {std::string(name),
          [draw, shaded](const OutputFile& file, const Terrain& terrain) {
            const Picture picture = in_true_shape(draw(terrain), terrain.grid());
            if (shaded && picture.cells() > kMostPackedPixels) return write_unpacked(file, picture);
            write_picture(file, picture);
          },
          std::move(layers), true};
}

void write_plain_height(const OutputFile& file, const Terrain& terrain) {
  if (has_voids(terrain.height())) return write_picture(file, plain_height(terrain));
  write_picture(file, grey_height(terrain));
}

Product layer_product(const std::string& name) {
  return {layer_file(name),
          [name](const OutputFile& file, const Terrain& terrain) {
            write_layer_geotiff(file, terrain, name, *read_layer(terrain, name));
          },
          {name}};
}

}  // namespace

std::vector<Product> products(const Recipe& recipe, const Path& folder, const Grid& grid) {
  const std::vector<std::string> made = check_layers(recipe);
  std::vector<Product> all{preview(kPreviewFile, shaded_relief, shaded_relief_layers(grid, made), true)};
  if (is_among(kWear, made))
    all.push_back(
        preview("preview_sediment.png", sediment_moved, {std::string(kWear), std::string(kDeposit)}, true));
  if (is_among(kWaters, made))
    all.push_back(
        preview("understood.png", understood, {std::string(kWaters), std::string(kHighlands)}, false));
  all.push_back({"preview_height.png", write_plain_height});
  all.push_back(layer_product(std::string(kHeight)));
  for (const std::string& name : kept_layers(recipe)) all.push_back(layer_product(name));
  all.push_back({kRecipeFile, [&recipe, folder](const OutputFile& file, const Terrain&) {
                   file.write(resolved_text(recipe, folder));
                 }});
  return all;
}

std::vector<Product> scenery_products(const Terrain& land, const Grid& grid, const ExportOptions& exports) {
  const Scenery& scenery = land.scenery();
  std::vector<Product> all;
  for (const Scatter& scatter : scenery.scatters) {
    if (!writes_points(scatter, exports)) continue;
    all.push_back({points_file(scatter), [&scatter](const OutputFile& file, const Terrain& terrain) {
                     write_points(file, written_points(terrain, scatter));
                   }});
  }
  for (const Material& material : scenery.materials) {
    if (!material.photo) continue;
    all.push_back({photo_file(material), [&material](const OutputFile& file, const Terrain&) {
                     write_picture(file, srgb_picture(*material.photo));
                   }});
  }
  // Plots alone change nothing, so a recipe with only `pad` keeps the files that it always had.
  if (has_scenery(land)) {
    all.push_back({std::string(kSceneryFile), [&grid](const OutputFile& file, const Terrain& terrain) {
                     file.write(scenery_text(terrain, grid));
                   }});
  }
  return all;
}

std::string layer_file(std::string_view layer) {
  return fmt::format("{}{}.tif", layer == kHeight ? "" : "layers/", layer);
}

bool writes_points(const Scatter& scatter, const ExportOptions& exports) {
  return scatter.written || takes_points(exports);
}

}  // namespace hogback
