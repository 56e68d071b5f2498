#include "landform/placed/road_site.h"

#include <utility>

#include "core/varying.h"
#include "flow/router.h"
#include "landform/placed/road_surface.h"

namespace hogback {
namespace {

/// A road fords whatever drains this many m², and at least this many cells. It may fill a smaller gully.
constexpr double kFordedArea = 50000;
constexpr double kFordedCells = 16;
/// Metres of water that are not worth a note.
constexpr float kRoadPuddle = 0.05F;
/// A hollow that takes more m³ than this should have had a ford.
constexpr double kMostSilt = 500;

/// The neighbour within reach to which a sample's ground falls most steeply, or else the sample itself.
std::size_t road_site_receiver(const RoadSite& site, const Field& ground, std::size_t sample) {
  std::pair<double, std::size_t> steepest{0, sample};
  for_neighbours(ground.size(), sample, [&](std::size_t next, std::uint8_t) {
    const double fall =
        (ground[sample] - ground[next]) / distance(site.place_of(sample), site.place_of(next));
    if (fall > steepest.first) steepest = {fall, next};
  });
  return steepest.second;
}

/// Water leaves into any sea, lake or void, and at the map's edge. At the end of the reach it leaves only
/// where the land did not slope inward, since what lies beyond is then likely to be higher.
Raster<Site> road_outlets(const RoadSite& site) {
  const Size size = site.window.size;
  return map_points<Site>(size, [&](int x, int y) {
    const std::size_t i = site.land.index(x, y);
    if (!site.is_dry_land(i)) return Site::sea;
    if (x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1) return Site::rim;
    return site.ends_reach(i) && road_site_receiver(site, site.ground, i) == i ? Site::rim : Site::land;
  });
}

Surface road_drainage(const RoadSite& site, const Field& height) {
  return {Grid{height.size(), site.frame.cell_x, site.frame.cell_y},
          map_cells(height.size(),
                    [&](std::size_t i) {
                      return site.land[i] == RoadLand::beyond ? kMaxHeight
                             : is_void(height[i])             ? -kMaxHeight
                                                              : height[i];
                    }),
          site.outlets};
}

/// Marks the sea: ground at or below its level, from which the edge of the site can be reached without rising
/// above it. What lies farther is not read, so low ground that leaves the site counts as sea.
void mark_road_sea(RoadSite& site, float sea_level) {
  const Raster<Site> sites =
      classify_sites(Grid{.size = site.window.size, .sea_level = sea_level}, site.ground);
  for_cells(sites.cells(), [&](std::size_t i) {
    if (sites[i] != Site::sea) return;
    site.land[i] = RoadLand::barrier;
    site.ground[i] = sea_level;
  });
}

void find_road_streams(RoadSite& site, const Progress& progress) {
  const Surface surface = road_drainage(site, site.ground);
  Router router(surface, progress);
  router.route();
  const double least = std::max(kFordedArea / surface.grid.cell_area(), kFordedCells);
  router.for_catchments([&](Catchment& river) {
    const float* cells = router.drained_cells(river);
    river.for_entries([&](std::size_t k) {
      if (cells[k] >= least) site.stream[river.cell(k)] = std::max(site.stream[river.cell(k)], 1.0F);
    });
  });
  site.spill = map_cells(site.window.size, [&](std::size_t i) {
    return surface.sites[i] == Site::land ? router.water_level(i) : site.ground[i];
  });
}

}  // namespace

double RoadRules::stray() const { return std::max(reach - half_width - bank_reach(half_width), reach / 2); }

RoadSite::RoadSite(const Terrain& terrain, const Points& points, const RoadRules& rules,
                   const Progress& progress)
    : map(terrain.grid()),
      window(window_around(MapFrame::of(map), map.size, points, rules.reach)),
      frame(frame_of(MapFrame::of(map), window)),
      land(window.size, RoadLand::beyond),
      ground(window.size, kVoid),
      held(window.size, 0.0F),
      stream(window.size, 0.0F) {
  const Field away = nearest_on_line(MapFrame::of(map), window, points, rules.reach).distance;
  const Varying lakes = layer_or_absent(terrain, kWaterDepth);
  const Varying protect = layer_or_absent(terrain, kProtect);
  const Varying river = layer_or_absent(terrain, kRiverBed);
  // The verge is never so narrow that it could pass between the samples.
  const double stray = std::min(rules.stray(), rules.reach - distance({}, {map.cell_x, map.cell_y}));
  for_rows(window.size.height, [&](int y) {
    for (int x = 0; x < window.size.width; ++x) {
      if (away(x, y) >= static_cast<float>(rules.reach)) continue;
      const std::size_t i = terrain.height().index(window.x + x, window.y + y);
      ground(x, y) = terrain.height()[i] + std::clamp(lakes[i], 0.0F, kMaxHeight);
      land(x, y) = away(x, y) > stray ? RoadLand::verge : RoadLand::open;
      if (is_void(ground(x, y)) || lakes[i] > 0) land(x, y) = RoadLand::barrier;
      if (river[i] >= 0.5F) stream(x, y) = kPlacedRiver;
      held(x, y) = std::clamp(protect[i], 0.0F, 1.0F);
    }
  });
  if (map.sea_level) mark_road_sea(*this, *map.sea_level);
  outlets = road_outlets(*this);
  find_road_streams(*this, progress);
}

bool RoadSite::ends_reach(std::size_t sample) const {
  return land[sample] == RoadLand::verge &&
         touches(window.size, sample, [&](std::size_t next) { return land[next] == RoadLand::beyond; });
}

void RoadSite::add_stream(std::size_t source, double length) {
  for (std::size_t i = source, last = land.cells(); i != last && length > 0;
       last = std::exchange(i, road_site_receiver(*this, spill, i))) {
    stream[i] = std::max(stream[i], 1.0F);
    length -= std::min(frame.cell_x, frame.cell_y);
  }
}

bool RoadSite::is_clear(Point from, Point to) const {
  const double cells = std::abs(to.x - from.x) / frame.cell_x + std::abs(to.y - from.y) / frame.cell_y;
  const int steps = static_cast<int>(std::min(2 * cells, 4.0 * kMaxSide)) + 1;
  for (int n = 0; n <= steps; ++n) {
    if (!is_dry_land(sample_at(between(from, to, static_cast<double>(n) / steps)))) return false;
  }
  return true;
}

RoadSilt silt_up_ponds(const RoadSite& site, const Field& on_road, const Points& fixed, Field& height) {
  const Surface surface = road_drainage(site, height);
  Router router(surface, {});
  router.route();
  RoadSilt silting;
  for (const Region& pond : router.ponds()) {
    check_cancelled();
    float rise = 0;
    float old_brim = kMaxHeight * 2;
    bool stays = false;
    for (const std::size_t i : pond) {
      rise = std::max(rise, router.water_level(i) - height[i]);
      if (site.spill[i] > site.ground[i]) old_brim = std::min(old_brim, site.spill[i]);
      if (on_road[i] > 0)
        stays |= std::any_of(fixed.begin(), fixed.end(), [&](Point at) { return site.sample_at(at) == i; });
    }
    const float brim = router.water_level(pond.front());
    // Rounding must not leave a film of water, so a new hollow is given more than it can take.
    rise = old_brim <= kMaxHeight ? brim - old_brim : 2 * rise;
    if (rise <= 0) continue;
    std::size_t deepest = pond.front();
    double volume = 0;
    bool stuck = false;
    for (const std::size_t i : pond) {
      const float silted = std::min(height[i] + rise, brim);
      const bool kept = stays || (site.held[i] >= 1 && on_road[i] == 0);
      if (silted - height[i] > kRoadPuddle && (kept || site.ends_reach(i))) {
        stuck = true;
        silting.pond = site.place_of(i);
      }
      if (site.spill[i] < site.spill[deepest]) deepest = i;
      if (kept) continue;
      volume += (silted - height[i]) * surface.grid.cell_area();
      height[i] = silted;
    }
    silting.volume += volume;
    if (stuck || volume > kMostSilt) silting.dammed.push_back(deepest);
  }
  return silting;
}

}  // namespace hogback
