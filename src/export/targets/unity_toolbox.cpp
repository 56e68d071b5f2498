#include "export/targets/unity_toolbox.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "codecs/raw.h"
#include "export/targets/texture_writer.h"

namespace hogback {
namespace {

const std::string kToolboxFolder = "toolbox/";

/// The Toolbox takes 2^n samples a side, and repeats the last row and column to make 2^n + 1. So those hold
/// the edge that the tile shares with its neighbour, and not the samples before it: otherwise a crack would
/// open between the Terrains. `x` and `z` count tiles from the south-west, where the file starts too.
Levels toolbox_tile(const Levels& levels, int step, int x, int z) {
  const auto source = [step](int tile, int n) { return tile * step + (n == step - 1 ? step : n); };
  return map_points<std::uint16_t>({step, step}, [&](int column, int row) {
    return levels(source(x, column), levels.height() - 1 - source(z, row));
  });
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

void write_unity_toolbox(ExportJob& job, const Frame& frame, const Levels& levels, Range range) {
  describe_toolbox(job, frame, range);
  // The Toolbox sorts the names as text, from their first underscore. It fails on a name that has none.
  const std::size_t digits = std::max<std::size_t>(std::to_string(frame.blocks.longer_side() - 1).size(), 2);
  FileNames names;
  for (int x = 0; x < frame.blocks.width; ++x) {
    for (int z = 0; z < frame.blocks.height; ++z) {
      job.progress.check();
      const std::string name = fmt::format("height_{0:0{2}}_{1:0{2}}.raw", x, z, digits);
      write_raw(job.file(kToolboxFolder + name), toolbox_tile(levels, frame.step, x, z));
      names.insert(name);
    }
  }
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
