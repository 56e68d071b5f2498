#include "recipe/output.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "formats/geotiff.h"
#include "formats/png_writer.h"
#include "kernels/simd.h"
#include "recipe/plan.h"
#include "recipe/resolved.h"
#include "render/maps.h"
#include "render/view.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

using Json = nlohmann::ordered_json;
using Names = std::set<std::string>;

const std::string kReportFile = "report.json";
const std::string kRecipeFile = "recipe.toml";

struct Product {
  std::string name;
  std::function<void(const Path& path, const Terrain& terrain)> write;
};

Product picture(std::string_view name, Picture (*draw)(const Terrain&)) {
  return {std::string(name),
          [draw](const Path& path, const Terrain& terrain) { write_picture(path, draw(terrain)); }};
}

Product layer(std::string file, const std::string& name) {
  return {std::move(file), [name](const Path& path, const Terrain& terrain) {
            const Field& height = terrain.height();
            const Terrain::Layer values = read_layer(terrain, name);
            write_geotiff(path, terrain.grid(),
                          map_cells(terrain.size(),
                                    [&](std::size_t i) { return is_void(height[i]) ? kVoid : (*values)[i]; }),
                          layer_unit(name));
          }};
}

/// Every file but the report, the slowest first.
std::vector<Product> products(const Recipe& recipe, const Path& folder) {
  std::vector<Product> all{picture(kPreviewFile, shaded_relief)};
  const std::vector<std::string> made = check_layers(recipe);
  if (std::find(made.begin(), made.end(), kWear) != made.end())
    all.push_back(picture("preview_sediment.png", sediment_moved));
  if (std::find(made.begin(), made.end(), kWaters) != made.end())
    all.push_back(picture("understood.png", understood));
  all.push_back(picture("preview_height.png", plain_height));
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
  if (std::find(made.begin(), made.end(), kWash) != made.end())
    views.emplace_back(kPathViewFile, Viewpoint::path);
  return views;
}

void write_views(const Recipe& recipe, const RunResult& result, const Staging& staging,
                 const Progress& progress) {
  const auto views = views_of(recipe);
  if (views.empty()) return;
  const Terrain terrain = dressed(result.terrain, progress);
  const Renderer renderer(terrain, result.tiles);
  for_tasks(views.size(), [&](std::size_t n) {
    write_picture(staging.path_for(views[n].first), renderer.draw({.viewpoint = views[n].second}, progress));
  });
}

Names names_of(const Recipe& recipe, const ExportOptions& exports) {
  Names names{kReportFile};
  for (const Product& product : products(recipe, {})) names.insert(product.name);
  for (const auto& view : views_of(recipe)) names.insert(view.first);
  for (const std::string& name : export_files(exports)) names.insert(name);
  return names;
}

/// The files that the last report lists. Names that lead out of the folder are not believed.
Names files_of_last_run(const Path& folder) {
  const Path path = folder / kReportFile;
  std::error_code error;
  if (!fs::is_regular_file(path, error) || fs::file_size(path) == 0 ||
      fs::file_size(path) > 10 * kMaxRecipeBytes)
    return {};
  const Json report = Json::parse(read_text(path, 10 * kMaxRecipeBytes), nullptr, false);
  if (!report.contains("hogback") || !report.contains("files")) return {};
  Names names{kReportFile};
  for (const Json& entry : report["files"]) {
    if (!entry.is_string()) continue;
    const Path name = entry.get<std::string>();
    if (name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end())
      names.insert(name.string());
  }
  return names;
}

Json report_of(const RunResult& result, const Names& files) {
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
          {"files", files},
          {"passes", passes}};
}

}  // namespace

void check_output(const Recipe& recipe, const ExportOptions& exports, const Path& folder) {
  if (folder.empty()) throw InputError("the output folder has no name; for the current one, use -o .");
  std::error_code error;
  Path nearest = folder;
  while (nearest.has_relative_path() && !fs::exists(nearest, error)) nearest = nearest.parent_path();
  if (!nearest.empty() && !fs::is_directory(nearest, error)) {
    throw InputError(fmt::format("{} is a file, where the output needs a folder; choose another with -o",
                                 nearest.string()));
  }
  const Names old = files_of_last_run(folder);
  Names touched = names_of(recipe, exports);
  touched.insert(old.begin(), old.end());
  std::vector<Path> inputs = files_read(recipe);
  // Running a folder's own recipe again is harmless as long as it would be written back as it is.
  if (recipe.file && read_text(*recipe.file, kMaxRecipeBytes) != resolved_text(recipe, folder))
    inputs.push_back(*recipe.file);
  for (const std::string& name : touched) {
    const Path path = folder / name;
    const bool input =
        std::any_of(inputs.begin(), inputs.end(), [&](const Path& file) { return same_file(file, path); });
    if (input || (!old.contains(name) && fs::exists(fs::symlink_status(path, error)))) {
      throw InputError(fmt::format("the result would replace {}, which {}; choose another folder with -o",
                                   path.string(), input ? "this run reads" : "no run in that folder wrote"));
    }
  }
}

std::string write_output(const Recipe& recipe, const ExportOptions& exports, const RunResult& result,
                         const Path& folder, const Progress& progress) {
  const Staging staging(folder);
  check_output(recipe, exports, folder);
  std::string advice;
  std::vector<Product> all = products(recipe, folder);
  all.insert(all.begin(), {"", [&](const Path&, const Terrain& terrain) {
                             advice = write_exports(terrain, exports, staging, progress);
                           }});
  // Two at a time keeps a second core busy during compression, and bounds the memory on many cores.
  std::atomic<std::size_t> next = 0;
  for_tasks(2, [&](std::size_t) {
    for (std::size_t n = next++; n < all.size(); n = next++) {
      progress.check();
      all[n].write(staging.path_for(all[n].name), result.terrain);
    }
  });
  write_views(recipe, result, staging, progress);
  progress.check();

  // While files move, the report lists the old and the new, so that a kill leaves none unowned.
  const Names fresh = names_of(recipe, exports);
  Names both = files_of_last_run(folder);
  both.insert(fresh.begin(), fresh.end());
  Json moving = report_of(result, both);
  moving["incomplete"] = true;
  write_text(staging.path_for(kReportFile), moving.dump(2) + "\n");
  const Path final_report = staging.path_for("final-" + kReportFile);
  write_text(final_report, report_of(result, fresh).dump(2) + "\n");
  staging.publish(kReportFile);
  for (const std::string& name : fresh) {
    if (name != kReportFile) staging.publish(name);
  }
  for (const std::string& name : both) {
    std::error_code ignored;
    if (fresh.contains(name) || !fs::is_regular_file(folder / name, ignored)) continue;
    fs::remove(folder / name);
    const Path parent = (folder / name).parent_path();
    if (Path(name).has_parent_path() && !fs::is_symlink(parent))
      fs::remove(parent, ignored);  // only if it is empty
  }
  fs::rename(final_report, folder / kReportFile);
  return advice;
}

}  // namespace hogback
