// The part of hogback._engine that Dask's workers run. Each call takes one thread, unless it is told
// otherwise.

#include "binding.h"
#include "core/text.h"
#include "export/export_folder.h"
#include "export/large/stream.h"
#include "export/large/summaries.h"
#include "export/option_text.h"
#include "gis/tiled_geotiff.h"
#include "import/disk_files.h"
#include "platform/file_system.h"
#include "run/embed.h"

namespace hogback {
namespace {

Terrain part_of(const World& world, const Corners& window, const std::vector<std::string>& layers,
                int threads, Watch& watch) {
  std::optional<Terrain> part;
  with_threads(threads, [&] {
    part = world.part(window_within(world.grid(), window), layers, watcher_for(watch)).terrain;
  });
  return std::move(*part);
}

void write_tile(const Terrain& terrain, const std::string& layer, const Path& path) {
  with_threads(1, [&] {
    write_geotiff_part(path, terrain.grid(), layer, *layer_with_voids(terrain, layer), Packing::usual);
  });
  if (const std::error_code error = platform::flush_to_disk(path)) fail_to_write(path, error.message());
}

ExportOptions checked_options(const std::string& target, const Text& range, const Text& tile,
                              bool shared_edges, const std::vector<std::string>& masks) {
  ExportOptions options = ExportText{{}, {}, range, tile, shared_edges, masks}.parsed();
  options.targets = {lower_case(target)};
  check_exports(options);
  return options;
}

/// The steps of a TiledExport. Only `begin` and the counts work without the world's stage.
class EngineTiles {
 public:
  EngineTiles(const World& world, const Path& folder, const std::string& fingerprint,
              const std::string& target, const Text& range, const Text& tile, bool shared_edges,
              const std::vector<std::string>& masks)
      : folder_(folder),
        map_(world.grid().size),
        parts_(parts_of(map_)),
        options_(checked_options(target, range, tile, shared_edges, masks)),
        kept_(folder, fingerprint),
        tiles_(world.land(), options_, kept_) {}

  /// Returns whether the parts of other work were removed.
  [[nodiscard]] bool begin() const {
    check_export_folder(options_, folder_, {});
    return kept_.open();
  }

  [[nodiscard]] std::vector<std::size_t> parts_left() const {
    return left_of(parts_.size(), [&](std::size_t n) { return has_summary(kept_, parts_[n]); });
  }
  [[nodiscard]] std::vector<std::size_t> pieces_left() const {
    return left_of(tiles_.pieces(), [&](std::size_t n) { return tiles_.is_written(n); });
  }

  void summarise(std::size_t part, Watch& watch) const {
    work(watch, [&] { tiles_.summarise(parts_.at(part)); });
  }
  void join_summaries(Watch& watch) const {
    work(watch, [&] { whole_summary(kept_, map_); });
  }
  void write(std::size_t piece, Watch& watch) const {
    work(watch, [&] { tiles_.write(piece); });
  }

  /// Returns what to type into the engine.
  std::string finish(Watch& watch) const {
    Exported exported;
    work(watch, [&] { exported = finish_exports(tiles_, Staging(folder_), {}, {}).front(); });
    kept_.close();
    watch.notes = exported.warnings;
    return exported.advice;
  }

 private:
  static std::vector<std::size_t> left_of(std::size_t count,
                                          const std::function<bool(std::size_t)>& is_done) {
    std::vector<std::size_t> left;
    for (std::size_t n = 0; n < count; ++n) {
      if (!is_done(n)) left.push_back(n);
    }
    return left;
  }

  void work(Watch& watch, const std::function<void()>& step) const {
    if (!kept_.has(""))
      throw InputError(fmt::format("a worker cannot see {}; it must be on a disk that all of them share",
                                   folder_.string()));
    with_threads(1, [&] { with_cancellation(&watch.stop, step); });
  }

  Path folder_;
  Size map_;
  std::vector<Window> parts_;
  ExportOptions options_;
  PartsFolder kept_;
  TiledExport tiles_;
};

}  // namespace

void define_world(nb::module_& module) {
  nb::class_<World>(module, "World")
      .def(
          "__init__", [](World* world, const Recipe& recipe) { new (world) World(recipe, disk_files()); },
          Unlocked())
      .def("grid", [](const World& world) { return world.grid(); })
      .def("layers", &World::layers)
      .def(
          "run_stage",
          [](const World& world, Watch& watch) { return world.run_stage(watcher_for(watch)).terrain; },
          Unlocked())
      .def("set_stage", &World::set_stage)
      .def("part", part_of, Unlocked());
  module.def("write_tile", write_tile, Unlocked());
  nb::class_<EngineTiles>(module, "Tiles")
      .def(nb::init<const World&, const Path&, const std::string&, const std::string&, const Text&,
                    const Text&, bool, const std::vector<std::string>&>(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(),
           nb::arg(), nb::keep_alive<1, 2>())
      .def("begin", &EngineTiles::begin, Unlocked())
      .def("parts_left", &EngineTiles::parts_left, Unlocked())
      .def("pieces_left", &EngineTiles::pieces_left, Unlocked())
      .def("summarise", &EngineTiles::summarise, Unlocked())
      .def("join_summaries", &EngineTiles::join_summaries, Unlocked())
      .def("write", &EngineTiles::write, Unlocked())
      .def("finish", &EngineTiles::finish, Unlocked());
}

}  // namespace hogback
