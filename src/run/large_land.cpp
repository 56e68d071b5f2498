#include "run/large_land.h"

#include <fmt/format.h>

#include "core/memory.h"
#include "filter/resample.h"

namespace hogback {
namespace {

constexpr int kOverviewSide = 2049;

/// The terrain of `grid`, from pieces of at most `side` samples.
Terrain joined_pieces(const Grid& grid, Size side, const std::function<Terrain(const Window&)>& piece,
                      const Progress& progress) {
  const std::vector<Window> windows = windows_over(grid.size, side);
  if (windows.size() == 1) return piece(windows[0]);
  Terrain whole(grid, Terrain::Layers());
  std::map<std::string, Field> fields;
  for (std::size_t n = 0; n < windows.size(); ++n) {
    progress.report(static_cast<double>(n) / static_cast<double>(windows.size()));
    const Window& window = windows[n];
    const Terrain part = piece(window);
    whole.take_placed(part);
    for (const auto& [name, layer] : part.layers()) {
      Field& field = fields.try_emplace(name, grid.size).first->second;
      for (int y = 0; y < window.size.height; ++y)
        std::copy_n(layer->row(y), window.size.width, field.row(window.y + y) + window.x);
    }
  }
  for (auto& [name, field] : fields) whole.set(name, std::move(field));
  return whole;
}

Window moved(const Window& window, const Window& by) {
  return {window.x + by.x, window.y + by.y, window.size};
}

}  // namespace

LargeLand large_land_of(const Terrain& terrain) {
  return {terrain.grid(), terrain.layer_names(),
          [terrain](const Window& window, const auto& /*wanted*/) { return crop(terrain, window); }};
}

LargeLand cropped(const LargeLand& land, const Window& window) {
  return {land.grid.part(window),
          land.layers,
          [part = land.part, window](const Window& inner, const auto& wanted) {
            return part(moved(inner, window), wanted);
          },
          {},
          land.usual_part};
}

LargeLand resampled(const LargeLand& land, Size size) {
  if (size == land.grid.size) return land;
  const Grid grid = land.grid.resized(size);
  // Shrinking takes small pieces, so that each needs about one part of the old samples.
  const auto side = [](int from, int to) {
    return std::clamp(static_cast<int>(std::int64_t{kPartSide} * to / from), 1, kPartSide);
  };
  const Size piece{side(land.grid.size.width, size.width), side(land.grid.size.height, size.height)};
  return {grid,
          land.layers,
          [=](const Window& window, const auto& wanted) {
            const auto resample_piece = [&](const Window& inner) {
              const Resampling how = Resampling::part(land.grid, size, moved(inner, window));
              return resample(land.part(how.source, wanted), how, Overshoot::removed);
            };
            return joined_pieces(grid.part(window), piece, resample_piece, {});
          },
          {},
          piece};
}

Terrain joined(const LargeLand& land, const Progress& progress) {
  const Size size = land.grid.size;
  if (size.longer_side() > kMaxSide) {
    throw InputError(
        fmt::format("{} x {} samples cannot be held at once, as a side has from 1 to {} samples; take a "
                    "--window or a smaller --size, or write a .tif or an engine's tiles",
                    size.width, size.height, kMaxSide));
  }
  require_memory((12 + 4 * static_cast<double>(land.layers.size())) * static_cast<double>(size.cells()),
                 fmt::format("holding {} x {} samples", size.width, size.height));
  return joined_pieces(
      land.grid, land.usual_part, [&](const Window& window) { return land.with_every_layer(window); },
      progress);
}

Terrain overview_of(const LargeLand& land) {
  if (land.overview) return land.overview();
  if (land.grid.size.longer_side() <= kOverviewSide) return joined(land);
  Terrain small = joined(resampled(land, land.grid.size_for(kOverviewSide)));
  if (!land.grid.placement) return small;
  // A window stays where it is on its map, to within half of a new cell.
  Grid grid = small.grid();
  const auto columns = [&](int old) {
    return static_cast<int>(std::lround(old * land.grid.cell_x / grid.cell_x));
  };
  const auto rows = [&](int old) {
    return static_cast<int>(std::lround(old * land.grid.cell_y / grid.cell_y));
  };
  const auto [x, y, map] = *land.grid.placement;
  grid.placement = {columns(x), rows(y), {columns(map.width) + 1, rows(map.height) + 1}};
  Terrain placed(grid, small.layers());
  placed.take_placed(small);
  return placed;
}

}  // namespace hogback
