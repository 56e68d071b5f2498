#include "export/targets/unity_toolbox.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "codecs/raw.h"

namespace hogback {
namespace {

const std::string kToolboxFolder = "toolbox/";

/// The Toolbox takes 2^n samples a side, and repeats the last row and column to make 2^n + 1. So those hold
/// the edge that the tile shares with its neighbour, and not the samples before it: otherwise a crack would
/// open between the Terrains. The file starts in the south-west.
Levels toolbox_tile(const Levels& tile) {
  const int step = tile.width() - 1;
  const auto source = [step](int n) { return n == step - 1 ? step : n; };
  return map_points<std::uint16_t>(
      {step, step}, [&](int column, int row) { return tile(source(column), step - source(row)); });
}

void describe_toolbox(ExportJob& job, const Frame& frame, Range range) {
  const double side = frame.step * frame.cell_x;
  const double whole_side = std::max(std::round(side), 1.0);     // the Toolbox drops any fraction of a metre
  const double tall = (range.high - range.low) * 65535 / 65536;  // its white is 65535
  job.say(
      "\nOr all at once, with Terrain Tools: Terrain Toolbox > Create New Terrain > Import Heightmap > "
      "Batch.");
  job.field("Total Terrain Width(m)", typed_number(whole_side * frame.blocks.width));
  job.field("Total Terrain Length(m)", typed_number(whole_side * frame.blocks.height));
  job.field("Terrain Height(m)", typed_number(tall));
  job.field("Start Position", fmt::format("X 0  Y {}  Z 0", typed_number(range.low)));
  job.field("Tiles X Axis", std::to_string(frame.blocks.width));
  job.field("Tiles Z Axis", std::to_string(frame.blocks.height));
  job.field("Heightmap Resolution", fmt::format("{}, under Group Settings", frame.step + 1));
  job.field("Select Heightmap Folder", "toolbox");
  job.field("Height Remap", fmt::format("Min 0  Max {}", typed_number(tall)));
  job.field("Flip Axis", "None");
  job.say("The Toolbox leaves the last cell on each Terrain's north and east level; Import Raw is exact.");
  if (std::abs(whole_side - side) > 0.005) {
    job.say(fmt::format("It takes whole metres, so each Terrain will be {} m wide and not {:.6g} m.",
                        typed_number(whole_side), side));
  }
  if (whole_side * frame.blocks.longer_side() > kWidestTerrain)
    job.say("It takes at most 100 km in all: divide every size, height and position by one number.");
}

}  // namespace

void write_unity_toolbox(ExportJob& job, const Frame& frame, const TextureWriter& textures,
                         const Levels& levels) {
  describe_toolbox(job, frame, textures.range());
  // The Toolbox sorts the names as text, from their first underscore. It fails on a name that has none.
  const std::size_t digits = std::max<std::size_t>(std::to_string(frame.blocks.longer_side() - 1).size(), 2);
  const auto name_of = [&](int column, int row) {
    return fmt::format("height_{0:0{2}}_{1:0{2}}.raw", column, frame.blocks.height - 1 - row, digits);
  };
  textures.for_tiles(levels, [&](int column, int row, const Levels& tile) {
    write_raw(job.file(kToolboxFolder + name_of(column, row)), toolbox_tile(tile));
  });
  if (!job.writes_shared_files()) return;
  FileNames names;
  for (const Window& tile : windows_over(frame.blocks, {1, 1})) names.insert(name_of(tile.x, tile.y));
  // Hogback looks for a file's scale in its own folder.
  Sidecar scale = job.heightmap.value();
  scale.grid.size = {frame.step, frame.step};
  const nlohmann::ordered_json list{{"hogback", HOGBACK_VERSION},
                                    {"format", kImportFormat},
                                    {"target", job.target},
                                    {"heightmap", nlohmann::ordered_json::parse(sidecar_text(scale))},
                                    {"files", names}};
  job.file(kToolboxFolder + "import.json").write(list.dump(2) + "\n");
}

}  // namespace hogback
