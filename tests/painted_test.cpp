// Each picture in maps/ has a twin, NAME.truth.png, whose greys say what was meant: 0 for land, 50 for the
// middle of a river, 100 for a lake, 150 for the sea and 200 for the heart of a range.

#include <fmt/format.h>

#include <set>

#include "core/statistics.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "flow/network.h"
#include "flow/water.h"
#include "gis/painting.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "run/runner.h"
#include "streams.h"
#include "support.h"

namespace hogback::test {
namespace {

enum class Meant { land, river, lake, sea, range };

Path map_file(const std::string& name) { return Path(HOGBACK_SOURCE_DIR) / "tests" / "maps" / name; }

struct World {
  Terrain land;
  std::string notes;
};

World paint_world(const std::vector<std::string>& inputs, const std::vector<std::string>& settings = {},
                  const std::string& until = "") {
  Recipe recipe = load_recipe("painted");
  bind_inputs(recipe, inputs);
  for (const std::string& setting : settings) apply_setting(recipe, setting);
  if (!until.empty()) stop_after(recipe, until);
  std::string notes;
  Watcher watcher;
  watcher.note = [&](const std::string& note) { notes += note + "\n"; };
  const Terrain land = run_from_disk(recipe, watcher).terrain;
  return {land, notes};
}

Streams streams_of(const Terrain& land) {
  const Field& depth = land.layer(kWaterDepth);
  return Streams(land.height(), [&](std::size_t i) { return land.height()[i] <= 0 || depth[i] > 0; });
}

/// The share of the cells that have a channel within 3 cells.
double share_near_channels(const Streams& streams, const Region& cells) {
  const Field distance = proximity(mark_cells(streams.area.size(), [&](std::size_t i) {
                           return streams.area[i] >= Streams::kChannel;
                         })).distance;
  return sum_cells(cells.size(), [&](std::size_t n) { return distance[cells[n]] <= 3; }) /
         static_cast<double>(cells.size());
}

void expect_sound_network(const Terrain& land) {
  const std::vector<Reach> reaches = trace_rivers(land);
  std::set<std::pair<float, float>> places;  // of each point, and of the middle of each step
  int climbs = 0;
  int crossings = 0;
  for (const Reach& reach : reaches) {
    for (std::size_t n = 0; n + 1 < reach.points.size(); ++n) {
      const RiverPoint from = reach.points[n];
      const RiverPoint to = reach.points[n + 1];
      climbs += to.level > from.level ? 1 : 0;
      crossings += places.emplace(from.x, from.y).second &&
                           places.emplace((from.x + to.x) / 2, (from.y + to.y) / 2).second
                       ? 0
                       : 1;
    }
  }
  EXPECT_EQ(std::pair(climbs, crossings), std::pair(0, 0));
  EXPECT_GT(std::count_if(reaches.begin(), reaches.end(), [](const Reach& reach) { return reach.drawn; }), 5);
}

/// Of the channels that join drawn rivers, the share that comes from the left.
double share_from_left(const Streams& streams, const Field& drawn) {
  std::array<double, 2> banks{};
  for (int cell = 0; cell < static_cast<int>(drawn.cells()); ++cell) {
    const int mouth = streams.receiver[cell];
    if (streams.area[cell] < Streams::kChannel || drawn[cell] > 0 || mouth < 0 || drawn[mouth] == 0 ||
        streams.below(mouth, 2) < 0)
      continue;
    const Place from = place_of(drawn.size(), cell);
    const Place at = place_of(drawn.size(), mouth);
    const Place on = place_of(drawn.size(), streams.below(mouth, 2));
    const int side = (on.x - at.x) * (from.y - at.y) - (on.y - at.y) * (from.x - at.x);
    if (side != 0) ++banks[side < 0 ? 0 : 1];
  }
  return banks[0] / (banks[0] + banks[1]);
}

void expect_world_as_meant(const Terrain& land, const Raster<Meant>& meant) {
  const Field& height = land.height();
  const Field water = water_surface(land);
  const auto count = [&](const auto& test) { return sum_cells(meant.cells(), test); };
  const double agreement = count([&](std::size_t i) {
                             return (height[i] <= 0 && !(water[i] > 0)) == (meant[i] == Meant::sea) &&
                                    (water[i] > 0) == (meant[i] == Meant::lake);
                           }) /
                           static_cast<double>(meant.cells());
  EXPECT_GT(agreement, 0.995);

  const Streams streams = streams_of(land);
  double kept = 1;
  for (const Region& river :
       find_regions(mark_cells(meant.size(), [&](std::size_t i) { return meant[i] == Meant::river; })))
    kept = std::min(kept, river.size() > 20 ? share_near_channels(streams, river) : 1);
  EXPECT_GE(kept, 0.95);
  EXPECT_EQ(count([&](std::size_t i) { return streams.ponded[i] > 0.01F; }), 0);
  expect_sound_network(land);

  const auto mean_height = [&](Meant kind) {
    return count([&](std::size_t i) { return meant[i] == kind ? height[i] : 0; }) /
           count([&](std::size_t i) { return meant[i] == kind; });
  };
  if (std::count(meant.begin(), meant.end(), Meant::range) > 0) {
    EXPECT_GT(mean_height(Meant::range), 2 * mean_height(Meant::land));
  }
  const double left = share_from_left(streams, land.layer(kDrawn));
  EXPECT_NEAR(left, 0.5, 0.2);
  EXPECT_THAT(streams.parallelism(), AllOf(testing::Gt(-0.15), testing::Lt(0.25)));
  EXPECT_GT(streams.sinuosity(), 1.12);
  fmt::print("match {:.4f}, rivers kept {:.3f}, left bank {:.2f}, parallelism {:.2f}, sinuosity {:.3f}\n",
             agreement, kept, left, streams.parallelism(), streams.sinuosity());
}

class SlowPainted : public testing::TestWithParam<std::string> {};

TEST_P(SlowPainted, KeepsTheDrawingAndDrainsLikeRealLand) {
  const Field truth =
      read_painting(map_file(Path(GetParam()).stem().string() + ".truth.png")).layer(kColour[0]);
  expect_world_as_meant(paint_world({map_file(GetParam())}).land,
                        map_cells<Meant>(truth.size(), [&](std::size_t i) {
                          return static_cast<Meant>(std::lround(truth[i] * 5.1F));
                        }));
}

INSTANTIATE_TEST_SUITE_P(Slow, SlowPainted,
                         testing::Values("atlas.jpg", "isles.png", "frontier.png", "crossing.png",
                                         "inland.png"));

TEST(SlowPaintedIsland, KeepsTheDrawingAndDrainsLikeRealLand) {
  const Path waters = shared_data() / "maps" / "island_waters.png";
  const Path heights = shared_data() / "maps" / "island_heights.png";
  if (!exists(waters)) GTEST_SKIP() << "no shared data";
  const Field ink = read_painting(waters).layer(kColour[0]);
  const Field grey = read_painting(heights).layer(kColour[0]);
  const Field depth =
      proximity(mark_cells(ink.size(), [&](std::size_t i) { return ink[i] > 0.5F; })).distance;
  const Field from_sea =
      proximity(mark_cells(ink.size(), [&](std::size_t i) { return depth[i] > 5; })).distance;
  expect_world_as_meant(paint_world({waters, "heights=" + heights.string()}).land,
                        map_cells<Meant>(ink.size(), [&](std::size_t i) {
                          if (ink[i] > 0.5F) return grey[i] > 0.7F ? Meant::range : Meant::land;
                          return from_sea[i] < 12 ? Meant::sea : Meant::river;
                        }));
}

TEST(Combing, ANoisyDomeFailsTheTest) {
  const Terrain grain = hills({256, 256});
  const Streams streams(land_from(grain.size(), 30, [&](int x, int y) {
                          return 0.02 * grain.height()(x, y) - 10 * std::hypot(x - 128, y - 128);
                        }).height());
  EXPECT_GT(streams.parallelism(), 0.25);
  EXPECT_LT(streams.sinuosity(), 1.12);
}

TEST(SlowPaintedWaters, LakesLieLevelAtTheirOwnHeightsAndAClosedOneEndsItsRiver) {
  const Terrain land = paint_world({map_file("atlas.jpg")}).land;
  const Field water = water_surface(land);
  EXPECT_NEAR(water(430, 368), water(450, 372), 1e-3);
  EXPECT_GT(std::min(water(430, 368), water(737, 307)), 5);
  EXPECT_GT(std::abs(water(430, 368) - water(737, 307)), 1);
  const std::vector<Reach> reaches = trace_rivers(land);
  const auto ends_near = [&](float x, float y) {
    return std::count_if(reaches.begin(), reaches.end(), [&](const Reach& reach) {
      return reach.downstream < 0 && std::hypot(reach.points.back().x - x, reach.points.back().y - y) < 60;
    });
  };
  EXPECT_GT(ends_near(737, 307), 0);
  EXPECT_EQ(ends_near(430, 368), 0);
}

TEST(SlowPaintedWaters, ErodingAgainKeepsTheCoastTheLakesAndTheDrawnRivers) {
  const Terrain before = paint_world({map_file("atlas.jpg")}).land;
  Terrain land = run("stream_power", before, {{"steps", 10.0}, {"dt", 5000.0}});
  land = run("diffusion", run("droplets", land, {{"density", 0.5}}), {{"diffusivity", 2.0}});
  ASSERT_GT(rms_difference(land.height(), before.height()), 5);
  EXPECT_TRUE(same_bytes(water_surface(land), water_surface(before)));
  const Field& drawn = land.layer(kDrawn);
  EXPECT_GT(share_near_channels(
                streams_of(land),
                marked_cells(mark_cells(drawn.size(), [&](std::size_t i) { return drawn[i] > 0; }))),
            0.95);
  expect_sound_network(land);
}

TEST(SlowPaintedWaters, EverySettingOfTheFirstReadingHoldsInTheSecond) {
  const auto reading = [](const std::vector<std::string>& settings, const std::string& until) {
    std::vector<std::string> all{"terrain.size=96", "terrain.start_size=96"};
    all.insert(all.end(), settings.begin(), settings.end());
    return paint_world({map_file("crossing.png")}, all, until).land.layer(kWaters);
  };
  const Field usual = reading({}, "redraw");
  for (const std::string& setting :
       std::vector<std::string>{"water=light", "river_width=1", "wiggle=0", "sea_at=[200, 400]",
                                "sea_colour=#ffffff", "map=" + map_file("inland.png").string()}) {
    const Field first = reading({"read_map." + setting, "redraw.enabled=false"}, "redraw");
    EXPECT_FALSE(same_bytes(first, usual)) << setting;
    EXPECT_TRUE(same_bytes(reading({"read_map." + setting}, "redraw"), first)) << setting;
    EXPECT_TRUE(same_bytes(reading({"redraw." + setting}, "redraw"), first)) << setting;
  }
  EXPECT_TRUE(same_bytes(reading({"read_map.wiggle=0", "redraw.repeat=false"}, "redraw"), usual));
}

TEST(RiversAsLines, NeverClimbAcrossABasin) {
  const Terrain land = land_from({120, 41}, 30, [](int x, int y) {
    return 0.5 * x + std::abs(y - 20) - 25 * std::exp(-std::pow((x - 60) / 9.0, 2));
  });
  const std::vector<Reach> reaches = trace_rivers(land);
  int flooded = 0;
  for (const Reach& reach : reaches) {
    EXPECT_TRUE(std::is_sorted(reach.points.rbegin(), reach.points.rend(),
                               [](RiverPoint a, RiverPoint b) { return a.level < b.level; }));
    for (const RiverPoint& point : reach.points)
      flooded += point.level > land.height()(static_cast<int>(point.x), static_cast<int>(point.y)) ? 1 : 0;
  }
  EXPECT_GT(flooded, 10);
}

/// Reads a picture of 200 x 200 in black and white.
std::pair<Terrain, std::vector<std::string>> read_drawing(const std::function<bool(int x, int y)>& black,
                                                          Settings settings = {}) {
  const Terrain plain = land_from({200, 200}, 1, [](int, int) { return 1; });
  Terrain painting = plain;
  for (const std::string_view channel : kColour)
    painting = with_layer(painting, channel, [&](int x, int y) { return !black(x, y); });
  const Inputs inputs{{"map", painting}};
  PassContext context{.inputs = &inputs};
  settings["map"] = "map";
  const Terrain land = apply_pass(find_pass("read_map"), plain, settings, context);
  return {land, context.notes};
}

bool sea_round_an_island(int x, int y) { return std::hypot(x - 100, y - 100) > 80; }

TEST(ReadMap, JoinsARiverThatStopsShortAndSaysWhere) {
  const auto [land, notes] = read_drawing(
      [](int x, int y) { return sea_round_an_island(x, y) || (y == 100 && x > 90 && x <= 165); });
  EXPECT_THAT(notes, testing::Contains(AllOf(HasSubstr("stopped short"), HasSubstr("(165, 10"))));
  const Field& drawn = land.layer(kDrawn);
  EXPECT_TRUE(touches(drawn.size(), drawn.index(176, 100), [&](std::size_t i) { return drawn[i] > 0; }));
}

TEST(ReadMap, SaysHowToMendAMapWithNoLandOrNoWaterOrSwappedColours) {
  EXPECT_THAT(refusal([] { read_drawing([](int, int) { return false; }); }),
              AllOf(HasSubstr("no water"), HasSubstr("paint water blue")));
  EXPECT_THAT(refusal([] { read_drawing([](int, int) { return true; }); }), HasSubstr("no land"));
  const auto swapped = [](int x, int y) { return !sea_round_an_island(x, y); };
  EXPECT_THAT(refusal([&] { read_drawing(swapped); }), AllOf(HasSubstr("inverted"), HasSubstr("\"light\"")));
  EXPECT_TRUE(same_bytes(read_drawing(swapped, {{"water", "light"}}).first.layer(kWaters),
                         read_drawing(sea_round_an_island).first.layer(kWaters)));
}

TEST(ReadMap, WarnsOfAnOutlineAndOfAFrame) {
  const auto framed = [](int x, int y) {
    return sea_round_an_island(x, y) && std::max(std::abs(x - 100), std::abs(y - 100)) < 96;
  };
  EXPECT_THAT(read_drawing(framed, {{"water", "dark"}}).second, testing::Contains(HasSubstr("frame")));
  const auto outline = [](int x, int y) { return std::abs(std::hypot(x - 100, y - 100) - 80) < 1.5; };
  EXPECT_THAT(read_drawing(outline).second, testing::Contains(HasSubstr("fill the sea")));
}

TEST(ReadMap, ResamplingACoastMakesNoLakes) {
  const Field waters = resample(read_drawing(sea_round_an_island).first, {470, 470}).layer(kWaters);
  EXPECT_EQ(std::set(waters.begin(), waters.end()), (std::set{0.0F, 3.0F}));
}

TEST(GrowRivers, SensitivitySetsTheDensityAndTheTextbookTreeLeavesGaps) {
  const Terrain map = read_drawing(sea_round_an_island).first;
  const auto nodes = [&](double sensitivity) {
    return run_counted("grow_rivers", map, {{"sensitivity", sensitivity}}).counts.at("nodes");
  };
  EXPECT_NEAR(nodes(2) / nodes(6), 3, 1);  // the length of river goes as 1 / its spacing
  const auto widest_gap = [&](const Settings& settings) {
    const Field growth = run("grow_rivers", map, settings).layer(kGrowth);
    return statistics(proximity(mark_cells(map.size(),
                                           [&](std::size_t i) {
                                             return growth[i] > 0 || map.layer(kWaters)[i] > 0;
                                           }))
                          .distance)
        .max;
  };
  EXPECT_GT(widest_gap({{"style", "textbook"}}), 2 * widest_gap({}));
}

}  // namespace

}  // namespace hogback::test
