// Unity's Terrain: y = v / 65536 x the terrain's height + its position, and the first row of the file is
// south.

#include <fmt/format.h>

#include "codecs/raw.h"
#include "core/math.h"
#include "export/level/level.h"
#include "export/targets/texture_writer.h"
#include "export/targets/unity_toolbox.h"

namespace hogback {
namespace {

constexpr int kLargestStep = 4096;

bool is_too_wide(const Frame& frame) { return frame.step * frame.cell_x > kWidestTerrain + 0.01; }

Frame unity_frame(const Grid& grid, std::optional<int> tile) {
  std::vector<int> steps;
  for (int step = kLargestStep; step >= 32; step /= 2) steps.push_back(step);
  const int most = std::max(16, static_cast<int>(divide_up(grid.size.longer_side() - 1, kLargestStep)));
  const Frame frame =
      best_frame(grid, {steps, 1, most, [&](const Frame& each) {
                          const auto tiles = static_cast<double>(each.blocks.cells());
                          const bool square =
                              std::abs(each.land.width - each.land.height) <= 0.03 * each.land.longer_side();
                          const bool wants_one = square && grid.size.longer_side() <= kLargestStep * 1.03;
                          return (is_too_wide(each) ? 20 : 0) + (wants_one != (tiles == 1) ? 10 : 0) +
                                 0.1 * math::log(tiles) + 0.01 * tiles;
                        }});
  if (!tile || *tile > frame.step) return frame;
  const int step = *std::min_element(steps.begin(), steps.end(),
                                     [&](int a, int b) { return std::abs(a - *tile) < std::abs(b - *tile); });
  return best_frame(grid, {{step}, 1, kMaxSide, [](const Frame&) { return 0.0; }});
}

void write_south_first(const OutputFile& file, const Levels& levels) {
  write_raw(file, map_points<std::uint16_t>(
                      levels.size(), [&](int x, int y) { return levels(x, levels.height() - 1 - y); }));
}

}  // namespace

TileLayout unity_layout(const Grid& grid, const ExportOptions& options) {
  const Frame frame = unity_frame(grid, options.tile);
  if (frame.blocks.cells() == 1) return {frame};
  // Along X, then along Z, which runs north.
  return {frame, Tiling{frame.blocks, 1, [rows = frame.blocks.height](int column, int row) {
                          return fmt::format("_{}_{}", column, rows - 1 - row);
                        }}};
}

void export_unity(ExportJob& job) {
  const TileLayout layout = unity_layout(job.grid(), job.options);
  const Frame& frame = layout.frame;
  const bool tiled = layout.tiling.has_value();
  TextureWriter textures(job, layout);

  const Range range = textures.range();
  const double side = frame.step * frame.cell_x;
  const double tall = range.high - range.low;
  job.say(
      "Copy the folder Editor into your project's Assets, choose Tools > Hogback > Import Level, and pick "
      "this");
  job.say("folder. That does all that follows. To do it by hand:");
  job.say(tiled ? fmt::format("In Unity, for each of {} x {} Terrains: Terrain Settings > Import Raw.",
                              frame.blocks.width, frame.blocks.height)
                : "In Unity, on a Terrain: Terrain Settings > Import Raw.");
  job.field("Depth", "Bit 16");
  job.field("Resolution", fmt::format("{}", frame.step + 1));
  job.field("Byte Order", "Windows");
  job.field("Flip Vertically", "off");
  job.field("Terrain Size", fmt::format("X {0}  Y {1}  Z {0}", typed_number(side), typed_number(tall)));
  job.state("resolution", frame.step + 1);
  job.state("terrain_size", std::vector{side, tall, side});
  job.state("range_m", std::vector{range.low, range.high});
  job.say("Then set the Terrain's Position:");
  int count = 0;
  for (int row = frame.blocks.height; row-- > 0;) {
    for (int column = 0; column < frame.blocks.width; ++column, ++count) {
      const std::string file = "height" + (tiled ? layout.tiling->suffix(column, row) : "") + ".raw";
      const std::vector position{column * side, range.low, (frame.blocks.height - 1 - row) * side};
      job.field(file, fmt::format("X {}  Y {}  Z {}", typed_number(position[0]), typed_number(position[1]),
                                  typed_number(position[2])));
      job.state(fmt::format("tiles/{}/file", count), file);
      job.state(fmt::format("tiles/{}/position", count), position);
    }
  }
  job.say("East is +X and north is +Z.");
  textures.describe_frame();
  if (is_too_wide(frame) || tall > kTallestTerrain) {
    job.warnings.emplace_back(
        "Unity's Terrain is at most 100 km wide and 10 km high; divide every size and position by one "
        "number");
  }
  job.heightmap = textures.sidecar({range.low, range.high - tall / 65536});
  job.heightmap->south_first = true;

  const Levels levels = textures.levels();
  write_unity_toolbox(job, frame, textures, levels);
  job.say("\nThe other pictures, with north at the top:");
  textures.add_normals(true);
  textures.add_colour();
  textures.add_splat_maps();
  textures.add([&] { textures.write("height", ".raw", levels, write_south_first); });
  textures.add_masks();
  textures.finish();
  const Footing from_north =
      frame_footing(job.grid(), frame, CellSurface::split_from_south_west, textures.decoder(levels));
  const Position south_west{0, frame.blocks.height * side, 0};
  write_level(
      job, {EngineSpace::Axes::east_up_north, "m", 1, [&](Point at) { return from_north(at) - south_west; }},
      {.script = "Editor/HogbackImporter.cs", .obj_models = true});
}

}  // namespace hogback
