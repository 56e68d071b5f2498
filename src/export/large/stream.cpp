#include "export/large/stream.h"

#include <fmt/format.h>

#include "core/hash.h"
#include "export/export_folder.h"
#include "export/large/stream_steps.h"
#include "export/large/summaries.h"
#include "gis/tiled_geotiff.h"
#include "run/embed.h"

namespace hogback {

void open_parts(const PartsFolder& kept, const StreamWatcher& watcher) {
  if (kept.open()) watcher.note("the parts that another run left unfinished in this folder are removed");
}

double geotiff_bytes(const Terrain& sample, const std::string& layer, Size map, const Staging& staging) {
  constexpr double kWithOverviews = 4.0 / 3;
  const Path trial = staging.path_for(".trial.tif");
  write_geotiff_part(trial, sample.grid(), layer, *layer_with_voids(sample, layer), Packing::usual);
  return kWithOverviews * static_cast<double>(std::filesystem::file_size(trial)) *
         static_cast<double>(map.cells()) / static_cast<double>(sample.size().cells());
}

void check_disk(double bytes, const Path& folder, std::string_view remedy, const StreamWatcher& watcher) {
  const auto free = static_cast<double>(std::filesystem::space(folder).available);
  const std::string words = fmt::format("streaming needs about {:.1f} GB of disk, and {:.1f} GB is free",
                                        std::max(bytes / 1e9, 0.1), free / 1e9);
  if (bytes > free) throw InputError(fmt::format("{}; make room, or ask for {}", words, remedy));
  watcher.note(words);
}

void write_pieces(const TiledExport& tiles, const StreamWatcher& watcher) {
  std::vector<std::size_t> left;
  for (std::size_t n = 0; n < tiles.pieces(); ++n) {
    if (!tiles.is_written(n)) left.push_back(n);
  }
  if (left.size() < tiles.pieces())
    watcher.note(fmt::format("an earlier run has finished {} of the {} blocks of tiles, which are kept",
                             tiles.pieces() - left.size(), tiles.pieces()));
  for (std::size_t n = 0; n < left.size(); ++n) {
    watcher.progress("writing tiles", static_cast<double>(n) / static_cast<double>(left.size()));
    tiles.write(left[n]);
  }
}

std::vector<Exported> finish_exports(const TiledExport& tiles, const Staging& staging,
                                     const std::vector<Path>& inputs, const Progress& progress) {
  FinishedFiles finished;
  std::vector<Exported> all = tiles.finish(staging, finished, progress);
  check_exported(all, staging.folder(), inputs);
  const auto held = Staging::moving();
  stage_finished(staging, finished);
  publish_exports(all, staging);
  return all;
}

std::vector<Exported> stream_exports(const LargeLand& land, std::uint64_t stamp, const ExportOptions& exports,
                                     const Path& folder, const std::vector<Path>& inputs,
                                     const StreamWatcher& watcher) {
  const PartsFolder kept(folder,
                         fmt::format("{:016x}", hash(hash(stamp, HOGBACK_VERSION), options_key(exports))));
  const TiledExport tiles(land, exports, kept);
  check_export_folder(exports, folder, inputs);
  const Staging staging(folder);
  check_disk(tiles.bytes() - kept.bytes(), folder, "a smaller --size or a --window", watcher);
  open_parts(kept, watcher);
  const std::vector<Window> parts = parts_of(land.grid.size);
  for (std::size_t n = 0; n < parts.size(); ++n) {
    watcher.progress("measuring the land", static_cast<double>(n) / static_cast<double>(parts.size()));
    tiles.summarise(parts[n]);
  }
  write_pieces(tiles, watcher);
  std::vector<Exported> all = finish_exports(tiles, staging, inputs, watcher.progress_of("tracing splines"));
  kept.close();
  return all;
}

void stream_geotiff(const LargeLand& land, const Path& path, const StreamWatcher& watcher) {
  const bool replaces = std::filesystem::exists(path);
  const Staging staging(path.parent_path());
  const std::string height(kHeight);
  check_disk(geotiff_bytes(land.part(middle_window(land.grid.size), {}), height, land.grid.size, staging),
             staging.folder(), "a smaller --size or a --window", watcher);
  double done = 0;
  write_tiled_geotiff(staging.path_for(path.filename()), land.grid, height, [&](const Window& part) {
    watcher.progress("writing", done / static_cast<double>(land.grid.size.cells()));
    done += static_cast<double>(part.size.cells());
    return land.part(part, {}).height();
  });
  staging.publish(path.filename());
  std::vector<std::string> notes;
  note_written(path, replaces, notes);
  std::ranges::for_each(notes, watcher.note);
}

}  // namespace hogback
