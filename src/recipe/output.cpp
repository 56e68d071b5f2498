#include "recipe/output.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/hash.h"
#include "core/statistics.h"
#include "formats/geojson.h"
#include "formats/geotiff.h"
#include "formats/names.h"
#include "formats/png_writer.h"
#include "kernels/simd.h"
#include "recipe/chores.h"
#include "recipe/photos.h"
#include "recipe/plan.h"
#include "recipe/resolved.h"
#include "render/maps.h"
#include "render/view.h"

namespace hogback {
namespace {

using Json = nlohmann::ordered_json;

const std::string kReportFile = "report.json";
const std::string kRecipeFile = "recipe.toml";
const std::string kPathViewFile = "view_path.png";
const std::string kRiversFile = "rivers.geojson";

struct Product {
  std::string name;
  std::function<void(const Path& path, const Terrain& terrain)> write;
};

Product picture(std::string_view name, Picture (*draw)(const Terrain&)) {
  return {std::string(name),
          [draw](const Path& path, const Terrain& terrain) { write_picture(path, draw(terrain)); }};
}

void write_plain_height(const Path& path, const Terrain& terrain) {
  if (statistics(terrain.height()).voids > 0) return write_picture(path, plain_height(terrain));
  write_picture(path, grey_height(terrain));
}

Product layer(std::string file, const std::string& name) {
  return {std::move(file), [name](const Path& path, const Terrain& terrain) {
            write_layer_geotiff(path, terrain, name, *read_layer(terrain, name));
          }};
}

/// The files that need only the terrain itself, the slowest first.
std::vector<Product> products(const Recipe& recipe, const Path& folder) {
  std::vector<Product> all{picture(kPreviewFile, shaded_relief)};
  const std::vector<std::string> made = check_layers(recipe);
  if (is_among(kWear, made)) all.push_back(picture("preview_sediment.png", sediment_moved));
  if (is_among(kWaters, made)) all.push_back(picture("understood.png", understood));
  all.push_back({"preview_height.png", write_plain_height});
  all.push_back(layer("height.tif", std::string(kHeight)));
  for (const std::string& name : kept_layers(recipe)) all.push_back(layer("layers/" + name + ".tif", name));
  all.push_back({kRecipeFile, [&recipe, folder](const Path& path, const Terrain&) {
                   write_text(path, resolved_text(recipe, folder));
                 }});
  return all;
}

std::vector<std::pair<std::string, Viewpoint>> views_of(const Recipe& recipe) {
  if (!recipe.view || !can_render()) return {};
  std::vector<std::pair<std::string, Viewpoint>> views{{std::string(kViewFile), Viewpoint::aerial}};
  const std::vector<std::string> made = check_layers(recipe);
  if (is_among(kWash, made)) views.emplace_back(kPathViewFile, Viewpoint::path);
  return views;
}

void write_views(const Recipe& recipe, Derived& land, const Inputs& inputs, const Staging& staging,
                 const Progress& progress) {
  const auto views = views_of(recipe);
  if (views.empty()) return;
  const Tiles tiles = photo_tiles(recipe, inputs);
  const Renderer renderer(land.dressed(), tiles);
  for_tasks(views.size(), [&](std::size_t n) {
    write_picture(staging.path_for(views[n].first), renderer.draw({.viewpoint = views[n].second}, progress));
  });
}

/// Those that are known before the run.
FileNames names_of(const Recipe& recipe, const ExportOptions& exports) {
  FileNames names = certain_export_files(exports);
  names.insert(kReportFile);
  if (recipe.rivers) names.insert(kRiversFile);
  for (const Product& product : products(recipe, {})) names.insert(product.name);
  for (const auto& view : views_of(recipe)) names.insert(view.first);
  return names;
}

/// The last run's files. `convert` may have rewritten its exports since, or written those now asked for.
FileNames files_to_replace(const Path& folder, const ExportOptions& exports) {
  FileNames names = owned_files(folder, kReportFile);
  for (const ExportTarget& target : export_targets()) {
    const Path list = export_list(target.name);
    if (names.contains(list.string()) || is_among(target.name, exports.targets))
      names.merge(owned_files(folder, list));
  }
  return names;
}

std::vector<Path> inputs_of(const Recipe& recipe, const Path& folder) {
  std::vector<Path> inputs = files_read(recipe);
  // Running a folder's own recipe again is harmless as long as it would be written back as it is.
  if (recipe.file && !(same_file(*recipe.file, folder / kRecipeFile) &&
                       read_text(*recipe.file, kMaxRecipeBytes) == resolved_text(recipe, folder)))
    inputs.push_back(*recipe.file);
  return inputs;
}

/// Stands for all that decides what a run writes.
std::string fingerprint_of(const Recipe& recipe, const ExportOptions& exports, const Path& folder,
                           std::uint64_t stamp) {
  const Range range = exports.range.value_or(Range());
  const std::uint64_t bits =
      hash(stamp, fmt::format("{} {} {} {} {} {}", resolved_text(recipe, folder),
                              fmt::join(names_of(recipe, exports), " "), exports.simplify.value_or(-1),
                              range.low, range.high, exports.tile.value_or(0)));
  return fmt::format("{:016x}", bits);
}

Json report_of(const RunResult& result, const FileNames& files, const std::string& fingerprint) {
  Json passes = Json::array();
  for (const StepReport& step : result.steps) {
    Json entry{{"id", step.id}, {"kind", step.kind}, {"seconds", step.seconds}};
    for (const auto& [name, value] : step.counts) {
      const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
      entry[name] = whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
    }
    passes.push_back(std::move(entry));
  }
  return {{"hogback", HOGBACK_VERSION},
          {"simd", kernels::simd_in_use()},
          {"threads", thread_count()},
          {"fingerprint", fingerprint},
          {"files", files},
          {"passes", passes}};
}

}  // namespace

void check_output(const Recipe& recipe, const ExportOptions& exports, const Path& folder) {
  check_replaceable(folder, names_of(recipe, exports), files_to_replace(folder, exports),
                    inputs_of(recipe, folder));
}

bool holds_run(const Recipe& recipe, const ExportOptions& exports, const Path& folder) {
  const FileNames files = owned_files(folder, kReportFile);
  const auto is_there = [&](const std::string& name) { return std::filesystem::exists(folder / name); };
  if (files.empty() || !std::all_of(files.begin(), files.end(), is_there)) return false;
  auto report = nlohmann::json::parse(read_text(folder / kReportFile, kMaxListBytes));
  return !report.contains("incomplete") &&
         report["fingerprint"] == fingerprint_of(recipe, exports, folder, inputs_stamp(recipe));
}

std::vector<Exported> write_output(const Recipe& recipe, const ExportOptions& exports,
                                   const RunResult& result, const Path& folder, const Progress& progress,
                                   std::vector<std::string>* notes) {
  check_output(recipe, exports, folder);
  const Staging staging(folder);
  const KeepPages pages;
  Derived land(result.terrain, progress);
  Chores chores{[&] {
    if (recipe.rivers) write_rivers(staging.path_for(kRiversFile), result.terrain.grid(), land.rivers());
    write_views(recipe, land, result.inputs, staging, progress);
  }};
  for (Product& product : products(recipe, folder))
    chores.emplace_back(
        [&, each = std::move(product)] { each.write(staging.path_for(each.name), result.terrain); });
  do_chores(std::move(chores), 2, progress);
  std::vector<Exported> exported = stage_exports(land, exports, staging, progress);
  progress.check();

  FileNames fresh = names_of(recipe, exports);
  for (const std::string& name : fresh) {
    if (notes != nullptr) warn_of_leftovers(folder / name, *notes);
  }
  for (const Exported& each : exported) fresh.insert(each.files.begin(), each.files.end());
  const FileNames old = files_to_replace(folder, exports);
  check_replaceable(folder, fresh, old, inputs_of(recipe, folder));
  write_text(staging.path_for(kReportFile),
             report_of(result, fresh, fingerprint_of(recipe, exports, folder, result.stamp)).dump(2) + "\n");
  replace_files(staging, kReportFile, fresh, old);
  return exported;
}

}  // namespace hogback
