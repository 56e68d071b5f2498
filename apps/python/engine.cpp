// hogback._engine: the private half of the Python package. It never calls into Python while it works, so
// every long call gives up the GIL, and the package follows and stops it from another thread by a Watch.

#include "binding.h"
#include "codecs/png_writer.h"
#include "codecs/scenery_file.h"
#include "core/hash.h"
#include "core/statistics.h"
#include "core/text.h"
#include "export/export_folder.h"
#include "export/option_text.h"
#include "export/single_file.h"
#include "filter/resample.h"
#include "gis/cell_size.h"
#include "gis/georeference.h"
#include "import/disk_files.h"
#include "import/land.h"
#include "recipe/catalogue.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "recipe/resolved.h"
#include "reference/reference.h"
#include "render/maps.h"
#include "render/true_shape.h"
#include "run/embed.h"

namespace hogback {
namespace {

using Values = nb::ndarray<const float, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using Place = std::optional<std::pair<std::array<double, 6>, std::string>>;

std::span<const float> span_of(const Values& values) { return {values.data(), values.size()}; }

Terrain make_terrain(const Values& heights, double cell_x, double cell_y, std::optional<float> sea_level,
                     const Place& place, Watch& watch) {
  Grid grid{checked_size(heights.shape(1), heights.shape(0)), cell_x, cell_y, {}, sea_level};
  if (place) grid.georeference = {place->first, place->second};
  return terrain_from(grid, span_of(heights), watch.notes);
}

/// A view, which keeps the layer alive and cannot be written.
auto array_of(Terrain::Layer values) {
  auto* layer = new Terrain::Layer(std::move(values));
  const nb::capsule owner(layer, [](void* held) noexcept { delete static_cast<Terrain::Layer*>(held); });
  const Field& field = **layer;
  return nb::ndarray<nb::numpy, const float, nb::ndim<2>>(
      field.data(), {static_cast<std::size_t>(field.height()), static_cast<std::size_t>(field.width())},
      owner);
}

Terrain with_values(Terrain terrain, const std::string& name, const Values& values, Watch& watch) {
  if (name == kHeight) {
    terrain.set(kHeight, terrain_from(terrain.grid(), span_of(values), watch.notes).height());
  } else {
    set_layer(terrain, name, span_of(values));
  }
  return terrain;
}

Terrain without(const Terrain& terrain, const std::vector<std::string>& names) {
  Terrain rest(terrain.grid(), terrain.height());
  for (const std::string& name : terrain.layer_names()) {
    if (name != kHeight && std::count(names.begin(), names.end(), name) == 0)
      rest.set(name, terrain.layer(name));
  }
  rest.take_placed(terrain);
  return rest;
}

Terrain with_georeference(const Terrain& terrain, const std::array<double, 6>& transform,
                          const std::string& crs, Watch& watch) {
  if (!std::ranges::all_of(transform, [](double each) { return std::isfinite(each); }) || transform[1] <= 0 ||
      transform[5] >= 0)
    throw InputError(
        "transform must be GDAL's (west, cell, 0, north, 0, -cell), as row 0 is north; for an affine, give "
        "its .to_gdal()");
  Grid grid{terrain.size(), 1, 1, Georeference{transform, crs.empty() ? "" : crs_from_user(crs)},
            terrain.grid().sea_level};
  const Statistics heights = statistics(terrain.height());
  measure_cells(grid, heights.max - heights.min, watch.notes);
  check_grid(grid);
  if (has_scenery(terrain))
    watch.notes.emplace_back(
        "its placed features, scatters and materials are left behind; to keep them, give the recipe land "
        "that has its georeference already");
  return {grid, terrain.layers()};
}

using Photos = std::map<std::string, Terrain>;

/// For a pickle: the text of scenery.json, and the photo of each material that has one.
std::optional<std::pair<std::string, Photos>> stored_scenery(const Terrain& terrain) {
  if (!has_scenery(terrain) && !terrain.grid().placement) return std::nullopt;
  Photos photos;
  for (const Material& material : terrain.scenery().materials) {
    if (material.photo) photos.emplace(material.name, *material.photo);
  }
  return std::pair(scenery_text(terrain), std::move(photos));
}

Terrain with_stored_scenery(const Terrain& terrain, const std::string& text, const Photos& photos) {
  StoredScenery stored = parse_scenery(text);
  for (Material& material : stored.scenery.materials) {
    if (material.photo_width > 0) material.photo = std::make_shared<const Terrain>(photos.at(material.name));
  }
  return with_scenery(terrain, std::move(stored));
}

Terrain read_file(const Path& path, const Text& cell, const Text& range, const Text& sea_level,
                  const Text& encoding, const Text& raw_size, const Text& height_unit, Watch& watch) {
  ReadOptions options;
  InputText{cell, range, sea_level, encoding, raw_size, height_unit}.apply_to(options);
  std::optional<Terrain> land;
  with_cancellation(&watch.stop, [&] { land = read_land(path, options, watch.notes).terrain; });
  return std::move(*land);
}

/// Returns what to type into the consumer.
std::string export_to(const Terrain& terrain, const std::string& target, const Path& folder,
                      const Text& range, const Text& simplify, const Text& tile, bool shared_edges,
                      const std::vector<std::string>& masks, const std::map<std::string, std::string>& map,
                      Watch& watch) {
  ExportOptions options =
      ExportText{{}, simplify, range, tile, shared_edges, masks, {map.begin(), map.end()}}.parsed();
  options.targets = {lower_case(target)};
  std::string advice;
  for (const Exported& each : export_land(terrain, options, folder, Progress(&watch.stop, {}))) {
    advice += each.advice;
    watch.notes.insert(watch.notes.end(), each.warnings.begin(), each.warnings.end());
  }
  return advice;
}

void write_file(const Terrain& terrain, const Path& path, const Text& range, const Text& simplify,
                Watch& watch) {
  const ExportOptions options = ExportText{{}, simplify, range, {}}.parsed();
  with_cancellation(&watch.stop,
                    [&] { write_terrain(path, terrain, options.range, watch.notes, options.simplify); });
}

void write_preview(const Terrain& terrain, const Path& path) {
  constexpr int kLargestSide = 1024;  // a notebook stores the picture
  const bool large = terrain.size().longer_side() > kLargestSide;
  const Terrain shown = large ? resample(terrain, terrain.grid().size_for(kLargestSide)) : terrain;
  write_picture(disk_file(path), in_true_shape(shaded_relief(shown), shown.grid()));
}

Terrain run_watched(const Recipe& recipe, int threads, Watch& watch) {
  std::optional<Terrain> result;
  with_threads(checked_threads(threads),
               [&] { result = run_recipe(recipe, disk_files(), watcher_for(watch)).terrain; });
  // The result has every layer, whatever the recipe keeps, and may go to an engine later.
  for (const std::string& note : stale_export_notes(recipe, {"unreal"})) watch.notes.push_back(note);
  return std::move(*result);
}

void define_grid(nb::module_& module) {
  nb::class_<Grid>(module, "Grid")
      .def("shape", [](const Grid& grid) { return std::pair(grid.size.height, grid.size.width); })
      .def("cell", [](const Grid& grid) { return std::pair(grid.cell_x, grid.cell_y); })
      .def("sea_level", [](const Grid& grid) { return grid.sea_level; })
      .def("transform", transform_of)
      .def("place", [](const Grid& grid) {
        const std::optional<Georeference>& place = grid.georeference;
        return place ? Place({place->transform, place->crs}) : Place();
      });
}

void define_terrain(nb::module_& module) {
  nb::class_<Terrain>(module, "Terrain")
      .def_static("make", make_terrain, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
                  nb::arg(), Unlocked())
      .def_static("read", read_file, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none(),
                  nb::arg().none(), nb::arg().none(), nb::arg().none(), nb::arg(), Unlocked())
      .def("grid", [](const Terrain& land) { return land.grid(); })
      .def("names", &Terrain::layer_names)

      .def("layer", [](const Terrain& land,
                       const std::string& name) { return array_of(layer_with_voids(land, name)); })
      .def("stored_layer",
           [](const Terrain& land, const std::string& name) { return array_of(land.share(name)); })
      .def(
          "window",
          [](const Terrain& land, const Corners& window) {
            return crop(land, window_within(land.grid(), window));
          },
          Unlocked())
      .def("with_georeference", with_georeference, Unlocked())
      .def("with_layer", with_values, Unlocked())
      .def("without", without, Unlocked())
      .def("write", write_file, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), Unlocked())
      .def("export", export_to, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg(), Unlocked())
      .def("scenery", stored_scenery)
      .def("with_scenery", with_stored_scenery)
      .def("write_preview", write_preview, Unlocked());
}

void define_recipe(nb::module_& module) {
  nb::class_<Recipe>(module, "Recipe")
      .def_static("load", recipe_from)
      .def_static("of_pass", recipe_of_pass)
      .def("bind_file", bind_input)
      .def("bind", bind_terrain)
      .def("hold", [](Recipe& recipe, const std::string& label,
                      const Terrain& land) { recipe.in_memory.insert_or_assign(label, land); })
      .def("set_seed", [](Recipe& recipe, const std::string& seed) { set_seed(recipe, seed); })
      .def("set_size", [](Recipe& recipe, const std::string& size) { set_size(recipe, parse_size(size)); })
      .def("set",
           [](Recipe& recipe, const std::string& setting) {
             blaming(setting, [&] { apply_setting(recipe, setting); });
           })
      .def("stop_after", [](Recipe& recipe, const std::string& id) { stop_after(recipe, id); })
      .def("text", [](const Recipe& recipe) { return resolved_text(recipe, "."); })
      .def("stamp",
           [](const Recipe& recipe) {
             return hash(inputs_stamp(recipe, disk_files()),
                         recipe.file ? disk_files().stamp(*recipe.file) : 0);
           })
      .def("run", run_watched, Unlocked());
}

}  // namespace
}  // namespace hogback

NB_MODULE(_engine, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's signature
  using namespace hogback;
  nb::set_leak_warnings(false);  // land that is alive at exit is no fault of the user's
  module.attr("version") = HOGBACK_VERSION;
  const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
  nb::class_<Watch>(module, "Watch")
      .def(nb::init())
      .def("stop", [](Watch& watch) { watch.stop = true; })
      .def("take_reports", &Watch::take_reports)
      .def_ro("notes", &Watch::notes);
  define_grid(module);
  define_terrain(module);
  define_recipe(module);
  define_world(module);
  module.def("layer_unit", [](const std::string& name) { return std::string(layer_unit(name)); });
  module.def("passes_json", [] { return passes_json(catalogue()); });
  module.def("recipes", [] {
    std::map<std::string, std::string> all;
    for (const BuiltInRecipe& recipe : built_in_recipes()) all.emplace(recipe.name, recipe.text);
    return all;
  });
}
