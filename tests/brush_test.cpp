#include <ctime>
#include <numbers>
#include <set>

#include "core/hash.h"
#include "framework/apply.h"
#include "support.h"

namespace hogback::test {
namespace {

constexpr std::array kBrushTools{"raise", "lower", "smooth", "flatten", "erode", "paint"};

Terrain brushed(const Terrain& land, const Polylines& strokes, Settings settings = {}) {
  settings["strokes"] = strokes;
  return run("brush", land, settings);
}

/// Land of 1200 m a side, given in metres.
Terrain brush_land(double cell, const std::function<double(double, double)>& height) {
  const int side = static_cast<int>(1200 / cell) + 1;
  return land_from({side, side}, cell, [&](int x, int y) { return height(x * cell, y * cell); });
}
Terrain brush_plain(double cell) {
  return brush_land(cell, [](double, double) { return 0; });
}
Field brush_change(const Terrain& before, const Terrain& after) {
  return map_cells(before.size(), [&](std::size_t i) { return after.height()[i] - before.height()[i]; });
}
const Polylines kStrokeEastward{{{{300, 600}}, {{900, 600}}}};

TEST(Brush, HasTheSameSectionHoweverManyPointsAStrokeHas) {
  Waypoints dense;
  for (int x = 300; x <= 900; x += 4) dense.push_back({{static_cast<double>(x), 600}});
  const Field height = brushed(brush_plain(10), kStrokeEastward, {{"soft", 0.4}}).height();
  EXPECT_LT(largest_difference(height, brushed(brush_plain(10), {dense}, {{"soft", 0.4}}).height()), 1e-4);
  EXPECT_FLOAT_EQ(height(60, 66), 10);
  EXPECT_FLOAT_EQ(height(60, 68), 5);
  EXPECT_FLOAT_EQ(height(98, 60), 5);
}

TEST(Brush, CountsAStrokeOnceWhereItCrossesItselfAndTwoStrokesTwice) {
  const Waypoints loop{{{300, 600}, 0.5}, {{900, 600}, 0.5}, {{600, 300}, 0.5}, {{600, 900}, 0.5}};
  const Field once = brushed(brush_plain(10), {loop}).height();
  EXPECT_FLOAT_EQ(*std::max_element(once.begin(), once.end()), 5);
  EXPECT_FLOAT_EQ(brushed(brush_plain(10), {loop, loop}, {{"tool", "lower"}}).height()(60, 60), -10);
}

// At a crease the second difference halves with the cell. On a smooth surface it falls to a quarter.
TEST(Brush, LeavesNoCreaseInsideABendOrWherePressureChanges) {
  const auto sharpest = [](double cell) {
    const Field h = brushed(brush_plain(cell), {{{{300, 300}, 0.3}, {{600, 900}}, {{900, 300}, 0.6}}},
                            {{"radius", 250.0}})
                        .height();
    float most = 0;
    for (int y = 1; y + 1 < h.height(); ++y) {
      for (int x = 1; x + 1 < h.width(); ++x)
        most = std::max({most, std::abs(h(x - 1, y) + h(x + 1, y) - 2 * h(x, y)),
                         std::abs(h(x, y - 1) + h(x, y + 1) - 2 * h(x, y))});
    }
    return most;
  };
  EXPECT_LT(sharpest(2) / sharpest(4), 0.35);
}

TEST(Brush, ChangesNothingBeyondItsRadiusAndKeepsVoids) {
  const Terrain land =
      with_voids(hills({60, 60}), [](int x, int y) { return std::hypot(x - 22, y - 21) < 2; });
  for (const char* tool : kBrushTools) {
    const Terrain after = brushed(land, kStrokeEastward, {{"tool", tool}, {"radius", 240.0}});
    int changed = 0;
    for (int y = 0; y < 60; ++y) {
      for (int x = 0; x < 60; ++x) {
        ASSERT_EQ(is_void(after.height()(x, y)), is_void(land.height()(x, y))) << tool;
        if (!(std::abs(after.height()(x, y) - land.height()(x, y)) > 0)) continue;
        ASSERT_LT(std::hypot(x - std::clamp(x, 10, 30), y - 20), 8) << tool;
        ++changed;
      }
    }
    EXPECT_GT(changed, 200) << tool;
  }
}

TEST(Brush, KeepsTheVolumeOfAStrokeNarrowerThanACell) {
  for (const double south : {600.0, 610.0, 620.0}) {
    const Field height =
        brushed(brush_plain(40), {{{{100, south}}, {{1100, south}}}}, {{"radius", 5.0}}).height();
    EXPECT_NEAR(total(height) * 40 * 40 / (10 * 5 * 1000), 1, 0.05);
  }
}

TEST(Brush, FlattensToEachStrokesStartInOrder) {
  const Terrain ramp = brush_land(10, [](double x, double) { return x / 10; });
  const Field height =
      brushed(ramp, {kStrokeEastward[0], {{{800, 600}}, {{800, 1000}}}}, {{"tool", "flatten"}}).height();
  EXPECT_FLOAT_EQ(height(80, 100), 30);
  EXPECT_EQ(brushed(ramp, kStrokeEastward, {{"tool", "flatten"}, {"level", 7.0}}).height()(50, 60), 7);
}

TEST(Brush, SmoothsAsAGaussianInMetresAndKeepsAPlane) {
  constexpr double kWave = 2 * std::numbers::pi / 240;
  for (const double cell : {3.0, 20.0}) {
    const Terrain waves = brush_land(cell, [](double x, double) { return std::cos(kWave * (x - 600)); });
    const int middle = waves.size().width / 2;
    EXPECT_NEAR(
        brushed(waves, kStrokeEastward, {{"tool", "smooth"}, {"detail", 60.0}}).height()(middle, middle),
        std::exp(-kWave * kWave * 30 * 30 / 2), 0.01);
  }
  const Terrain plane = brush_land(10, [](double x, double y) { return 0.3 * x - 0.1 * y; });
  EXPECT_LT(largest_difference(
                brushed(plane, {{{{0, 0}}, {{1200, 900}}}}, {{"tool", "smooth"}, {"radius", 300.0}}).height(),
                plane.height()),
            1e-3);
}

TEST(Brush, ErodesTheSameGulliesAtAnySizeAndTheyRunDownhillAndDrain) {
  const auto slope = [](double, double y) { return 0.3 * y; };
  const Settings settings{{"tool", "erode"}, {"radius", 400.0}, {"amount", 20.0}};
  const Terrain fine = brushed(brush_land(4, slope), kStrokeEastward, settings);
  const Field cut = brush_change(brush_land(4, slope), fine);
  const Field coarse =
      brush_change(brush_land(24, slope), brushed(brush_land(24, slope), kStrokeEastward, settings));
  const Field thinned = map_points(coarse.size(), [&](int x, int y) { return cut(6 * x, 6 * y); });
  EXPECT_LT(rms_difference(coarse, thinned), 0.35 * rms_difference(thinned, Field(coarse.size(), 0.0F)));
  EXPECT_GE(*std::min_element(cut.begin(), cut.end()), -20);
  EXPECT_LT(*std::min_element(cut.begin(), cut.end()), -10);
  EXPECT_EQ(*std::max_element(cut.begin(), cut.end()), 0);
  double across = 0;
  double down = 0;
  for (int y = 100; y < 200; ++y) {
    for (int x = 100; x < 200; ++x) {
      across += std::abs(cut(x + 1, y) - cut(x, y));
      down += std::abs(cut(x, y + 1) - cut(x, y));
    }
  }
  EXPECT_GT(across, 1.5 * down);
  EXPECT_LT(largest_difference(priority_flood(fine.height()), fine.height()), 0.05 * 20);
}

TEST(Brush, DoesNotErodeLevelOrProtectedGroundOrTheSeaFloor) {
  Terrain drowned = hills({40, 40});
  drowned.set_sea_level(1e4);
  for (const Terrain& land :
       {brush_plain(10), drowned, with_layer(hills({40, 40}), kProtect, [](int, int) { return 1; })})
    EXPECT_TRUE(same_bytes(brushed(land, kStrokeEastward, {{"tool", "erode"}}).height(), land.height()));
}

TEST(Brush, StartsANewLayerAtItsAbsentValueAndNeverBlendsCategories) {
  const Field rain =
      brushed(brush_plain(10), kStrokeEastward, {{"into", "rain"}, {"amount", 2.0}}).layer(kRain);
  EXPECT_EQ(std::pair(rain(0, 0), rain(60, 60)), std::pair(1.0F, 3.0F));
  const Field waters =
      brushed(brush_plain(10), kStrokeEastward, {{"into", "waters"}, {"tool", "paint"}, {"level", 3.0}})
          .layer(kWaters);
  EXPECT_THAT(std::set(waters.begin(), waters.end()), testing::ElementsAre(0, 3));
  EXPECT_THAT(refusal([] {
                brushed(brush_plain(10), kStrokeEastward, {{"into", "waters"}});
              }),
              HasSubstr("paint or flatten"));
}

TEST(Brush, NamesAStrokeThatIsOffTheMapOrPressedTooHard) {
  PassContext context;
  apply_pass(find_pass("brush"), brush_plain(10),
             {{"strokes", Polylines{kStrokeEastward[0], {{{-1e7, 50}}, {{-500, 1e7}}}}}}, context);
  EXPECT_THAT(context.notes, testing::ElementsAre(HasSubstr("stroke 2 is off the map")));
  EXPECT_THAT(refusal([] {
                brushed(brush_plain(10), {{{{5, 5}, 40}}});
              }),
              HasSubstr("stroke 1 has a pressure of 40"));
}

TEST(Brush, CostsWhatItTouchesAndNotWhatTheMapHolds) {
  Polylines strokes;
  for (std::uint64_t n = 0; n < 300; ++n) {
    const Point at{1000 * unit_float(hash(1, n)), 1000 * unit_float(hash(2, n))};
    strokes.push_back({{at}, {{at.x + 60, at.y + 40}}});
  }
  const auto ramp = [](int x, int y) { return 2 * x + y; };
  const std::array lands{land_from({128, 128}, 10, ramp), land_from({1536, 1536}, 10, ramp)};
  for (const char* tool : {"raise", "smooth", "erode"}) {
    const auto ticks = [&](const Terrain& land, const Polylines& drawn) {
      const std::clock_t start = std::clock();
      with_threads(1, [&] { brushed(land, drawn, {{"tool", tool}, {"radius", 40.0}}); });
      return static_cast<double>(std::clock() - start);
    };
    // Copying the map for each stroke would take a hundred times as long as one stroke does.
    EXPECT_LT(ticks(lands[1], strokes), 4 * (ticks(lands[0], strokes) + ticks(lands[1], {strokes[0]})))
        << tool;
  }
}

}  // namespace
}  // namespace hogback::test
