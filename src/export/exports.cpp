#include "export/exports.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "codecs/gltf.h"
#include "codecs/sidecar.h"
#include "core/memory.h"
#include "core/text.h"
#include "export/targets/job.h"
#include "recipe/layers.h"

namespace hogback {
namespace {

struct Exporter {
  ExportTarget about;
  void (*write)(ExportJob&);
  double bytes_per_cell;                             ///< of memory at the peak, beyond the layers
  enum class Layers { none, textures, all } layers;  ///< the derived layers that it takes from the land
  enum class Heights {
    exact,
    levels,
    mesh
  } heights = Heights::exact;  ///< `levels` are 16-bit, and may be tiled
  TileLayout (*layout)(const Grid&, const ExportOptions&) = nullptr;
};

constexpr std::array kExporters{
    Exporter{{"unreal", "A Landscape for Unreal Engine: 16-bit heights, weightmaps and masks"},
             export_unreal,
             84,
             Exporter::Layers::textures,
             Exporter::Heights::levels,
             unreal_layout},
    Exporter{{"unity", "A Terrain for Unity: raw heights, splat maps and masks"},
             export_unity,
             84,
             Exporter::Layers::textures,
             Exporter::Heights::levels,
             unity_layout},
    Exporter{{"godot", "Terrain3D for Godot: float heights, colour and masks"},
             export_godot,
             84,
             Exporter::Layers::textures},
    Exporter{{"gltf", "A coloured mesh with its water, for Blender and three.js"},
             export_gltf,
             212,
             Exporter::Layers::textures,
             Exporter::Heights::mesh},
    Exporter{{"gis", "GeoTIFFs of every layer, with rivers, lakes and coast as GeoJSON"},
             export_gis,
             100,
             Exporter::Layers::all},
    Exporter{{"map", "A finished map to print, as PNG and SVG"}, export_map, 64, Exporter::Layers::none}};

const Exporter& find_exporter(std::string_view name) {
  std::vector<std::string> names;
  for (const Exporter& exporter : kExporters) {
    if (exporter.about.name == name) return exporter;
    names.emplace_back(exporter.about.name);
  }
  throw InputError(fmt::format("there is no export '{}'; {}", name, suggest(name, names)));
}

/// Throws an InputError unless a target stores its heights so. The message ends with the targets that do.
void require_target(const ExportOptions& options, Exporter::Heights heights, std::string_view message,
                    std::string_view separator) {
  std::vector<std::string_view> names;
  for (const Exporter& exporter : kExporters) {
    if (exporter.heights != heights) continue;
    if (is_among(exporter.about.name, options.targets)) return;
    names.push_back(exporter.about.name);
  }
  throw InputError(fmt::format("{} {}", message, fmt::join(names, separator)));
}

double peak_bytes(std::string_view target, const ExportOptions& options, Size size, std::size_t layers) {
  const Exporter& exporter = find_exporter(target);
  const double bytes =
      exporter.bytes_per_cell * (exporter.heights == Exporter::Heights::mesh && options.simplify ? 2 : 1);
  return (bytes + 4 * static_cast<double>(layers)) * static_cast<double>(size.cells());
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

}  // namespace

void run_export(ExportJob& job) {
  const KeepPages pages;
  job.progress.watch([&] { find_exporter(job.target).write(job); });
}

Exported finish_export(ExportJob& job) {
  Exported done{.target = job.target, .advice = job.advice, .warnings = job.warnings};
  for (const std::string& warning : job.warnings) done.advice += fmt::format("Warning: {}.\n", warning);
  job.file("import.txt").write(done.advice);
  const OutputFile list = job.file("import.json");
  list.write(import_json(job, done.warnings));
  for (const std::string& name : job.files()) done.files.insert((Path(job.target) / name).generic_string());
  return done;
}

std::optional<TileLayout> tile_layout(std::string_view target, const Grid& grid,
                                      const ExportOptions& options) {
  const auto layout = find_exporter(target).layout;
  return layout != nullptr ? std::optional(layout(grid, options)) : std::nullopt;
}

bool can_stream(const ExportOptions& options) {
  return std::ranges::all_of(options.targets,
                             [](const auto& target) { return find_exporter(target).layout != nullptr; });
}

bool is_better_streamed(const ExportOptions& options, Size size, std::size_t layers) {
  if (size.cells() <= kMostWholeSamples || !can_stream(options)) return false;
  if (options.targets.empty() || options.tile || size.longer_side() > kMaxSide) return true;
  return std::ranges::any_of(options.targets, [&](const auto& target) {
    return !fits_in_memory(peak_bytes(target, options, size, layers));
  });
}

std::span<const ExportTarget> export_targets() {
  static constexpr auto kTargets =
      std::apply([](const auto&... each) { return std::array{each.about...}; }, kExporters);
  return kTargets;
}

std::string options_key(const ExportOptions& options) {
  const Range range = options.range.value_or(Range());
  std::string key = fmt::format(
      "{} {} {} {} {} {} {}", fmt::join(options.targets, ","), options.simplify.value_or(-1), range.low,
      range.high, options.tile.value_or(0), options.shared_edges, fmt::join(options.masks, ","));
  for (const auto& [name, value] : options.map) key += fmt::format(" {}={}", name, value_text(value));
  return key;
}

void check_exports(const ExportOptions& options) {
  for (const std::string& target : options.targets) find_exporter(target);
  if (options.simplify)
    require_target(options, Exporter::Heights::mesh, "--simplify is for meshes; add --export", " or ");
  if (options.range)
    require_target(options, Exporter::Heights::levels, "--out-range is for 16-bit heights; add --export",
                   " or ");
  if (options.tile) require_target(options, Exporter::Heights::levels, "--tile is for --export", " and ");
  if (!options.masks.empty() && !takes_points(options))
    throw InputError("--mask is for --export unreal, unity, godot and gltf; `gis` writes every layer");
  if (options.shared_edges && !(options.tile && is_among("unreal", options.targets)))
    throw InputError("--shared-edges is for the export 'unreal' with --tile");
  if (!options.map.empty() && !is_among("map", options.targets))
    throw InputError(fmt::format("--map-{} is for the export 'map'", options.map.begin()->first));
}

void check_masks(const ExportOptions& options, std::vector<std::string> layers) {
  for (const std::string_view derived :
       LayerList{kSlope, kFlow, kConcavity, kOcclusion, kMaterials, kColour}) {
    if (!is_among(derived, layers)) layers.emplace_back(derived);
  }
  for (const std::string& mask : options.masks) {
    if (!is_among(mask, layers))
      throw InputError(fmt::format("--mask {}: the land has no such layer; {}", mask, suggest(mask, layers)));
  }
}

bool takes_points(const ExportOptions& options) {
  return std::any_of(options.targets.begin(), options.targets.end(), [](const std::string& target) {
    return find_exporter(target).layers == Exporter::Layers::textures;
  });
}

std::vector<std::string> stale_export_notes(const Recipe& recipe, const std::vector<std::string>& targets) {
  Exporter::Layers taken = Exporter::Layers::none;
  for (const Exporter& exporter : kExporters) {
    if (is_among(exporter.about.name, targets)) taken = std::max(taken, exporter.layers);
  }
  if (taken == Exporter::Layers::none) return {};
  const std::vector<std::string> kept = kept_layers(recipe);
  std::vector<std::string> layers = check_layers(recipe);
  std::erase_if(layers, [&](const std::string& name) {
    const bool texture = name == kFlow || is_among(name, kMaterials) || is_among(name, kColour);
    return is_among(name, kept) || (taken == Exporter::Layers::textures && !texture);
  });
  return stale_layer_notes(recipe, layers);
}

void check_export_size(const ExportOptions& options, Size size, std::size_t layers) {
  for (const std::string& target : options.targets) {
    const bool mesh = find_exporter(target).heights == Exporter::Heights::mesh;
    if (mesh && size.cells() > kMaxGlbCells) {
      throw InputError(fmt::format(
          "a mesh of {} x {} samples is over the 4 GB that a .glb can hold; use --size 7800 or less",
          size.width, size.height));
    }
    require_memory(peak_bytes(target, options, size, layers), "--export " + target);
  }
}

std::vector<Exported> write_exports(DerivedLand& land, const ExportOptions& options, const Sink& sink,
                                    const Progress& progress) {
  check_export_size(options, land.original().size(), land.original().layer_names().size());
  check_masks(options, land.original().layer_names());
  std::vector<Exported> all;
  FileNames written;
  for (const std::string& target : options.targets) {
    progress.check();
    if (!written.insert(target).second) continue;
    ExportJob job(target, land, options, sink, progress);
    run_export(job);
    all.push_back(finish_export(job));
  }
  return all;
}

}  // namespace hogback
