// Unreal Engine's Landscape: z in cm = (v - 32768) / 128 x Z scale + the actor's Z, and X scale = Y scale.

#include <fmt/format.h>

#include "formats/raw.h"
#include "recipe/exports/sheets.h"

namespace hogback {
namespace {

constexpr int kMostComponents = 32;
constexpr std::array kRecommendedSides{127, 253, 505, 1009, 2017, 4033, 8129};

struct Component {
  int quads;     ///< along a section
  int sections;  ///< along the component

  [[nodiscard]] int step() const { return quads * sections; }
};

/// Those that Epic recommends come first.
constexpr std::array<Component, 12> kComponents{{{63, 2},
                                                 {127, 2},
                                                 {63, 1},
                                                 {127, 1},
                                                 {255, 2},
                                                 {255, 1},
                                                 {31, 2},
                                                 {31, 1},
                                                 {15, 2},
                                                 {15, 1},
                                                 {7, 2},
                                                 {7, 1}}};

Component component_for(int quads) {
  return *std::find_if(kComponents.begin(), kComponents.end(), [&](Component each) {
    return quads % each.step() == 0 && quads / each.step() <= kMostComponents;
  });
}

Frame whole_landscape(const Grid& grid) {
  std::vector<int> steps(kComponents.size());
  std::transform(kComponents.begin(), kComponents.end(), steps.begin(),
                 [](Component each) { return each.step(); });
  return best_frame(grid, {steps, 1, kMostComponents, [](const Frame& frame) {
                             const int quads = component_for(frame.step).quads;
                             if (quads != 63 && quads != 127) return 0.1;
                             const int side = frame.size.longer_side();
                             return std::count(kRecommendedSides.begin(), kRecommendedSides.end(), side) *
                                    -0.2;
                           }});
}

/// Each tile is a landscape of a size that Unreal accepts.
Frame tiled_landscape(const Grid& grid, int tile) {
  const int step = whole_landscape({{tile, tile}}).size.width - 1;
  return best_frame(grid, {{step}, 1, kMaxSide, [](const Frame&) { return 0.0; }});
}

}  // namespace

void export_unreal(ExportJob& job) {
  const Grid& grid = job.land.bare().grid();
  Frame frame = whole_landscape(grid);
  const bool tiled = job.options.tile && *job.options.tile < frame.size.longer_side();
  if (tiled) frame = tiled_landscape(grid, *job.options.tile);
  const auto tile_name = [](int column, int row) { return fmt::format("_x{}_y{}", column, row); };
  Sheets sheets(job, frame, tiled ? Sheets::TileName(tile_name) : nullptr);

  const Range range = sheets.range();
  const Component component = component_for(frame.step);
  const Size components{(frame.size.width - 1) / component.step(),
                        (frame.size.height - 1) / component.step()};
  const double xy_scale = 100 * frame.cell_x;
  const double z_scale = (range.high - range.low) * 100 / 512;
  const double z = 50 * (range.low + range.high);
  job.say("In Unreal Engine: Landscape Mode > Manage > New > Import from File.");
  job.field("Heightmap File", tiled ? "height_x0_y0.png; agree to import it as a tiled image" : "height.png");
  job.field("Flip Y Axis", "off");
  job.field("Location", fmt::format("X 0  Y 0  Z {}", typed_number(z)));
  job.field("Scale", fmt::format("X {0}  Y {0}  Z {1}", typed_number(xy_scale), typed_number(z_scale)));
  job.field("Section Size", fmt::format("{0} x {0} quads", component.quads));
  job.field("Sections Per Component", fmt::format("{0} x {0}", component.sections));
  job.field("Number of Components", fmt::format("{} x {}", components.width, components.height));
  job.field("Overall Resolution", fmt::format("{} x {}", frame.size.width, frame.size.height));
  job.say("East is +X and north is -Y.");
  job.state("scale", std::vector{xy_scale, xy_scale, z_scale});
  job.state("location_cm", std::vector{0.0, 0.0, z});
  job.state("range_m", std::vector{range.low, range.high});
  job.state("section_quads", component.quads);
  job.state("sections_per_component", component.sections);
  job.state("components_x", components.width);
  job.state("components_y", components.height);
  sheets.describe_frame();
  if (tiled) {
    job.say(fmt::format("There are {} x {} tiles of {} samples a side. Neighbours share their edge.",
                        frame.blocks.width, frame.blocks.height, frame.step + 1));
    job.state("tiles_x", frame.blocks.width);
    job.state("tiles_y", frame.blocks.height);
    job.state("tile_side", frame.step + 1);
  }
  job.heightmap = sheets.sidecar({range.low, range.high - (range.high - range.low) / 65536});

  const Levels levels = to_levels(sheets.height(), range, 65536, job.warnings);
  job.say("\nThe other pictures:");
  sheets.add_normals(false);
  sheets.add_colour();
  sheets.add([&] { sheets.write_png("height", levels); });
  sheets.add([&] {
    sheets.write("height", ".r16", levels,
                 [](const Path& path, const Levels& tile) { write_raw(path, tile); });
  });
  sheets.add_weightmaps();
  sheets.add_masks();
  sheets.finish();
}

}  // namespace hogback
