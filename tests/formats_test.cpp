// Files are made and checked here with GDAL's and libpng's own calls, never with the code under test alone.

#include <gdal_priv.h>
#include <ogr_spatialref.h>
#include <png.h>

#include <bit>
#include <cstring>

#include "core/statistics.h"
#include "core/text.h"
#include "core/vec3.h"
#include "export/single_file.h"
#include "import/read.h"
#include "render/maps.h"
#include "support.h"

namespace hogback::test {
namespace {

class Formats : public InFolder {
 protected:
  struct Tiff {
    GDALDataType type = GDT_Float32;
    std::optional<std::array<double, 6>> transform = std::array<double, 6>{340620, 30, 0, 5000, 0, -30};
    int epsg = 32611;
    std::function<void(GDALRasterBand&)> adjust = [](GDALRasterBand&) {};
  };

  /// A 3 x 2 TIFF.
  Path tiff(std::vector<double> values, const Tiff& form) const {  // NOLINT(modernize-use-nodiscard)
    GDALAllRegister();
    const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        path("in.tif").c_str(), 3, 2, 1, form.type, nullptr));
    if (auto transform = form.transform) {
      OGRSpatialReference crs;
      crs.importFromEPSG(form.epsg);
      file->SetSpatialRef(&crs);
      file->SetGeoTransform(transform->data());
    }
    form.adjust(*file->GetRasterBand(1));
    EXPECT_EQ(file->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, 3, 2, values.data(), 3, 2, GDT_Float64, 0, 0),
              CE_None);
    return path("in.tif");
  }

  /// A PNG of one row.
  Path png(int width, int bits, int colour, std::vector<png_byte> row,
           const std::function<void(png_structp, png_infop)>& chunks = {})
      const {  // NOLINT(modernize-use-nodiscard)
    std::FILE* file = std::fopen(path("in.png").c_str(), "wb");
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(writer);
    png_init_io(writer, file);
    png_set_IHDR(writer, info, width, 1, bits, colour, 0, 0, 0);
    if (chunks) chunks(writer, info);
    png_write_info(writer, info);
    png_write_row(writer, row.data());
    png_write_end(writer, nullptr);
    png_destroy_write_struct(&writer, &info);
    EXPECT_EQ(std::fclose(file), 0);
    return path("in.png");
  }

  Terrain load(const Path& file, const ReadOptions& options = {}) {
    return read_terrain(file, options, notes);
  }
  std::vector<float> heights(const Path& file, const ReadOptions& options = {}) {
    const Terrain land = load(file, options);
    return {land.height().begin(), land.height().end()};
  }

  std::vector<std::string> notes;
};

using testing::Contains;
using testing::ElementsAre;
using testing::IsNan;

TEST_F(Formats, NodataNanAndInfinityAreVoids) {
  const Path file = tiff({1, -9999, NAN, INFINITY, -3.4e38, 6},
                         {.adjust = [](GDALRasterBand& band) { band.SetNoDataValue(-9999); }});
  EXPECT_THAT(heights(file), ElementsAre(1, IsNan(), IsNan(), IsNan(), IsNan(), 6));
  load(tiff({1, -9999, 3, 4, 5, 6}, {}));
  EXPECT_THAT(notes, Contains(HasSubstr("often mark voids")));
}

TEST_F(Formats, ScaleOffsetAndFeetBecomeMetres) {
  const Path file = tiff({0, 100, 0, 0, 0, 0}, {.type = GDT_Int16, .adjust = [](GDALRasterBand& band) {
                                                  band.SetScale(0.5);
                                                  band.SetOffset(50);
                                                  band.SetUnitType("ft");
                                                }});
  EXPECT_FLOAT_EQ(heights(file)[1], 30.48F);
}

TEST_F(Formats, DegreesMercatorAndFeetBecomeTrueCells) {
  const Grid degrees =
      load(tiff({1, 2, 3, 4, 5, 6}, {.transform = {{8, 1 / 3600.0, 0, 60, 0, -1 / 3600.0}}, .epsg = 4326}))
          .grid();
  EXPECT_NEAR(degrees.cell_x, 55800.0 / 3600, 0.002);  // published lengths of a degree at 60°
  EXPECT_NEAR(degrees.cell_y, 111412.0 / 3600, 0.002);
  EXPECT_NEAR(load(tiff({1, 2, 3, 4, 5, 6}, {.transform = {{0, 20, 0, 8399738, 0, -20}}, .epsg = 3857}))
                  .grid()
                  .cell_y,
              10, 0.001);
  EXPECT_NEAR(load(tiff({1, 2, 3, 4, 5, 6}, {.epsg = 2229})).grid().cell_x, 9.144, 0.001);
}

TEST_F(Formats, SouthUpIsTurnedNorthUp) {
  const Terrain land = load(tiff({1, 2, 3, 4, 5, 6}, {.transform = {{0, 30, 0, 100, 0, 30}}}));
  EXPECT_EQ(land.height()(0, 0), 4);
  EXPECT_THAT(land.grid().georeference->transform, ElementsAre(0, 30, 0, 160, 0, -30));
}

TEST_F(Formats, VoidsAndGeoreferenceSurvivePngAndTiffWithNoHalfCellShift) {
  const Terrain first = load(tiff({-20, NAN, 3, 4, 5, 600}, {}), {.sea_level = -2});
  write_terrain(path("a b é.PNG"), first, {}, notes);
  const Terrain second = load(path("a b é.PNG"));
  write_terrain(path("out.tif"), second, {}, notes);
  EXPECT_EQ(second.grid(), first.grid());
  EXPECT_LT(largest_difference(second.height(), first.height()), 620.0 / 65535);
  EXPECT_TRUE(same_bytes(load(path("out.tif")), second));

  const GDALDatasetUniquePtr file(GDALDataset::Open(path("out.tif").c_str()));
  std::array<double, 6> transform{};
  file->GetGeoTransform(transform.data());
  EXPECT_EQ(transform[0] + transform[1] / 2, 340635);
  EXPECT_STREQ(file->GetSpatialRef()->GetAuthorityCode(nullptr), "32611");
  EXPECT_TRUE(std::isnan(file->GetRasterBand(1)->GetNoDataValue()));
}

TEST_F(Formats, WidthAndHeightAreNeverSwapped) {
  for (const Size size : {Size{37, 91}, Size{91, 37}}) {
    const Terrain land({size, 2.5, 7}, hills(size).height());
    for (const char* name : {"out.tif", "out.png", "out.exr", "out.r16", "out.r32", "out.asc"}) {
      write_terrain(path(name), land, {}, notes);
      Grid grid = load(path(name)).grid();
      if (Path(name).extension() == ".asc") grid.georeference.reset();  // it always has one
      EXPECT_EQ(grid, land.grid());
      EXPECT_LT(largest_difference(load(path(name)).height(), land.height()), 0.01);
    }
  }
}

TEST_F(Formats, ARampKeepsItsLevelsAndItsMarkedCorner) {
  write_terrain(path("ramp.png"), land_from({1024, 2}, 1, [](int x, int y) { return x + y == 0 ? 2000 : x; }),
                Range{0, 1023}, notes);
  EXPECT_THAT(notes, Contains(HasSubstr("1 heights lay outside")));
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  ASSERT_TRUE(png_image_begin_read_from_file(&image, path("ramp.png").c_str()));
  ASSERT_EQ(image.format, PNG_FORMAT_LINEAR_Y);
  std::vector<png_uint_16> samples(2048);
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, samples.data(), 0, nullptr));
  EXPECT_EQ(samples[0], 65535);
  for (int x = 0; x < 1024; ++x) ASSERT_EQ(samples[1024 + x], std::lround(x * 65535.0 / 1023));
}

TEST_F(Formats, GammaIsIgnored) {
  const ReadOptions raw{.range = Range{0, 65535}};
  EXPECT_THAT(heights(png(1, 16, PNG_COLOR_TYPE_GRAY, {128, 0}), raw), ElementsAre(32768));
  EXPECT_THAT(heights(png(1, 16, PNG_COLOR_TYPE_GRAY, {128, 0},
                          [](png_structp p, png_infop i) { png_set_gAMA(p, i, 0.45); }),
                      raw),
              ElementsAre(32768));
}

TEST_F(Formats, GreyIsGreyHoweverItIsSaved) {
  const ReadOptions raw{.range = Range{0, 255}};
  EXPECT_THAT(heights(png(2, 8, PNG_COLOR_TYPE_RGB, {51, 51, 51, 255, 255, 255}), raw), ElementsAre(51, 255));
  EXPECT_THAT(heights(png(2, 4, PNG_COLOR_TYPE_GRAY, {0x3F}), raw), ElementsAre(51, 255));
  EXPECT_THAT(heights(png(2, 8, PNG_COLOR_TYPE_RGBA, {51, 51, 51, 255, 9, 200, 0, 0}), raw),
              ElementsAre(51, IsNan()));
  EXPECT_THAT(heights(png(2, 16, PNG_COLOR_TYPE_GA, {51, 51, 0, 1, 9, 9, 0, 0}), raw),
              ElementsAre(51, IsNan()));
  const auto palette = [](png_structp p, png_infop i) {
    static constexpr std::array kColours{png_color{255, 255, 255}, png_color{51, 51, 51},
                                         png_color{255, 0, 0}};
    png_set_PLTE(p, i, kColours.data(), 3);
  };
  EXPECT_THAT(heights(png(2, 8, PNG_COLOR_TYPE_PALETTE, {1, 0}, palette), raw), ElementsAre(51, 255));
  EXPECT_THAT(notes, Contains(HasSubstr("8 bits")));
  EXPECT_THAT(refusal([&] {
                load(png(2, 8, PNG_COLOR_TYPE_PALETTE, {1, 2}, palette));
              }),
              HasSubstr("colour picture"));
  EXPECT_THAT(refusal([&] {
                load(png(1, 8, PNG_COLOR_TYPE_RGB, {1, 134, 160}));
              }),
              HasSubstr("encoded tile or a painted map"));
}

TEST_F(Formats, AssumedScalesAreSaidAndCanBeGiven) {
  const Path picture = tiff({0, 65535, 0, 0, 0, 0}, {.type = GDT_UInt16, .transform = std::nullopt});
  EXPECT_EQ(heights(picture)[1], 1000);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("--cell"), HasSubstr("--range")));
  EXPECT_EQ(read_layer_file(picture, {}, notes).height()[1], 1);
  EXPECT_EQ(load(picture, {.cell = 3}).grid().cell_y, 3);
  EXPECT_EQ(heights(tiff({0, 0.5, 1, 0, 0, 0}, {}), {.range = Range{100, 300}})[1], 200);
  EXPECT_THAT(refusal([&] {
                load(tiff({0, 500, 1, 0, 0, 0}, {}), {.range = Range{100, 300}});
              }),
              HasSubstr("holds heights"));
}

TEST_F(Formats, ADamagedOrNewerSidecarIsRefusedAndAForeignOneLeftAlone) {
  const Path picture = png(1, 8, PNG_COLOR_TYPE_GRAY, {255});
  write("in.png.json", R"({"hogback_sidecar": 1, "width": )");
  EXPECT_THAT(refusal([&] { load(picture); }), AllOf(HasSubstr("in.png.json"), HasSubstr("damaged")));
  write("in.png.json", R"({"hogback_sidecar": 2})");
  EXPECT_THAT(refusal([&] { load(picture); }), HasSubstr("upgrade"));
  write(
      "in.png.json",
      R"({"hogback_sidecar": 1, "width": 1, "height": 1, "cell_x": 2, "cell_y": 3, "black": 5, "white": 70})");
  EXPECT_THAT(heights(picture), ElementsAre(70));
  const std::string sound = read("in.png.json").substr(1);
  write("in.png.json", R"({"transform": [0, 1, 0, 0, 0, -1], "crs": "other.prj",)" + sound);
  EXPECT_THAT(refusal([&] { load(picture); }), HasSubstr("well-known text"));
  write("in.png.json", R"({"transform": [0, 0, 0, 0, 0, 0],)" + sound);
  EXPECT_THAT(refusal([&] { load(picture); }), HasSubstr("an area"));
  write("in.png.json", R"({"title": "holiday"})");
  EXPECT_THAT(heights(picture), ElementsAre(1000));
  EXPECT_THAT(refusal([&] {
                write_terrain(picture, hills({4, 4}), {}, notes);
              }),
              HasSubstr("another program's"));
}

TEST_F(Formats, VoidsStayVoidWhereTheFormatHasThemAndAreBridgedWhereNot) {
  const Terrain whole = land_from({9, 7}, 10, [](int x, int y) { return 3 * x - 5 * y; });
  const Terrain land = with_voids(whole, [](int x, int y) { return x == 4 && y == 2; });
  for (const char* name : {"a.tif", "a.png", "a.exr", "a.r32", "a.asc"}) {
    write_terrain(path(name), land, {}, notes);
    EXPECT_LT(largest_difference(load(path(name)).height(), land.height()), 1e-3) << name;
  }
  write_terrain(path("a.r16"), land, {}, notes);
  EXPECT_THAT(notes, Contains(HasSubstr("1 were bridged")));
  EXPECT_LT(largest_difference(load(path("a.r16")).height(), whole.height()), 1e-3);
}

TEST_F(Formats, AnObjIsInMetresWithYUpAndNorthAtMinusZ) {
  write_terrain(path("a.obj"), land_from({5, 3}, 10, [](int x, int y) { return x + y == 0 ? 99 : -x; }), {},
                notes);
  std::vector<Vec3> points;
  double area = 0;
  for (const std::string& line : split(read("a.obj"), '\n')) {
    const std::vector<std::string> words = split(line, ' ');
    if (line.starts_with("v "))
      points.push_back({std::stof(words[1]), std::stof(words[2]), std::stof(words[3])});
    const auto corner = [&](int n) { return points.at(std::stoi(words[n]) - 1); };
    if (line.starts_with("f ")) area += cross(corner(2) - corner(1), corner(3) - corner(1)).y / 2;
  }
  EXPECT_THAT(points, AllOf(testing::SizeIs(15), Contains(Vec3{-20, 99, -10}), Contains(Vec3{20, -4, 10})));
  EXPECT_EQ(area, 40 * 20);
}

TEST_F(Formats, AnStlIsClosedAndFacesOutward) {
  const Terrain land = with_voids(land_from({21, 11}, 10, [](int x, int y) { return 50 - x - 2 * y; }),
                                  [](int x, int y) { return x == 9 && y == 5; });
  for (const std::optional<double> error : {std::optional<double>(), {0.1}}) {
    write_terrain(path("a.stl"), land, {}, notes, error);
    const std::string bytes = read("a.stl");
    std::uint32_t count = 0;
    std::memcpy(&count, &bytes[80], 4);
    ASSERT_EQ(bytes.size(), 84 + 50 * count);
    using Corner = std::array<float, 3>;
    std::map<std::pair<Corner, Corner>, int> edges;
    double volume = 0;
    for (std::size_t n = 0; n < count; ++n) {
      std::array<Corner, 3> corners{};
      std::memcpy(corners.data(), &bytes[96 + 50 * n], sizeof(corners));
      for (std::size_t k = 0; k < 3; ++k) ++edges[{corners[k], corners[(k + 1) % 3]}];
      const auto [a, b, c] = std::bit_cast<std::array<Vec3, 3>>(corners);
      volume += dot(a, cross(b, c)) / 6;
    }
    for (const auto& [edge, uses] : edges)
      ASSERT_TRUE(uses == 1 && edges.contains({edge.second, edge.first}));
    EXPECT_NEAR(volume, 200 * 100 * (20 + 4), 10);  // the mean height over the lowest point, and the base
    EXPECT_TRUE(edges.contains({{-100, 50, 50}, {-100, 50, 6}}));  // the peak is in the north-west
  }
}

TEST(Pictures, ShowLightHeightAndSediment) {
  Terrain cone = land_from({41, 41}, 10, [](int x, int y) { return 200 - 5 * std::hypot(x - 20, y - 20); });
  const Picture relief = shaded_relief(cone);
  EXPECT_GT(relief(12, 12)[1], 1.5 * relief(28, 28)[1]);  // lit from the north-west
  EXPECT_EQ(plain_height(cone)(20, 20), (Pixel{255, 255, 255}));
  EXPECT_EQ(plain_height(cone)(0, 0), (Pixel{0, 0, 0}));
  cone = with_layer(with_layer(cone, kWear, [](int x, int) { return x < 10; }), kDeposit,
                    [](int x, int) { return x > 30; });
  const Picture moved = sediment_moved(cone);
  EXPECT_GT(moved(5, 20)[0], 2 * moved(5, 20)[2]);
  EXPECT_GT(moved(35, 20)[2], 2 * moved(35, 20)[0]);
}

}  // namespace
}  // namespace hogback::test
