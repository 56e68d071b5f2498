#include "passes/rivers/world.h"

#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "flow/surface.h"
#include "passes/context.h"
#include "passes/generate/fractal.h"

namespace hogback {

Raster<Water> read_waters(const Terrain& terrain) {
  const Field* waters = terrain.find(kWaters);
  const Raster<Site> sites =
      waters == nullptr ? classify_sites(terrain.grid(), terrain.height()) : Raster<Site>();
  const Varying lakes = layer_or_absent(terrain, kWaterDepth);
  const Varying drawn = layer_or_absent(terrain, kDrawn);
  return map_cells<Water>(terrain.size(), [&](std::size_t i) {
    const Water open = waters != nullptr       ? water_of((*waters)[i])
                       : sites[i] >= Site::sea ? Water::sea
                       : lakes[i] > 0          ? Water::lake
                                               : Water::none;
    return open >= Water::lake ? open : drawn[i] >= 0.5F ? Water::river : Water::none;
  });
}

Raster<Water> seas_and_lakes(Marks open) {
  flood_from_edge(open);
  return map_cells<Water>(open.size(), [&](std::size_t i) {
    return open[i] == 2 ? Water::sea : open[i] == 1 ? Water::lake : Water::none;
  });
}

void write_waters(Terrain& terrain, const Raster<Water>& waters) {
  terrain.set(kWaters,
              map_cells(waters.size(), [&](std::size_t i) { return static_cast<float>(waters[i]); }));
}

Field invent_highlands(const Grid& grid, const Raster<Water>& waters, std::uint64_t seed,
                       const Progress& progress) {
  const Field crests =
      fractal_field({.frequency = 1.25, .octaves = 3, .gain = 0.3, .warp = 0.5, .seed = hash(seed, "crests")},
                    grid, progress);
  const Field massifs =
      fractal_field({.frequency = 2.2, .octaves = 3, .seed = hash(seed, "massifs")}, grid, progress);
  const Field from_sea = proximity(mark_water(waters, Water::sea)).distance;
  const Field from_rivers = proximity(mark_water(waters, Water::river)).distance;
  const auto side = static_cast<float>(grid.size.longer_side());
  // Ranges follow the lines on which one noise is 0, and swell and die out with the other.
  const Field score = map_cells(grid.size, [&](std::size_t i) {
    if (waters[i] == Water::sea) return kVoid;
    return 0.4F * massifs[i] - std::sqrt(crests[i] * crests[i] + 0.01F) +
           0.45F * math::smoothstep(0, 0.1F, from_sea[i] / side) +
           0.6F * math::smoothstep(0, 0.1F, from_rivers[i] / side);
  });
  const float foot = quantile(score, 0.4);
  const float top = std::max(quantile(score, 0.985), foot + 0.1F);
  return blur_broadly(
      map_cells(grid.size,
                [&](std::size_t i) {
                  const float high =
                      is_void(score[i]) ? 0 : std::clamp((score[i] - foot) / (top - foot), 0.0F, 1.0F);
                  return high * (0.5F + 0.5F * high);
                }),
      grid, 0.008);
}

Field stream_steepness(const Terrain& terrain, Steepnesses range, std::uint64_t seed,
                       const Progress& progress) {
  const Grid& grid = terrain.grid();
  const Varying painted = layer_or_absent(terrain, kHighlands);
  const Field ranges =
      map_cells(grid.size, [&](std::size_t i) { return std::clamp(painted[i], 0.0F, 1.0F); });
  const Field skirts = blur_broadly(ranges, grid, 0.04);  // a painted range ends in foothills, not in a wall
  const Field patches =
      fractal_field({.frequency = 4.5, .octaves = 4, .gain = 0.6, .warp = 0.5, .seed = seed}, grid, progress);
  return map_cells(grid.size, [&](std::size_t i) {
    const float hills = math::smoothstep(-0.8F, 1.1F, patches[i]);
    const float high = math::mix(ranges[i], skirts[i], ranges[i] > skirts[i] ? 0.25F : 0.3F + 0.7F * hills);
    return range.plains * (0.3F + 2.6F * hills * hills) +
           range.mountains * high * std::sqrt(std::sqrt(high)) * (0.7F + 0.6F * hills);
  });
}

}  // namespace hogback
