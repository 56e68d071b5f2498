#include <fmt/format.h>

#include "commands.h"
#include "core/hash.h"
#include "core/memory.h"
#include "core/text.h"
#include "export/export_folder.h"
#include "export/large/stream.h"
#include "export/single_file.h"
#include "filter/resample.h"
#include "import/disk_files.h"
#include "io/file_kinds.h"
#include "recipe/overrides.h"
#include "recipe/resolved.h"

namespace hogback::cli {
namespace {

class Conversion {
 public:
  explicit Conversion(const ConvertArguments& arguments)
      : arguments_(arguments), exports_(arguments.exports.parsed()), console_(arguments.quiet) {
    if (arguments.to ? arguments.folder || !exports_.targets.empty() || exports_.tile ||
                           exports_.shared_edges || !exports_.masks.empty() || !exports_.map.empty()
                     : !arguments.folder || exports_.targets.empty()) {
      throw InputError("convert takes IN OUT, or else IN -o DIR --export TARGET");
    }
    arguments.to ? check_output_name(*arguments.to, exports_.range, exports_.simplify)
                 : check_exports(exports_);
    inputs_ = files_of_land(arguments.from);
    if (arguments.to) check_not_input(*arguments.to, inputs_);
    if (arguments.stream && arguments.to && !is_geotiff_name(*arguments.to))
      throw InputError("--stream writes a .tif, or the tiles of --export unreal or unity");
    if (arguments.window)
      window_ = blaming("--window " + *arguments.window, [&] { return parse_window(*arguments.window); });
    arguments.input.apply_to(reading_);
  }

  void run() {
    std::optional<LargeLand> land = open_land(arguments_.from, reading_, watcher_.note);
    if (!arguments_.stream && !(land && is_large(land->grid))) return write_whole(read_whole());
    const LargeLand result =
        land ? fitted(*land)
             : fitted(large_land_of(read_input(arguments_.from, arguments_.input, console_).terrain));
    const bool can_be_streamed = !arguments_.to || is_geotiff_name(*arguments_.to);
    if (arguments_.stream ||
        (can_be_streamed && is_better_streamed(exports_, result.grid.size, result.layers.size())))
      return stream(result);
    check_export_size(exports_, result.grid.size, result.layers.size());
    const Terrain terrain = joined(result, watcher_.progress_of("reading"));
    if (statistics(terrain.height()).voids == terrain.size().cells())
      throw InputError(
          fmt::format("{}: every sample in {} is void", arguments_.from, window_ ? "that window" : "it"));
    write_whole(terrain);
  }

 private:
  [[nodiscard]] Size size_for(const Grid& grid) const {
    if (!arguments_.size) return grid.size;
    return blaming("--size " + *arguments_.size,
                   [&] { return requested_size(grid, parse_size(*arguments_.size)); });
  }

  [[nodiscard]] std::string window_in_words() const {
    return fmt::format("--window {}{}", arguments_.window.value_or(""),
                       arguments_.size ? ", which is cut after resampling to --size" : "");
  }

  [[nodiscard]] bool is_large(const Grid& grid) const {
    return std::max(grid.size.cells(), size_for(grid).cells()) > kMostWholeSamples;
  }

  /// With a size, the window is a part of the resampled land.
  [[nodiscard]] LargeLand fitted(const LargeLand& land) const {
    LargeLand sized = resampled(land, size_for(land.grid));
    if (!window_) return sized;
    return blaming(window_in_words(), [&] { return cropped(sized, *window_); });
  }

  Terrain read_whole() {
    Terrain terrain =
        read_input(arguments_.from, arguments_.input, console_, arguments_.size ? std::nullopt : window_)
            .terrain;
    if (!arguments_.size) return terrain;
    const Size size = size_for(terrain.grid());
    blaming("--size " + *arguments_.size, [&] {
      checked_size(size.width, size.height);
      require_memory(
          (20 + 4.0 * static_cast<double>(terrain.layer_names().size())) * static_cast<double>(size.cells()),
          "resampling");
      terrain = resample(terrain, size, Overshoot::removed);
    });
    if (!window_) return terrain;
    return blaming(window_in_words(), [&] { return crop(terrain, *window_); });
  }

  void write_whole(const Terrain& terrain) {
    console_.clear();
    if (!arguments_.to) return report(export_land(terrain, exports_, arguments_.folder.value(), {}, inputs_));
    std::vector<std::string> notes;
    write_terrain(*arguments_.to, terrain, exports_.range, notes, exports_.simplify);
    for (const std::string& note : notes) console_.note(note);
  }

  void stream(const LargeLand& land) {
    if (arguments_.to) return stream_geotiff(land, *arguments_.to, watcher_);
    const std::string how = resolved_text(
        {.name = "", .start = {.file = std::filesystem::absolute(arguments_.from), .reading = reading_}},
        ".");
    const std::uint64_t stamp =
        hash(disk_files().stamp(arguments_.from),
             fmt::format("{} {} {}", how, arguments_.size.value_or(""), arguments_.window.value_or("")));
    report(stream_exports(land, stamp, exports_, arguments_.folder.value(), inputs_, watcher_));
  }

  void report(const std::vector<Exported>& exported) {
    console_.clear();
    report_exports(exported, arguments_.folder.value(), arguments_.quiet);
  }

  const ConvertArguments& arguments_;
  ExportOptions exports_;
  Console console_;
  std::vector<Path> inputs_;
  std::optional<Window> window_;
  ReadOptions reading_;
  StreamWatcher watcher_{[this](const std::string& label, double done) { console_.progress(label, done); },
                         [this](const std::string& note) { console_.note_once(note); }};
};

}  // namespace

void convert(const ConvertArguments& arguments) { Conversion(arguments).run(); }

}  // namespace hogback::cli
