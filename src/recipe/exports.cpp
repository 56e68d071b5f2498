#include "recipe/exports.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "formats/gltf.h"
#include "formats/memory.h"

namespace hogback {
namespace {

const std::string kGltf = "gltf";

std::string write_gltf(const Terrain& terrain, const ExportOptions& options, const Staging& staging,
                       const Progress& progress) {
  Mesh land = land_mesh(terrain.find(kColour[0]) != nullptr ? terrain : dressed(terrain, progress));
  if (land.triangles.empty())
    throw InputError("the land has no surface to export: it needs at least 2 x 2 samples that are not void");
  progress.check();
  if (options.simplify) simplify(land, *options.simplify);
  drop_unused_vertices(land);
  const Mesh water = water_mesh(terrain);
  write_glb(staging.path_for("gltf/terrain.glb"), land, water);

  const auto [low, high] = bounds_of(land.positions);
  const nlohmann::ordered_json facts{{"file", "terrain.glb"},
                                     {"unit", "m"},
                                     {"up", "+y"},
                                     {"north", "-z"},
                                     {"min", {low.x, low.y, low.z}},
                                     {"max", {high.x, high.y, high.z}},
                                     {"vertices", land.positions.size()},
                                     {"triangles", land.triangles.size()},
                                     {"simplified_to_m", options.simplify.value_or(0)},
                                     {"water", !water.triangles.empty()}};
  std::string text = fmt::format(
      "Import terrain.glb at scale 1. It is in metres, with +Y up, north at -Z and the middle of the map at "
      "X = Z = 0.\n"
      "It is {:.6g} m east to west and {:.6g} m north to south, runs from Y = {:.6g} to {:.6g}, and has {} "
      "triangles.\n"
      "The colour is in the vertices (COLOR_0, linear).\n",
      high.x - low.x, high.z - low.z, low.y, high.y, land.triangles.size());
  write_text(staging.path_for("gltf/import.txt"), text);
  write_text(staging.path_for("gltf/import.json"), facts.dump(2) + "\n");
  return text;
}

}  // namespace

void check_exports(const ExportOptions& options) {
  for (const std::string& target : options.targets) {
    if (target != kGltf)
      throw InputError(fmt::format("there is no export '{}'; {}", target, suggest(target, {kGltf})));
  }
  if (options.simplify && options.targets.empty())
    throw InputError("--simplify is for meshes; add --export gltf");
}

void check_export_size(const ExportOptions& options, Size size) {
  if (options.targets.empty()) return;
  if (size.cells() > kMaxGlbCells) {
    throw InputError(fmt::format(
        "a mesh of {} x {} samples is over the 4 GB that a .glb can hold; use --size 8192 or less",
        size.width, size.height));
  }
  require_memory((options.simplify ? 400.0 : 180.0) * static_cast<double>(size.cells()), "the mesh");
}

std::vector<std::string> export_files(const ExportOptions& options) {
  if (options.targets.empty()) return {};
  return {"gltf/terrain.glb", "gltf/import.txt", "gltf/import.json"};
}

std::string write_exports(const Terrain& terrain, const ExportOptions& options, const Staging& staging,
                          const Progress& progress) {
  if (options.targets.empty()) return {};
  check_export_size(options, terrain.size());
  return write_gltf(terrain, options, staging, progress);
}

}  // namespace hogback
