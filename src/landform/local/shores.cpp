#include "landform/local/shores.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "flow/water.h"
#include "kernels/value_runs.h"
#include "landform/level_water.h"
#include "landform/local/beds.h"

namespace hogback::local {
namespace {

/// Chosen by eye. Lengths are in the world's cells.
struct ShoreTuning {
  /// A water's level is carried this far onto its shores. The spline of the wetness reaches two cells.
  static constexpr int kShoreCells = 3;
  /// A shore is a wall if it rises by this much in one cell, beside level water and beside a river. The blurs
  /// give its surroundings, and its outline.
  static constexpr float kWallHeight = 1.5F;
  static constexpr float kRiverWallHeight = 0.25F;
  static constexpr double kWallBlur = 2;
  static constexpr double kOutlineBlur = 1.5;
  /// Multiplies the blurred wetness, so that a narrow river between walls stays open.
  static constexpr float kOutlineGain = 1.25F;
  /// With no `fidelity`, noise of this wavelength and strength gives the outline bays and points.
  static constexpr double kBayLength = 7;
  static constexpr float kBays = 0.8F;
  /// Land beside the water stands at least this many metres above it.
  static constexpr float kClearance = 2e-3F;
};

/// Gives each void the first value that is found beside it.
Field spread_once(const Field& values) {
  Field spread = values;
  for_rows(values.height(), [&](int y) {
    // Side by side comes before corner to corner.
    for (const auto& [east, south] :
         {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
      if (y + south < 0 || y + south >= values.height()) continue;
      wide_loop(0, values.width() - std::abs(east),
                [to = spread.row(y) + std::max(-east, 0),
                 from = values.row(y + south) + std::max(east, 0)](std::size_t x) {
                  const float beside = from[x];
                  to[x] = is_void(to[x]) ? beside : to[x];
                });
    }
  });
  return spread;
}

}  // namespace

Field water_levels(const Terrain& terrain, const Surface& surface) {
  Field level = water_surface(terrain);
  const Marks flat = find_level_water(surface);
  for_cells(level.cells(), [&](std::size_t i) {
    if (is_void(level[i]) && flat[i] != 0) level[i] = surface.height[i];
  });
  return level;
}

StandingWater standing_water(Field level, const Field& height, const Field& slope, const Terrain& terrain) {
  if (!any_cell(level.cells(), [water = level.data()](std::size_t i) { return !is_void(water[i]); }))
    return {};
  const Varying depth = layer_or_absent(terrain, kWaterDepth);
  const Field own = level;
  Field lake = map_cells(level.size(), [&](std::size_t i) {
    return is_void(level[i]) ? kVoid : depth[i] > 0 ? 1.0F : height[i] == level[i] ? -1.0F : 0.0F;
  });
  for (int round = 0; round < ShoreTuning::kShoreCells; ++round) {
    level = spread_once(level);
    lake = spread_once(lake);
  }
  // Beside a shore, the heights tell how far between two samples it lies, which keeps it off the grid's
  // stairs.
  const auto cell = static_cast<float>(terrain.grid().widest_cell());
  const auto beside = [&](bool dry) {
    return dilated(mark_cells(own.size(),
                              [dry, water = own.data()](std::size_t i) { return is_void(water[i]) == dry; }));
  };
  const std::array near_other{beside(false), beside(true)};
  Field wetness = map_cells(level.size(), [&](std::size_t i) {
    const bool wet = !is_void(own[i]);
    if (near_other[wet ? 1 : 0][i] == 0) return wet ? 1.0F : 0.0F;
    const float away =
        std::min(0.3F + 0.3F * std::abs(level[i] - height[i]) / (slope[i] * cell + 1e-9F), 0.5F);
    return wet ? 0.5F + away : 0.5F - away;
  });
  for_cells(level.cells(), [&](std::size_t i) {
    if (is_void(level[i])) std::tie(level[i], lake[i]) = std::pair(height[i], 0.0F);
  });
  Field deep =
      map_cells(level.size(), [&](std::size_t i) { return is_void(own[i]) ? 0 : own[i] - height[i]; });
  return {std::move(wetness), std::move(level), std::move(deep), std::move(lake)};
}

Field shore_walls(const Field& height, const Field& level, const Grid& grid) {
  const auto cell = static_cast<float>(grid.widest_cell());
  const Field walls = map_cells(grid.size, [&](std::size_t i) {
    if (is_void(level[i])) return 0.0F;
    const float lowest_top = level[i] + cell * ShoreTuning::kRiverWallHeight;
    if (!touches(grid.size, i, [&](std::size_t next) { return height[next] > lowest_top; })) return 0.0F;
    const bool flows = touches(
        grid.size, i, [&](std::size_t next) { return level[next] < level[i] - ShoreTuning::kClearance; });
    const float top = level[i] + cell * (flows ? ShoreTuning::kRiverWallHeight : ShoreTuning::kWallHeight);
    return touches(grid.size, i, [&](std::size_t next) { return height[next] > top; }) ? 1.0F : 0.0F;
  });
  if (!any_cell(walls.cells(), [found = walls.data()](std::size_t i) { return found[i] > 0; })) return {};
  Field near = blur(walls, ShoreTuning::kWallBlur);
  for_cells(near.cells(), [&](std::size_t i) { near[i] = math::smoothstep(0, 0.1F, near[i]); });
  return near;
}

void smooth_outline(const Field& walls, StandingWater& water) {
  const Field spread = blur(water.wetness, ShoreTuning::kOutlineBlur);
  for_cells(walls.cells(), [&](std::size_t i) {
    water.wetness[i] =
        math::mix(water.wetness[i], std::min(ShoreTuning::kOutlineGain * spread[i], 1.0F), walls[i]);
  });
}

Plane meet_shores(const Tile& tile, const World& world, const GroundSettings& settings, BedCover& beds,
                  Plane& height) {
  if (world.water.wetness.empty() || tile.is_all(world.water.wetness, 0)) return level_plane(0);
  const Plane wetness = world.surface(tile, world.water.wetness);
  const int octaves = world.keeps_size || tile.is_all(world.water.wetness, 1) ? 0 : 4;
  const Plane bays = tile.noise(
      {ShoreTuning::kBayLength * world.grid.widest_cell(), octaves, 0.6, hash(settings.seed, "bays")});
  const Plane level = tile.linear(world.water.level);
  const Plane depth = world.surface(tile, world.water.depth);
  Plane lake = tile.nearest(world.water.lake);
  wide_loop(0, kTileCells,
            [z = height.data(), wetness = wetness.data(), level = level.data(), depth = depth.data(),
             lake = lake.data(), bays = bays.data(),
             ragged = world.keeps_size ? 0 : ShoreTuning::kBays * (1 - settings.fidelity),
             bed = beds.gravel.data(), running = beds.water.data()](std::size_t i) {
              const float wet = wetness[i] + ragged * bays[i] * wetness[i] * (1 - wetness[i]);
              const float away = std::min(std::abs(wet - 0.5F) / 0.4F, 1.0F);
              const float above = z[i] - level[i];
              const float land = std::max(above, 0.0F) * away + ShoreTuning::kClearance;
              // A smoothed wall reaches out over the bed, and would leave a shelf at the surface.
              const float under = lake[i] < 0 ? 0 : std::min(std::min(above, -depth[i]), 0.0F) * away;
              const float shore = above + (land - above) * branchless_smoothstep(0.1F, 0.3F, wet);
              z[i] = wet >= 0.5F ? level[i] + under : wet > 0.1F ? level[i] + shore : z[i];
              lake[i] = wet >= 0.5F ? std::max(lake[i], 0.0F) * std::max(-under, 1e-3F) : 0;
              bed[i] = wet >= 0.5F ? 0 : bed[i];
              running[i] = wet >= 0.5F ? 0 : running[i];
            });
  return lake;
}

}  // namespace hogback::local
