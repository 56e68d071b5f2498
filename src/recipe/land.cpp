#include "recipe/land.h"

#include <fmt/format.h>

#include "passes/catalogue.h"
#include "recipe/library.h"
#include "recipe/runner.h"

namespace hogback {
namespace fs = std::filesystem;

Land read_land(const Path& path, const ReadOptions& options, std::vector<std::string>& notes) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {read_terrain(path, options, notes)};
  if (!fs::exists(path / "height.tif", error)) {
    throw InputError(
        fmt::format("{}: this folder has no height.tif, so it is not the result of a run", path.string()));
  }
  Land land{read_terrain(path / "height.tif", options, notes)};
  for (const auto& entry : fs::directory_iterator(path / "layers", error)) {
    const std::string name = entry.path().stem().string();
    if (extension_of(entry.path()) != ".tif" || name == kSlope || name == kHeight) continue;
    std::vector<std::string> repeated;  // the heights have said the same
    const Terrain layer = read_layer_file(entry.path(), {}, repeated);
    if (layer.size() != land.terrain.size()) {
      notes.push_back(
          fmt::format("{} has another size than the heights, and is left out", entry.path().string()));
      continue;
    }
    land.terrain.set(name, map_cells(layer.size(), [&](std::size_t i) {
                       return is_void(layer.height()[i]) ? 0 : layer.height()[i];
                     }));
  }
  try {
    if (fs::exists(path / "recipe.toml", error))
      land.tiles = read_tiles(load_recipe((path / "recipe.toml").string()));
  } catch (const InputError& problem) {
    notes.push_back(fmt::format("any photos show only as they were baked, because of {}", problem.what()));
  }
  return land;
}

Terrain dressed(Terrain terrain, const Progress& progress) {
  for (const char* kind : {"shape", "materials", "colour"}) {
    const Pass& pass = find_pass(kind);
    const Settings settings = complete_settings(pass.parameters, {});
    const std::vector<std::string> layers = layers_written(pass, settings);
    if (std::all_of(layers.begin(), layers.end(),
                    [&](const std::string& name) { return terrain.find(name) != nullptr; }))
      continue;
    PassContext context{.progress = progress};
    terrain = apply_pass(pass, terrain, settings, context);
  }
  return terrain;
}

}  // namespace hogback
