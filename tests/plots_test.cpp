#include <nlohmann/json.hpp>

#include "flow/morphometry.h"
#include "gis/geotiff.h"
#include "gis/painting.h"
#include "support.h"

namespace hogback::test {
namespace {

TEST(Morphometry, OfATiltedPlaneIsItsSlopeAndAStraightProfile) {
  const Morphometry found = measure_land(land_from({201, 40}, 10, [](int x, int) { return 2.0 * x; }));
  ASSERT_GT(found.classes.size(), 8);
  for (const AreaClass& each : found.classes) EXPECT_NEAR(each.slope, 0.2, 1e-6);
  ASSERT_TRUE(found.channels);
  EXPECT_NEAR(found.channels->concavity, 0, 1e-6);
  EXPECT_NEAR(found.hypsometric_integral, 0.5, 1e-6);
  for (const Point point : found.hypsometry) EXPECT_NEAR(point.y, 400 * (1 - point.x), 2.01);
  EXPECT_EQ(found.river.back(), (Point{1990, 0}));
  for (const Point point : found.river) EXPECT_NEAR(point.y, 398 - 0.2 * point.x, 1e-3);
}

TEST(Morphometry, CountsOnlyTheLandOfAConeInTheSea) {
  Terrain cone =
      land_from({201, 201}, 10, [](int x, int y) { return 900 - 10 * std::hypot(x - 100, y - 100); });
  cone.set_sea_level(0);
  const Morphometry found = measure_land(with_voids(cone, [](int x, int y) { return x + y < 20; }));
  EXPECT_NEAR(found.hypsometric_integral, 1.0 / 3, 0.005);
  for (const Point point : found.hypsometry) EXPECT_NEAR(point.y, 900 * (1 - std::sqrt(point.x)), 6);
  cone.set_sea_level(1000);
  EXPECT_THAT(refusal([&] { measure_land(cone); }), HasSubstr("no land"));
}

TEST(Morphometry, EndsARiverInALakeThatDoesNotSpill) {
  const Terrain bowl = land_from({81, 81}, 10, [](int x, int y) { return std::hypot(x - 40, y - 40); });
  const Terrain pond =
      with_layer(bowl, kWaterDepth, [&](int x, int y) { return std::max(5 - bowl.height()(x, y), 0.0F); });
  EXPECT_EQ(measure_land(pond).river.back().y, 5);
}

TEST(Morphometry, FindsTheConcavityThatStreamPowerGave) {
  for (const double m : {0.35, 0.6}) {
    const double k = 1e-5 * std::pow(900, 0.5 - m);
    const Terrain land = run("stream_power", hills({80, 80}),
                             {{"m", m}, {"k", k}, {"uplift", 1e-4}, {"dt", 2e4}, {"steps", 600.0}});
    const Morphometry found = measure_land(land);
    ASSERT_TRUE(found.channels);
    EXPECT_NEAR(found.channels->concavity, m, 0.01);
    EXPECT_NEAR(found.channels->steepness * k / 1e-4, 1, 0.1);
  }
}

TEST(Morphometry, TheRiverNeverClimbsAndIsTheSameOnAnyThreads) {
  const Terrain land = hills({150, 110});
  const Points river = measure_land(land).river;
  EXPECT_TRUE(std::is_sorted(river.begin(), river.end(), [](Point a, Point b) { return a.y > b.y; }));
  with_threads(7, [&] { EXPECT_EQ(measure_land(land).river, river); });
}

class Plots : public InFolder {
 protected:
  Reply plot(const Terrain& land) {
    write_geotiff(disk_file(path("in.tif")), land.grid(), land.height(), "m");
    return shell("hogback info in.tif --json --plots p");
  }
};

TEST_F(Plots, AreDrawnFromTheirNumbers) {
  const Reply reply = plot(land_from({101, 30}, 10, [](int x, int) { return 4.0 * x; }));
  ASSERT_EQ(reply.status, 0) << reply.err;
  EXPECT_EQ(nlohmann::json::parse(reply.out)["max"], 400);
  const auto numbers = nlohmann::json::parse(read("p/plots.json"));
  EXPECT_EQ(numbers["files"], listing("p"));
  EXPECT_EQ(numbers["river_profile"]["distance_m"].back(), 990);
  EXPECT_THAT(read("p/hypsometry.svg"), AllOf(HasSubstr("integral is 0.50"), HasSubstr(">400<")));
  // The curve of a plane is the diagonal of the frame, and is tinted below.
  const Field blue = read_painting(path("p/hypsometry.png")).layer("blue");
  EXPECT_LT(blue(465, 362), 0.3);
  EXPECT_EQ(blue(465, 300), 1);
  EXPECT_NEAR(blue(465, 420), 0.87, 0.02);
}

TEST_F(Plots, TakeFlatAndTinyLandAndReplaceOnlyTheirOwn) {
  for (const Size size : {Size{1, 1}, Size{2, 9}, Size{20, 20}})
    EXPECT_EQ(plot(land_from(size, 1, [](int, int) { return 5; })).status, 0);
  std::filesystem::remove(path("p/plots.json"));
  EXPECT_THAT(plot(hills({9, 9})).err, HasSubstr("would replace p/hypsometry.png"));
}

}  // namespace
}  // namespace hogback::test
