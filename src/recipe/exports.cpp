#include "recipe/exports.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "formats/gltf.h"
#include "formats/memory.h"
#include "formats/names.h"
#include "formats/sidecar.h"
#include "recipe/exports/job.h"

namespace hogback {
namespace {

constexpr int kImportFormat = 1;

struct Exporter {
  ExportTarget about;
  void (*write)(ExportJob&);
  double bytes_per_cell;  ///< of memory at the peak, beyond the layers
};

constexpr std::array kExporters{
    Exporter{
        {"unreal", "A Landscape for Unreal Engine: 16-bit heights, weightmaps and masks"}, export_unreal, 84},
    Exporter{{"unity", "A Terrain for Unity: raw heights, splat maps and masks"}, export_unity, 84},
    Exporter{{"godot", "Terrain3D for Godot: float heights, colour and masks"}, export_godot, 84},
    Exporter{{"gltf", "A coloured mesh with its water, for Blender and three.js"}, export_gltf, 212},
    Exporter{{"gis", "GeoTIFFs of every layer, with rivers, lakes and coast as GeoJSON"}, export_gis, 100},
    Exporter{{"map", "A finished map to print, as PNG and SVG"}, export_map, 64}};

const Exporter& find_exporter(std::string_view name) {
  std::vector<std::string> names;
  for (const Exporter& exporter : kExporters) {
    if (exporter.about.name == name) return exporter;
    names.emplace_back(exporter.about.name);
  }
  throw InputError(fmt::format("there is no export '{}'; {}", name, suggest(name, names)));
}

std::string import_json(const ExportJob& job, const std::vector<std::string>& warnings) {
  using Ordered = nlohmann::ordered_json;
  Ordered json{{"hogback", HOGBACK_VERSION}, {"format", kImportFormat}, {"target", job.target}};
  if (job.heightmap) json["heightmap"] = Ordered::parse(sidecar_text(*job.heightmap));
  for (const auto& [key, fact] : job.facts) {
    Ordered& place = json[Ordered::json_pointer("/" + key)];
    std::visit([&](const auto& value) { place = value; }, fact);
  }
  json["warnings"] = warnings;
  json["files"] = job.files();
  return json.dump(2, ' ', false, Ordered::error_handler_t::replace) + "\n";
}

Exported stage_export(const std::string& target, Derived& land, const ExportOptions& options,
                      const Staging& staging, const Progress& progress) {
  ExportJob job(target, land, options, staging, progress);
  const KeepPages pages;
  progress.watch([&] { find_exporter(target).write(job); });
  Exported done{.target = target, .advice = job.advice, .warnings = job.warnings};
  for (const std::string& warning : job.warnings) done.advice += fmt::format("Warning: {}.\n", warning);
  write_text(job.file("import.txt"), done.advice);
  const Path list = job.file("import.json");
  write_text(list, import_json(job, done.warnings));
  for (const std::string& name : job.files()) {
    done.files.insert((Path(target) / name).string());
    warn_of_leftovers(staging.folder() / target / name, done.warnings);
  }
  return done;
}

}  // namespace

std::span<const ExportTarget> export_targets() {
  static constexpr auto kTargets =
      std::apply([](const auto&... each) { return std::array{each.about...}; }, kExporters);
  return kTargets;
}

void check_exports(const ExportOptions& options) {
  for (const std::string& target : options.targets) find_exporter(target);
  const bool levels = is_among("unreal", options.targets) || is_among("unity", options.targets);
  if (options.simplify && !is_among("gltf", options.targets))
    throw InputError("--simplify is for meshes; add --export gltf");
  if (options.range && !levels)
    throw InputError("--out-range is for 16-bit heights; add --export unreal or unity");
  if (options.tile && !levels) throw InputError("--tile is for --export unreal and unity");
}

void check_export_size(const ExportOptions& options, Size size, std::size_t layers) {
  for (const std::string& target : options.targets) {
    const bool mesh = target == "gltf";
    if (mesh && size.cells() > kMaxGlbCells) {
      throw InputError(fmt::format(
          "a mesh of {} x {} samples is over the 4 GB that a .glb can hold; use --size 7800 or less",
          size.width, size.height));
    }
    const double bytes = find_exporter(target).bytes_per_cell * (mesh && options.simplify ? 2 : 1);
    require_memory((bytes + 4 * static_cast<double>(layers)) * static_cast<double>(size.cells()),
                   "--export " + target);
  }
}

Path export_list(std::string_view target) { return Path(target) / "import.json"; }

FileNames certain_export_files(const ExportOptions& options) {
  FileNames names;
  for (const std::string& target : options.targets)
    names.insert({export_list(target).string(), target + "/import.txt"});
  return names;
}

std::vector<Exported> stage_exports(Derived& land, const ExportOptions& options, const Staging& staging,
                                    const Progress& progress) {
  check_export_size(options, land.bare().size(), land.bare().layer_names().size());
  std::vector<Exported> all;
  FileNames written;
  for (const std::string& target : options.targets) {
    progress.check();
    if (written.insert(target).second) all.push_back(stage_export(target, land, options, staging, progress));
  }
  return all;
}

std::vector<Exported> export_land(const Terrain& terrain, const ExportOptions& options, const Path& folder,
                                  const Progress& progress, const std::vector<Path>& inputs) {
  check_exports(options);
  const auto check = [&](const FileNames& fresh) {
    FileNames owned;
    for (const std::string& target : options.targets) owned.merge(owned_files(folder, export_list(target)));
    check_replaceable(folder, fresh, owned, inputs);
  };
  check(certain_export_files(options));
  const Staging staging(folder);
  Derived land(terrain, progress);
  std::vector<Exported> all = stage_exports(land, options, staging, progress);
  progress.check();
  for (const Exported& each : all) check(each.files);
  for (const Exported& each : all) {
    const Path list = export_list(each.target);
    replace_files(staging, list, each.files, owned_files(folder, list));
  }
  return all;
}

}  // namespace hogback
