#include "landform/pads.h"

#include "core/math.h"

namespace hogback {
namespace {

/// A block of cells, with a circle that holds them and bounds on their heights.
struct PadTile {
  static constexpr int kSide = 32;

  int x0, y0, x1, y1;
  Point middle;
  double radius;
  float low = kMaxHeight;
  float high = -kMaxHeight;

  template <class Visit>
  void for_each(const Grid& grid, const Visit& visit) const {
    for (int y = y0; y < y1; ++y) {
      for (int x = x0; x < x1; ++x)
        visit(static_cast<std::size_t>(y) * grid.size.width + x, Point{x * grid.cell_x, y * grid.cell_y});
    }
  }

  void measure(const Grid& grid, const Field& height) {
    low = kMaxHeight;
    high = -kMaxHeight;
    for_each(grid, [&](std::size_t i, Point) {
      if (is_void(height[i])) return;
      low = std::min(low, height[i]);
      high = std::max(high, height[i]);
    });
  }
};

std::vector<PadTile> pad_tiles(const Grid& grid, const Field& height) {
  constexpr int kSide = PadTile::kSide;
  // The circle is a cell too wide, which covers any rounding.
  const double radius = (kSide / 2.0 + 1) * distance({0, 0}, {grid.cell_x, grid.cell_y});
  std::vector<PadTile> tiles;
  for (int y = 0; y < grid.size.height; y += kSide) {
    for (int x = 0; x < grid.size.width; x += kSide) {
      tiles.push_back({x,
                       y,
                       std::min(x + kSide, grid.size.width),
                       std::min(y + kSide, grid.size.height),
                       {(x + kSide / 2.0) * grid.cell_x, (y + kSide / 2.0) * grid.cell_y},
                       radius});
    }
  }
  for_tasks(tiles.size(), [&](std::size_t n) { tiles[n].measure(grid, height); });
  return tiles;
}

constexpr float kUnlimitedReach = std::numeric_limits<float>::max();

/// The numbers of the tiles that have a cell within `metres` of the place along each axis.
std::vector<std::size_t> tiles_near(const Grid& grid, Point place, double metres) {
  const auto range = [&](double middle, double cell, int samples) {
    const auto tile = [&](double column) {
      return static_cast<std::size_t>(std::clamp(column, 0.0, samples - 1.0)) / PadTile::kSide;
    };
    return std::pair(tile((middle - metres) / cell - 1), tile((middle + metres) / cell + 1));
  };
  const auto [west, east] = range(place.x, grid.cell_x, grid.size.width);
  const auto [north, south] = range(place.y, grid.cell_y, grid.size.height);
  std::vector<std::size_t> near;
  for (std::size_t y = north; y <= south; ++y) {
    for (std::size_t x = west; x <= east; ++x)
      near.push_back(y * divide_up(grid.size.width, PadTile::kSide) + x);
  }
  return near;
}

/// Metres outside a pad's edge. The outline is a square with rounded corners: a circle has no straight core,
/// and a square is all core.
float outside_pad(const PadShape& shape, Point middle, Point place) {
  const double core = shape.square ? shape.half_width : 0;
  const double east = std::abs(place.x - middle.x) - core;
  const double south = std::abs(place.y - middle.y) - core;
  if (east < 0 || south < 0) return static_cast<float>(std::max(east, south));
  return static_cast<float>(std::sqrt(east * east + south * south) - (shape.half_width - core));
}

std::optional<float> lowest_in_pad(const Grid& grid, const Field& height, const std::vector<PadTile>& tiles,
                                   const PadShape& shape, Point middle) {
  const float margin = floor_margin(grid);
  float lowest = kMaxHeight;
  for (const std::size_t n : tiles_near(grid, middle, shape.half_width + margin)) {
    const PadTile& tile = tiles[n];
    if (outside_pad(shape, middle, tile.middle) - tile.radius > margin) continue;
    tile.for_each(grid, [&](std::size_t i, Point place) {
      if (outside_pad(shape, middle, place) <= margin && height[i] < lowest) lowest = height[i];
    });
  }
  if (lowest == kMaxHeight) return std::nullopt;
  return grid.sea_level ? std::max(lowest, *grid.sea_level + kFloorAboveSea) : lowest;
}

/// Cuts and fills for one pad at `level`, and records how far that went.
void shape_pad_banks(const Grid& grid, const PadShape& shape, const Banks& banks, float level, LaidPad& pad,
                     std::vector<PadTile>& tiles, Field& height) {
  const float margin = floor_margin(grid);
  const auto steepest = static_cast<float>(math::tan_degrees(banks.angle));
  for (const std::size_t n :
       tiles_near(grid, pad.middle, shape.half_width + banks.reach.value_or(kUnlimitedReach))) {
    PadTile& tile = tiles[n];
    const double least =
        std::max(outside_pad(shape, pad.middle, tile.middle) - tile.radius - margin, 0.0) * steepest;
    if (tile.high <= level + least && (!banks.fill || tile.low >= level - least)) continue;
    check_cancelled();
    tile.for_each(grid, [&](std::size_t i, Point place) {
      const float outside = outside_pad(shape, pad.middle, place);
      const float beside = std::max(outside - margin, 0.0F);
      float shaped = banked(height[i], level, beside * steepest, banks.fill);
      if (banks.reach) shaped = within_reach(height[i], shaped, beside, *banks.reach - margin, steepest);
      if (!(std::abs(shaped - height[i]) > 0)) return;
      pad.reach = std::max(pad.reach, outside);
      pad.most_moved = std::max(pad.most_moved, std::abs(shaped - height[i]));
      height[i] = shaped;
    });
    tile.measure(grid, height);
  }
}

/// Adds the pads to the layers that describe floors. The terrain still has its old heights.
void record_pads(Terrain& terrain, const std::vector<PadTile>& tiles, const std::vector<LaidPad>& pads,
                 const PadShape& shape, const Banks& banks) {
  const Grid& grid = terrain.grid();
  const float margin = floor_margin(grid);
  const auto layer = [&](std::string_view name, float otherwise) {
    return terrain.find(name) != nullptr ? *terrain.find(name) : Field(grid.size, otherwise);
  };
  const bool none = std::none_of(pads.begin(), pads.end(), [](const LaidPad& pad) { return pad.level; });
  Field nearest =
      layer(kWashDistance, none ? absent_value(kWashDistance) : std::numeric_limits<float>::max());
  Field floor = layer(kWashHeight, 0);
  Field protect = layer(kProtect, 0);
  for_tasks(tiles.size(), [&](std::size_t n) {
    const PadTile& tile = tiles[n];
    double within = std::numeric_limits<double>::max();  // every cell of the tile has a pad this near
    for (const LaidPad& pad : pads) {
      if (pad.level) within = std::min(within, outside_pad(shape, pad.middle, tile.middle) + tile.radius);
    }
    within = std::max<double>(within, FloorMargin::kProtectionEnds * margin);
    for (const LaidPad& pad : pads) {
      if (!pad.level || outside_pad(shape, pad.middle, tile.middle) - tile.radius > within) continue;
      tile.for_each(grid, [&, level = *pad.level](std::size_t i, Point place) {
        const float outside = outside_pad(shape, pad.middle, place);
        if (outside <= margin) {
          floor[i] = banked(terrain.height()[i], level, 0, banks.fill);
        } else if (outside <= nearest[i]) {
          floor[i] = level;
        }
        nearest[i] = std::min(outside, nearest[i]);
        protect[i] = std::max(floor_protection(banks, margin, outside), protect[i]);
      });
    }
  });
  terrain.set(kWash, wash_from(nearest, terrain.height()));
  terrain.set(kProtect, std::move(protect));
  terrain.set(kWashDistance, std::move(nearest));
  terrain.set(kWashHeight, std::move(floor));
}

}  // namespace

std::vector<LaidPad> lay_pads(Terrain& terrain, const Points& middles, const PadShape& shape,
                              const Banks& banks) {
  const Grid grid = terrain.grid();
  Field height = terrain.height();
  std::vector<PadTile> tiles = pad_tiles(grid, height);
  std::vector<LaidPad> pads;
  for (const Point middle : middles) {
    check_cancelled();
    LaidPad pad{middle, shape.level ? shape.level : lowest_in_pad(grid, height, tiles, shape, middle)};
    if (pad.level) shape_pad_banks(grid, shape, banks, *pad.level, pad, tiles, height);
    pads.push_back(pad);
  }
  record_pads(terrain, tiles, pads, shape, banks);
  terrain.set(kHeight, std::move(height));
  return pads;
}

}  // namespace hogback
