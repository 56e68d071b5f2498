// A build without GDAL, which HOGBACK names, against this one. scripts/check-systems runs these.

#include <gdal_utils.h>
#include <ogr_spatialref.h>

#include "gis/georeference.h"
#include "input_files.h"
#include "recipe/library.h"
#include "released/digest.h"

namespace hogback::test {
namespace {

class SlowExtraDownload : public InputFiles {
 protected:
  void SetUp() override {
    InputFiles::SetUp();
    if (std::getenv("HOGBACK") == nullptr)
      GTEST_SKIP() << "HOGBACK names no other build";  // NOLINT(*-mt-unsafe)
    std::filesystem::copy(Path(HOGBACK_SOURCE_DIR) / "tests/released/0.1/inputs", path(""));
    GDALAllRegister();
  }

  /// As gdal_translate does. `words` start with the two files.
  void translate(const std::string& words) {
    const std::vector<std::string> all = split(words, ' ');
    CPLStringList list;
    for (std::size_t n = 2; n < all.size(); ++n) list.AddString(all[n].c_str());
    const CPLConfigOptionSetter no_side_files("GDAL_PAM_ENABLED", "NO", false);
    const CPLConfigOptionSetter masks("GDAL_TIFF_INTERNAL_MASK", "YES", false);
    const GDALDatasetUniquePtr source(GDALDataset::Open(path(all[0]).c_str()));
    GDALTranslateOptions* options = GDALTranslateOptionsNew(list.List(), nullptr);
    GDALDatasetH made = GDALTranslate(path(all[1]).c_str(), source.get(), options, nullptr);
    GDALTranslateOptionsFree(options);
    ASSERT_NE(made, nullptr);
    GDALClose(made);
  }

  std::string succeed(const std::string& line) {
    const Reply reply = shell(line);
    EXPECT_EQ(reply.status, 0) << line << "\n" << reply.err;
    return reply.err;
  }

  static void expect_same_place(const Grid& found, const Grid& wanted) {
    EXPECT_EQ(found.sea_level, wanted.sea_level);
    ASSERT_EQ(found.georeference.has_value(), wanted.georeference.has_value());
    if (!wanted.georeference) return;
    EXPECT_EQ(found.georeference->transform, wanted.georeference->transform);
    EXPECT_EQ(prj_text(found.georeference->crs), prj_text(wanted.georeference->crs));
  }
};

TEST_F(SlowExtraDownload, ReadsWhatGdalDoesAndKeepsItsPlace) {
  const std::string degrees = " -a_ullr 7 46.1 7.1 46";
  const std::string floats = " -co PREDICTOR=3";
  const std::string scaled = " -a_scale 0.5 -a_offset -7";
  const std::string tile = " -a_ullr 6.999583333 47.000416667 8.000416667 45.999583333";
  for (const std::string& made : std::vector<std::string>{
           "survey.tif a.tif",
           "survey.tif a.tif -co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=16 -co COMPRESS=DEFLATE" + floats,
           "survey.tif a.tif -ot Float64 -co COMPRESS=LZW -co BIGTIFF=YES -co ENDIANNESS=BIG",
           "survey.tif a.tif -ot Int16 -a_nodata -32768 -co COMPRESS=ZSTD -co PREDICTOR=2" + scaled,
           "survey.tif a.tif -ot UInt16 -co NBITS=11 -a_nodata 0",
           "survey.tif a.tif -ot Int32 -co COMPRESS=PACKBITS -b 1 -b 1 -co INTERLEAVE=BAND",
           "survey.tif a.tif -co NBITS=16", "survey.tif a.tif -of COG -co BLOCKSIZE=128 -outsize 300 200",
           "survey.tif a.tif -srcwin 0 -40 80 100 -a_nodata -9999 -co SPARSE_OK=YES -co BLOCKYSIZE=8",
           "survey.tif a.tif -srcwin -5 0 80 60 -a_nodata -3.40282e38",
           "survey.tif a.tif -ot Int16 -a_nodata none -mask 1", "survey.tif a.tif -mo AREA_OR_POINT=Point",
           "survey.tif a.tif -a_ullr 0 0 800 600", "survey.tif a.tif -co PROFILE=BASELINE -co TFW=YES",
           "survey.tif a.tif -a_srs EPSG:4326" + degrees, "survey.tif a.tif -a_srs EPSG:4267" + degrees,
           "survey.tif a.tif -a_srs EPSG:3857",
           "survey.tif a.tif -a_srs EPSG:2229 -a_ullr 6500000 1900000 6508000 1894000",
           "survey.tif a.tif -a_srs EPSG:2227+6360 -a_ullr 6000000 2100600 6000800 2100000",
           "survey.tif a.tif -a_srs EPSG:2263 -co GEOTIFF_VERSION=1.1 -a_ullr 1000000 200600 1000800 200000",
           "survey.tif a.tif -a_srs EPSG:4807 -co GEOTIFF_VERSION=1.1" + degrees,
           "survey.tif a.tif -a_srs EPSG:3832", "survey.tif a.tif -a_srs EPSG:26911+5703",
           "survey.tif a.tif -a_srs EPSG:26911+6360", "survey.tif a.tif -a_srs EPSG:32632+5715",
           "survey.tif a.tif -a_srs ESRI:102008 -a_ullr 0 -2300000 800 -2300600",  // on a parallel that is
                                                                                   // true to scale
           "survey.tif a.asc", "survey.tif a.asc -a_srs EPSG:27700 -a_ullr 400000 300600 400800 300000",
           "survey.tif N46E007.hgt -ot Int16 -a_srs EPSG:4326 -outsize 1201 1201" + tile,
           "survey.tif a.png -ot UInt16 -a_nodata 0 -co WORLDFILE=YES",
           "survey.tif a.png -ot Byte -scale 0 1100 0 15 -co NBITS=4",
           "survey.tif a.png -ot UInt16 -b 1 -b 1 -b 1 -b mask -a_nodata none",
           "survey.tif a.jpg -ot Byte -scale -a_nodata none",
           "grey.png a.tif -ot Byte -scale -co PHOTOMETRIC=MINISWHITE",
           "grey.png a.tif -ot Byte -scale -b 1 -b 1 -b 1 -co COMPRESS=JPEG -co PHOTOMETRIC=YCBCR"}) {
    SCOPED_TRACE(made);
    succeed("rm -f a.* b.*");
    translate(made);
    const std::string name = split(made, ' ')[1];
    succeed(fmt::format("hogback convert {0} b.tif && hogback convert {0} b.r32", name));
    const Terrain wanted = load(path(name));
    for (const char* copy : {"b.tif", "b.r32"}) {
      const Terrain found = load(path(copy));
      EXPECT_EQ(largest_difference(found.height(), wanted.height()), 0) << copy;
      EXPECT_EQ(std::pair(found.grid().cell_x, found.grid().cell_y),
                std::pair(wanted.grid().cell_x, wanted.grid().cell_y))
          << copy;
      expect_same_place(found.grid(), wanted.grid());
    }
  }
}

TEST_F(SlowExtraDownload, SaysWhatNeedsGdal) {
  for (const char* made :
       {"survey.tif a.nc", "survey.tif a.tif -co COMPRESS=LZMA", "grey.png a.bmp -ot Byte"}) {
    translate(made);
    const Reply reply = shell("hogback info " + split(made, ' ')[1]);
    EXPECT_EQ(reply.status, 2) << made;
    EXPECT_THAT(reply.err, HasSubstr("needs GDAL"));
  }
  translate("survey.tif polar.tif -a_srs EPSG:3413");
  write("grey.png.aux.xml", "<PAMDataset><GeoTransform>0, 5, 0, 0, 0, -5</GeoTransform></PAMDataset>");
  for (const char* line : {"convert polar.tif b.tif", "convert grey.png b.tif",
                           "run erode -i survey.tif --set output.rivers=true"})
    EXPECT_THAT(succeed(std::string("hogback ") + line), HasSubstr("no GDAL")) << line;
}

TEST_F(SlowExtraDownload, WorksInFoldersOfAnyNameAgainAndAgain) {
  const std::string folder = "Höhen und 山/мой край";
  succeed(fmt::format("mkdir -p '{0}' && cp survey.tif '{0}/земля 1.tif'", folder));
  const std::string line = fmt::format("hogback run erode -i '{0}/земля 1.tif' -o '{0}/out ü' ", folder);
  succeed(line + "--export unreal,unity,godot,gltf,gis,map");
  EXPECT_THAT(listing(folder + "/out ü"),
              testing::IsSupersetOf({"unreal/height.png", "gltf/terrain.glb", "map/map.png"}));
  succeed(line + "--export unity");
  succeed(line + "--export unity");
  EXPECT_THAT(listing(folder + "/out ü"), testing::Not(testing::Contains(testing::StartsWith("unreal"))));
  succeed(fmt::format(
      "hogback run '{0}/out ü/recipe.toml' -o again && hogback render '{0}/out ü' --size 80 -o 'вид.png'",
      folder));
  EXPECT_TRUE(same_bytes(load(path("again/height.tif")), load(path(folder + "/out ü/height.tif"))));
  EXPECT_THAT(read("вид.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(SlowExtraDownload, StreamsTilesAndOverviewsThatGdalReads) {
  const std::string line = "hogback run hills --size 4500x70 --layers none --set output.view=false -o ";
  succeed(line + "whole && " + line + "parts --stream");
  const Field whole = load(path("whole/height.tif")).height();
  EXPECT_TRUE(same_bytes(load(path("parts/height.tif")).height(), whole));
  const GDALDatasetUniquePtr file(GDALDataset::Open(path("parts/height.tif").c_str()));
  ASSERT_EQ(file->GetRasterBand(1)->GetOverviewCount(), 5);
  float mean = 0;
  ASSERT_EQ(file->GetRasterBand(1)->GetOverview(0)->RasterIO(GF_Read, 2200, 9, 1, 1, &mean, 1, 1, GDT_Float32,
                                                             0, 0),
            CE_None);
  EXPECT_FLOAT_EQ(mean, (whole(4400, 18) + whole(4401, 18) + whole(4400, 19) + whole(4401, 19)) / 4);
}

class SlowExtraDownloadRecipe : public SlowExtraDownload,
                                public testing::WithParamInterface<BuiltInRecipe> {};

TEST_P(SlowExtraDownloadRecipe, HasTheSameBytes) {
  const std::string_view name = GetParam().name;
  const std::string words = fmt::format("run {} --size 160 --layers all --set output.view=false {}", name,
                                        name == "painted" ? "-i map.png" : "");
  succeed(fmt::format("hogback {0} -o other && '{1}' {0} -o own", words, HOGBACK_COMMAND));
  EXPECT_EQ(released::hash_run(path("other")), released::hash_run(path("own")));
}

INSTANTIATE_TEST_SUITE_P(, SlowExtraDownloadRecipe, testing::ValuesIn(built_in_recipes()),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace hogback::test
