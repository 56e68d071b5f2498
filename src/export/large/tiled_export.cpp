#include "export/large/tiled_export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <sstream>

#include "codecs/levels.h"
#include "core/text.h"
#include "export/large/large_courses.h"
#include "export/large/summaries.h"
#include "export/points.h"
#include "filter/voids.h"
#include "landform/placed/geometry.h"

namespace hogback {
namespace {

/// Land that is further off hides no sky in the colour.
constexpr int kSkyCells = 64;
/// Without --tile.
constexpr int kUsualTile = kPartSide + 1;
/// More would make lists of files that no engine's importer could get through.
constexpr std::size_t kMostTiles = 65536;
/// Of the window from which the size of the files and the colours of the materials are judged.

/// Counts the bytes of the files that grow with the land.
class CountingSink final : public Sink {
 public:
  void write(const Path& name, const Encoder& encode) const override {
    std::ostringstream out;
    encode(out);
    const bool fixed = is_among(name.parent_path().filename().string(), {"models", "materials", "Editor"}) ||
                       name.stem() == "splines";
    if (!fixed) bytes += out.view().size();
  }
  [[nodiscard]] std::optional<Path> local_path(const Path& /*name*/) const override { return std::nullopt; }

  mutable std::atomic<std::size_t> bytes = 0;
};

/// The heights that an engine will decode, made a block at a time as splines come to them.
class DecodedHeights {
 public:
  DecodedHeights(const LargeLand& land, const Frame& frame, Range own, Range range)
      : land_(land), frame_(frame), own_(own), range_(range) {}

  double operator()(int x, int y) {
    const std::pair key(x / kSide, y / kSide);
    if (!blocks_.contains(key)) {
      if (blocks_.size() >= kMostBlocks) blocks_.clear();
      const Window window =
          Window{key.first * kSide, key.second * kSide, {kSide, kSide}}.shared_with({0, 0, frame_.size});
      const Window source = FrameFit(land_.grid, frame_, window).needs();
      const Field height = FrameFit(land_.grid, frame_, window, source)
                               .heights(land_.part(source, {}).height(), own_, true)
                               .values;
      std::vector<std::string> clamped;
      blocks_[key] = to_levels(height, range_, 65536, clamped);
    }
    return decoded(blocks_.at(key), range_)(x % kSide, y % kSide);
  }

 private:
  static constexpr int kSide = 256;
  /// Enough for a river across the largest map.
  static constexpr std::size_t kMostBlocks = 2048;

  const LargeLand& land_;
  Frame frame_;
  Range own_;
  Range range_;
  std::map<std::pair<int, int>, Levels> blocks_;
};

/// The part of the map on which a block of tiles has the points. Those of all blocks meet, and never overlap.
PointChoice area_of(const Grid& grid, const TileLayout& layout, const Window& tiles) {
  const Size land = layout.frame.land;
  const auto corner = [&](int column, int row) {
    const Window tile = layout.samples_of({column, row, {1, 1}});
    return MapFrame::of(grid).at(tile.x * (grid.size.width - 1.0) / (land.width - 1),
                                 tile.y * (grid.size.height - 1.0) / (land.height - 1));
  };
  const Point end = corner(tiles.end_x(), tiles.end_y());
  const Point beyond = PointChoice().south_east;
  return {1,
          corner(tiles.x, tiles.y),
          {tiles.end_x() < layout.count().width ? end.x : beyond.x,
           tiles.end_y() < layout.count().height ? end.y : beyond.y}};
}

/// A piece may hold too little land to bridge a wide void, so the middle of one is bridged on the overview.
VoidFill fill_from(const Terrain& overview, const Grid& grid, const Frame& frame) {
  const double across = (grid.size.width - 1.0) / (frame.land.width - 1);
  const double down = (grid.size.height - 1.0) / (frame.land.height - 1);
  const Field& height = overview.height();
  return
      [=, fine = MapFrame::of(grid), coarse = MapFrame::of(overview.grid()), bridged = bridge_voids(height),
       known = map_cells(height.size(), [&](std::size_t i) { return is_void(height[i]) ? 0.0F : 1.0F; })](
          int x, int y) {
        const Point at = fine.at(x * across, y * down);
        return value_at(known, coarse, at) > 0 ? kVoid : value_at(bridged, coarse, at);
      };
}

Path record_file(std::size_t piece) { return Path(".pieces") / std::to_string(piece); }

std::string part_name(std::size_t piece) { return fmt::format(".{}", piece); }

}  // namespace

TiledExport::TiledExport(LargeLand land, ExportOptions options, const PartsFolder& kept)
    : land_(std::move(land)), options_(std::move(options)), kept_(kept), surface_(land_, kSkyCells) {
  check_masks(options_, land_.layers);
  if (!options_.tile && land_.grid.size.longer_side() > kUsualTile) options_.tile = kUsualTile;
  for (const std::string& name : options_.targets) {
    if (std::ranges::count(targets_, name, &Target::name) > 0) continue;
    const std::optional<TileLayout> layout = tile_layout(name, land_.grid, options_);
    if (!layout) {
      throw InputError(
          fmt::format("only unreal and unity are exported a part at a time, and {} needs all of its land at "
                      "once; export a --window of the map, or a smaller --size",
                      name));
    }
    if (layout->count().cells() > kMostTiles)
      throw InputError(fmt::format("{} would have {} tiles, and may have {}; give a larger --tile", name,
                                   layout->count().cells(), kMostTiles));
    const Size tile = layout->tile_size();
    const Size block{std::max((kPartSide + kPartSide / 8) / tile.width, 1),
                     std::max((kPartSide + kPartSide / 8) / tile.height, 1)};
    for (const Window& tiles : windows_over(layout->count(), block))
      pieces_.push_back({targets_.size(), tiles});
    targets_.push_back({name, *layout});
  }
}

double TiledExport::bytes() const {
  if (targets_.empty()) return 0;
  DerivedLand trial(land_.with_every_layer(middle_window(land_.grid.size)), {});
  const CountingSink sink;
  write_exports(trial, {.targets = options_.targets, .masks = options_.masks}, sink, {});
  return static_cast<double>(sink.bytes) * static_cast<double>(land_.grid.size.cells()) /
         static_cast<double>(trial.original().size().cells());
}

std::vector<std::string> TiledExport::summarised_layers() const {
  if (targets_.empty()) return {std::string(kHeight)};
  std::vector<std::string> layers = land_.layers;
  if (is_among(kSlope, options_.masks)) layers.emplace_back(kSlope);
  std::ranges::sort(layers);
  layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
  return layers;
}

void TiledExport::summarise(const Window& part) const {
  if (has_summary(kept_, part)) return;
  const std::vector<std::string> layers = summarised_layers();
  keep_summary(kept_, part, {land_.part(part, layers), part, land_.grid.size, layers});
}

LandSummary TiledExport::summary() const {
  LandSummary all = whole_summary(kept_, land_.grid.size);
  if (!all.range(kHeight)) throw InputError("every sample of the land is void");
  if (!surface_.borrows_flow()) return all;
  const Terrain& overview = surface_.overview();
  all.add({overview, {0, 0, overview.size()}, overview.size(), {std::string(kFlow)}});
  return all;
}

double TiledExport::least_flow() const {
  return (surface_.borrows_flow() ? surface_.overview().grid() : land_.grid).cell_area();
}

std::optional<FileNames> TiledExport::files_of(std::size_t piece) const {
  if (!kept_.has(record_file(piece))) return std::nullopt;
  const Path folder = kept_.path(targets_[pieces_[piece].target].name);
  FileNames names;
  for (const std::string& line : split(read_text(kept_.path(record_file(piece)), kMaxListBytes), '\n')) {
    const std::string name = line.substr(line.find(' ') + 1);
    std::error_code error;
    if (line != fmt::format("{} {}", std::filesystem::file_size(folder / name, error), name))
      return std::nullopt;
    names.insert(name);
  }
  return names;
}

bool TiledExport::is_written(std::size_t piece) const { return files_of(piece).has_value(); }

void TiledExport::write(std::size_t piece) const {
  if (is_written(piece)) return;
  const auto& [name, layout] = targets_[pieces_.at(piece).target];
  const Window& tiles = pieces_[piece].tiles;
  const Window window = layout.samples_of(tiles).grown(1, layout.frame.size);
  const LandSummary all = summary();
  PartSurface::Held held = surface_.around(FrameFit(land_.grid, layout.frame, window).needs());
  DerivedLand land(std::move(held.terrain), {});
  const Piece own{land_.grid,
                  all,
                  least_flow(),
                  held.window,
                  window,
                  tiles,
                  area_of(land_.grid, layout, tiles),
                  part_name(piece),
                  all.has_voids() ? fill_from(surface_.overview(), land_.grid, layout.frame) : VoidFill()};
  const Progress unwatched;
  ExportJob job(name, land, options_, kept_, unwatched, &own);
  run_export(job);
  std::vector<std::string> lines;
  lines.reserve(job.files().size());
  for (const std::string& file : job.files())
    lines.push_back(fmt::format("{} {}", std::filesystem::file_size(kept_.path(name) / file), file));
  OutputFile{kept_, record_file(piece)}.write(fmt::format("{}", fmt::join(lines, "\n")));
}

Exported TiledExport::finish_target(std::size_t target, WholeLevel& whole, const Sink& sink,
                                    FinishedFiles& finished, const Progress& progress) const {
  const std::string& name = targets_[target].name;
  const Frame& frame = targets_[target].layout.frame;
  const LandSummary all = summary();
  const Range own = own_range(all.range(kHeight).value());
  DecodedHeights heights(land_, frame, own, options_.range.value_or(own));
  whole.height = std::ref(heights);
  std::vector<std::size_t> pieces;
  for (std::size_t n = 0; n < pieces_.size(); ++n) {
    if (pieces_[n].target == target) pieces.push_back(n);
  }
  whole.join_points = [&](const std::string& file, const OutputFile& joined) {
    std::vector<Path> tables(pieces.size());
    std::ranges::transform(pieces, tables.begin(),
                           [&](std::size_t n) { return kept_.path(name) / (file + part_name(n)); });
    return join_tables(joined, tables);
  };

  const Window window = middle_window(frame.land);
  PartSurface::Held held = surface_.around(FrameFit(land_.grid, frame, window).needs());
  DerivedLand land(std::move(held.terrain), {});
  const Piece last{.map = land_.grid,
                   .summary = all,
                   .least_flow = least_flow(),
                   .source = held.window,
                   .window = window,
                   .whole = &whole};
  ExportJob job(name, land, options_, sink, progress, &last);
  for (const std::size_t n : pieces) {
    write(n);  // again, if one of its files has been lost since
    const FileNames files = files_of(n).value();
    for (const std::string& file : files) {
      if (!file.starts_with("points/"))
        finished[job.file(file).name.generic_string()] = kept_.path(name) / file;
    }
  }
  run_export(job);
  return finish_export(job);
}

std::vector<Exported> TiledExport::finish(const Sink& sink, FinishedFiles& finished,
                                          const Progress& progress) const {
  if (targets_.empty()) return {};
  Terrain overview = surface_.overview();
  overview.take_placed(land_.with_every_layer({0, 0, {1, 1}}));
  DerivedLand derived(overview, progress);
  constexpr double kTracingShare = 0.6;
  WholeLevel whole{overview, find_courses(land_, derived, progress.part(0, kTracingShare)), {}, {}};
  std::vector<Exported> all;
  all.reserve(targets_.size());
  const auto done = [&](std::size_t n) {
    return kTracingShare +
           (1 - kTracingShare) * static_cast<double>(n) / static_cast<double>(targets_.size());
  };
  for (std::size_t n = 0; n < targets_.size(); ++n)
    all.push_back(finish_target(n, whole, sink, finished, progress.part(done(n), done(n + 1))));
  return all;
}

}  // namespace hogback
