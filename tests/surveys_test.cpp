// Surveys as they are published: in many formats, units and projections, and in tiles.

#include <geodesic.h>
#include <ogr_spatialref.h>

#include "core/statistics.h"
#include "export/single_file.h"
#include "gis/painting.h"
#include "gis/photo.h"
#include "input_files.h"

namespace hogback::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;
using testing::IsNan;
using testing::Not;
using Transform = std::array<double, 6>;

OGRSpatialReference system_named(const char* name) {
  OGRSpatialReference crs;
  EXPECT_EQ(crs.SetFromUserInput(name), OGRERR_NONE);
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return crs;
}

std::function<void(GDALDataset&)> placed_in(const char* system,
                                            Transform transform = {5e5, 30, 0, 4e6, 0, -30},
                                            const char* unit = "") {
  return [=](GDALDataset& file) mutable {
    const OGRSpatialReference crs = system_named(system);
    file.SetSpatialRef(&crs);
    file.SetGeoTransform(transform.data());
    file.GetRasterBand(1)->SetUnitType(unit);
  };
}

std::vector<double> ramp_of(int width, int height) {
  std::vector<double> values;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) values.push_back(100 + 3 * x + 7 * y);
  }
  return values;
}

using Surveys = InputFiles;

TEST_F(Surveys, EveryOrdinaryFormatGivesItsHeightsNorthUpAndItsCells) {
  const std::vector<double> ramp = ramp_of(5, 4);
  for (const auto& [driver, name] : std::vector<std::pair<const char*, std::string>>{{"netCDF", "a.nc"},
                                                                                     {"netCDF", "gmt.grd"},
                                                                                     {"HFA", "a.img"},
                                                                                     {"ENVI", "envi.img"},
                                                                                     {"EHdr", "gtopo.DEM"},
                                                                                     {"XYZ", "a.xyz"},
                                                                                     {"GSAG", "text.grd"},
                                                                                     {"GSBG", "six.grd"},
                                                                                     {"GS7BG", "seven.grd"},
                                                                                     {"SAGA", "a.sdat"},
                                                                                     {"RST", "b.rst"},
                                                                                     {"BT", "c.bt"},
                                                                                     {"HF2", "d.hf2"}}) {
    for (const GDALDataType type : {GDT_Float32, GDT_Int16}) {
      if (type == GDT_Int16 && std::string_view(driver) == "GSBG") continue;  // it holds only floats
      SCOPED_TRACE(name);
      const Path file = with_gdal(driver, name, 5, type, {ramp}, placed_in("EPSG:32617"));
      EXPECT_THAT(heights(file), testing::Pointwise(FloatNear(0.01F), ramp));
      EXPECT_DOUBLE_EQ(load(file).grid().cell_x, 30);
    }
  }
}

TEST_F(Surveys, DtedUsgsAndTerragenFilesAreRead) {
  constexpr double kStep = 1.0 / 120;
  const std::vector<double> ramp = ramp_of(121, 121);
  const auto degree = placed_in("EPSG:4326", {8 - kStep / 2, kStep, 0, 46 + kStep / 2, 0, -kStep});
  for (const auto& [driver, name] : {std::pair("DTED", "n45.dt0"), {"USGSDEM", "a.dem"}}) {
    const Path file = with_gdal(driver, name, 121, GDT_Int16, {ramp}, degree);
    EXPECT_THAT(heights(file), testing::Pointwise(testing::FloatEq(), ramp)) << name;
    EXPECT_NEAR(load(file).grid().cell_y, 926.2, 0.3) << name;
  }
  // Terragen's rows run north, and a height is (base + value x scale / 65536) x the metres of SCAL, here 30.
  using namespace std::string_literals;
  const Path terragen = write("a.ter",
                              "TERRAGENTERRAIN SIZE\x01\0\0\0SCAL\0\0\xF0\x41\0\0\xF0\x41\0\0\xF0\x41"
                              "ALTW\0\x40\x02\0\0\0\x04\0\x08\0\x0C\0"
                              "EOF "s);
  EXPECT_THAT(heights(terragen), ElementsAre(120, 150, 60, 90));
  EXPECT_EQ(load(terragen).grid().cell_x, 30);
}

TEST_F(Surveys, ANetcdfWithSeveralGridsGivesThatOfTheHeights) {
  const auto named = [&](const char* second) {
    return with_gdal("netCDF", "two.nc", 2, GDT_Float32, {{1, 2, 3, 4}, {5, 6, 7, 8}},
                     [&](GDALDataset& file) {
                       placed_in("EPSG:4326", {8, 0.5, 0, 46, 0, -0.5})(file);
                       file.GetRasterBand(1)->SetMetadataItem("NETCDF_VARNAME", "uncertainty");
                       file.GetRasterBand(2)->SetMetadataItem("NETCDF_VARNAME", second);
                     });
  };
  EXPECT_THAT(heights(named("Elevation")), ElementsAre(5, 6, 7, 8));
  EXPECT_THAT(refused(named("rain")), AllOf(HasSubstr("uncertainty"), HasSubstr("rain")));
}

TEST_F(Surveys, ACornerThatIsNotANumberCostsTheGeoreferenceAlone) {
  const std::vector<double> ramp = ramp_of(5, 4);
  for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
    const auto survey = [&](const char* system, const Transform& transform) {
      return with_gdal("GTiff", "a.tif", 5, GDT_Float32, {ramp}, placed_in(system, transform));
    };
    const Path file = survey("EPSG:32617", {bad, 30, 0, 4e6, 0, -30});
    EXPECT_THAT(heights(file), testing::Pointwise(testing::FloatEq(), ramp));
    const Grid grid = load(file).grid();
    EXPECT_EQ(grid.cell_x, 30);
    EXPECT_FALSE(grid.georeference);
    EXPECT_THAT(notes, Contains(HasSubstr("not a number")));
    for (const char* system : {"EPSG:4326", "EPSG:3857"})
      EXPECT_THAT(refused(survey(system, {8, 0.5, 0, bad, 0, -0.5})), HasSubstr("latitude"));
  }
}

TEST_F(Surveys, SignedRawSamplesAreHeights) {
  const Path file = write("a.raw", "\xFB\xFF\x01\x02");
  EXPECT_THAT(heights(file, {.encoding = Encoding::int16, .raw_size = Size{2, 1}}), ElementsAre(-5, 513));
  EXPECT_THAT(heights(file, {.encoding = Encoding::int16_be, .raw_size = Size{2, 1}}),
              ElementsAre(-1025, 258));
}

TEST_F(Surveys, AUnitOrADepthIsHonouredWhereverItIsStatedAndOnlyOnce) {
  const auto first_height = [&](const Path& file, const ReadOptions& options = {}) {
    const Terrain land = load(file, options);
    write_terrain(path("copy.tif"), land, {}, notes);
    EXPECT_EQ(heights(path("copy.tif"))[0], land.height()[0]) << file;
    return land.height()[0];
  };
  const Transform place{1.6e6, 30, 0, 3e5, 0, -30};
  const auto file = [&](const char* driver, const std::string& name, const char* system,
                        const char* unit = "") {
    return with_gdal(driver, name, 2, GDT_Float32, {{1000, 1001}}, placed_in(system, place, unit));
  };
  for (const auto& [driver, name] : {std::pair("GTiff", "a.tif"), {"AAIGrid", "b.asc"}, {"EHdr", "c.bil"}}) {
    EXPECT_NEAR(first_height(file(driver, name, "EPSG:2927+6360")), 304.8006, 1e-4) << name;
    EXPECT_EQ(first_height(file(driver, name, "EPSG:2927+5715")), -1000) << name;  // depth below the sea
    if (name == std::string_view("a.tif")) continue;
    for (const auto& [unit, metres] : {std::pair("FEET", 304.8), {"10", 100}, {"NO", 1000}}) {
      write(Path(name).replace_extension(".prj"),
            fmt::format(
                "Projection UTM\r\nZone 11\r\nDatum WGS84\r\nZunits {}\r\nUnits METERS\r\nParameters\r\n",
                unit));
      EXPECT_NEAR(first_height(path(name)), metres, 1e-4) << name << unit;
    }
  }
  for (const auto& [unit, metres] : {std::pair("dm", 100.0),
                                     {"Decimetres", 100},
                                     {"fathoms", 1828.8},
                                     {"ftUS", 304.8006},
                                     {"meters", 1000}})
    EXPECT_NEAR(first_height(file("GTiff", "a.tif", "EPSG:2927", unit)), metres, 1e-4) << unit;
  notes.clear();
  load(file("GTiff", "a.tif", "EPSG:2927", "cubits"));
  EXPECT_THAT(notes, Contains(HasSubstr("'cubits'")));
  load(file("AAIGrid", "bare.asc", "EPSG:2927"));
  EXPECT_THAT(notes, Contains(AllOf(HasSubstr("bare.asc"), HasSubstr("--height-unit ft"))));
  EXPECT_FLOAT_EQ(first_height(path("bare.asc"), {.height_unit = "ft"}), 304.8F);
  EXPECT_FLOAT_EQ(first_height(file("GTiff", "a.tif", "EPSG:2927", "ft"), {.height_unit = "cm"}), 10);
  EXPECT_THAT(refused(with_gdal("PNG", "a.png", 1, GDT_Byte, {{1}}), {.height_unit = "ft"}),
              HasSubstr("--range"));
}

TEST_F(Surveys, TheUnitOptionIsKeptInTheSavedRecipe) {
  with_gdal("GTiff", "a.tif", 2, GDT_Float32, {{1000, 1000, 1000, 1000}}, placed_in("EPSG:32617"));
  write("r.toml", "format = 1");
  ASSERT_EQ(
      shell("hogback run r.toml -i a.tif --height-unit FT -o a && hogback run a/recipe.toml -o b").status, 0);
  EXPECT_THAT(heights(path("b/height.tif")), testing::Each(testing::FloatEq(304.8F)));
  EXPECT_THAT(shell("hogback info a.tif --height-unit foot").err, HasSubstr("--height-unit"));
}

// The measure is Karney's geodesic between neighbouring cells, which shares no code with Hogback's.
TEST_F(Surveys, CellsAreTrueMetresInAnyProjectionAndTheSystemSurvivesInAGeotiff) {
  geod_geodesic earth{};
  geod_init(&earth, 6378137, 1 / 298.257223563);
  const OGRSpatialReference degrees = system_named("EPSG:4326");
  for (const auto& [system, east, north] :
       std::vector<std::tuple<const char*, double, double>>{{"EPSG:4087", 5e5, 6.683e6},
                                                            {"EPSG:6933", 1e6, 6e6},
                                                            {"EPSG:8857", 1e5, 7e6},
                                                            {"EPSG:3413", -30, 30},
                                                            {"EPSG:3031", 4e6, 1e6},
                                                            {"EPSG:3994", 1e6, -7e6},
                                                            {"ESRI:54009", 1e5, 7e6},
                                                            {"ESRI:54030", 1e5, 7e6},
                                                            {"ESRI:54042", 1e5, 7e6},
                                                            {"EPSG:32617", 2.5e6, 4e6}}) {
    SCOPED_TRACE(system);
    const OGRSpatialReference crs = system_named(system);
    const Terrain land = load(with_gdal("GTiff", "a.tif", 2, GDT_Float32, {{1, 2, 3, 4}},
                                        placed_in(system, {east, 30, 0, north, 0, -30})));
    std::array x{east + 15, east + 45, east + 15};
    std::array y{north - 15, north - 15, north - 45};
    ASSERT_TRUE(
        std::unique_ptr<OGRCoordinateTransformation>(OGRCreateCoordinateTransformation(&crs, &degrees))
            ->Transform(3, x.data(), y.data()));
    for (const std::size_t n : {1, 2}) {
      double metres = 0;
      geod_inverse(&earth, y[0], x[0], y[n], x[n], &metres, nullptr, nullptr);
      EXPECT_NEAR(n == 1 ? land.grid().cell_x : land.grid().cell_y, metres, 0.01);
    }
    write_terrain(path("copy.tif"), land, {}, notes);
    EXPECT_EQ(load(path("copy.tif")).grid().cell_x, land.grid().cell_x);
    const bool gis_finds_it =
        GDALDatasetUniquePtr(GDALDataset::Open(path("copy.tif").c_str()))->GetSpatialRef() != nullptr;
    EXPECT_NE(gis_finds_it,
              testing::Value(std::exchange(notes, {}), Contains(HasSubstr("GeoTIFF cannot hold"))));
  }
  EXPECT_EQ(load(with_gdal("GTiff", "a.tif", 1, GDT_Float32, {{1}},
                           placed_in("EPSG:32617", {8e5, 30, 0, 4e6, 0, -30})))
                .grid()
                .cell_x,
            30);
  notes.clear();
  load(
      with_gdal("GTiff", "a.tif", 1, GDT_Float32, {{1}}, placed_in("ESRI:54008", {6e6, 30, 0, 6e6, 0, -30})));
  EXPECT_THAT(notes, Contains(HasSubstr("skews")));
}

TEST_F(Surveys, TransparentCellsAreVoidsInEverySampleTypeAlsoBesideNodata) {
  for (const GDALDataType type : {GDT_Byte, GDT_UInt16, GDT_Int16, GDT_Int32, GDT_Float32, GDT_Float64}) {
    const Path file = with_gdal("GTiff", "a.tif", 3, type, {{0, 9, 20}, {0, 1, 1}}, [](GDALDataset& made) {
      placed_in("EPSG:32617")(made);
      made.GetRasterBand(1)->SetNoDataValue(9);
      made.GetRasterBand(2)->SetColorInterpretation(GCI_AlphaBand);
    });
    EXPECT_THAT(heights(file), ElementsAre(IsNan(), IsNan(), 20)) << GDALGetDataTypeName(type);
  }
}

TEST_F(Surveys, BlackInAColourTileIsAVoidAndLossyCompressionIsNoted) {
  const Path tile = with_gdal("PNG", "t.png", 2, GDT_Byte, {{0, 1}, {0, 134}, {0, 170}});
  EXPECT_THAT(heights(tile, {.encoding = Encoding::terrain_rgb}), ElementsAre(IsNan(), 1));
  EXPECT_THAT(notes, AllOf(Contains(HasSubstr("1 black")), Not(Contains(HasSubstr("lossy")))));
  load(with_gdal("WEBP", "t.webp", 2, GDT_Byte, {{1, 1}, {134, 134}, {170, 170}}),
       {.encoding = Encoding::terrain_rgb});
  EXPECT_THAT(notes, Contains(HasSubstr("lossy")));
}

TEST_F(Surveys, APictureIsTurnedAsItsExifOrientationAsks) {
  // The stored picture is 32 x 16, and bright in a block along the first half of its first rows.
  std::vector<double> grey(Size{32, 16}.cells());
  for (std::size_t i = 0; i < grey.size(); ++i) grey[i] = i % 32 < 16 && i / 32 < 8 ? 255 : 0;
  // By the standard: whether the stored first sample is shown on the right, and at the bottom.
  const std::array<std::pair<bool, bool>, 8> corners{{{false, false},
                                                      {true, false},
                                                      {true, true},
                                                      {false, true},
                                                      {false, false},
                                                      {true, false},
                                                      {true, true},
                                                      {false, true}}};
  for (int tag = 1; tag <= 8; ++tag) {
    SCOPED_TRACE(tag);
    const Path file = with_gdal("JPEG", "a.jpg", 32, GDT_Byte, {grey}, [&](GDALDataset& made) {
      made.SetMetadataItem("EXIF_Orientation", std::to_string(tag).c_str());
    });
    for (const Field& shown : {load(file, {.range = Range{0, 1}}).height(), read_painting(file).layer("red"),
                               read_photo(file).layer("red")}) {
      ASSERT_EQ(shown.size(), (tag >= 5 ? Size{16, 32} : Size{32, 16}));
      const auto [right, bottom] = corners.at(tag - 1);
      EXPECT_GT(shown(right ? shown.width() - 1 : 0, bottom ? shown.height() - 1 : 0), 0.9);
    }
  }
}

TEST_F(Surveys, AFolderOfTilesIsJoinedWithVoidsInItsGaps) {
  std::filesystem::create_directory(path("tiles"));
  const auto tile = [&](const std::string& name, double east, double north, std::vector<double> values,
                        const char* system = "EPSG:32617", const char* unit = "") {
    with_gdal("GTiff", "tiles/" + name, 2, GDT_Float32, {std::move(values)},
              placed_in(system, {east, 30, 0, north, 0, -30}, unit));
  };
  tile("a.tif", 500030, 3999970, {5, 6});
  tile("b.tif", 500000, 4000000, {10, 20}, "EPSG:32617", "dm");
  tile("c.tif", 500000, 3999970, {4, 5});
  write("tiles/readme.txt", "Three tiles.");
  EXPECT_THAT(heights(path("tiles")), ElementsAre(1, 2, IsNan(), 4, 5, 6));
  EXPECT_THAT(load(path("tiles")).grid().georeference->transform, ElementsAre(5e5, 30, 0, 4e6, 0, -30));
  EXPECT_THAT(notes, Not(Contains(HasSubstr("overlap"))));
  EXPECT_EQ(shell("hogback run erode -i tiles -o o && hogback convert tiles whole.tif").status, 0);
  EXPECT_THAT(shell("hogback convert tiles tiles/a.tif").err, HasSubstr("is the input"));

  const std::uint64_t stamp = disk_files().stamp(path("tiles"));
  tile("c.tif", 500000, 3999970, {4, 7.5, 4, 4});
  EXPECT_NE(disk_files().stamp(path("tiles")), stamp);
  load(path("tiles"));
  EXPECT_THAT(notes, Contains(HasSubstr("by up to 2.5 m")));
  tile("c.tif", 500010, 3999970, {4, 5});
  EXPECT_THAT(refused(path("tiles")), HasSubstr("c.tif: its cells do not line up"));
  tile("c.tif", 500000, 3999970, {4, 5}, "EPSG:32618");
  EXPECT_THAT(refused(path("tiles")), HasSubstr("c.tif: it has another coordinate system"));
}

TEST_F(Surveys, WhatMayBeMisreadGetsANote) {
  load(with_gdal("GTiff", "stamp.tif", 2, GDT_Float32, {{-0.02, 1.03}}));
  EXPECT_THAT(notes, Contains(HasSubstr("--range")));
  write("a.png.json", "");
  load(with_gdal("PNG", "a.png", 1, GDT_Byte, {{1}}));
  EXPECT_THAT(notes, Contains(HasSubstr("a.png.json is empty")));
  with_gdal("GTiff", "terre\xF1o.tif", 2, GDT_Float32, {{5, 9, 9, 5}});
  EXPECT_THAT(shell("hogback run erode -i terre*o.tif -o o").err, HasSubstr("recipe.toml cannot hold it"));
  with_gdal("GTiff", "mask.tif", 2, GDT_Float32, {{0, 1}});
  EXPECT_THAT(shell("hogback convert mask.tif mask.png --threads 1").err, HasSubstr("white is 1;"));
}

TEST_F(Surveys, ANoteThatCannotBePrintedCostsNoLand) {
  with_gdal("PNG", "a.png", 8, GDT_Byte, {ramp_of(8, 8)});
  ASSERT_EQ(shell("hogback run erode -i a.png -o said --export godot").status, 0);
  for (const char* streams : {"2>&-", "2>/dev/full", "<&- 2>&-"}) {
    EXPECT_EQ(
        shell(fmt::format("rm -rf o; (hogback run erode -i a.png -o o --export godot {})", streams)).status,
        0)
        << streams;
    EXPECT_TRUE(read("o/height.tif") == read("said/height.tif")) << streams;
  }
}

TEST_F(Surveys, ConvertResamplesAMesaWithinItsRange) {
  write_terrain(path("mesa.tif"),
                land_from({16, 16}, 10, [](int x, int y) { return std::hypot(x - 8, y - 8) < 5 ? 500 : 0; }),
                {}, notes);
  ASSERT_EQ(shell("hogback convert mesa.tif fine.tif --size 61").status, 0);
  const Statistics range = statistics(load(path("fine.tif")).height());
  EXPECT_EQ(std::pair(range.min, range.max), std::pair(0.0F, 500.0F));
}

TEST_F(Surveys, NoWayOfResizingPutsARimOrAMoatBesideACliff) {
  // A higher peak and a deeper pit lie in the east, so the range of the whole map does not hold the mesa.
  write_terrain(path("mesa.tif"),
                land_from({64, 32}, 10,
                          [](int x, int y) {
                            if (x > 56) return y < 16 ? 900 : -300;
                            return std::hypot(x - 16, y - 16) < 9 ? 500 : 0;
                          }),
                {}, notes);
  write("plain.toml", "[[pass]]\nkind = 'flow'");
  write("pass.toml", "[[pass]]\nkind = 'resample'\nscale = 3.3");
  write("import.toml",
        "terrain.size = [200, 100]\n[[pass]]\nkind = 'import'\nfile = 'mesa.tif'\ninto = 'height'");
  for (const std::string way :
       {"run plain.toml -i mesa.tif --size 241 -o out", "run plain.toml -i mesa.tif --size 45 -o out",
        "run pass.toml -i mesa.tif -o out", "run import.toml -o out",
        "convert mesa.tif out/height.tif --size 241"}) {
    const Reply reply = shell("rm -rf out && mkdir out && hogback " + way);
    ASSERT_EQ(reply.status, 0) << reply.err;
    const Field height = load(path("out/height.tif")).height();
    const Statistics west = statistics(
        map_points({height.width() * 2 / 3, height.height()}, [&](int x, int y) { return height(x, y); }));
    EXPECT_EQ(std::pair(west.min, west.max), std::pair(0.0F, 500.0F)) << way;
  }
}

TEST_F(Surveys, ThePreviewHasTheLandsTrueShape) {
  with_gdal("GTiff", "north.tif", 80, GDT_Float32, {ramp_of(80, 20)},
            placed_in("EPSG:4326", {15, 0.001, 0, 75.53, 0, -0.001}));
  write("r.toml", "format = 1");
  ASSERT_EQ(shell("hogback run r.toml -i north.tif -o o").status, 0);
  EXPECT_EQ(read_painting(path("o/preview.png")).size(),
            (Size{20, 20}));  // the cosine of 75.52° is a quarter
}

}  // namespace
}  // namespace hogback::test
