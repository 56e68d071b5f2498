// Each kind of input, made here with GDAL's or OpenEXR's own calls or byte by byte.

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <fmt/format.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <fstream>

#include "core/statistics.h"
#include "core/text.h"
#include "export/single_file.h"
#include "filter/slope.h"
#include "flow/surface.h"
#include "gis/photo.h"
#include "import/read.h"
#include "input_files.h"

namespace hogback::test {
namespace {

using namespace std::string_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;
using testing::IsNan;

constexpr const char* kSmallGrid =
    "ncols 3\nnrows 2\nxllcorner 340620\nyllcorner 5000\ncellsize 30\nNODATA_value -9999\n"
    "1.5 -2.25 3\n4 -9999 600.125\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string as_utf16(const std::string& ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

TEST_F(InputFiles, AnAsciiGridReadsTheSameAsPeopleSaveIt) {
  const std::string clean = kSmallGrid;
  EXPECT_THAT(heights(write("clean.asc", clean)), ElementsAre(1.5, -2.25, 3, 4, IsNan(), 600.125));
  const Terrain expected = load(path("clean.asc"));
  for (const std::string& text :
       {"\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), as_utf16(clean, false),
        as_utf16(clean, true), replaced(replaced(clean, "ncols", "NCOLS"), "NODATA", "nodata"),
        replaced(clean, " ", "\t"), "\n" + replaced(clean, "\n", " \n\n"), replaced(clean, ".", ","),
        replaced(clean, "NODATA_value -9999\n", ""), replaced(clean, " -9999 ", " NaN "),
        replaced(replaced(clean, "1.5 -2.25 3", "1.5,-2.25,3"), "4 -9999 ", "4, -9999, "),
        replaced(replaced(clean, "xllcorner 340620", "xllcenter 340635"), "cellsize 30", "dx 30\ndy 3e1")}) {
    EXPECT_TRUE(same_bytes(load(write("Mi terreño.ASC", text)), expected)) << text;
  }
  EXPECT_TRUE(same_bytes(load(write("grid.txt", clean)), expected));
}

TEST_F(InputFiles, AMistakeInAnAsciiGridIsNamed) {
  const std::string clean = kSmallGrid;
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {replaced(clean, " 600.125", ""), "promises 3 x 2 = 6 heights, and 5 follow"},
           {clean + "7", "and 7 follow"},
           {replaced(clean, "600.125", "6OO"), "line 8: '6OO' is not a number"},
           {replaced(clean, "600.125", "1,250"),
            "line 8: the comma in '1,250' may mark decimals or thousands"},
           {replaced(clean, "cellsize", "celsize"), "did you mean 'cellsize'?"},
           {replaced(clean, "cellsize 30\n", ""), "no line for cellsize"},
           {replaced(clean, "ncols 3", "ncols 2.5"), "whole number"}}) {
    EXPECT_THAT(refused(write("bad.asc", text)), AllOf(HasSubstr("bad.asc"), HasSubstr(message)));
  }
}

TEST_F(InputFiles, AnAsciiGridIsReadAndWrittenWithNoHalfCellShift) {
  write("in.prj", "Projection UTM\nZone 11\nDatum WGS84\nUnits METERS\nParameters\n");
  const Terrain land = load(write("in.asc", kSmallGrid));
  GDALAllRegister();
  for (const char* name : {"out.asc", "out.tif"}) {
    write_terrain(path(name), land, {}, notes);
    const GDALDatasetUniquePtr file(GDALDataset::Open(path(name).c_str()));
    std::array<double, 6> transform{};
    file->GetGeoTransform(transform.data());
    EXPECT_EQ(transform[0] + transform[1] / 2, 340635);
    EXPECT_EQ(transform[3] + transform[5] / 2, 5045);
    EXPECT_EQ(file->GetSpatialRef()->GetUTMZone(), 11);
    std::array<double, 2> ends{};
    file->GetRasterBand(1)->ComputeRasterMinMax(FALSE, ends.data());
    EXPECT_THAT(ends, ElementsAre(-2.25, 600.125));
  }
  write_terrain(path("out.asc"), land, {}, notes);  // its .prj still holds
  EXPECT_THAT(refusal([&] {
                write_terrain(path("in.asc"), hills({4, 4}), {}, notes);
              }),
              HasSubstr("in.prj names another coordinate system"));
}

TEST_F(InputFiles, TinyCellsWithNoCoordinateSystemAreDegreesOnlyIfMetresAreAbsurd) {
  const std::string header = "ncols 2\nnrows 1\nxllcorner 8\nyllcorner 60\ncellsize 0.001\n";
  EXPECT_NEAR(load(write("survey.asc", header + "500 530")).grid().cell_x, 55.8, 0.01);
  EXPECT_EQ(load(write("sandbox.asc", header + "0.5 0.501")).grid().cell_x, 0.001);
}

TEST_F(InputFiles, AnHgtTileHasTrueCellsVoidsAndASeaZippedOrNot) {
  std::string tile(std::size_t{2} * 1201 * 1201, '\0');
  tile.replace(0, 6, "\x01\x02\x80\x00\xFF\xFB"s);
  const Terrain land = load(write("n59e008.HGT", tile));
  EXPECT_THAT(std::span(land.height().data(), 3), ElementsAre(258, IsNan(), -5));
  EXPECT_EQ(land.grid().sea_level, 0);
  EXPECT_NEAR(land.grid().cell_y, 92.84, 0.01);
  EXPECT_NEAR(land.grid().cell_x, 47.2, 0.01);
  const Path archive =
      zip("download (1).zip", {{"a/N59E008.hgt", tile}, {"browse.jpg", "x"}, {"a/._N59E008.hgt", "x"}});
  EXPECT_TRUE(same_bytes(load(archive), land));
  EXPECT_THAT(refused(write("renamed.hgt", tile)), HasSubstr("keep its name"));
  EXPECT_THAT(refused(zip("two.zip", {{"a.asc", kSmallGrid}, {"b.asc", kSmallGrid}})),
              HasSubstr("2 heightmaps"));
  EXPECT_EQ(heights(zip("one.zip", {{"a.asc", kSmallGrid}}))[0], 1.5);
  EXPECT_THAT(refused(write("cut.zip", read("one.zip").substr(0, 60))), HasSubstr("cut short"));
}

TEST_F(InputFiles, ABilIsReadWithItsHeader) {
  const auto place = [](GDALDataset& file) {
    std::array<double, 6> transform{100, 30, 0, 900, 0, -30};
    file.SetGeoTransform(transform.data());
    file.GetRasterBand(1)->SetNoDataValue(-9999);
  };
  for (const std::string driver : {"EHdr", "ENVI"}) {
    const Path file =
        with_gdal(driver.c_str(), driver + ".bil", 3, GDT_Int16, {{-4, -9999, 3, 4, 5, 700}}, place);
    EXPECT_THAT(heights(file), ElementsAre(-4, IsNan(), 3, 4, 5, 700));
    EXPECT_EQ(load(file).grid().cell_x, 30);
    EXPECT_THAT(refused(write(driver + ".bil", "12345678")), HasSubstr("cut short"));
  }
  write("old.hdr", "BYTEORDER M\nLAYOUT BIL\nNROWS 1\nNCOLS 2\nNBANDS 1\nNBITS 16\n");
  EXPECT_THAT(heights(write("old.bil", "\xFF\xFB\x01\x02")), ElementsAre(-5, 258));
  EXPECT_THAT(refused(write("alone.bil", "1234")), HasSubstr("alone.hdr"));
}

TEST_F(InputFiles, GreyPicturesAreData) {
  const ReadOptions bytes{.range = Range{0, 255}};
  const std::vector<double> grey{0, 51, 255, 102};
  EXPECT_THAT(heights(with_gdal("BMP", "a.bmp", 2, GDT_Byte, {grey}), bytes), ElementsAre(0, 51, 255, 102));
  EXPECT_THAT(heights(with_gdal("BMP", "b.BMP", 2, GDT_Byte, {grey, grey, grey}), bytes),
              ElementsAre(0, 51, 255, 102));
  EXPECT_THAT(heights(with_gdal("GIF", "a.gif", 2, GDT_Byte, {grey}), bytes), ElementsAre(0, 51, 255, 102));
  const std::vector<double> level(256, 90);
  for (const auto& [driver, name] : {std::pair("JPEG", "a.jpg"), {"WEBP", "a.webp"}}) {
    const Path file = with_gdal(driver, name, 16, GDT_Byte, {level, level, level});
    EXPECT_THAT(heights(file, bytes), testing::Each(FloatNear(90, 1.5)));
    EXPECT_NEAR(read_photo(file).layer("green")[0], 0.102, 0.004);
  }
  const ReadOptions deep{.range = Range{0, 65535}};
  EXPECT_THAT(heights(with_gdal("PNM", "a.pgm", 2, GDT_UInt16, {{1, 40001}}), deep), ElementsAre(1, 40001));
  EXPECT_THAT(heights(write("text.pgm", "P2\r\n# from GIMP\r\n2 1\r\n1000\r\n250 1000\r\n")),
              ElementsAre(250, 1000));
  EXPECT_THAT(heights(write("ten.pgm", "P5 2 1 1000\n\x00\x0A\x03\xE8"s)), ElementsAre(10, 1000));
}

TEST_F(InputFiles, ColourTilesAreDecodedOnlyWhenAsked) {
  const Path mapbox = with_gdal("PNG", "m.png", 2, GDT_Byte, {{1, 1}, {134, 200}, {160, 7}, {255, 0}});
  EXPECT_THAT(heights(mapbox, {.encoding = Encoding::terrain_rgb}), ElementsAre(0, IsNan()));
  const Path mapzen = with_gdal("PNG", "t.png", 2, GDT_Byte, {{128, 127}, {200, 255}, {64, 128}});
  EXPECT_THAT(heights(mapzen, {.encoding = Encoding::terrarium}), ElementsAre(200.25, -0.5));
  EXPECT_THAT(refused(mapzen), AllOf(HasSubstr("--encoding terrarium"), HasSubstr("hogback run painted -i")));
  EXPECT_THAT(refused(mapzen, {.encoding = Encoding::terrain_rgb}), HasSubstr("try --encoding terrarium"));
  EXPECT_THAT(refused(write("a.asc", kSmallGrid), {.encoding = Encoding::terrarium}),
              HasSubstr("colour pictures"));
}

TEST_F(InputFiles, AnExrGivesItsRedChannelInMetres) {
  std::array<float, 6> red{-12.5, 2, 3, 4, NAN, 8848.25};
  std::array<float, 6> other{1, 1, 1, 1, 1, 1};
  {
    Imf::Header header(9, 9, Imath::Box2i({4, 5}, {6, 6}));
    Imf::FrameBuffer frame;
    for (const auto& [name, values] :
         {std::pair("A", other.data()), {"B", other.data()}, {"R", red.data()}}) {
      header.channels().insert(name, Imf::Channel(Imf::FLOAT));
      frame.insert(name, Imf::Slice::Make(Imf::FLOAT, values, header.dataWindow()));
    }
    Imf::OutputFile file(path("a.exr").c_str(), header);
    file.setFrameBuffer(frame);
    file.writePixels(2);
  }
  EXPECT_THAT(heights(path("a.exr")), ElementsAre(-12.5, 2, 3, 4, IsNan(), 8848.25));
  EXPECT_THAT(refused(write("cut.exr", read("a.exr").substr(0, 200))), HasSubstr("cut short"));
}

TEST_F(InputFiles, RawSamplesAreLittleEndianAndSquareUnlessToldOtherwise) {
  ReadOptions options{.range = Range{0, 65535}};
  EXPECT_THAT(heights(write("a.RAW", "\x01\x02\x03\x00\x00\x01\xFF\xFF"s), options),
              ElementsAre(513, 3, 256, 65535));
  EXPECT_THAT(heights(write("a.r32", "\x00\x00\x48\xC1"s)), ElementsAre(-12.5));
  const Path oblong = write("b.r16", "\x01\x02\x03\x04\x05\x06");
  EXPECT_THAT(refused(oblong), HasSubstr("--raw-size WxH"));
  EXPECT_THAT(refused(oblong, {.raw_size = Size{2, 2}}), HasSubstr("take 8 bytes, and it has 6"));
  options.raw_size = Size{1, 3};
  options.encoding = Encoding::uint16_be;
  EXPECT_THAT(heights(oblong, options), ElementsAre(258, 772, 1286));
  EXPECT_THAT(refused(write("c.raw", "123456789")), HasSubstr("--encoding uint8 if it is 3 x 3"));

  std::string mac;
  for (int n = 0; n < 256; ++n) mac += {static_cast<char>(n * 77 / 256), static_cast<char>(n * 77)};
  load(write("mac.raw", mac));
  EXPECT_THAT(notes, Contains(HasSubstr("--encoding uint16-be")));
}

TEST_F(InputFiles, AHeaderThatClaimsAnEnormousSizeIsRefused) {
  for (const int side : {30'000, 2'000'000'000}) {
    const auto claiming = [&](const char* text) { return fmt::format(fmt::runtime(text), side); };
    const std::string little(reinterpret_cast<const char*>(&side), 4);
    with_gdal("BMP", "a.bmp", 2, GDT_Byte, {{1, 2}});
    write("a.hdr", claiming("NROWS {0}\nNCOLS {0}\nNBITS 16\n"));
    for (const Path& file :
         {write("a.asc", claiming("ncols {0}\nnrows {0}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2")),
          write("a.pgm", claiming("P5 {0} {0} 255\n12")), write("a.bil", "1234"),
          write("a.bmp", read("a.bmp").replace(18, 8, little + little))}) {
      EXPECT_THAT(refused(file),
                  testing::AnyOf(HasSubstr("cut short"), HasSubstr("is impossible"), HasSubstr("of memory")));
    }
  }
}

TEST_F(InputFiles, AFileThatOnlyNamesAnotherIsNotFollowed) {
  with_gdal("GTiff", "real.tif", 2, GDT_Float32, {{1, 2}});
  const std::string pointer = fmt::format(
      R"(<VRTDataset rasterXSize="2" rasterYSize="1"><VRTRasterBand dataType="Float32" band="1"><SimpleSource>)"
      "<SourceFilename>{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>",
      path("real.tif").string());
  for (const Path& file :
       {write("a.vrt", pointer), write("a.tif", pointer), zip("a.zip", {{"a.tif", pointer}})})
    EXPECT_THAT(refused(file), HasSubstr("not a heightmap that Hogback reads"));
}

TEST_F(InputFiles, EveryPublicSampleReadsToItsManifestOrIsSaidToBeInColour) {
  std::ifstream manifest(shared_data() / "formats" / "MANIFEST.tsv");
  if (!manifest) GTEST_SKIP() << "../shared/data is missing";
  const std::map<std::string, double> shallow{
      {"png/basn0g01.png", 1}, {"png/basn0g02.png", 3}, {"png/basn0g04.png", 15}};
  int checked = 0;
  std::string line;
  for (std::getline(manifest, line); std::getline(manifest, line); ++checked) {
    const std::vector<std::string> row = split(line, '\t');
    const std::string& name = row[0];
    SCOPED_TRACE(name);
    const Path file = shared_data() / "formats" / name;
    ReadOptions options;
    if (name.starts_with("terrain_rgb/")) {
      options.encoding = row[3].ends_with("32768") ? Encoding::terrarium : Encoding::terrain_rgb;
    } else if (std::stoi(row[5]) >= 3 ||
               name.find("3p0") != std::string::npos) {  // PngSuite's palettes are colour
      EXPECT_THAT(refused(file), HasSubstr("colour picture"));
      continue;
    } else if (name.starts_with("png/") || name.starts_with("tiff/minisblack")) {
      options.range = Range{0, shallow.contains(name) ? shallow.at(name) : row[6] == "Byte" ? 255 : 65535};
    }
    const Terrain land = load(file, options);
    EXPECT_EQ(fmt::format("{}x{}", land.size().width, land.size().height), row[4]);
    Statistics expected{std::stof(row[8]), std::stof(row[9]), std::stod(row[10])};
    if (row[5] == "2") {  // the manifest counts transparent pixels, which are voids
      GDALAllRegister();
      const GDALDatasetUniquePtr picture(GDALDataset::Open(file.c_str()));
      std::array<std::array<float, 1024>, 2> bands{};
      ASSERT_EQ(
          picture->RasterIO(GF_Read, 0, 0, 32, 32, bands.data(), 32, 32, GDT_Float32, 2, nullptr, 0, 0, 0),
          CE_None);
      expected = statistics(
          map_cells({32, 32}, [&](std::size_t i) { return bands[1][i] > 0 ? bands[0][i] : kVoid; }));
    }
    const Statistics found = statistics(land.height());
    EXPECT_NEAR(found.min, expected.min, 1e-3);
    EXPECT_NEAR(found.max, expected.max, 1e-3);
    EXPECT_NEAR(found.mean, expected.mean, 1e-6 * std::abs(expected.mean) + 1e-5);
  }
  EXPECT_GT(checked, 55);
}

class SlowInputFiles : public InputFiles {};

TEST_F(SlowInputFiles, TheZippedTileErodesWithTrueSlopesAndItsSeaLeftAlone) {
  const Path tile = shared_data() / "dems" / "S29W072.hgt.zip";
  if (!std::filesystem::exists(tile)) GTEST_SKIP() << "../shared/data is missing";
  const Reply reply = shell("hogback run erode --layers none -o o -i '" + tile.string() + "'");
  ASSERT_EQ(reply.status, 0) << reply.err;
  const Terrain before = load(tile);
  const Terrain after = load(path("o/height.tif"));
  EXPECT_EQ(after.grid().georeference->transform, before.grid().georeference->transform);
  EXPECT_NEAR(after.grid().cell_x / after.grid().cell_y, std::cos(28.5 * std::numbers::pi / 180), 0.006);
  const Raster<Site> sites = classify_sites(before.grid(), before.height());
  const auto sea = [&](std::size_t i) { return sites[i] == Site::sea; };
  EXPECT_GT(sum_cells(sites.cells(), sea), 900'000);
  EXPECT_EQ(sum_cells(sites.cells(),
                      [&](std::size_t i) { return sea(i) && after.height()[i] != before.height()[i]; }),
            0);
  EXPECT_GT(largest_difference(after.height(), before.height()), 10);
  const auto steep = [](const Terrain& land) {
    return quantile(slope_degrees(land.height(), land.grid()), 0.99);
  };
  EXPECT_NEAR(steep(after), steep(before), 5);
  EXPECT_NEAR(steep(before), 25, 8);
}

}  // namespace
}  // namespace hogback::test
