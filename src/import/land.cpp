#include "import/land.h"

#include <fmt/format.h>

#include "core/memory.h"
#include "core/text.h"
#include "import/disk_files.h"
#include "import/file_list.h"
#include "import/mosaic.h"
#include "import/read.h"
#include "import/stored_scenery.h"
#include "recipe/library.h"
#include "run/photos.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

bool is_run_folder(const Path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error) || !survey_tiles(path).empty()) return false;
  if (!fs::exists(path / "height.tif", error)) {
    throw InputError(fmt::format(
        "{}: this folder has no height.tif, so it is not the result of a run, and no tiles of a survey",
        path.string()));
  }
  if (is_incomplete(path, "report.json")) {
    throw InputError(
        fmt::format("{}: Hogback was killed while it replaced this folder's files, so they may be of two "
                    "runs; run it again",
                    path.string()));
  }
  return true;
}

/// Adds a run's layers and scenery to its heights.
void add_stored_layers(Terrain& terrain, const Path& path, const std::optional<Window>& window,
                       std::vector<std::string>& notes) {
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(path / "layers", error)) {
    const std::string name = entry.path().stem().string();
    if (extension_of(entry.path()) != ".tif" || name == kSlope || name == kHeight) continue;
    if (!is_name(name)) {
      // macOS adds a hidden file of metadata, ._NAME, for each file.
      if (!name.starts_with('.'))
        notes.push_back(fmt::format("{} is not named as a layer, and is left out", entry.path().string()));
      continue;
    }
    require_memory((16 + 4.0 * static_cast<double>(terrain.layer_names().size())) *
                       static_cast<double>(terrain.size().cells()),
                   "reading the layers of " + path.string());
    std::vector<std::string> repeated;  // these would repeat the notes on the heights
    const Terrain layer = read_layer_file(entry.path(), {.window = window}, repeated);
    if (layer.size() != terrain.size() || (window && layer.grid().place() != terrain.grid().place())) {
      notes.push_back(
          fmt::format("{} has another size than the heights, and is left out", entry.path().string()));
      continue;
    }
    terrain.set(name, map_cells(layer.size(), [&](std::size_t i) {
                  return is_void(layer.height()[i]) ? 0 : layer.height()[i];
                }));
  }
  restore_scenery(terrain, path, window, notes);
}

}  // namespace

Land read_land(const Path& path, const ReadOptions& options, std::vector<std::string>& notes) {
  if (!is_run_folder(path)) return {read_terrain(path, options, notes)};
  Land land{read_terrain(path / "height.tif", options, notes)};
  add_stored_layers(land.terrain, path, options.window, notes);
  std::error_code error;
  try {
    if (fs::exists(path / "recipe.toml", error))
      land.tiles = read_tiles(load_recipe((path / "recipe.toml").string()), disk_files());
  } catch (const InputError& problem) {
    notes.push_back(fmt::format("any photos show only as they were baked, because of {}", problem.what()));
  }
  return land;
}

std::optional<LargeLand> open_land(const Path& path, const ReadOptions& options,
                                   const std::function<void(const std::string&)>& note) {
  const bool run = is_run_folder(path);
  std::optional<Survey> opened = Survey::open(run ? path / "height.tif" : path, options);
  if (!opened) return std::nullopt;
  const auto survey = std::make_shared<const Survey>(std::move(*opened));
  const auto read = [=](const Window& window, bool with_layers, std::vector<std::string>& notes) {
    Terrain terrain = survey->read(window, notes);
    if (run && with_layers) add_stored_layers(terrain, path, window, notes);
    return terrain;
  };
  std::vector<std::string> repeated;
  return LargeLand{survey->grid(), read({0, 0, {1, 1}}, true, repeated).layer_names(),
                   [=](const Window& window, const std::vector<std::string>& wanted) {
                     std::vector<std::string> notes;
                     Terrain terrain = read(window, !wanted.empty(), notes);
                     std::ranges::for_each(notes, note);
                     return terrain;
                   }};
}

std::vector<Path> files_of_land(const Path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  if (std::vector<Path> tiles = survey_tiles(path); !tiles.empty()) return tiles;
  std::vector<Path> files{path / "height.tif"};
  for (const auto& entry : fs::directory_iterator(path / "layers", error)) files.push_back(entry.path());
  return files;
}

}  // namespace hogback
