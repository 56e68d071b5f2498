// The recipe `open_world` has what it promises on the finished land, whatever the seed.

#include "core/statistics.h"
#include "landform/placed/geometry.h"
#include "placed_support.h"
#include "recipe/library.h"
#include "recipe/overrides.h"

namespace hogback::test {
namespace {

class OpenWorld : public testing::TestWithParam<int> {
 protected:
  RunResult built(const std::vector<std::string>& settings, const std::string& until = "") {
    Recipe recipe = load_recipe("open_world");
    recipe.seed = GetParam();
    for (const std::string& setting : settings) apply_setting(recipe, setting);
    if (!until.empty()) stop_after(recipe, until);
    return run_from_disk(recipe, {}, &cache_);
  }

  static const Feature& feature(const Terrain& world, const std::string& id) {
    const Features& all = world.features();
    return all.at(std::find_if(all.begin(), all.end(), [&](const Feature& each) { return each.id == id; }) -
                  all.begin());
  }

 private:
  StepCache cache_{std::size_t{1} << 29U};
};

TEST_P(OpenWorld, HasItsFeaturesAndKeepsDistantLandWhenTheHeroMoves) {
  const Terrain land = built({}).terrain;
  const Terrain world = built({}, "road").terrain;
  expect_summit(land, {6300, 1600}, 1300, 9000);
  EXPECT_GT(expect_lake_holds(land, feature(world, "lake").line[0].height), 5000);

  const Feature& river = feature(world, "river");
  expect_river_falls(land, river);
  EXPECT_GT(value_near(land, kWaterDepth, river.line.front().at), 0);
  EXPECT_LE(height_at(land, river.line.back().at), 0);

  for (const Point at : {Point{3450, 5500}, Point{3600, 5700}, Point{3500, 5680}})
    EXPECT_NEAR(height_at(land, at), feature(world, "town").line[0].height, 0.05);

  const std::vector<Station>& road = feature(world, "road").line;
  EXPECT_GT(line_length(places_of(road)), 1.4 * distance(road.front().at, road.back().at));
  EXPECT_GT(height_at(land, road.back().at) - height_at(land, road.front().at), 250);
  EXPECT_TRUE(road_joins(world, road.front().at, road.back().at));
  const Terrain near = built({"terrain.size=3201", "terrain.window=[1200, 1650, 1300, 800]"}).terrain;
  EXPECT_TRUE(road_joins(near, road.front().at, road.back().at));

  const Field moved = built({"hero.at=[[5900, 1900]]"}).terrain.height();
  const Field far = land_from(land.size(), 1, [&](int x, int y) {
                      const Point at = MapFrame::of(land.grid()).at(x, y);
                      if (std::min(distance(at, {6300, 1600}), distance(at, {5900, 1900})) < 1.9 * 1100)
                        return kVoid;
                      return std::abs(moved(x, y) - land.height()(x, y)) <= 0.05F ? 1.0F : 0.0F;
                    }).height();
  EXPECT_GE(statistics(far).mean, 0.98);
}

INSTANTIATE_TEST_SUITE_P(Seeds, OpenWorld, testing::Values(1, 9));

}  // namespace
}  // namespace hogback::test
