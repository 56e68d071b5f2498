#include "import/mosaic.h"

#include <fmt/format.h>
#include "core/memory.h"
#include "disk/file.h"
#include "gis/georeference.h"
#include "import/read_samples.h"
#include "io/file_kinds.h"

namespace hogback {
namespace {

/// How far a tile's edge may lie from the first tile's grid, in cells.
constexpr double kMostMisalignment = 0.05;

/// Where a tile's north-west sample lies on the first tile's grid.
struct TileStart {
  std::int64_t column;
  std::int64_t row;
};

Size size_of(const Samples& tile) { return tile.file_size.value_or(tile.values.size()); }

/// It has only the window if it has a `file_size`.
Samples read_tile(const Path& file, ReadOptions options, const Window& window) {
  options.window = window;
  Samples tile = read_samples(file, options);
  if (!tile.georeference || !(tile.placed || tile.map_size))
    throw InputError("it has no georeference, so it has no place among the other tiles");
  Grid grid{.size = tile.values.size(), .georeference = tile.georeference};
  turn_north_up(grid, tile.values);
  tile.georeference = grid.georeference;
  if (tile.georeference->transform[2] != 0 || tile.georeference->transform[4] != 0)
    throw InputError("its grid is rotated; join the tiles with gdalwarp");
  return tile;
}

TileStart place_on(const Georeference& first, const Samples& tile) {
  const Georeference& own = *tile.georeference;
  if (own.crs != first.crs && !same_crs(own.crs, first.crs))
    throw InputError("it has another coordinate system than the first tile; join the tiles with gdalwarp");
  const auto start_along = [&](std::size_t origin, std::size_t step, int count) {
    const double start = (own.transform[origin] - first.transform[origin]) / first.transform[step];
    const double end = start + count * own.transform[step] / first.transform[step];
    const double nearest = std::round(start);
    if (!(std::abs(start - nearest) <= kMostMisalignment &&
          std::abs(end - nearest - count) <= kMostMisalignment && std::abs(nearest) < 1e15))
      throw InputError("its cells do not line up with those of the first tile; join the tiles with gdalwarp");
    return static_cast<std::int64_t>(nearest);
  };
  return {start_along(0, 1, size_of(tile).width), start_along(3, 5, size_of(tile).height)};
}

/// Fills the voids of `whole` from a window of the tile's values, which goes to `left` and `top`. Returns the
/// largest difference where both have a height.
float paste(const Samples& tile, const Window& from, int left, int top, Field& whole) {
  float largest = 0;
  for (int y = 0; y < from.size.height; ++y) {
    check_cancelled();
    for (int x = 0; x < from.size.width; ++x) {
      const double metres = tile.values(from.x + x, from.y + y) * tile.scale + tile.offset;
      if (!(std::abs(metres) <= kMaxHeight)) continue;
      float& height = whole(left + x, top + y);
      if (is_void(height)) height = static_cast<float>(metres);
      largest = std::max(largest, std::abs(height - static_cast<float>(metres)));
    }
  }
  return largest;
}

}  // namespace

std::vector<Path> survey_tiles(const Path& folder) {
  std::error_code error;
  if (std::filesystem::exists(folder / "height.tif", error)) return {};
  std::vector<Path> tiles;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const Path& file = entry.path();
    const bool packed = is_among(extension_of(file), {".zip", ".gz"});
    if ((is_survey_name(file) || packed) && !file.filename().string().starts_with('.')) tiles.push_back(file);
  }
  std::sort(tiles.begin(), tiles.end());
  return tiles;
}

Mosaic::Mosaic(const std::vector<Path>& files, const ReadOptions& options) : options_(options) {
  std::vector<TileStart> starts;
  std::size_t cells_held = 0;
  for (const Path& file : files) {
    require_file(file);
    blaming(file.filename().string(), [&] {
      Samples tile = read_tile(file, options, {0, 0, {1, 1}});
      if (tiles_.empty())
        whole_ = {.values = {},
                  .georeference = tile.georeference,
                  .placed = tile.placed,
                  .map_size = tile.map_size,
                  .sea_level = tile.sea_level};
      if (tile.placed != whole_.placed || (!tile.placed && tile.map_size != whole_.map_size))
        throw InputError("it is not a part of the same map as the first tile");
      starts.push_back(place_on(whole_.georeference.value(), tile));
      tiles_.push_back({file, {0, 0, size_of(tile)}, {}});
      if (tile.file_size) return;
      cells_held += tile.values.cells();
      if (cells_held <= kMostWholeSamples) tiles_.back().held = std::move(tile);
    });
  }
  TileStart first{0, 0};
  TileStart end{0, 0};
  for (std::size_t n = 0; n < tiles_.size(); ++n) {
    first = {std::min(first.column, starts[n].column), std::min(first.row, starts[n].row)};
    end = {std::max(end.column, starts[n].column + tiles_[n].place.size.width),
           std::max(end.row, starts[n].row + tiles_[n].place.size.height)};
  }
  size_ = checked_map_size(end.column - first.column, end.row - first.row);
  for (std::size_t n = 0; n < tiles_.size(); ++n) {
    tiles_[n].place.x = static_cast<int>(starts[n].column - first.column);
    tiles_[n].place.y = static_cast<int>(starts[n].row - first.row);
  }
  if (whole_.map_size == size_) whole_.map_size.reset();
  auto& transform = whole_.georeference.value().transform;
  transform[0] += static_cast<double>(first.column) * transform[1];
  transform[3] += static_cast<double>(first.row) * transform[5];
  whole_.notes.push_back(fmt::format("{} tiles in it are joined into {} x {} samples", tiles_.size(),
                                     size_.width, size_.height));
}

Samples Mosaic::read(const std::optional<Window>& window) const {
  if (!window && size_.longer_side() > kMaxSide) fail_as_too_large_to_hold(size_);
  const Window wanted = window.value_or(Window{0, 0, size_});
  require_reading_memory(Grid{size_}.part(wanted).size);
  Samples whole = whole_;
  whole.values = Field(wanted.size, kVoid);
  if (window) whole.file_size = size_;
  float mismatch = 0;
  for (const Tile& tile : tiles_) {
    const Window shared = tile.place.shared_with(wanted);
    if (shared.size.cells() == 0) continue;
    const Window own = shared.counted_from(tile.place);
    const Samples fresh = tile.held ? Samples() : blaming(tile.file.filename().string(), [&] {
      return read_tile(tile.file, options_, own);
    });
    const Samples& samples = tile.held ? *tile.held : fresh;
    mismatch = std::max(mismatch, paste(samples, samples.file_size ? Window{0, 0, own.size} : own,
                                        shared.x - wanted.x, shared.y - wanted.y, whole.values));
    for (const std::string& note : samples.notes) {
      if (!is_among(note, whole.notes)) whole.notes.push_back(note);
    }
  }
  if (mismatch > 0)
    whole.notes.push_back(fmt::format(
        "tiles differ by up to {:.3g} m where they overlap, and the first by name is kept", mismatch));
  return whole;
}

}  // namespace hogback
