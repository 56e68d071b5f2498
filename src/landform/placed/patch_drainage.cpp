#include "landform/placed/patch_drainage.h"

#include "filter/blur.h"
#include "flow/drain.h"

namespace hogback {
namespace {

/// Chosen by eye, as those of `regrade` were. Blurs are sigmas in cells.
struct DrainingTuning {
  /// The share of a last hollow's depth that is filled, and not cut through.
  static constexpr float kSilt = 0.5F;
  /// A hollow is not filled where it is deeper than this many metres on ground that may not change.
  static constexpr float kLowestWall = 1;
  /// A cut is widened by a cell and blurred, and then needs this factor to be about as deep.
  static constexpr double kCutBlur = 1.2;
  static constexpr float kCutGain = 1.3F;
};

/// Cuts are negative.
Field widened(const Field& cuts) {
  return blur(map_cells(cuts.size(),
                        [&](std::size_t i) {
                          float deepest = cuts[i];
                          for_neighbours(cuts.size(), i, [&](std::size_t next, std::uint8_t) {
                            deepest = std::min(deepest, cuts[next]);
                          });
                          return DrainingTuning::kCutGain * deepest;
                        }),
              DrainingTuning::kCutBlur);
}

/// Drains what hollows are left on the map's own cells, as far as the bounds allow. It fills the share `silt`
/// of each.
Regraded drained_change(const Patch& patch, const Field& filled, const Regrading& plan, Field change,
                        float silt) {
  const Window part = patch.on_map();
  const auto own = [&](int x, int y) { return filled.index(part.x + x, part.y + y); };
  const Surface surface = surface_with_outlets(
      {part.size, patch.grid().cell_x, patch.grid().cell_y},
      map_points(part.size, [&](int x, int y) { return filled[own(x, y)] + change[own(x, y)]; }),
      map_points<std::uint8_t>(part.size, [&](int x, int y) { return plan.outlets[own(x, y)]; }));
  Router router(surface, patch.progress());
  router.route();
  Field drained = drained_heights(surface, router, {silt});
  const auto is_free = [&](std::size_t i) { return plan.least[i] < plan.most[i] && plan.outlets[i] == 0; };
  Regraded result;
  for (const Region& pond : router.ponds()) {
    float stuck = 0;
    for (const std::size_t cell : pond) {
      const auto [x, y] = place_of(part.size, cell);
      const float depth = is_free(own(x, y)) ? 0 : router.water_level(cell) - surface.height[cell];
      stuck = std::max(stuck, depth);
      if (depth > result.ponding)
        std::tie(result.ponding, result.pond) = std::pair(depth, patch.frame().at(part.x + x, part.y + y));
    }
    // Silt would end in a wall at the end of the reach.
    for (const std::size_t cell : pond) {
      if (stuck > DrainingTuning::kLowestWall) drained[cell] = std::min(drained[cell], surface.height[cell]);
    }
  }
  for (int y = 0; y < part.size.height; ++y) {
    for (int x = 0; x < part.size.width; ++x) {
      const std::size_t i = own(x, y);
      if (is_free(i)) change[i] = std::max(change[i] + drained(x, y) - surface.height(x, y), plan.least[i]);
    }
  }
  result.change = std::move(change);
  return result;
}

}  // namespace

Surface surface_with_outlets(const Grid& grid, Field height, const Marks& outlets) {
  Raster<Site> sites = map_points<Site>(grid.size, [&](int x, int y) {
    if (outlets(x, y) != 0) return Site::sea;
    return x == 0 || y == 0 || x == grid.size.width - 1 || y == grid.size.height - 1 ? Site::rim : Site::land;
  });
  return {grid, std::move(height), std::move(sites)};
}

Field without_hollows(const Grid& grid, const Field& land, const Marks& outlets, const Progress& progress) {
  const Surface surface = surface_with_outlets(grid, land, outlets);
  Router router(surface, progress);
  router.route();
  return map_cells(grid.size, [&](std::size_t i) {
    return is_outlet(surface.sites[i]) ? land[i] : router.water_level(i);
  });
}

// A breach is a slot one cell wide, so it is widened. What still holds water then is filled.
Regraded drain_hollows(const Patch& patch, const Field& base, const Regrading& plan, Field change) {
  const Field breached = drained_change(patch, base, plan, change, DrainingTuning::kSilt).change;
  const Field cuts = widened(
      map_cells(patch.size(), [&](std::size_t i) { return std::min(breached[i] - change[i], 0.0F); }));
  for_cells(change.cells(), [&](std::size_t i) {
    if (plan.outlets[i] != 0 || plan.least[i] >= plan.most[i]) return;
    change[i] = std::max(std::max(breached[i], change[i]) + cuts[i], std::min(plan.least[i], change[i]));
  });
  return drained_change(patch, base, plan, std::move(change), 1);
}

Marks hollows_of(const Patch& patch, const Field& height, float depth) {
  const Field filled = without_hollows(patch.grid(), height, Marks(patch.size(), 0), patch.progress());
  return mark_cells(patch.size(), [&](std::size_t i) { return filled[i] - height[i] > depth; });
}

Field area_from(const Patch& patch, const Marks& source) {
  const Surface surface = surface_with_outlets(patch.grid(), patch.land(), Marks(patch.size(), 0));
  Router router(surface, patch.progress());
  router.route();
  Field area(patch.size(), 0.0F);
  router.for_catchments([&](Catchment& river) {
    float* sum = river.scratch(0);
    river.accumulate(sum, [&, one = static_cast<float>(patch.grid().cell_area())](std::size_t i) {
      return source[i] != 0 ? one : 0;
    });
    river.for_entries([&](std::size_t k) { area[river.cell(k)] = sum[k]; });
  });
  return area;
}

}  // namespace hogback
