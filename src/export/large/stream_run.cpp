// The folder of a streamed run: its layers and points are built a part at a time, and then joined.

#include <fmt/format.h>

#include "core/hash.h"
#include "core/text.h"
#include "export/large/stream_steps.h"
#include "export/large/summaries.h"
#include "export/points.h"
#include "filter/resample.h"
#include "gis/tiled_geotiff.h"
#include "run/embed.h"

namespace hogback {
namespace {

Path part_file(const Path& folder, const Window& part, std::string_view extension) {
  return folder / fmt::format("{}_{}{}", part.x, part.y, extension);
}

Path layer_part(const std::string& layer, const Window& part) {
  return part_file(Path("layers") / layer, part, ".tif");
}

Path points_part(const Scatter& scatter, const Window& part) {
  return part_file(Path("points") / scatter.name, part, ".csv");
}

/// Parts are reused only by the very same run.
std::string parts_fingerprint(const Recipe& recipe, const ExportOptions& exports, const RunResult& stage,
                              const Path& folder) {
  std::uint64_t stamp = hash(stage.stamp, HOGBACK_VERSION);
  for (const auto& layer : content_keys(stage.terrain)) stamp = hash(stamp, layer.second);
  return run_fingerprint(recipe, exports, folder, stamp);
}

class Streamer {
 public:
  /// The world has been given this stage.
  Streamer(const Recipe& recipe, const ExportOptions& exports, const World& world, RunResult stage,
           const Staging& staging, const StreamWatcher& watcher)
      : recipe_(recipe),
        exports_(exports),
        world_(world),
        stage_(std::move(stage)),
        staging_(staging),
        watcher_(watcher),
        kept_(staging.folder(), parts_fingerprint(recipe, exports, stage_, staging.folder())),
        tiles_(world.land({.note = watcher.note}), exports, kept_),
        parts_(parts_of(world.grid().size)),
        layers_(kept_layers(recipe)),
        sample_(world.land({.note = watcher.note}).with_every_layer(middle_window(world.grid().size))) {
    layers_.insert(layers_.begin(), std::string(kHeight));
    std::ranges::copy_if(sample_.scenery().scatters, std::back_inserter(scatters_),
                         [&](const Scatter& scatter) { return writes_points(scatter, exports); });
  }

  Streamed run() {
    check_disk(bytes() - kept_.bytes(), staging_.folder(), "fewer --layers, a smaller --size or a --window",
               watcher_);
    open_parts(kept_, watcher_);
    build_parts();
    const Range heights = whole_summary(kept_, world_.grid().size).range(kHeight).value_or(Range());
    StreamedFiles files{world_.grid(), sample_};
    for (std::size_t n = 0; n < layers_.size(); ++n) files.finished[layer_file(layers_[n])] = joined(n);
    write_pieces(tiles_, watcher_);
    files.exported = tiles_.finish(staging_, files.finished, watcher_.progress_of("tracing splines"));
    for (const Scatter& scatter : scatters_) {
      std::vector<Path> tables(parts_.size());
      std::ranges::transform(parts_, tables.begin(),
                             [&](const Window& part) { return kept_.path(points_part(scatter, part)); });
      join_tables(staging_.file(*files.staged.insert(points_file(scatter)).first), tables);
    }

    stage_.terrain = world_.overview();
    std::vector<std::string> notes;
    write_streamed_output(recipe_, exports_, stage_, files, staging_, notes);
    std::ranges::for_each(notes, watcher_.note);
    kept_.close();
    return {heights,
            std::transform_reduce(stage_.steps.begin(), stage_.steps.end(), 0.0, std::plus(),
                                  [](const StepReport& step) { return step.seconds; }),
            std::move(files.exported)};
  }

 private:
  /// Of a row in a file of points.
  static constexpr double kPointBytes = 64;

  /// At the peak, one layer is there twice, and so are the points.
  [[nodiscard]] double bytes() const {
    const Size map = world_.grid().size;
    double all = 0;
    double largest = 0;
    for (const std::string& layer : layers_) {
      const double own = geotiff_bytes(sample_, layer, map, staging_);
      all += own;
      largest = std::max(largest, own);
    }
    for (const Scatter& scatter : scatters_) {
      all += 2 * kPointBytes * expected_points(sample_, scatter) * written_share(world_.grid(), scatter) *
             static_cast<double>(map.cells()) / static_cast<double>(sample_.size().cells());
    }
    return all + std::max(largest, tiles_.bytes());
  }

  [[nodiscard]] std::vector<std::string> missing_from(const Window& part) const {
    std::vector<std::string> missing;
    std::ranges::copy_if(layers_, std::back_inserter(missing), [&](const std::string& layer) {
      return !kept_.has(layer_file(layer)) && !kept_.has(layer_part(layer, part));
    });
    return missing;
  }

  [[nodiscard]] bool is_built(const Window& part) const {
    return missing_from(part).empty() && has_summary(kept_, part) &&
           std::ranges::all_of(scatters_,
                               [&](const Scatter& scatter) { return kept_.has(points_part(scatter, part)); });
  }

  void build_parts() {
    std::vector<Window> left;
    std::ranges::copy_if(parts_, std::back_inserter(left),
                         [&](const Window& part) { return !is_built(part); });
    if (left.size() < parts_.size())
      watcher_.note(fmt::format("an earlier run has finished {} of the {} parts, which are kept",
                                parts_.size() - left.size(), parts_.size()));
    const double samples =
        sum_cells(left.size(), [&](std::size_t n) { return static_cast<double>(left[n].size.cells()); });
    double done = 0;
    for (const Window& part : left) {
      watcher_.progress("building parts", done / samples);
      build(part);
      done += static_cast<double>(part.size.cells());
    }
  }

  void build(const Window& part) {
    const std::vector<std::string> missing = missing_from(part);
    const std::vector<std::string> summarised = tiles_.summarised_layers();
    std::vector<std::string> wanted = missing;
    wanted.insert(wanted.end(), summarised.begin(), summarised.end());
    for (const Scatter& scatter : scatters_) wanted.push_back(scatter.density_layer());
    // Points also lie between this part's last samples and the next one's first.
    const Window held = part.grown(scatters_.empty() ? 0 : 1, world_.grid().size);
    const RunResult made = world_.part(held, wanted, {.note = watcher_.note});
    count_time(made.steps);

    const Terrain land = crop(made.terrain, part.counted_from(held));
    keep_summary(kept_, part, {land, part, world_.grid().size, summarised});
    const MapFrame frame = MapFrame::of(world_.grid());
    for (const Scatter& scatter : scatters_) {
      write_points({kept_, points_part(scatter, part)},
                   written_points(made.terrain, scatter,
                                  {1, frame.at(part.x, part.y), frame.at(part.end_x(), part.end_y())}));
    }
    for (const std::string& layer : missing) {
      kept_.keep(layer_part(layer, part), [&](const Path& path) {
        write_geotiff_part(path, land.grid(), layer, *layer_with_voids(land, layer), Packing::quick);
      });
    }
  }

  void count_time(const std::vector<StepReport>& steps) {
    std::vector<StepReport>& all = stage_.steps;
    for (const StepReport& step : steps) {
      const auto known = std::ranges::find(all, step.id, &StepReport::id);
      (known != all.end() ? *known : all.emplace_back(StepReport{step.id, step.kind, 0, {}})).seconds +=
          step.seconds;
    }
  }

  /// Joins the parts of the nth layer.
  Path joined(std::size_t n) {
    const std::string& layer = layers_[n];
    if (!kept_.has(layer_file(layer))) {
      kept_.keep(layer_file(layer), [&](const Path& path) {
        double done = 0;
        write_tiled_geotiff(path, world_.grid(), layer, [&](const Window& part) {
          watcher_.progress("joining parts",
                            (static_cast<double>(n) + done++ / static_cast<double>(parts_.size())) /
                                static_cast<double>(layers_.size()));
          return read_part(layer, part);
        });
      });
    }
    std::filesystem::remove_all(kept_.path(layer_part(layer, {})).parent_path());
    return kept_.path(layer_file(layer));
  }

  Field read_part(const std::string& layer, const Window& part) {
    const Path file = kept_.path(layer_part(layer, part));
    try {
      return read_geotiff_part(file, part.size);
    } catch (const std::runtime_error& error) {
      watcher_.note(fmt::format("{}, so it is built again", error.what()));
      std::filesystem::remove(file);
      build(part);
      return read_geotiff_part(file, part.size);
    }
  }

  const Recipe& recipe_;
  const ExportOptions& exports_;
  const World& world_;
  RunResult stage_;
  const Staging& staging_;
  const StreamWatcher& watcher_;
  PartsFolder kept_;
  TiledExport tiles_;
  std::vector<Window> parts_;
  std::vector<std::string> layers_;
  Terrain sample_;                 ///< a window in the middle, with all the scenery
  std::vector<Scatter> scatters_;  ///< those whose points are written
};

}  // namespace

Streamed stream_output(const Recipe& recipe, const ExportOptions& exports, World& world, const Path& folder,
                       const StreamWatcher& watcher) {
  // It refuses what cannot be tiled, before any work.
  static_cast<void>(TiledExport(world.land(), exports, PartsFolder(folder, "")));
  const Staging staging(folder);
  check_output(recipe, exports, folder);
  RunResult stage =
      world.run_stage({.progress = [&](const Step& step, double done) { watcher.progress(step.id, done); },
                       .note = watcher.note});
  world.set_stage(stage.terrain);
  return Streamer(recipe, exports, world, std::move(stage), staging, watcher).run();
}

}  // namespace hogback
