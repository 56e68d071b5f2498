#include "hogback/hogback.h"

#include <fmt/format.h>

#include "io/files.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "run/embed.h"
#include "run/runner.h"

namespace hogback {

namespace {

/// The library reads no formats, and so needs no GDAL.
class NoFiles final : public Files {
 public:
  Terrain read(const Path& file, FileRole /*role*/, const ReadOptions& /*options*/,
               std::vector<std::string>& /*notes*/) const override {
    throw InputError(
        fmt::format("{}: the C++ library reads no heightmaps or pictures; pass the values as a Heightmap or "
                    "as one of its "
                    "layers",
                    file.string()));
  }

  [[nodiscard]] std::uint64_t stamp(const Path& /*file*/) const override { return 0; }
};

Terrain terrain_of(const Heightmap& land, const Options& options) {
  const Grid grid{checked_size(land.width, land.height), land.cell_x, land.cell_y, {}, land.sea_level};
  std::vector<std::string> notes;
  Terrain terrain = terrain_from(grid, land.heights, notes);
  for (const auto& [name, values] : land.layers) {
    if (name == kHeight) throw InputError("'height' cannot be one of the layers; use the member `heights`");
    set_layer(terrain, name, values);
  }
  for (const std::string& note : notes) {
    if (options.note) options.note(note);
  }
  return terrain;
}

Heightmap heightmap_of(const Terrain& terrain) {
  const Grid& grid = terrain.grid();
  Heightmap land{grid.size.width, grid.size.height, grid.cell_x, grid.cell_y, {}, {}, grid.sea_level};
  for (const std::string& name : terrain.layer_names()) {
    const Terrain::Layer layer = layer_with_voids(terrain, name);
    (name == kHeight ? land.heights : land.layers[name]).assign(layer->begin(), layer->end());
  }
  return land;
}

Heightmap run_on(const std::string& text, const Heightmap* land, const Options& options) try {
  Watcher watcher{.stop = options.stop, .note = options.note};
  if (options.progress)
    watcher.progress = [&](const Step& step, double done) { options.progress(step.id, done); };
  Heightmap result;
  with_threads(checked_threads(options.threads), [&] {
    Recipe recipe = recipe_from(text);
    if (land != nullptr) bind_terrain(recipe, "", terrain_of(*land, options));
    if (options.seed) set_seed(recipe, std::to_string(*options.seed));
    if (options.size) set_size(recipe, checked_size(*options.size, *options.size).width);
    for (const std::string& setting : options.settings)
      blaming(setting, [&] { apply_setting(recipe, setting); });
    result = heightmap_of(run_recipe(recipe, NoFiles(), watcher).terrain);
  });
  return result;
} catch (const InputError& error) {
  throw Error(error.what());
} catch (const Cancelled& error) {
  throw Stopped(error.what());
}

}  // namespace

Heightmap v1::run(const std::string& recipe, const Options& options) {
  return run_on(recipe, nullptr, options);
}

Heightmap v1::run(const std::string& recipe, const Heightmap& land, const Options& options) {
  return run_on(recipe, &land, options);
}

std::string v1::version() { return HOGBACK_VERSION; }

}  // namespace hogback
