// The exports for map makers. GeoJSON is read back with OGR, as QGIS reads it.

#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include <nlohmann/json.hpp>

#include "export_support.h"
#include "formats/geojson.h"
#include "formats/georeference.h"

namespace hogback::test {
namespace {

/// Sea to the west of x = 20.25, a valley along y = 30, a round lake with an island, and a void in the
/// north-east.
Terrain coastal_valley() {
  const auto from_lake = [](int x, int y) { return std::hypot(x - 80, y - 30); };
  const auto ground = [&](int x, int y) { return (x - 20.25) * (2 + 0.05 * std::abs(y - 30)); };
  const auto depth = [&](int x, int y) { return from_lake(x, y) < 8 && from_lake(x, y) > 2.5 ? 6 : 0; };
  const Terrain land = land_from({120, 60}, 30, [&](int x, int y) {
    return x > 110 && y < 8 ? kVoid : depth(x, y) > 0 ? 94 : ground(x, y);
  });
  Grid grid = land.grid();
  grid.sea_level = 0;
  grid.georeference = {{340620, 30, 0, 5000, 0, -30}, crs_from_prj("Projection UTM\nZone 11\nDatum WGS84\n")};
  return with_layer({grid, land.height()}, kWaterDepth, depth);
}

class MapMakers : public ExportFolder {
 protected:
  std::vector<OGRFeatureUniquePtr> features(const std::string& file, int utm_zone) {
    GDALAllRegister();
    const GDALDatasetUniquePtr source(GDALDataset::Open(path(file).c_str(), GDAL_OF_VECTOR));
    if (!source) throw std::runtime_error("OGR cannot read " + file);
    OGRLayer& layer = *source->GetLayer(0);
    EXPECT_EQ(layer.GetSpatialRef()->GetUTMZone(), utm_zone);
    EXPECT_FALSE(layer.GetSpatialRef()->IsGeographic());
    std::vector<OGRFeatureUniquePtr> all;
    while (OGRFeature* feature = layer.GetNextFeature()) all.emplace_back(feature);
    return all;
  }
};

TEST_F(MapMakers, GisLayersAreTheLandsOwnWithItsVoids) {
  const Terrain land = coastal_valley();
  send(land, {{"gis"}});
  EXPECT_EQ(largest_difference(band("height.tif"), land.height()), 0);
  EXPECT_EQ(band("water_depth.tif")(85, 30), 6);
  EXPECT_NEAR(band("slope.tif")(50, 30), std::atan(2.0 / 30) * 180 / std::numbers::pi, 1e-3);
  EXPECT_GT(band("flow.tif")(21, 30), 1e6);
  EXPECT_TRUE(is_void(band("rock.tif")(115, 2)));
  const GDALDatasetUniquePtr file(GDALDataset::Open(path(last + "flow.tif").c_str()));
  std::array<double, 6> transform{};
  file->GetGeoTransform(transform.data());
  EXPECT_EQ(transform, land.grid().georeference->transform);
}

TEST_F(MapMakers, TheCoastAndLakesLieWhereTheWaterEnds) {
  send(coastal_valley(), {{"gis"}});
  const auto coast = features(last + "coast.geojson", 11);
  ASSERT_EQ(coast.size(), 1);
  const OGRLineString& shore = *coast[0]->GetGeometryRef()->toLineString();
  EXPECT_NEAR(shore.get_Length(), 60 * 30, 1);
  for (const OGRPoint& point : shore) ASSERT_NEAR(point.getX(), 340620 + 20.75 * 30, 0.1);

  const auto lakes = features(last + "lakes.geojson", 11);
  ASSERT_EQ(lakes.size(), 1);
  const OGRPolygon& lake = *lakes[0]->GetGeometryRef()->toPolygon();
  EXPECT_EQ(lake.getNumInteriorRings(), 1);
  EXPECT_FALSE(lake.getExteriorRing()->isClockwise());
  EXPECT_TRUE(lake.getInteriorRing(0)->isClockwise());
  EXPECT_NEAR(lake.get_Area() / 900, std::numbers::pi * (8 * 8 - 2.5 * 2.5), 30);
  EXPECT_NEAR(lakes[0]->GetFieldAsDouble("area_m2"), lake.get_Area(), 100);
  EXPECT_EQ(lakes[0]->GetFieldAsDouble("level_m"), 100);
  OGREnvelope bounds;
  lake.getEnvelope(&bounds);
  EXPECT_NEAR((bounds.MinY + bounds.MaxY) / 2, 5000 - 30.5 * 30, 1);
}

TEST_F(MapMakers, ARunWritesLinkedRiversThatLieOnItsHeights) {
  const Reply reply = shell(
      "hogback run rain --size 96x64 --set droplets.count=3000 --set output.rivers=true --export gis -o o");
  ASSERT_EQ(reply.status, 0) << reply.err;
  EXPECT_EQ(read("o/rivers.geojson"), read("o/gis/rivers.geojson"));
  EXPECT_THAT(read("o/report.json"), AllOf(HasSubstr("\"rivers.geojson\""), HasSubstr("gis/wear.tif")));
  last = "o/";
  const Field height = band("height.tif");
  std::array<double, 6> transform{};
  GDALDatasetUniquePtr(GDALDataset::Open(path("o/height.tif").c_str()))->GetGeoTransform(transform.data());
  const auto rivers = features("o/rivers.geojson", 0);
  int joined = 0;
  int on_the_ground = 0;
  for (const auto& reach : rivers) {
    const OGRLineString& line = *reach->GetGeometryRef()->toLineString();
    const float ground = height(static_cast<int>((line.getX(0) - transform[0]) / transform[1]),
                                static_cast<int>((line.getY(0) - transform[3]) / transform[5]));
    EXPECT_GT(line.getZ(0), ground - 1e-3);
    on_the_ground += line.getZ(0) < ground + 1e-3 ? 1 : 0;
    EXPECT_GT(reach->GetFieldAsDouble("width_m"), 0);
    EXPECT_EQ(reach->GetFieldAsInteger("drawn"), 0);
    if (reach->IsFieldNull(reach->GetFieldIndex("downstream"))) continue;
    const OGRFeature& below = *rivers.at(reach->GetFieldAsInteger("downstream"));
    EXPECT_EQ(below.GetFieldAsInteger("id"), reach->GetFieldAsInteger("downstream"));
    const OGRLineString& next = *below.GetGeometryRef()->toLineString();
    const int end = line.getNumPoints() - 1;
    EXPECT_EQ(std::tuple(line.getX(end), line.getY(end), line.getZ(end)),
              std::tuple(next.getX(0), next.getY(0), next.getZ(0)));
    EXPECT_GT(below.GetFieldAsDouble("drained_area_m2"), reach->GetFieldAsDouble("drained_area_m2"));
    EXPECT_GE(below.GetFieldAsInteger("strahler"), reach->GetFieldAsInteger("strahler"));
    ++joined;
  }
  EXPECT_GT(joined, 10);
  EXPECT_GT(on_the_ground, 10);
}

TEST_F(MapMakers, TinyNumbersStayValidJson) {
  const Reach trickle{.points = {{0, 0, 1, 1}, {1, 1, 0, 1}}, .area = 9e-5, .width = 2};
  write_rivers(path("r.geojson"), {{2, 2}}, {trickle});
  const auto properties = nlohmann::json::parse(read("r.geojson"))["features"][0]["properties"];
  EXPECT_EQ(properties["drained_area_m2"], 9e-5);
  EXPECT_TRUE(properties["width_m"].is_number_float());
}

TEST_F(MapMakers, TheMapGivesTheHeightsOfRulingSummitsOnly) {
  const auto cone = [](int x, int y, double top) { return top - 12 * std::hypot(x, y); };
  send(land_from({101, 21}, 30,
                 [&](int x, int y) {
                   return std::max({cone(x - 20, y - 10, 777), cone(x - 25, y - 10, 766),
                                    cone(x - 70, y - 10, 655), cone(x - 100, y, 611)});
                 }),
       {{"map"}});
  const std::string svg = read(last + "map.svg");
  EXPECT_THAT(svg, AllOf(HasSubstr(R"(<text x="480.0")"), HasSubstr(">777<"), HasSubstr(">655<")));
  EXPECT_THAT(svg, testing::Not(testing::AnyOf(HasSubstr(">766<"), HasSubstr(">611<"))));
}

TEST_F(MapMakers, TheMapShowsEachThingInItsPlaceWithATrueScaleBar) {
  send(coastal_valley(), {{"map"}});
  const Field red = band("map.png", 1);
  const Field blue = band("map.png", 3);
  const double pixels = red.width() / 119.0;  // to a cell
  EXPECT_NEAR(red.height(), 59 * pixels, 1);
  const auto at = [&](const Field& channel, double x, double y) {
    return channel(static_cast<int>(x * pixels), static_cast<int>(y * pixels));
  };
  const auto wet = [&](double x, double y) { return at(blue, x, y) > at(red, x, y) + 15; };
  EXPECT_TRUE(wet(20, 25) && wet(85, 26));
  EXPECT_FALSE(wet(20.6, 25.5) || wet(80.5, 28.5) || wet(60.5, 12.5));
  EXPECT_GT(at(red, 115, 3), 245);  // bare paper

  const auto river_pixels = [&](double x) {
    int count = 0;
    for (int n = -12; n <= 12; ++n) count += at(red, x, 30 + n / pixels) < 110 ? 1 : 0;
    return count;
  };
  EXPECT_GT(river_pixels(24), river_pixels(108));
  EXPECT_GT(river_pixels(108), 0);

  const CPLXMLTreeCloser svg(CPLParseXMLFile(path(last + "map.svg").c_str()));
  ASSERT_TRUE(svg);
  std::map<std::string, double> labels;
  std::vector<std::string> layers;
  for (CPLXMLNode* group = CPLGetXMLNode(svg.get(), "=svg")->psChild; group != nullptr;
       group = group->psNext) {
    layers.emplace_back(CPLGetXMLValue(group, "id", ""));
    for (CPLXMLNode* mark = group->psChild; mark != nullptr; mark = mark->psNext)
      labels.emplace(CPLGetXMLValue(mark, nullptr, ""), CPLAtof(CPLGetXMLValue(mark, "x", "0")));
  }
  EXPECT_THAT(layers, testing::IsSupersetOf({"relief", "rivers", "lakes", "sea", "coast", "key"}));
  EXPECT_NEAR((labels.at("500 m") - labels.at("0")) / pixels * 30, 500, 1);
}

}  // namespace
}  // namespace hogback::test
