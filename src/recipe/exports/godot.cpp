// Terrain3D for Godot: float heights in metres, cut into regions that share no samples.

#include <fmt/format.h>

#include "formats/exr.h"
#include "recipe/exports/sheets.h"

namespace hogback {
namespace {

constexpr int kUsualRegion = 256;
/// The world is 32 regions wide, and has its origin in the middle.
constexpr int kMostRegions = 16;
/// Terrain3D holds its vertex spacing to these, in metres.
constexpr Range kSpacing{0.25, 100};
/// The alpha of its colour map changes the roughness, unless it is a half.
constexpr std::uint8_t kNeutralRoughness = 128;

}  // namespace

void export_godot(ExportJob& job) {
  // Regions of 2048 are not needed: Godot's images end at 16384 a side.
  const Frame frame = best_frame(job.land.bare().grid(),
                                 {{kUsualRegion, 512, 1024, 128, 64}, 0, kMostRegions, [](const Frame& each) {
                                    return each.step < kUsualRegion ? 1.0 : 0.0;
                                  }});
  Sheets sheets(job, frame);
  const double spacing = std::clamp(frame.cell_x, kSpacing.low, kSpacing.high);
  const double scale = spacing / frame.cell_x;
  job.say("In Godot, with Terrain3D: open addons/terrain_3d/tools/importer.tscn and select Importer.");
  job.field("Region Size", fmt::format("{}", frame.step));
  job.field("Vertex Spacing", typed_number(spacing));
  job.field("Height File Name", "height.exr");
  job.field("Color File Name", "colour.png");
  job.field("Import Position", "0, 0");
  job.field("Import Scale", typed_number(scale));
  job.field("Height Offset", "0");
  job.say("Then Run Import. The north-west corner is at the origin, east is +X and north is -Z.");
  job.state("region_size", frame.step);
  job.state("vertex_spacing", spacing);
  job.state("import_position", std::vector{0.0, 0.0});
  job.state("import_scale", scale);
  job.state("height_offset", 0.0);
  sheets.describe_frame();
  if (scale != 1) {
    job.warnings.push_back(fmt::format(
        "Terrain3D's cells are {} to {} m wide, and these are {:.4g} m, so the land will be {:.3g} times its "
        "true size, in true proportion; another --size avoids that",
        kSpacing.low, kSpacing.high, frame.cell_x, scale));
  }
  job.heightmap = sheets.sidecar({0, 1});

  sheets.add([&] { write_exr(job.file("height.exr"), sheets.height()); });
  job.say("\nThe other pictures:");
  sheets.add_normals(true);
  sheets.add_colour(kNeutralRoughness);
  sheets.add_splat_maps();
  sheets.add_masks();
  sheets.finish();
}

}  // namespace hogback
