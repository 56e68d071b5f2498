// The passes that shape and dress rock.

#include "core/srgb.h"
#include "core/statistics.h"
#include "export/derived.h"
#include "filter/slope.h"
#include "filter/solid_noise.h"
#include "mesh/tile.h"
#include "support.h"

namespace hogback::test {
namespace {

/// A plain, a 30 m cliff of 72° that faces west, and a plateau, in half-metre cells.
Terrain escarpment() {
  return land_from({160, 120}, 0.5, [](int x, int) { return 1.5 * std::clamp(x - 80, 0, 20); });
}

double mean_step(const Field& field, int dx, int dy) {
  return total(land_from(field.size(), 1, [&](int x, int y) {
                 return field.contains(x + dx, y + dy) ? std::abs(field(x + dx, y + dy) - field(x, y)) : 0;
               }).height());
}

TEST(SolidNoise, ItsGradientIsItsDerivative) {
  for (const Vec3 point : {Vec3{0.3F, -7.6F, 2.2F}, Vec3{-11.8F, 0.45F, -3.3F}}) {
    const auto change = [&](Vec3 way) {
      return (solid_noise(point + way * 0.01F, 1).value - solid_noise(point - way * 0.01F, 1).value) / 0.02F;
    };
    EXPECT_LT(length(solid_noise(point, 1).gradient -
                     Vec3{change({1, 0, 0}), change({0, 1, 0}), change({0, 0, 1})}),
              0.01);
  }
}

TEST(Scree, LiesAtItsAngleUnderACliffThatStillStands) {
  const Terrain after = run("thermal", escarpment(),
                            {{"angle", 80.0}, {"scree_angle", 30.0}, {"retreat", 1.0}, {"steps", 3000.0}});
  const Field slope = slope_degrees(after.height(), after.grid());
  EXPECT_NEAR(total(after.height()) / total(escarpment().height()), 1, 1e-4);
  EXPECT_NEAR(slope(76, 60), 30, 1);
  EXPECT_GT(after.layer(kDeposit)(76, 60), 2);
  EXPECT_GT(slope(93, 60), 70);
}

TEST(Cliffs, SteepenPartOfASlopeAndEaseTheRest) {
  const Terrain ramp = land_from({300, 100}, 1, [](int x, int) { return 0.5 * x; });
  const Field slope = slope_degrees(run("cliffs", ramp).height(), ramp.grid());
  EXPECT_GT(quantile(slope, 0.95), 50);
  EXPECT_LT(quantile(slope, 0.5), 22);
}

TEST(Rills, RunDownTheSlope) {
  const Field eastward = run("rills", land_from({200, 200}, 1, [](int x, int) { return x; })).layer(kWear);
  const Field southward = run("rills", land_from({200, 200}, 1, [](int, int y) { return y; })).layer(kWear);
  EXPECT_GT(mean_step(eastward, 0, 2), 2 * mean_step(eastward, 2, 0));
  EXPECT_GT(mean_step(southward, 2, 0), 2 * mean_step(southward, 0, 2));
}

TEST(Cracks, CutOnlySteepFaces) {
  const Field wear = run("cracks", escarpment()).layer(kWear);
  EXPECT_EQ(wear(70, 60) + wear(110, 60), 0);
  EXPECT_GT(mean_step(wear, 0, 1), 100);  // the cliff was the same from north to south
}

TEST(Boulders, StandOnTheGroundWhereTheyAreMarked) {
  const Terrain land =
      run("boulders", land_from({200, 200}, 0.25, [](int, int) { return 0; }), {{"density", 0.5}});
  EXPECT_THAT(total(land.layer(kBoulders)) / 40000, AllOf(testing::Gt(0.02), testing::Lt(0.2)));
  EXPECT_THAT(relief(land), AllOf(testing::Gt(0.5), testing::Le(2)));
  EXPECT_EQ(statistics(land.height()).min, 0);
}

TEST(Shape, OcclusionInAConeIsTheSineOfItsSlope) {
  const Terrain pit =
      run("shape", land_from({101, 101}, 1, [](int x, int y) { return std::hypot(x - 50, y - 50); }));
  EXPECT_NEAR(pit.layer(kOcclusion)(50, 50), std::sqrt(0.5), 0.05);
  EXPECT_GT(pit.layer(kConcavity)(50, 50), 0.5);
  const Terrain peak =
      run("shape", land_from({101, 101}, 1, [](int x, int y) { return -std::hypot(x - 50, y - 50); }));
  EXPECT_LT(peak.layer(kOcclusion)(50, 50), 0.15);
  EXPECT_LT(peak.layer(kConcavity)(50, 50), -0.5);
}

TEST(Materials, FollowSlopeSedimentAndTheWashAndAddUpToOne) {
  Terrain land = with_layer(escarpment(), kDeposit, [](int x, int) { return x > 40 && x < 60 ? 50 : 0; });
  land = run("materials", run("shape", with_layer(land, kWash, [](int x, int) { return x < 10; })),
             {{"cover", 1.0}});
  EXPECT_EQ(land.layer("rock")(90, 60), 1);
  EXPECT_EQ(land.layer("sand")(50, 60), 1);
  EXPECT_GT(land.layer("sand")(5, 60), 0.7);
  EXPECT_GT(land.layer("grass")(140, 60), 0.9);
  const Field sum = map_cells(land.size(), [&](std::size_t i) {
    return std::accumulate(kMaterials.begin(), kMaterials.end(), 0.0F,
                           [&](float so_far, auto name) { return so_far + land.layer(name)[i]; });
  });
  EXPECT_LT(largest_difference(sum, Field(land.size(), 1.0F)), 1e-5);
}

TEST(Colour, IsTheMaterialsOwnInLinearLight) {
  const Terrain land =
      run("colour", with_surface_layers(escarpment(), {}), {{"variety", 0.0}, {"rock", "#FF8000"}});
  EXPECT_NEAR(land.layer("red")(90, 60), 1, 1e-5);
  EXPECT_NEAR(land.layer("green")(90, 60), 0.21586, 1e-5);
  EXPECT_THAT(refusal([] { run("colour", escarpment(), {{"rock", "red"}}); }), HasSubstr("a colour such as"));
}

TEST(Tile, HasTheSameScaleOnACliffAsOnTheGround) {
  Terrain stripes = land_from({16, 16}, 1, [](int, int) { return 0; });
  for (const std::string_view channel : kColour)
    stripes = with_layer(stripes, channel, [](int, int y) { return y < 8; });
  const Tile tile(stripes, 2);
  const auto repeats = [&](Vec3 normal, Vec3 way) {
    int count = 0;
    const auto bright = [&](int step) {
      return tile.at(way * (0.01F * static_cast<float>(step) + 0.5F), normal, 0).x > 0.5F;
    };
    for (int step = 0; step < 2000; ++step) count += bright(step) && !bright(step + 1) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(repeats(kUp, {0, 0, 1}), 10);
  EXPECT_EQ(repeats({1, 0, 0}, kUp), 10);
  EXPECT_EQ(repeats({0, 0, -1}, kUp), 10);
  EXPECT_FLOAT_EQ(tile.at({1, 2, 3}, kUp, 50).x, 0.5F);
}

}  // namespace
}  // namespace hogback::test
