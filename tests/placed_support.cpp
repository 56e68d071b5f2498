#include "placed_support.h"

#include "core/varying.h"
#include "filter/regions.h"
#include "landform/placed/geometry.h"

namespace hogback::test {

Terrain drained_hills(std::uint64_t seed, Size size) {
  return run("breach",
             run("uplift", land_from(size, 30, [](int, int) { return 100; }), {{"rate", 0.0015}}, seed));
}

float value_near(const Terrain& land, std::string_view layer, Point at) {
  const MapFrame frame = MapFrame::of(land.grid());
  return land.layer(layer)(
      std::clamp<int>(static_cast<int>(std::lround(frame.column(at))), 0, land.size().width - 1),
      std::clamp<int>(static_cast<int>(std::lround(frame.row(at))), 0, land.size().height - 1));
}

double steepest_step(const Terrain& land) {
  const Field& height = land.height();
  double steepest = 0;
  for (int y = 0; y < height.height(); ++y) {
    for (int x = 0; x < height.width(); ++x) {
      for_neighbours(height, x, y, [&](int u, int v, double cells) {
        steepest = std::max(steepest, (height(u, v) - height(x, y)) / (cells * land.grid().cell_x));
      });
    }
  }
  return steepest;
}

std::pair<int, int> road_sample(const Terrain& land, Point at) {
  const MapFrame frame = MapFrame::of(land.grid());
  return {std::lround(frame.column(at)), std::lround(frame.row(at))};
}

bool road_joins(const Terrain& land, Point from, Point to) {
  const Field& height = land.height();
  Field unseen = land.layer(kRoad);
  for (std::vector front{road_sample(land, from)}; !front.empty();) {
    const std::pair<int, int> at = front.back();
    front.pop_back();
    if (at == road_sample(land, to)) return true;
    for_neighbours(height, at.first, at.second, [&](int u, int v, double cells) {
      if (unseen(u, v) != 1 ||
          std::abs(height(u, v) - height(at.first, at.second)) > kRoadGrade * cells * land.grid().cell_x)
        return;
      unseen(u, v) = 0;
      front.emplace_back(u, v);
    });
  }
  return false;
}

void expect_summit(const Terrain& land, Point at, double height, double within) {
  const MapFrame frame = MapFrame::of(land.grid());
  float top = -kMaxHeight;
  double apart = 0;
  for (int y = 0; y < land.size().height; ++y) {
    for (int x = 0; x < land.size().width; ++x) {
      const double away = distance(frame.at(x, y), at);
      if (away < within && land.height()(x, y) > top)
        std::tie(top, apart) = std::pair(land.height()(x, y), away);
    }
  }
  EXPECT_NEAR(top, height, height / 100);
  EXPECT_LE(apart, 2 * land.grid().cell_x);
}

int expect_lake_holds(const Terrain& land, double level) {
  const Field& height = land.height();
  const Field& depth = land.layer(kWaterDepth);
  const Field brim = priority_flood(height);
  int wet = 0;
  int uneven = 0;
  int leaks = 0;
  for (std::size_t i = 0; i < height.cells(); ++i) {
    if (!(depth[i] > 0)) continue;
    ++wet;
    uneven += std::abs(height[i] + depth[i] - level) > 0.01 ? 1 : 0;
    leaks += brim[i] < level - 0.01 ? 1 : 0;
  }
  EXPECT_EQ(uneven, 0);
  EXPECT_EQ(leaks, 0);
  return wet;
}

void expect_river_falls(const Terrain& land) { expect_river_falls(land, land.features().back()); }

void expect_river_falls(const Terrain& land, const Feature& river) {
  ASSERT_EQ(river.kind, Feature::Kind::river);
  const Points line = places_of(river.line);
  float lowest = kMaxHeight;
  float rise = 0;
  float over_banks = 0;
  int gaps = 0;
  for (std::size_t n = 0; n < line.size(); ++n) {
    const float bed = height_at(land, line[n]);
    const bool in_lake = land.find(kWaterDepth) != nullptr && value_near(land, kWaterDepth, line[n]) > 0;
    if (in_lake || !on_map(land.grid(), line[n]) || bed <= land.grid().sea_level.value_or(-kMaxHeight))
      continue;
    gaps += value_near(land, kRiverBed, line[n]) < 1 ? 1 : 0;
    rise = std::max(rise, bed - lowest);
    lowest = std::min(lowest, bed);

    const MapFrame frame = MapFrame::of(land.grid());
    const Field& height = land.height();
    const Field& beds = land.layer(kRiverBed);
    // On a steep reach, a bank is under the bed upstream of it, so each is compared with the lowest beside
    // it.
    for_neighbours(
        height, static_cast<int>(std::lround(frame.column(line[n]))),
        static_cast<int>(std::lround(frame.row(line[n]))), [&](int x, int y, double) {
          if (beds(x, y) > 0 || height(x, y) <= land.grid().sea_level.value_or(-kMaxHeight) ||
              layer_or_absent(land, kWaterDepth)[height.index(x, y)] > 0)
            return;
          // Water leaves at the mouth, and over the map's edge.
          if (on_edge(land.size(), height.index(x, y)) ||
              distance(frame.at(x, y), line.back()) < river.line.back().half_width + 2.2 * frame.cell_x)
            return;
          float beside = kMaxHeight;
          for_neighbours(height, x, y, [&](int u, int v, double) {
            beside = beds(u, v) == 1 ? std::min(beside, height(u, v)) : beside;
          });
          over_banks = std::max(over_banks, beside - height(x, y));
        });
  }
  EXPECT_EQ(gaps, 0);
  EXPECT_LE(rise, 0.01);
  EXPECT_LE(over_banks, 0.01);
}

}  // namespace hogback::test
