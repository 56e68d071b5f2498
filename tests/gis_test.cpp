// The exports for map makers. GeoJSON is read back with OGR, as QGIS reads it.

#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include <nlohmann/json.hpp>

#include "export_support.h"
#include "gis/geojson.h"
#include "gis/georeference.h"
#include "gis/system/gdal_scope.h"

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

TEST_F(MapMakers, LandWithItsOwnMaterialsGivesOnlyLayersThatARecipeCanName) {
  write("moss.toml",
        "terrain.size = 32\npass = [{kind = 'noise'}, {kind = 'material', id = 'moss', amount = 0.5}]");
  ASSERT_EQ(shell("hogback run moss.toml --export gis -o o").status, 0);
  EXPECT_THAT(shell("ls o/gis").out, AllOf(HasSubstr("grass.tif"), testing::Not(HasSubstr(" "))));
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

/// Twice the area of a ring, which is positive if it runs counter-clockwise.
double signed_area(const nlohmann::json& ring) {
  double sum = 0;
  for (std::size_t n = 0; n + 1 < ring.size(); ++n) {
    sum += (ring[n][0].get<double>() - ring[n + 1][0].get<double>()) *
           (ring[n][1].get<double>() + ring[n + 1][1].get<double>());
  }
  return sum;
}

Terrain valley_in(const char* crs, std::array<double, 6> transform) {
  const Terrain land = coastal_valley();
  OGRSpatialReference system;
  EXPECT_EQ(system.SetFromUserInput(crs), OGRERR_NONE);
  Grid grid = land.grid();
  grid.georeference = {transform, crs_text(system)};
  return {grid, land.layers()};
}

TEST_F(MapMakers, WebMapsGetLongitudeAndLatitudeByMercatorsOwnFormula) {
  send(valley_in("EPSG:3857", {-8e6, 30, 0, 5e6, 0, -30}), {{"gis"}});
  constexpr double kRadius = 6378137;
  constexpr double kDegrees = 180 / std::numbers::pi;
  for (const std::string name : {"rivers", "lakes", "coast"}) {
    auto own = nlohmann::json::parse(read(last + name + ".geojson"))["features"];
    auto web = nlohmann::json::parse(read(last + name + "_wgs84.geojson"));
    EXPECT_FALSE(web.contains("crs"));
    ASSERT_EQ(web["features"].size(), own.size());
    ASSERT_FALSE(own.empty());
    for (std::size_t n = 0; n < own.size(); ++n) {
      EXPECT_EQ(web["features"][n]["properties"], own[n]["properties"]);
      const auto line_of = [&](const nlohmann::json& feature) {
        return name == "lakes" ? feature["geometry"]["coordinates"][0] : feature["geometry"]["coordinates"];
      };
      const auto metres = line_of(own[n]).get<std::vector<std::vector<double>>>();
      const auto degrees = line_of(web["features"][n]).get<std::vector<std::vector<double>>>();
      ASSERT_EQ(degrees.size(), metres.size());
      for (std::size_t k = 0; k < metres.size(); ++k) {
        ASSERT_THAT(degrees[k],
                    testing::ElementsAre(
                        testing::DoubleNear(metres[k][0] / kRadius * kDegrees, 3e-7),
                        testing::DoubleNear(std::atan(std::sinh(metres[k][1] / kRadius)) * kDegrees, 3e-7)));
      }
    }
  }
}

TEST_F(MapMakers, DegreesComeLongitudeFirstWithOuterRingsCounterClockwise) {
  struct Place {
    const char* crs;
    std::array<double, 6> transform;
    Point lake;  // within a tenth of a degree
  };
  for (const Place& place : {Place{"EPSG:4326", {10, 3e-4, 0, 47, 0, -3e-4}, {10, 47}},
                             {"EPSG:4326", {200, 3e-4, 0, 20, 0, -3e-4}, {-160, 20}},
                             {"EPSG:32611+5703", {5e5, 30, 0, 0, 0, -30}, {-117, 0}},
                             {"EPSG:31467", {3.5e6, 30, 0, 5.54e6, 0, -30}, {9, 50}},  // northing first
                             {"EPSG:32611", {5e5, 30, 0, 0, 0, 30}, {-117, 0}}}) {     // mirrored
    SCOPED_TRACE(place.crs);
    send(valley_in(place.crs, place.transform), {{"gis"}});
    const auto rings =
        nlohmann::json::parse(read(last + "lakes_wgs84.geojson"))["features"][0]["geometry"]["coordinates"];
    ASSERT_EQ(rings.size(), 2);
    EXPECT_NEAR(rings[0][0][0].get<double>(), place.lake.x, 0.1);
    EXPECT_NEAR(rings[0][0][1].get<double>(), place.lake.y, 0.1);
    EXPECT_GT(signed_area(rings[0]), 0);
    EXPECT_LT(signed_area(rings[1]), 0);
  }
}

TEST_F(MapMakers, ALakeOnTheAntimeridianIsCutThere) {
  constexpr double kAntimeridian = 833978.6;  // its easting on the equator, in zone 60
  send(valley_in("EPSG:32660", {kAntimeridian - 85 * 30, 30, 0, 1800, 0, -30}), {{"gis"}});
  const auto lake = nlohmann::json::parse(read(last + "lakes_wgs84.geojson"))["features"][0]["geometry"];
  ASSERT_EQ(lake["type"], "MultiPolygon");
  ASSERT_EQ(lake["coordinates"].size(), 2);
  for (const auto& part : lake["coordinates"]) {
    EXPECT_GT(signed_area(part[0]), 0);
    for (const auto& point : part[0])
      ASSERT_NEAR(point[0].get<double>(), std::copysign(180, part[0][0][0].get<double>()), 0.01);
  }
}

TEST_F(MapMakers, LandThatIsNotOnTheEarthGetsNoDegreesAndIsToldSo) {
  for (const Terrain& land :
       {hills({20, 20}), valley_in(R"(LOCAL_CS["Quarry",UNIT["metre",1]])", {0, 30, 0, 0, 0, -30}),
        valley_in("+proj=eqc +R=3396190", {0, 30, 0, 0, 0, -30})}) {
    send(land, {{"gis"}});
    EXPECT_THAT(listing(last), testing::Each(testing::Not(HasSubstr("wgs84"))));
    EXPECT_THAT(read(last + "import.txt"), HasSubstr("no GeoJSON in degrees"));
  }
  send(valley_in("+proj=ortho +datum=WGS84", {7e6, 30, 0, 0, 0, -30}), {{"gis"}});
  EXPECT_THAT(read(last + "import.txt"), HasSubstr("of the lakes reach off the globe"));
  EXPECT_TRUE(nlohmann::json::parse(read(last + "lakes_wgs84.geojson"))["features"][0]["geometry"].is_null());
}

TEST_F(MapMakers, ARunOnPlacedLandWritesItsRiversInDegreesToo) {
  send(coastal_valley(), {{"gis"}});
  const std::string run = "hogback run rain --set droplets.count=100 --set output.rivers=true -o r ";
  ASSERT_EQ(shell(run + "-i o/gis/height.tif --export gis").status, 0);
  EXPECT_EQ(read("r/rivers_wgs84.geojson"), read("r/gis/rivers_wgs84.geojson"));
  EXPECT_THAT(read("r/rivers_wgs84.geojson"), HasSubstr("-118.4"));
  ASSERT_EQ(shell(run + "--size 32").status, 0);
  EXPECT_FALSE(std::filesystem::exists(path("r/rivers_wgs84.geojson")));
}

TEST_F(MapMakers, TinyNumbersStayValidJson) {
  const Reach trickle{.points = {{0, 0, 1, 1}, {1, 1, 0, 1}}, .area = 9e-5, .width = 2};
  write_rivers(disk_file(path("r.geojson")), {{2, 2}}, {trickle});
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
