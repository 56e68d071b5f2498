// The mask passes against analytic values, and the reach of pads and paths.

#include <numbers>
#include <set>

#include "core/feature.h"
#include "core/statistics.h"
#include "filter/resample.h"
#include "support.h"

namespace hogback::test {
namespace {

/// 2000 m by 1500 m, in cells that are not square.
Terrain oblong_plain() { return {Grid{{201, 61}, 10, 25}, Field({201, 61}, 0.0F)}; }

/// The greatest difference between a layer and a function of the place in metres. Voids in that are skipped.
double worst_error(const Terrain& land, std::string_view name, const std::function<double(Point)>& expected) {
  const MapFrame frame = MapFrame::of(land.grid());
  double worst = 0;
  for (int y = 0; y < land.size().height; ++y) {
    for (int x = 0; x < land.size().width; ++x) {
      const double wanted = expected(frame.at(x, y));
      if (std::isnan(wanted)) continue;
      const double error = std::abs(land.layer(name)(x, y) - wanted);
      worst = std::isnan(error) ? 1e30 : std::max(worst, error);
    }
  }
  return worst;
}

std::vector<std::string> notes_of_mask_pass(std::string_view kind, const Terrain& land,
                                            const Settings& settings) {
  PassContext context;
  apply_pass(find_pass(kind), land, settings, context);
  return context.notes;
}

TEST(Region, JoinsItsShapesAndMultipliesByItsGradient) {
  Settings shapes{{"outline", Points{{-500, 200}, {800, 200}, {800, 700}, {-500, 700}}},
                  {"at", Points{{1500, 1000}, {2100, 0}}},
                  {"radius", 303.0},
                  {"gradient", Points{{0, 0}, {1600, 0}}}};
  const auto expected = [](Point p) {
    const bool inside = (p.x <= 800 && p.y >= 200 && p.y <= 700) || distance(p, {1500, 1000}) < 303 ||
                        distance(p, {2100, 0}) < 303;
    return inside ? std::min(p.x / 1600, 1.0) : 0;
  };
  EXPECT_LT(worst_error(run("region", oblong_plain(), shapes), "region", expected), 1e-6);
  shapes["invert"] = true;
  EXPECT_LT(
      worst_error(run("region", oblong_plain(), shapes), "region", [&](Point p) { return 1 - expected(p); }),
      1e-6);
}

TEST(Region, HasASoftEdgeCentredOnTheOutlineAndNoneWhereItCrossesItself) {
  // It goes round the box once, and round a smaller one inside it a second time.
  const Points looped{{400, 300}, {1600, 300}, {1600, 1200}, {400, 1200}, {400, 750}, {900, 750},
                      {900, 600}, {1200, 600}, {1200, 900},  {900, 900},  {900, 750}, {400, 750}};
  const Terrain land = run("region", oblong_plain(), {{"outline", looped}, {"soft", 200.0}});
  EXPECT_LT(worst_error(land, "region",
                        [](Point p) {
                          const double east = std::abs(p.x - 1000) - 600;
                          const double south = std::abs(p.y - 750) - 450;
                          const double outside =
                              east > 0 && south > 0 ? std::hypot(east, south) : std::max(east, south);
                          const double t = std::clamp(0.5 - outside / 200, 0.0, 1.0);
                          return t * t * (3 - 2 * t);
                        }),
            1e-5);
}

TEST(Region, SaysWhenItMissesTheMapOrHasNoShape) {
  const Terrain land = oblong_plain();
  EXPECT_THAT(notes_of_mask_pass("region", land, {{"outline", Points{{3000, 0}, {4000, 0}, {3000, 900}}}}),
              testing::ElementsAre(HasSubstr("off the map, which runs 2000 m east and 1500 m south")));
  EXPECT_THAT(notes_of_mask_pass("region", land, {{"at", Points{{5, 12}}}, {"radius", 1.0}}),
              testing::ElementsAre(HasSubstr("cover no sample")));
  EXPECT_THAT(refusal([&] { run("region", land); }), HasSubstr("needs an `outline`"));
  EXPECT_THAT(refusal([&] {
                run("region", land, {{"outline", Points{{0, 0}, {5, 5}, {9, 9}}}});
              }),
              HasSubstr("one line"));
  EXPECT_THAT(refusal([&] {
                run("region", land, {{"gradient", Points{{5, 5}, {5, 5}}}});
              }),
              HasSubstr("two different"));
}

TEST(Distance, IsInTrueMetresOnCellsThatAreNotSquare) {
  const Terrain dots =
      run("region", oblong_plain(), {{"at", Points{{500, 250}, {1200, 1250}}}, {"radius", 1.0}});
  const auto nearest = [](Point p) { return std::min(distance(p, {500, 250}), distance(p, {1200, 1250})); };
  EXPECT_LT(worst_error(run("distance", dots), "distance", nearest), 1e-3);
  EXPECT_LT(worst_error(run("distance", dots, {{"reach", 300.0}}), "distance",
                        [&](Point p) { return std::min(nearest(p), 300.0); }),
            1e-3);

  const Terrain disc = run("region", oblong_plain(), {{"at", Points{{1000, 750}}}});
  EXPECT_LT(worst_error(run("distance", disc, {{"signed", true}}), "distance",
                        [](Point p) {
                          return distance(p, {1000, 750}) - 500;
                        }),
            25);
  EXPECT_THAT(notes_of_mask_pass("distance", disc, {{"above", 2.0}}),
              testing::ElementsAre(HasSubstr("nowhere")));
}

TEST(BlurPass, TurnsAStepIntoTheErrorFunctionAlongEitherAxis) {
  const Terrain corner = with_layer(oblong_plain(), "step", [](int x, int y) { return x > 100 && y > 30; });
  for (const double radius : {40.0, 150.0}) {
    const auto rise = [&](double metres) { return std::erfc(-metres / radius / std::numbers::sqrt2) / 2; };
    const Terrain land = run("blur", corner, {{"layer", "step"}, {"radius", radius}});
    EXPECT_LT(worst_error(land, "step", [&](Point p) { return rise(p.x - 1005) * rise(p.y - 762.5); }), 0.01)
        << radius;
    EXPECT_TRUE(same_bytes(land.height(), corner.height()));
  }
}

TEST(MaskFilters, TakeNothingFromVoidsAndBlendNoCategories) {
  const Terrain holed = with_voids(land_from({60, 50}, 30, [](int, int) { return 512; }),
                                   [](int x, int y) { return x < 20 && y > 9; });
  const Terrain coast = with_layer(holed, kWaters, [](int x, int y) { return x + y > 55 ? 3 : 0; });
  for (const char* kind : {"blur", "warp"}) {
    EXPECT_TRUE(same_bytes(run(kind, holed), holed)) << kind;
    const Field waters = run(kind, coast, {{"layer", "waters"}}).layer(kWaters);
    EXPECT_THAT(std::set(waters.begin(), waters.end()), testing::ElementsAre(0, 3)) << kind;
    EXPECT_THAT(refusal([&] { run(kind, coast, {{"layer", "slope"}}); }), HasSubstr("`into`"));
  }
}

TEST(MaskFilters, GiveAWindowTheBytesOfTheWhole) {
  const Terrain land = hills({300, 260});
  const Window wanted{141, 117, {23, 19}};
  for (const auto& [kind, settings] : std::vector<std::pair<std::string, Settings>>{
           {"blur", {{"radius", 500.0}}},
           {"warp", {{"amount", 900.0}}},
           {"distance",
            {{"layer", "height"},
             {"above", quantile(land.height(), 0.6)},
             {"reach", 700.0},
             {"signed", true}}},
           {"region",
            {{"outline", Points{{0, 100}, {9000, 7700}, {9000, 0}, {0, 7000}}}, {"soft", 900.0}}}}) {
    const Pass& pass = find_pass(kind);
    const Window built = wanted.grown(
        pass.reach(land.grid(), complete_settings(pass.parameters, settings)).value_or(999), land.size());
    ASSERT_LT(built.size.cells(), land.size().cells() / 2);
    const Terrain part =
        crop(run(kind, crop(land, built), settings), {wanted.x - built.x, wanted.y - built.y, wanted.size});
    EXPECT_TRUE(same_bytes(part, crop(run(kind, land, settings), wanted))) << kind;
  }
}

TEST(CurvePass, PassesThroughItsPointsWithoutOvershoot) {
  const Terrain ramp = land_from({101, 1}, 1, [](int x, int) { return x; });
  const Points points{{10, 0}, {20, 0.1}, {22, 5}, {60, 5}, {90, 1}};
  const Field smooth = run("curve", ramp, {{"points", points}}).height();
  for (const Point point : points) EXPECT_FLOAT_EQ(smooth[static_cast<std::size_t>(point.x)], point.y);
  EXPECT_TRUE(std::is_sorted(smooth.begin(), smooth.begin() + 61));
  EXPECT_TRUE(std::is_sorted(smooth.begin() + 22, smooth.end(), std::greater()));
  EXPECT_EQ(std::pair(smooth[0], smooth[100]), std::pair(0.0F, 1.0F));
  EXPECT_LT(smooth[60] - smooth[61], 0.01);
  EXPECT_FLOAT_EQ(run("curve", ramp, {{"points", points}, {"smooth", false}}).height()[75], 3);
  EXPECT_THAT(refusal([&] {
                run("curve", ramp, {{"points", Points{{5, 0}, {2, 1}}}});
              }),
              HasSubstr("2 follows 5"));
}

TEST(WarpPass, MovesNoFartherThanItsAmountAndAlikeAtAnySize) {
  const auto warped_east = [](int cells) {
    const double cell = 4000.0 / cells;
    return run("warp", land_from({cells + 1, cells + 1}, cell, [&](int x, int) { return x * cell; }));
  };
  const Terrain coarse = warped_east(100);
  const double farthest = worst_error(coarse, kHeight, [](Point p) { return p.x; });
  EXPECT_LE(farthest, 100);
  EXPECT_GT(farthest, 50);
  const Field fine = warped_east(300).height();
  EXPECT_LT(rms_difference(coarse.height(),
                           map_points(coarse.size(), [&](int x, int y) { return fine(3 * x, 3 * y); })),
            1);
}

TEST(FloorReach, EndsGentleBanksWithNoCliffRing) {
  // A slope of 0.3, which banks of 3° would never meet.
  const Terrain slope = land_from({201, 201}, 10, [](int x, int) { return 3 * x; });
  const Points across{{1000, 0}, {1000, 2000}};
  for (auto [kind, settings] : std::vector<std::pair<std::string, Settings>>{
           {"pad", {{"at", Points{{1000, 1000}}}, {"width", 60.0}}},
           {"pad", {{"at", Points{{1000, 1000}}}, {"width", 60.0}, {"level", 320.0}, {"shape", "square"}}},
           {"path", {{"points", across}, {"level", 300.0}, {"fall", 0.0}}},
           {"path", {{"points", across}, {"valley", 900.0}}}}) {
    SCOPED_TRACE(kind);
    settings["bank_angle"] = 3.0;
    EXPECT_LT(run(kind, slope, settings).height()(200, 100), 400);
    settings["reach"] = 300.0;
    const Terrain land = run(kind, slope, settings);
    for (int y = 0; y < 201; ++y) {
      for (int x = 1; x < 201; ++x) {
        const float height = land.height()(x, y);
        ASSERT_TRUE(land.layer(kWashDistance)(x, y) < 300 || height == slope.height()(x, y))
            << x << ", " << y;
        ASSERT_LT(std::abs(height - land.height()(x - 1, y)), 2.5 * 3) << x << ", " << y;
      }
    }
    EXPECT_EQ(land.height()(99, 100), land.height()(101, 100));
  }
}

TEST(FloorReach, LeavesAShortBankAloneAndNotesACliff) {
  const Terrain plain = land_from({101, 101}, 10, [](int, int) { return 100; });
  Settings pad{{"at", Points{{500, 500}}}, {"level", 40.0}};
  const Terrain unlimited = run("pad", plain, pad);
  pad["reach"] = 200.0;
  EXPECT_TRUE(same_bytes(run("pad", plain, pad), unlimited));
  pad["reach"] = 40.0;
  EXPECT_THAT(notes_of_mask_pass("pad", plain, pad), testing::ElementsAre(HasSubstr("cliffs")));
}

}  // namespace
}  // namespace hogback::test
