// Unreal Engine's Landscape: z in cm = (v - 32768) / 128 x Z scale + the actor's Z, and X scale = Y scale.

#include <fmt/format.h>

#include "codecs/raw.h"
#include "export/level/level.h"
#include "export/targets/texture_writer.h"
#include "export/targets/unreal_layout.h"

namespace hogback {
namespace {

/// In a World Partition level, Unreal takes every file whose name starts as the chosen one's does, and
/// refuses a mix of formats. So height.png fails beside height.r16, and this copy has a name that starts no
/// other.
constexpr const char* kLoneHeightName = "heightmap";

void describe_tiles(ExportJob& job, const Tiling& tiling, Size size) {
  job.say(
      fmt::format("There are {} x {} tiles of {} x {} samples. {}", tiling.count.width, tiling.count.height,
                  size.width, size.height,
                  tiling.shared > 0
                      ? "Neighbours share their edge, which would leave flat strips in Unreal 5."
                      : "They lie side by side, for Unreal 5. Unreal 4 needs the option for shared edges."));
  job.state("tiles_x", tiling.count.width);
  job.state("tiles_y", tiling.count.height);
  job.state("tile_side", size.longer_side());
  job.state("shared_edges", tiling.shared > 0);
}

}  // namespace

TileLayout unreal_layout(const Grid& grid, const ExportOptions& options) {
  const Frame whole = whole_landscape(grid);
  // One landscape would be far coarser than land that is too large to hold.
  const int side = grid.size.longer_side() > kMaxSide ? grid.size.longer_side() : whole.size.longer_side();
  if (!options.tile || *options.tile >= side) return {whole};
  const TiledLandscape tiled =
      options.shared_edges ? overlapping_tiles(grid, *options.tile) : abutting_tiles(grid, *options.tile);
  return {tiled.frame, Tiling{tiled.tiles, options.shared_edges ? 1 : 0,
                              [](int column, int row) { return fmt::format("_x{}_y{}", column, row); }}};
}

void export_unreal(ExportJob& job) {
  const TileLayout layout = unreal_layout(job.grid(), job.options);
  const auto& [frame, tiling] = layout;
  const bool world_composition = tiling && tiling->shared > 0;
  TextureWriter textures(job, layout);

  const Range range = textures.range();
  const LandscapeComponent component = component_of(frame);
  const Size components{(frame.size.width - 1) / component.step(),
                        (frame.size.height - 1) / component.step()};
  const double xy_scale = 100 * frame.cell_x;
  const double z_scale = (range.high - range.low) * 100 / 512;
  const double z = 50 * (range.low + range.high);
  if (world_composition) {
    job.say("In Unreal Engine 4, with World Composition: Levels > Import Tiled Landscape.");
    job.field("Heightmap Tiles", "every height_x*_y*.png");
    job.field("Flip Tile Y Coordinate", "off");
  } else {
    job.say("In Unreal Engine: Landscape Mode > Manage > New > Import from File.");
    job.field("Heightmap File",
              fmt::format("{}{}", kLoneHeightName,
                          tiling ? "_x0_y0.png; agree to import it as a tiled image" : ".png"));
    job.field("Flip Y Axis", "off");
  }
  job.field("Location", fmt::format("X 0  Y 0  Z {}", typed_number(z)));
  job.field("Scale", fmt::format("X {0}  Y {0}  Z {1}", typed_number(xy_scale), typed_number(z_scale)));
  job.field("Section Size", fmt::format("{0} x {0} quads", component.quads));
  job.field("Sections Per Component", fmt::format("{0} x {0}", component.sections));
  job.field("Number of Components", fmt::format("{} x {}", components.width, components.height));
  job.field("Overall Resolution", fmt::format("{} x {}", frame.size.width, frame.size.height));
  job.say(
      world_composition
          ? fmt::format(
                "Each tile has {0} x {0} components. Afterwards, raise every tile by the Location's Z.",
                frame.step / component.step())
          : "The .png and .r16 named height hold the same, but World Partition can refuse them as a pair.");
  job.say(
      "East is +X and north is -Y. The dialog centres the land on the Location; the actor's origin is then");
  job.say("its north-west corner, from which points and splines are measured.");
  job.say("Run import_unreal.py, from Tools > Execute Python Script, before that dialog for the");
  job.say("material, plants and splines, and after it to paint. No script can make a Landscape.");
  job.state("scale", std::vector{xy_scale, xy_scale, z_scale});
  job.state("location_cm", std::vector{0.0, 0.0, z});
  job.state("range_m", std::vector{range.low, range.high});
  job.state("section_quads", component.quads);
  job.state("sections_per_component", component.sections);
  job.state("components_x", components.width);
  job.state("components_y", components.height);
  textures.describe_frame();
  if (tiling) describe_tiles(job, *tiling, layout.tile_size());
  job.heightmap = textures.sidecar({range.low, range.high - (range.high - range.low) / 65536});

  const Levels levels = textures.levels();
  job.say("\nThe other pictures:");
  textures.add_normals(false);
  textures.add_colour();
  textures.add([&] { textures.write_png("height", levels); });
  if (!world_composition) textures.add([&] { textures.write_png(kLoneHeightName, levels); });
  textures.add([&] {
    textures.write("height", ".r16", levels,
                   [](const OutputFile& file, const Levels& tile) { write_raw(file, tile); });
  });
  textures.add_weightmaps();
  textures.add_masks();
  textures.finish();
  write_level(
      job,
      {EngineSpace::Axes::east_south_up, "cm", 100,
       frame_footing(job.grid(), frame, CellSurface::split_from_north_west, textures.decoder(levels))},
      {.script = "import_unreal.py"});
}

}  // namespace hogback
