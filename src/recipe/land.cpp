#include "recipe/land.h"

#include <fmt/format.h>

#include "filter/resample.h"
#include "formats/memory.h"
#include "formats/ownership.h"
#include "passes/catalogue.h"
#include "recipe/library.h"
#include "recipe/photos.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

/// Deriving materials and colour costs far more than writing them, so textures stop at this many samples a
/// side.
constexpr int kLargestDerivedTexture = 2049;

/// Runs a pass with its defaults, unless the terrain has all that it writes.
Terrain with_layers_of(std::string_view kind, const Terrain& terrain, const Progress& progress) {
  const Pass& pass = find_pass(kind);
  const Settings settings = complete_settings(pass.parameters, {});
  const std::vector<std::string> layers = layers_written(pass, settings);
  if (std::all_of(layers.begin(), layers.end(),
                  [&](const auto& name) { return terrain.find(name) != nullptr; }))
    return terrain;
  PassContext context{.progress = progress};
  return apply_pass(pass, terrain, settings, context);
}

}  // namespace

Land read_land(const Path& path, const ReadOptions& options, std::vector<std::string>& notes) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {read_terrain(path, options, notes)};
  if (!fs::exists(path / "height.tif", error)) {
    throw InputError(
        fmt::format("{}: this folder has no height.tif, so it is not the result of a run", path.string()));
  }
  if (is_incomplete(path, "report.json")) {
    throw InputError(
        fmt::format("{}: Hogback was killed while it replaced this folder's files, so they may be of two "
                    "runs; run it again",
                    path.string()));
  }
  Land land{read_terrain(path / "height.tif", options, notes)};
  for (const auto& entry : fs::directory_iterator(path / "layers", error)) {
    const std::string name = entry.path().stem().string();
    if (extension_of(entry.path()) != ".tif" || name == kSlope || name == kHeight) continue;
    require_memory((16 + 4.0 * static_cast<double>(land.terrain.layer_names().size())) *
                       static_cast<double>(land.terrain.size().cells()),
                   "reading the layers of " + path.string());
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

std::vector<Path> files_of_land(const Path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<Path> files{path / "height.tif"};
  for (const auto& entry : fs::directory_iterator(path / "layers", error)) files.push_back(entry.path());
  return files;
}

Terrain dressed(Terrain terrain, const Progress& progress) {
  for (const char* kind : {"shape", "materials", "colour"}) terrain = with_layers_of(kind, terrain, progress);
  return terrain;
}

const Terrain& Derived::dressed() {
  if (!dressed_) dressed_ = hogback::dressed(with_layers_of("flow", bare_, progress_), progress_);
  return *dressed_;
}

const Terrain& Derived::surface() {
  if (dressed_ || bare_.size().longer_side() <= kLargestDerivedTexture) return dressed();
  if (reduced_) return *reduced_;
  Grid corners = bare_.grid();
  corners.georeference.reset();
  const Size size = corners.size_for(kLargestDerivedTexture);
  Terrain reduced(corners.resized(size), resample_heights(bare_.height(), corners, size));
  for (const std::string& name : bare_.layer_names()) {
    if (name != kHeight) reduced.set(name, resample(bare_.layer(name), corners, size, Interpolation::linear));
  }
  return *(reduced_ = Derived(std::move(reduced), progress_).dressed());
}

const std::vector<Reach>& Derived::rivers() {
  if (!rivers_) rivers_ = trace_rivers(bare_, progress_);
  return *rivers_;
}

}  // namespace hogback
