#include "export/output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "codecs/png_writer.h"
#include "core/hash.h"
#include "core/text.h"
#include "disk/parts_folder.h"
#include "export/export_folder.h"
#include "export/task_queue.h"
#include "gis/geojson.h"
#include "gis/georeference.h"
#include "gis/wgs84.h"
#include "import/disk_files.h"
#include "import/land.h"
#include "io/text_file.h"
#include "kernels/simd.h"
#include "recipe/resolved.h"
#include "render/view.h"
#include "run/photos.h"
#include "run/plan.h"

namespace hogback {
namespace {

using Json = nlohmann::ordered_json;

const std::string kReportFile = "report.json";
const std::string kPathViewFile = "view_path.png";
const std::string kRiversFile = "rivers.geojson";
const std::string kWgs84RiversFile = "rivers_wgs84.geojson";
/// What rivers are traced from, besides the heights.
const std::vector<std::string> kRiverLayers{std::string(kWaterDepth), std::string(kDrawn)};
/// A map with more samples than this has its rivers traced and its pictures drawn one after another.
constexpr std::size_t kMostSamplesDrawnTogether = std::size_t{2049} * 2049;

std::vector<std::pair<std::string, Viewpoint>> views_of(const Recipe& recipe) {
  if (!recipe.view || !can_render()) return {};
  std::vector<std::pair<std::string, Viewpoint>> views{{std::string(kViewFile), Viewpoint::aerial}};
  const std::vector<std::string> made = check_layers(recipe);
  if (is_among(kWash, made)) views.emplace_back(kPathViewFile, Viewpoint::path);
  return views;
}

void write_views(const Recipe& recipe, DerivedLand& land, const Inputs& inputs, const Staging& staging,
                 const Progress& progress) {
  const auto views = views_of(recipe);
  if (views.empty()) return;
  const Tiles tiles = make_tiles(shown_photos(recipe), &inputs);
  const Renderer renderer(land.with_surface(), tiles);
  for_tasks(views.size(), [&](std::size_t n) {
    write_picture(staging.file(views[n].first), renderer.draw({.viewpoint = views[n].second}, progress));
  });
}

/// Returns the names of the files.
FileNames write_river_files(const Recipe& recipe, DerivedLand& land, const Staging& staging,
                            std::vector<std::string>& warnings) {
  if (!recipe.rivers) return {};
  const Grid& grid = land.original().grid();
  write_rivers(staging.file(kRiversFile), grid, land.rivers());
  if (grid.georeference && !grid.georeference->crs.empty() && !has_gdal())
    warnings.push_back(fmt::format("there is no {}, as this build has no GDAL", kWgs84RiversFile));
  if (!can_place_on_wgs84(grid)) return {kRiversFile};
  write_rivers(staging.file(kWgs84RiversFile), grid, land.rivers(), {.wgs84 = true, .warnings = &warnings});
  return {kRiversFile, kWgs84RiversFile};
}

/// The names of the files that are known before the run.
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
    if (names.contains(list.generic_string()) || is_among(target.name, exports.targets))
      names.merge(owned_files(folder, list));
  }
  return names;
}

/// A later Hogback may add keys to a recipe that an earlier one saved, and writes its own version.
bool keeps_every_line(const std::string& saved, const std::string& rewritten) {
  const std::vector<std::string> lines = split(rewritten, '\n');
  auto next = lines.begin();
  for (const std::string& line : split(saved, '\n')) {
    if (line.starts_with("version = ")) continue;
    next = std::find(next, lines.end(), line);
    if (next == lines.end()) return false;
    ++next;
  }
  return true;
}

std::vector<Path> inputs_of(const Recipe& recipe, const Path& folder) {
  std::vector<Path> inputs;
  for (const Path& path : files_read(recipe)) {
    const std::vector<Path> files = files_of_land(path);
    inputs.insert(inputs.end(), files.begin(), files.end());
  }
  // Running a folder's own recipe again is harmless as long as writing it back loses nothing.
  if (recipe.file &&
      !(same_file(*recipe.file, folder / kRecipeFile) &&
        keeps_every_line(read_text(*recipe.file, kMaxRecipeBytes), resolved_text(recipe, folder))))
    inputs.push_back(*recipe.file);
  return inputs;
}

constexpr std::string_view kWindowStandsAlone =
    "an export of a window stands alone; for neighbours to meet, let their windows share one row or column, "
    "give them one --out-range, and place them yourself";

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

/// Moves the staged files into place, with their report.
void publish_run(const Recipe& recipe, const ExportOptions& exports, const RunResult& result,
                 const Staging& staging, const FileNames& fresh, bool streamed) {
  const Path& folder = staging.folder();
  const FileNames old = files_to_replace(folder, exports);
  check_replaceable(folder, fresh, old, inputs_of(recipe, folder));
  Json report = report_of(result, fresh, run_fingerprint(recipe, exports, folder, result.stamp));
  if (streamed) report["streamed"] = true;
  write_text(staging.path_for(kReportFile), report.dump(2) + "\n");
  replace_files(staging, kReportFile, fresh, old);
}

}  // namespace

std::string run_fingerprint(const Recipe& recipe, const ExportOptions& exports, const Path& folder,
                            std::uint64_t stamp) {
  const std::uint64_t bits =
      hash(stamp, fmt::format("{} {} {}", resolved_text(recipe, folder),
                              fmt::join(names_of(recipe, exports), " "), options_key(exports)));
  return fmt::format("{:016x}", bits);
}

void check_output(const Recipe& recipe, const ExportOptions& exports, const Path& folder) {
  check_masks(exports, check_layers(recipe));
  check_replaceable(folder, names_of(recipe, exports), files_to_replace(folder, exports),
                    inputs_of(recipe, folder), kReportFile);
}

bool holds_run(const Recipe& recipe, const ExportOptions& exports, const Path& folder, bool streamed) {
  const FileNames files = owned_files(folder, kReportFile);
  const auto is_there = [&](const std::string& name) { return std::filesystem::exists(folder / name); };
  if (files.empty() || !std::all_of(files.begin(), files.end(), is_there)) return false;
  auto report = nlohmann::json::parse(read_text(folder / kReportFile, kMaxListBytes));
  return !report.contains("incomplete") && report.contains("streamed") == streamed &&
         report["fingerprint"] ==
             run_fingerprint(recipe, exports, folder, inputs_stamp(recipe, disk_files()));
}

LayerChoice layers_to_write(const Recipe& recipe, const ExportOptions& exports) {
  if (!exports.targets.empty() || !views_of(recipe).empty()) return {};
  return [&recipe](const Grid& grid) {
    std::vector<std::string> names = recipe.rivers ? kRiverLayers : std::vector<std::string>();
    for (const Product& each : products(recipe, {}, grid))
      names.insert(names.end(), each.layers.begin(), each.layers.end());
    return names;
  };
}

std::vector<Exported> write_output(const Recipe& recipe, const ExportOptions& exports,
                                   const RunResult& result, const Path& folder, const Progress& progress,
                                   std::vector<std::string>* notes) {
  check_destination(folder / kReportFile);
  // The lock comes first, so that finished land waits for another run and is not refused because of it.
  const Staging staging(folder);
  check_output(recipe, exports, folder);
  const KeepPages pages;
  const Terrain with_water = with_deferred(result.terrain, result.deferred, kRiverLayers);
  DerivedLand land(with_water, progress);
  const Grid& grid = result.terrain.grid();

  std::vector<std::string> warnings = stale_export_notes(recipe, exports.targets);
  if (grid.placement && recipe.rivers)
    warnings.emplace_back(
        "rivers.geojson counts only the rain that falls inside the window; the layers count the whole map's");
  if (grid.placement && !exports.targets.empty()) warnings.emplace_back(kWindowStandsAlone);
  if (grid.placement && !exports.targets.empty() && !result.terrain.has(kColour[0]))
    warnings.emplace_back(
        "the exports' materials and colour see only the window, so they may not match its neighbour's; to "
        "avoid that, end the recipe with `shape` (with a `reach`), `materials` and `colour`");
  FileNames rivers;
  TaskQueue in_turn{[&] {
    rivers = write_river_files(recipe, land, staging, warnings);
    write_views(recipe, land, result.inputs, staging, progress);
  }};
  TaskQueue tasks{[&] { run_tasks(std::move(in_turn), 1, progress); }};
  FileNames fresh = names_of(recipe, exports);
  for (const std::vector<Product>& group :
       {scenery_products(result.terrain, grid, exports), products(recipe, folder, grid)}) {
    for (const Product& each : group) {
      fresh.insert(each.name);
      (each.drawn && grid.size.cells() > kMostSamplesDrawnTogether ? in_turn : tasks).emplace_back([&, each] {
        each.write(staging.file(each.name), with_deferred(result.terrain, result.deferred, each.layers));
      });
    }
  }
  run_tasks(std::move(tasks), 2, progress);
  std::vector<Exported> exported = stage_exports(land, exports, staging, progress);
  progress.check();

  if (notes != nullptr) notes->insert(notes->end(), warnings.begin(), warnings.end());
  fresh.merge(rivers);
  for (const std::string& name : fresh) {
    if (notes != nullptr) warn_of_leftovers(folder / name, *notes);
  }
  for (const Path& file : files_read(recipe)) {
    if (notes != nullptr && printable_name(file.string()) != file.string())
      notes->push_back(fmt::format(
          "the name of {} is not UTF-8, so {} cannot hold it; to run that again, give the file with -i",
          printable_name(file.string()), kRecipeFile));
  }
  for (const Exported& each : exported) fresh.insert(each.files.begin(), each.files.end());
  publish_run(recipe, exports, result, staging, fresh, false);
  if (notes != nullptr && std::filesystem::exists(folder / kPartsFolder))
    notes->push_back(fmt::format("{} holds the parts of an unfinished run; delete it unless that is to go on",
                                 (folder / kPartsFolder).string()));
  return exported;
}

void write_streamed_output(const Recipe& recipe, const ExportOptions& exports, const RunResult& overview,
                           const StreamedFiles& files, const Staging& staging,
                           std::vector<std::string>& notes) {
  const Terrain& land = overview.terrain;
  FileNames fresh{kReportFile};
  const auto write_rest = [&](const std::vector<Product>& group, const Terrain& from) {
    for (const Product& each : group) {
      fresh.insert(each.name);
      if (!files.finished.contains(each.name) && !files.staged.contains(each.name))
        each.write(staging.file(each.name), from);
      warn_of_leftovers(staging.folder() / each.name, notes);
    }
  };
  write_rest(products(recipe, staging.folder()), land);
  write_rest(scenery_products(files.sample, files.grid, exports), files.sample);
  DerivedLand derived(land, {});
  fresh.merge(write_river_files(recipe, derived, staging, notes));
  for (const Exported& each : files.exported) fresh.insert(each.files.begin(), each.files.end());

  for (std::string& note : stale_export_notes(recipe, exports.targets)) notes.push_back(std::move(note));
  if (recipe.start.window && !exports.targets.empty()) notes.emplace_back(kWindowStandsAlone);
  notes.push_back(fmt::format("the previews{} show the world stage, in {} x {} samples",
                              recipe.rivers ? " and rivers.geojson" : "", land.size().width,
                              land.size().height));
  if (recipe.view)
    notes.emplace_back("a streamed run draws no perspective pictures; a --window of the map does");
  check_replaceable(staging.folder(), fresh, files_to_replace(staging.folder(), exports),
                    inputs_of(recipe, staging.folder()));
  const auto held = Staging::moving();
  stage_finished(staging, files.finished);
  publish_run(recipe, exports, overview, staging, fresh, true);
}

}  // namespace hogback
