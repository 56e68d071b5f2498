// Where the printed map sets its names. The outlines of the letters are measured with OGR's geometry.

#include <fmt/format.h>
#include <ogr_geometry.h>

#include "codecs/font_lettering.h"
#include "core/hash.h"
#include "filter/resample.h"
#include "gis/outlines.h"
#include "render/map/printed_map.h"
#include "support.h"

namespace hogback::test {
namespace {

using PlaceType = PlaceName::Type;
using Shape = std::unique_ptr<OGRGeometry>;

double river_south(double east) { return 5000 + 900 * std::sin(east / 1300); }

/// 12 by 10 km: sea in the western 3 km, a winding river, a hill at [9500, 1800] and a lake at [7000, 8300].
Terrain river_coast(std::vector<PlaceName> names) {
  const auto in_lake = [](int x, int y) { return std::hypot(x - 140, y - 166) < 22; };
  Terrain land = land_from({241, 201}, 50, [&](int x, int y) {
    if (x < 60) return -20.0;
    return (x - 59) + 4 * std::abs(y - river_south(50.0 * x) / 50) +
           std::max(600 - 25 * std::hypot(x - 190, y - 36), 0.0);
  });
  land = with_layer(land, kWaterDepth, [&](int x, int y) { return in_lake(x, y) ? 5 : 0; });
  land.set_sea_level(0);
  land.set_scenery({.labels = std::move(names)});
  return land;
}

class MapNames : public testing::TestWithParam<std::string> {
 protected:
  void draw(const Terrain& land, Settings settings = {}) {
    settings.insert({"style", GetParam()});
    const MapTools tools{lettering_, [](const Field& inside) { return rings_around(inside); }, contour_lines};
    map_ = draw_map(land, trace_rivers(land), read_map_settings(settings), tools);
  }

  [[nodiscard]] std::vector<Label> labels(const std::string& layer) const {
    std::vector<Label> found;
    for (const DrawingLayer& each : map_.drawing.layers) {
      for (const auto& mark : each.marks) {
        if (const auto* label = std::get_if<Label>(&mark); label != nullptr && each.name == layer)
          found.push_back(*label);
      }
    }
    return found;
  }

  [[nodiscard]] Point metres(Point pixel) const {
    return {(pixel.x - map_.land.left) * map_.metres_per_pixel,
            (pixel.y - map_.land.top) * map_.metres_per_pixel};
  }

  /// The convex hull of a straight label in metres, or those of the letters of a curved one.
  [[nodiscard]] std::vector<Shape> hulls(const Label& label) const {
    std::vector<Shape> shapes;
    OGRLineString points;
    for (const Line& ring : lettering_.outlines(label)) {
      for (const Point at : ring) points.addPoint(metres(at).x, metres(at).y);
      if (label.baseline.size() <= 2) continue;
      shapes.emplace_back(points.ConvexHull());
      points.empty();
    }
    if (shapes.empty()) shapes.emplace_back(points.ConvexHull());
    return shapes;
  }

  /// Every point of the outlines of a name's letters, in metres.
  [[nodiscard]] Points ink_of(const std::string& text) const {
    Points ink;
    for (const Label& label : labels("names")) {
      if (label.text != text) continue;
      for (const Line& ring : lettering_.outlines(label)) {
        for (const Point at : ring) ink.push_back(metres(at));
      }
    }
    if (ink.empty()) throw std::runtime_error(text + " is not on the map");
    return ink;
  }

  /// The least and the greatest of `measure` over a name.
  [[nodiscard]] Range spread(const std::string& text, const std::function<double(Point)>& measure) const {
    Range range{1e30, -1e30};
    for (const Point at : ink_of(text))
      range = {std::min(range.low, measure(at)), std::max(range.high, measure(at))};
    return range;
  }
  [[nodiscard]] Range distances(const std::string& text, Point from) const {
    return spread(text, [&](Point at) { return distance(at, from); });
  }

  /// Every point of a layer's figures, in metres.
  [[nodiscard]] Points figures(const std::string& layer) const {
    Points points;
    for (const DrawingLayer& each : map_.drawing.layers) {
      for (const auto& mark : each.marks) {
        const auto* figure = std::get_if<Figure>(&mark);
        if (figure == nullptr || each.name != layer) continue;
        for (const Line& line : figure->lines) {
          for (const Point at : line) points.push_back(metres(at));
        }
      }
    }
    return points;
  }

  /// The metres from a place to the middle of the page, across it.
  [[nodiscard]] double from_fold(Point place) const {
    return std::abs(place.x - metres({map_.drawing.size.width / 2.0, 0}).x);
  }
  [[nodiscard]] double metres_per_millimetre() const {
    return map_.metres_per_pixel * map_.drawing.dpi / 25.4;
  }

  [[nodiscard]] const std::vector<std::string>& warnings() const { return map_.warnings; }

 private:
  FontLettering lettering_;
  PrintedMap map_{};
};

TEST_P(MapNames, EachLiesByItsFeature) {
  draw(river_coast({{"Ford", PlaceType::town, {{5000, 2500}}},
                    {"Beacon", PlaceType::peak, {{9500, 1800}}},
                    {"The Long Meander", PlaceType::river, {{8000, river_south(8000) + 100}}},
                    {"Mere", PlaceType::lake, {{7300, 8500}}},
                    {"Grey Sea", PlaceType::sea, {{2300, 4000}}},
                    {"The Wall", PlaceType::range, {{10000, 7000}, {11000, 9400}}}}));
  EXPECT_THAT(warnings(), testing::IsEmpty());
  // 12 m is a thousandth of the page.
  EXPECT_THAT(distances("Ford", {5000, 2500}).low, AllOf(testing::Gt(45), testing::Lt(300)));
  EXPECT_LT(distances("Beacon", {9500, 1800}).low, GetParam() == "ink" ? 700 : 200);
  EXPECT_LT(distances("Mere", {7000, 8300}).high, 1100);
  EXPECT_LT(spread("Grey Sea", [](Point at) { return at.x; }).high, 3000);
  EXPECT_LT(distances("Grey Sea", {2300, 4000}).low, 500);

  const Range beside = spread("The Long Meander", [](Point at) { return at.y - river_south(at.x); });
  EXPECT_GT(beside.low * beside.high, 0) << "it crosses its river";
  EXPECT_LT(std::max(-beside.low, beside.high), 450);
  const Range off_line =
      spread("The Wall", [](Point at) { return ((at.x - 10000) * 12 - (at.y - 7000) * 5) / 13; });
  EXPECT_LT(off_line.high - off_line.low, 220) << "it does not run along its range";
  EXPECT_LT(std::abs(off_line.high + off_line.low) / 2, 600);
}

TEST_P(MapNames, InACrowdNoneOverlapAndEachIsSetOrReported) {
  const std::array<std::string, 5> words{"Upper Thornbury", "Ash", "وادي الملوك", "गंगा", "北の港"};
  std::vector<PlaceName> names;
  for (int n = 0; n < 170; ++n) {
    const Point at{3500 + 6000 * unit_float(hash(1, n)), 2500 + 4500 * unit_float(hash(2, n))};
    names.push_back({fmt::format("{} {}", words.at(n % 5), n), static_cast<PlaceType>(n % 8), {at}});
    if (n % 8 == 2 || n % 8 == 3 || n % 8 == 7)
      names.back().points.insert(names.back().points.end(),
                                 {{at.x + 900, at.y + 500}, {at.x + 2000, at.y + 300}});
  }
  draw(river_coast(names), {{"title", "A Crowded Country"}, {"contours", 50.0}});

  std::vector<Label> all = labels("names");
  EXPECT_GT(all.size(), 50);
  const auto left_out = std::count_if(warnings().begin(), warnings().end(), [](const std::string& each) {
    return each.find("left out") != std::string::npos;
  });
  EXPECT_GT(left_out, 0);
  EXPECT_EQ(all.size() + left_out, names.size());
  for (const PlaceName& name : names) {
    if (std::any_of(all.begin(), all.end(), [&](const Label& label) { return label.text == name.text; }))
      continue;
    EXPECT_THAT(warnings(), testing::Contains(AllOf(HasSubstr('"' + name.text + '"'), HasSubstr("no room"))));
  }

  for (const char* layer : {"title", "key", "summits", "contour-heights", "compass"}) {
    for (const Label& label : labels(layer)) all.push_back(label);
  }
  std::vector<std::pair<std::size_t, Shape>> earlier;
  for (std::size_t n = 0; n < all.size(); ++n) {
    for (Shape& hull : hulls(all[n])) {
      ASSERT_TRUE(hull);
      for (const auto& [other, shape] : earlier)
        ASSERT_FALSE(other != n && hull->Intersects(shape.get()))
            << all[n].text << " and " << all[other].text;
      for (const PlaceName& name : names) {
        const OGRPoint mark(name.points[0].x, name.points[0].y);
        ASSERT_FALSE(name.type == PlaceType::town && hull->Intersects(&mark))
            << all[n].text << " on " << name.text;
      }
      earlier.emplace_back(n, std::move(hull));
    }
  }
}

TEST_P(MapNames, WhatCannotBeShownIsReported) {
  draw(river_coast({{"Beyond", PlaceType::town, {{13000, 500}}},
                    {"Hidden", PlaceType::town, {{900, 9600}}},
                    {std::string(20000, 'm'), PlaceType::region, {{6000, 3000}}},
                    {"Dry Sea", PlaceType::sea, {{9000, 9000}}},
                    {"No Way", PlaceType::road, {{9000, 7000}}},
                    {"Odd \U0010FFF0", PlaceType::town, {{5000, 2500}}}}),
       {{"title", std::string(900, 'w')}});
  EXPECT_THAT(warnings(),
              testing::UnorderedElementsAre(AllOf(HasSubstr("Beyond"), HasSubstr("off the map")),
                                            AllOf(HasSubstr("Hidden"), HasSubstr("--map-key")),
                                            AllOf(HasSubstr("mmm"), HasSubstr("no room")),
                                            AllOf(HasSubstr("Dry Sea"), HasSubstr("no sea within")),
                                            AllOf(HasSubstr("No Way"), HasSubstr("no road within")),
                                            AllOf(HasSubstr("Odd"), HasSubstr("no installed font")),
                                            AllOf(HasSubstr("title"), HasSubstr("no room"))));
}

TEST_P(MapNames, AWindowKeepsThemInTheirPlaces) {
  draw(crop(river_coast({{"Ford", PlaceType::town, {{8000, 3000}}}}), {120, 20, {100, 100}}));
  EXPECT_LT(distances("Ford", {8000 - 6000, 3000 - 1000}).low, 130);
}

TEST_P(MapNames, NoneLiesOnTheFold) {
  const Terrain land = river_coast({{"Middlemarch", PlaceType::region, {{6200, 2000}}},
                                    {"The Long Meander", PlaceType::river, {{6000, river_south(6000)}}},
                                    {"Astride", PlaceType::town, {{6000, 6500}}}});
  const auto nearest = [&](const char* text) {
    return spread(text, [&](Point at) { return from_fold(at); }).low;
  };
  draw(land, {{"page", "180x150"}});
  EXPECT_LT(nearest("Middlemarch"), metres_per_millimetre());
  draw(land, {{"page", "180x150"}, {"fold", 8.0}, {"title", "A Title"}});
  const double half = 4 * metres_per_millimetre();
  for (const char* text : {"Middlemarch", "The Long Meander", "Astride"})
    EXPECT_GT(nearest(text), half) << text;
  for (const char* layer : {"title", "compass"}) {
    for (const Point at : figures(layer)) ASSERT_GT(from_fold(at), half) << layer;
  }
  EXPECT_THAT(warnings(), testing::ElementsAre(AllOf(HasSubstr("Astride"), HasSubstr("on the fold"))));
}

TEST_P(MapNames, ACityIsLetteredLargerThanATownAndAVillageSmaller) {
  draw(river_coast({{"A", PlaceType::city, {{5000, 2000}}},
                    {"B", PlaceType::town, {{7000, 2000}}},
                    {"C", PlaceType::village, {{9000, 7500}}},
                    {"D", PlaceType::castle, {{11000, 7500}}}}));
  const std::vector<Label> names = labels("names");
  ASSERT_EQ(names.size(), 4);
  EXPECT_GT(names[0].size, names[1].size);
  EXPECT_GT(names[1].size, names[2].size);
}

class InkMap : public MapNames {
 protected:
  /// A level island with a radius of 4 km about [6000, 6000], and an islet of one sample at [1000, 1000].
  static Terrain level_island(std::vector<PlaceName> names) {
    Terrain land = land_from({121, 121}, 100, [](int x, int y) {
      return x == 10 && y == 10 ? 1 : std::clamp(40 - std::hypot(x - 60, y - 60), -2.0, 2.0);
    });
    land.set_sea_level(0);
    land.set_scenery({.labels = std::move(names)});
    return land;
  }
  [[nodiscard]] std::ptrdiff_t count_near(const std::string& layer, Point place, double reach) const {
    const Points points = figures(layer);
    return std::count_if(points.begin(), points.end(), [&](Point at) { return distance(at, place) < reach; });
  }
};

TEST_P(InkMap, AnIslandSlidesItsCityOffTheFold) {
  draw(level_island({{"Midst", PlaceType::city, {{6000, 6000}}}}),
       {{"page", "A5-landscape"}, {"fold", 10.0}});
  EXPECT_THAT(warnings(), testing::IsEmpty());
  EXPECT_GT(from_fold({6000, 6000}), 10 * metres_per_millimetre());
  EXPECT_LT(distances("Midst", {6000, 6000}).low, 1000);
}

TEST_P(InkMap, OnlyAPortHasAPierAndAShip) {
  draw(
      level_island({{"Port", PlaceType::town, {{9800, 6000}}}, {"Inland", PlaceType::town, {{4000, 6000}}}}));
  const Points pier = figures("piers");
  ASSERT_FALSE(pier.empty());
  for (const Point at : pier) ASSERT_LT(distance(at, {10000, 6000}), 400);
  const Points pictures = figures("relief");
  EXPECT_TRUE(std::any_of(pictures.begin(), pictures.end(), [](Point at) { return at.x > 10200; }));
}

TEST_P(InkMap, ATinyIsletIsARockUnlessItIsNamed) {
  draw(level_island({}));
  EXPECT_EQ(count_near("coast", {1000, 1000}, 300), 0);
  EXPECT_GT(count_near("relief", {1000, 1000}, 150), 0);
  draw(level_island({{"Light", PlaceType::castle, {{1000, 1000}}}}));
  EXPECT_GT(count_near("coast", {1000, 1000}, 300), 0);
}

TEST_P(InkMap, AWoodLiesWhereItsTreesAre) {
  Terrain land = with_layer(level_island({}), "density_oaks",
                            [](int x, int y) { return std::hypot(x - 50, y - 60) < 15 ? 0.5 : 0; });
  land.set_scenery({.scatters = {{.name = "oaks", .model = Model::broadleaf}}});
  draw(land);
  EXPECT_GT(count_near("forests", {5000, 6000}, 1000), 0);
  EXPECT_EQ(count_near("forests", {5000, 6000}, 1800), std::ssize(figures("forests")));
  draw(land, {{"forests", false}});
  EXPECT_THAT(figures("forests"), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Styles, InkMap, testing::Values("ink"));
INSTANTIATE_TEST_SUITE_P(Styles, MapNames, testing::Values("atlas", "topographic", "ink"),
                         [](const auto& each) { return each.param; });

TEST(MapLettering, ArabicLettersJoinAndALongNameIsWhole) {
  const FontLettering lettering;
  const Font spaced{.face = Font::Face::serif, .italic = true, .spacing = 0.3};
  const auto width = [&](const std::string& text) {
    return lettering.measure(text, lettering.suited(text, spaced)).width;
  };
  // Between two others, this letter is a mere tooth.
  EXPECT_LT(width("ببببب"), 0.6 * 5 * width("ب"));

  const auto rings = [&](const std::string& text) { return lettering.outlines({text, {}, 10, kInk}).size(); };
  EXPECT_EQ(rings(std::string(200, 'o')), 200 * rings("o"));
}

}  // namespace
}  // namespace hogback::test
