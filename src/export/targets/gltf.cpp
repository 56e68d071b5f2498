// Binary glTF, with pictures beside it for those who build their own material.

#include "codecs/gltf.h"

#include <fmt/format.h>

#include "export/level/courses.h"
#include "export/level/level.h"
#include "export/targets/texture_writer.h"
#include "mesh/scatter.h"

namespace hogback {
namespace {

/// The middle of each used sample's pixel. Vertex i must still be sample i.
std::vector<Uv> uv_of_used_vertices(const Mesh& mesh, Size size) {
  std::vector<std::uint8_t> used(size.cells());
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) used[vertex] = 1;
  }
  std::vector<Uv> uv;
  std::size_t i = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (used[i++] != 0) uv.push_back({(x + 0.5F) / size.width, (y + 0.5F) / size.height});
    }
  }
  return uv;
}

Footing mesh_footing(const Terrain& terrain) {
  return [&terrain](Point at) -> Position {
    // A lake's shore may touch a void. Only its place is needed, as it has a level of its own.
    const MapFrame frame = MapFrame::of(terrain.grid());
    const Point middle = frame.at((terrain.size().width - 1) / 2.0, (terrain.size().height - 1) / 2.0);
    if (!is_on_land(terrain, at)) return {at.x - middle.x, at.y - middle.y, 0};
    const Vec3 place = position_on_mesh(terrain, at);
    return {place.x, place.z, place.y};
  };
}

void write_meshes(ExportJob& job) {
  const Terrain& terrain = job.land.with_surface();
  Mesh land = land_mesh(terrain);
  if (land.triangles.empty())
    throw InputError("the land has no surface to export: it needs at least 2 x 2 samples that are not void");
  job.progress.check();
  if (job.options.simplify) simplify(land, *job.options.simplify);
  const std::vector<Uv> uv = uv_of_used_vertices(land, terrain.size());
  drop_unused_vertices(land);
  const Mesh water = water_mesh(terrain);
  write_glb(job.file("terrain.glb"), land, uv, water);

  const auto [low, high] = bounds_of(land.positions);
  job.say(
      "Import terrain.glb at scale 1. It is in metres, with +Y up, north at -Z and its middle at X = Z = 0.");
  job.say(fmt::format(
      "It is {:.6g} m east to west and {:.6g} m north to south, runs from Y = {:.6g} to {:.6g}, and has {} "
      "triangles.",
      high.x - low.x, high.z - low.z, low.y, high.y, land.triangles.size()));
  job.say(fmt::format("To see all of it, set the camera's far clip to {:.0f} m.",
                      std::ceil(3 * length(high - low))));
  job.say("The colour is in the vertices (COLOR_0, linear).");
  job.state("file", "terrain.glb");
  job.state("unit", "m");
  job.state("up", "+y");
  job.state("north", "-z");
  job.state("min", std::vector<double>{low.x, low.y, low.z});
  job.state("max", std::vector<double>{high.x, high.y, high.z});
  job.state("vertices", static_cast<std::int64_t>(land.positions.size()));
  job.state("triangles", static_cast<std::int64_t>(land.triangles.size()));
  job.state("simplified_to_m", job.options.simplify.value_or(0));
  job.state("water", !water.triangles.empty());
}

}  // namespace

void export_gltf(ExportJob& job) {
  write_meshes(job);
  const Grid& grid = job.land.original().grid();
  TextureWriter textures(job, {{grid.size, grid.size, grid.cell_x, grid.cell_y}});
  job.say("\nThese pictures fit its texture coordinates:");
  textures.add_normals(true);
  textures.add_colour();
  textures.add_splat_maps();
  textures.add_masks();
  job.say("The mesh has its own normals. Leave glTF's normalTexture empty: it takes only tangent space.");
  textures.finish();
  write_level(job, {EngineSpace::Axes::east_up_south, "m", 1, mesh_footing(job.land.original())},
              {.script = "import_blender.py", .instances = true});
  if (job.options.simplify)
    job.say("They stand on the full mesh, so they are off the simplified one by its error.");
  job.say("In Blender, open import_blender.py in the Scripting tab and run it, to build the whole scene.");
}

}  // namespace hogback
