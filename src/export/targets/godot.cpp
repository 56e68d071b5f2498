// Terrain3D for Godot: float heights in metres, cut into regions that share no samples.

#include <fmt/format.h>

#include "codecs/exr.h"
#include "codecs/raw.h"
#include "export/level/level.h"
#include "export/targets/texture_writer.h"

namespace hogback {
namespace {

constexpr int kUsualRegion = 256;
/// The world is 32 regions wide, and has its origin in the middle.
constexpr int kMostRegions = 16;
/// Terrain3D holds its vertex spacing to these, in metres.
constexpr Range kSpacing{0.25, 100};
/// Its field for the spacing snaps to this many steps a metre.
constexpr double kSpacingsPerMetre = 20;
/// Land that needs no resampling may be this share too large or small, rather than be resampled for its
/// spacing.
constexpr double kSpacingTolerance = 0.005;
/// The alpha of its colour map changes the roughness, unless it is a half.
constexpr std::uint8_t kNeutralRoughness = 128;

bool is_allowed_spacing(double cell) { return cell > kSpacing.low - 1e-9 && cell < kSpacing.high + 1e-9; }

double typeable_spacing(double cell) {
  return std::round(std::clamp(cell, kSpacing.low, kSpacing.high) * kSpacingsPerMetre) / kSpacingsPerMetre;
}

Frame godot_frame(const Grid& grid) {
  // Regions of 2048 are not needed: Godot's images end at 16384 a side.
  const FrameRules rules{{kUsualRegion, 512, 1024, 128, 64}, 0, kMostRegions, [](const Frame& each) {
                           return each.step < kUsualRegion ? 1.0 : 0.0;
                         }};
  const Frame filled = best_frame(grid, rules);
  const double cell = filled.cell_x;
  const bool near_enough = std::abs(typeable_spacing(cell) / cell - 1) <= kSpacingTolerance;
  if (!is_allowed_spacing(cell) || (filled.land == grid.size && near_enough)) return filled;
  // A quarter either way holds a coarser spacing even at the finest, so one of these always fits.
  std::vector<double> spacings;
  for (int steps = 1; steps <= kSpacing.high * kSpacingsPerMetre; ++steps) {
    const double spacing = steps / kSpacingsPerMetre;
    if (spacing >= kSpacing.low && std::abs(spacing / cell - 1) <= 0.25) spacings.push_back(spacing);
  }
  return best_frame(grid, rules, spacings);
}

}  // namespace

void export_godot(ExportJob& job) {
  const Frame frame = godot_frame(job.land.original().grid());
  TextureWriter textures(job, {frame});
  const double spacing = typeable_spacing(frame.cell_x);
  const double scale = is_allowed_spacing(frame.cell_x) ? 1 : spacing / frame.cell_x;
  job.say(
      "Put this folder in a project that has Terrain3D, open a 3D scene, open import_godot.gd in the script");
  job.say("editor, and choose File > Run. That does all that follows. To do it by hand:");
  job.say("In Godot, with Terrain3D: open addons/terrain_3d/tools/importer.tscn and select Importer.");
  job.say("Leave its Vertex Spacing at 1: at other values, the import can lose whole regions.");
  job.field("Region Size", fmt::format("{}", frame.step));
  job.field("Height File Name", "height.exr");
  job.field("Color File Name", "colour.png");
  job.field("Import Position", "0, 0");
  job.field("Import Scale", typed_number(scale));
  job.field("Height Offset", "0");
  job.say("Run Import and save the data. Then, on the Terrain3D node that uses the data:");
  job.field("Vertex Spacing", typed_number(spacing));
  if (const double error = spacing / frame.cell_x - 1; scale == 1 && std::abs(error) > 1e-6) {
    job.say(fmt::format(
        "That field has steps of 0.05, so the land is {:.2g}% too {}. A script can set the exact {}.",
        100 * std::abs(error), error > 0 ? "wide" : "narrow", typed_number(frame.cell_x)));
  }
  job.say("The north-west corner is at the origin, east is +X and north is -Z.");
  job.state("region_size", frame.step);
  job.state("vertex_spacing", spacing);
  job.state("import_position", std::vector{0.0, 0.0});
  job.state("import_scale", scale);
  job.state("height_offset", 0.0);
  textures.describe_frame();
  if (scale != 1) {
    job.warnings.push_back(fmt::format(
        "Terrain3D's cells are {} to {} m wide, and these are {:.4g} m, so the land will be {:.3g} times its "
        "true size, in true proportion; another --size avoids that",
        kSpacing.low, kSpacing.high, frame.cell_x, scale));
  }
  job.heightmap = textures.sidecar({0, 1});

  textures.add([&] { write_exr(job.file("height.exr"), textures.height()); });
  job.say("\nThe other pictures:");
  textures.add_normals(true);
  textures.add_colour(kNeutralRoughness);
  const auto weights = textures.add_splat_maps();
  job.field("control.raw", "Terrain3D's control map, for the script");
  textures.add([&] { write_raw(job.file("control.raw"), terrain3d_control(*weights, textures.holes())); });
  if (weights->names.size() > kMostTerrain3dMaterials) {
    job.warnings.push_back(
        fmt::format("Terrain3D takes {} materials, so control.raw leaves out those from '{}' on; the splat "
                    "maps have them all",
                    kMostTerrain3dMaterials, weights->names[kMostTerrain3dMaterials]));
  }
  textures.add_masks();
  textures.finish();
  Frame typed = frame;
  typed.cell_x = typed.cell_y = spacing / scale;
  write_level(job,
              {EngineSpace::Axes::east_up_south, "m", scale,
               frame_footing(job.land.original().grid(), typed, CellSurface::bilinear,
                             [&](int x, int y) { return textures.height()(x, y); })},
              {.script = "import_godot.gd"});
  // Godot would take each table for a list of translations.
  for (const std::string& name : FileNames(job.files())) {
    if (name.ends_with(".csv")) job.file(name + ".import").write("[remap]\n\nimporter=\"keep\"\n");
  }
}

}  // namespace hogback
