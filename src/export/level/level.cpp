#include "export/level/level.h"

#include <fmt/format.h>

#include "codecs/gltf.h"
#include "codecs/mesh_files.h"
#include "core/math.h"
#include "core/palettes.h"
#include "core/text.h"
#include "export/level/splines.h"
#include "export/points.h"
#include "mesh/models.h"

namespace hogback {
namespace {

/// The files of engines/. None holds any of the user's text: each reads that from the JSON beside it.
constexpr std::array kImportScripts = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "import_scripts.inc"
});

void write_script(ExportJob& job, std::string_view name) {
  for (const auto& [path, text] : kImportScripts) {
    const bool beside_it =
        Path(name).has_parent_path() && Path(path).parent_path() == Path(name).parent_path();
    if (path == name || beside_it) job.file(std::string(path)).write(std::string(text));
  }
  job.state("script", std::string(name));
}

void write_engine_points(const OutputFile& file, const std::vector<ScatterPoint>& points,
                         const EngineSpace& space) {
  const int decimals = space.per_metre >= 100 ? 1 : 3;
  const std::array<Column, 8> columns{{{"x", decimals},
                                       {"y", decimals},
                                       {"z", decimals},
                                       {"scale", 3},
                                       {"yaw", 1},
                                       {"normal_x", 3},
                                       {"normal_y", 3},
                                       {"normal_z", 3}}};
  // A model is 1 m high in any engine, so its scale follows the unit only where the land itself is scaled.
  const double scale = space.unit == "m" ? space.per_metre : 1;
  write_table(file, columns, points.size(), [&](std::size_t n, std::span<double> row) {
    const ScatterPoint& point = points[n];
    const auto [x, y, z] = space.place(space.footing(point.at));
    const auto normal = space.direction({point.normal.x, point.normal.z, point.normal.y});
    const std::array values{x,         y,         z,        point.size * scale, space.yaw(point.turn),
                            normal[0], normal[1], normal[2]};
    std::copy(values.begin(), values.end(), row.begin());
  });
}

/// A turn about the vertical, and then for a rock a tilt onto the ground, as a quaternion.
std::array<float, 4> rotation_of(const ScatterPoint& point, bool tilted) {
  const auto sine = static_cast<float>(math::sin_degrees(-point.turn / 2));
  const auto cosine = static_cast<float>(math::cos_degrees(point.turn / 2));
  const Vec3 half = unit(kUp + (tilted ? point.normal : kUp));
  const Vec3 axis = cross(kUp, half);
  const Vec3 v = kUp * (half.y * sine) + axis * cosine + cross(axis, kUp) * sine;
  return {v.x, v.y, v.z, half.y * cosine};
}

GltfInstances instances_of(const Scatter& scatter, Mesh mesh, const std::vector<ScatterPoint>& points,
                           const EngineSpace& space) {
  GltfInstances group{scatter.name, std::move(mesh)};
  group.places.resize(points.size());
  group.rotations.resize(points.size());
  group.scales.resize(points.size());
  for_cells(points.size(), [&](std::size_t n) {
    const auto [x, y, z] = space.place(space.footing(points[n].at));
    group.places[n] = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    group.rotations[n] = rotation_of(points[n], scatter.model == Model::rock);
    group.scales[n] = Vec3{1, 1, 1} * points[n].size;
  });
  return group;
}

void write_scatters(ExportJob& job, const EngineSpace& space, const LevelFormat& format) {
  // So many fine models are over 100 million triangles, which no browser draws.
  constexpr std::size_t kMostFineInstances = 20'000;
  const Terrain& terrain = job.land.original();
  std::vector<GltfInstances> groups;
  int count = 0;
  for (const Scatter& scatter : terrain.scenery().scatters) {
    job.progress.check();
    const OutputFile file = job.file(points_file(scatter));
    const std::vector<ScatterPoint> points =
        job.piece != nullptr ? std::vector<ScatterPoint>() : written_points(terrain, scatter);
    if (job.piece == nullptr) write_engine_points(file, points, space);
    const std::size_t written =
        job.piece != nullptr ? job.piece->whole->join_points(points_file(scatter), file) : points.size();
    const Vec3 colour = colour_of(scatter, terrain.scenery());
    const std::array model{GltfInstances{scatter.name, model_mesh(scatter.model, colour, ModelDetail::fine)}};
    const std::string model_file = "models/" + scatter.name + (format.obj_models ? ".obj" : ".glb");
    format.obj_models ? write_obj(job.file(model_file), scatter.name, model[0].mesh)
                      : write_glb(job.file(model_file), model);
    if (format.instances && !points.empty()) {
      const ModelDetail detail = points.size() > kMostFineInstances ? ModelDetail::coarse : ModelDetail::fine;
      groups.push_back(instances_of(scatter, model_mesh(scatter.model, colour, detail), points, space));
    }

    const double share = written_share(terrain.grid(), scatter);
    job.field(points_file(scatter),
              fmt::format(
                  "{} points, for {}{}", written, model_file,
                  share < 1 ? fmt::format("; {:.3g}% of them all, to keep to the pass's `limit`", 100 * share)
                            : ""));
    const std::string key = fmt::format("scatters/{}/", count++);
    job.state(key + "name", scatter.name);
    job.state(key + "file", points_file(scatter));
    job.state(key + "count", static_cast<std::int64_t>(written));
    job.state(key + "share", share);
    job.state(key + "model", split(kModelNames, '|').at(static_cast<std::size_t>(scatter.model)));
    job.state(key + "mesh", model_file);
    job.state(key + "tilted", scatter.model == Model::rock);
    job.state(key + "colour", std::vector<double>{colour.x, colour.y, colour.z});
  }
  if (groups.empty()) return;
  write_glb(job.file("scatter.glb"), groups);
  job.field("scatter.glb", "the same as instances (EXT_mesh_gpu_instancing), to load beside terrain.glb");
}

}  // namespace

void write_level(ExportJob& job, const EngineSpace& space, const LevelFormat& format) {
  if (!job.writes_shared_files()) {
    const Terrain& terrain = job.land.original();
    for (const Scatter& scatter : terrain.scenery().scatters)
      write_engine_points(job.file(points_file(scatter) + job.piece->part),
                          written_points(terrain, scatter, job.piece->area), space);
    return;
  }
  job.say(fmt::format("\nPoints and splines are in {}, with {}:", space.unit, space.axes_in_words()));
  write_scatters(job, space, format);
  write_splines(job, space);
  write_script(job, format.script);
}

}  // namespace hogback
