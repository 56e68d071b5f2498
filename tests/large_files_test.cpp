// Surveys and mosaics that are read a window at a time.

#include <fmt/format.h>
#include <gdal_priv.h>

#include "core/statistics.h"
#include "filter/resample.h"
#include "gis/raster_file.h"
#include "gis/system/gdal_scope.h"
#include "import/land.h"
#include "support.h"

namespace hogback::test {
namespace {

class LargeFile : public InFolder {
 protected:
  /// A GeoTIFF that holds nothing but `patch`, at that column and row.
  void write_sparse(const std::string& name, Size size, Field patch, int x, int y, double west = 300'000,
                    double cell = 2) const {
    const GdalScope gdal;
    const std::array<const char*, 5> options{"TILED=YES", "SPARSE_OK=YES", "BIGTIFF=YES", "BLOCKXSIZE=1024",
                                             nullptr};
    const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        path(name).c_str(), size.width, size.height, 1, GDT_Float32, options.data()));
    std::array<double, 6> transform{west, cell, 0, 5'000'000, 0, -cell};
    file->SetGeoTransform(transform.data());
    ASSERT_EQ(file->GetRasterBand(1)->RasterIO(GF_Write, x, y, patch.width(), patch.height(), patch.data(),
                                               patch.width(), patch.height(), GDT_Float32, 0, 0),
              CE_None);
  }

  [[nodiscard]] Terrain land_in(const std::string& name, const ReadOptions& options = {}) const {
    std::vector<std::string> notes;
    return read_land(path(name), options, notes).terrain;
  }
};

TEST_F(LargeFile, ConvertCropsAGeotiffThatNoMemoryCouldHold) {
  write_sparse("huge.tif", {200'000, 150'000}, Field({1, 1}, 1234), 180'003, 140'002);
  ASSERT_EQ(shell("hogback convert huge.tif part.tif --window 180000,140000,10,5").status, 0);
  const Terrain part = land_in("part.tif");
  EXPECT_EQ(part.height()(3, 2), 1234);
  EXPECT_EQ(total(part.height()), 1234);
  EXPECT_THAT(part.grid().georeference.value().transform,
              testing::ElementsAre(660'000, 2, 0, 4'720'000, 0, -2));
  EXPECT_THAT(shell("hogback convert huge.tif part.tif --window 199999,0,10,5").err,
              HasSubstr("does not lie inside"));
  EXPECT_THAT(shell("hogback info huge.tif").err, HasSubstr("take a --window of it"));
}

TEST_F(LargeFile, ConvertCropsAMosaicThatNoMemoryCouldHoldAcrossItsTiles) {
  shell("mkdir tiles");
  write_sparse("tiles/a.tif", {100'000, 90'000}, Field({1, 1}, 5), 99'999, 70'001);
  write_sparse("tiles/b.tif", {100'000, 90'000}, Field({1, 1}, 7), 0, 70'002, 500'004);
  ASSERT_EQ(shell("hogback convert tiles part.tif --window 99998,70000,6,4").status, 0);
  const Terrain part = land_in("part.tif");
  EXPECT_EQ(part.height()(1, 1), 5);
  EXPECT_EQ(part.height()(4, 2), 7);
  EXPECT_EQ(statistics(part.height()).voids, 2 * 4);
  EXPECT_THAT(part.grid().georeference.value().transform,
              testing::ElementsAre(499'996, 2, 0, 4'860'000, 0, -2));
  EXPECT_THAT(shell("hogback convert tiles gap.tif --window 100000,0,2,9").err,
              HasSubstr("every sample in that window is void"));
}

TEST_F(LargeFile, ConvertStreamsAndShrinksASurveyThatIsTooWideToHold) {
  write_sparse("wide.tif", {70'000, 1000}, Field({200, 200}, 90), 60'000, 400);
  const Reply copied = shell("hogback convert wide.tif copy.tif");
  EXPECT_THAT(copied.err, HasSubstr("streaming needs about"));
  EXPECT_EQ(total(land_in("copy.tif", {.window = Window{59'000, 0, {2000, 1000}}}).height()), 90 * 200 * 200);

  ASSERT_EQ(shell("hogback convert wide.tif small.tif --size 3500").status, 0);
  const Terrain small = land_in("small.tif");
  EXPECT_EQ(small.size(), (Size{3500, 50}));
  EXPECT_EQ(small.height()(3005, 25), 90);
  // Averaging keeps the volume, but for the overshoot that is removed at the block's cliffs.
  EXPECT_NEAR(total(small.height()) * 20 * 20 / (90 * 200 * 200), 1, 0.03);
}

TEST_F(LargeFile, RefineBuildsAWindowOfAHugeSurveyInItsTruePlace) {
  write_sparse("huge.tif", {60'000, 50'000}, hills({96, 96}).height(), 10, 49'900, 300'000, 30);
  const Reply reply =
      shell("hogback run refine -i huge.tif --set terrain.enlarge=2 --window 60,99840,100,80 -o r");
  ASSERT_EQ(reply.status, 0) << reply.err;
  EXPECT_THAT(reply.err, HasSubstr("made from its samples 0,49152,1024,848"));
  const Terrain fine = land_in("r");
  EXPECT_THAT(fine.grid().georeference.value().transform,
              testing::ElementsAre(300'900, 15, 0, 3'502'400, 0, -15));
  const auto misfit = [&](int x, int y) {
    return rms_difference(resample(fine, Size{50, 40}).height(),
                          land_in("huge.tif", {.window = Window{x, y, {50, 40}}}).height());
  };
  EXPECT_LT(3 * misfit(30, 49'920),
            std::min({misfit(29, 49'920), misfit(31, 49'920), misfit(30, 49'919), misfit(30, 49'921)}));
}

TEST_F(LargeFile, ARefinementThatIsTooLargeOrWouldLoseItsPlaceIsRefused) {
  write_sparse("huge.tif", {70'000, 1000}, Field({1, 1}, 1), 0, 0);
  EXPECT_THAT(shell("hogback run refine -i huge.tif --window 0,0,9,9").err,
              HasSubstr("needs a smaller --size"));
  {
    const GdalScope gdal;
    const GDALDatasetUniquePtr file(GDALDataset::Open(path("huge.tif").c_str(), GDAL_OF_UPDATE));
    file->SetMetadataItem(kUnplacedKey, "1");
  }
  EXPECT_THAT(shell("hogback run refine -i huge.tif --set terrain.enlarge=2 --window 0,0,9,9").err,
              HasSubstr("would lose its place"));
}

TEST(Resampling, AWindowIsThatPartOfTheWholeFromOnlyTheSamplesThatItNames) {
  Terrain land = with_layer(hills({90, 70}), "mask", [](int x, int y) { return (x * y) % 2; });
  for (const Size size : {Size{200, 151}, Size{31, 20}, Size{90, 33}, Size{90, 70}}) {
    const Terrain whole = resample(land, size, Overshoot::removed);
    for (const Window& window : windows_over(size, {23, 17})) {
      const Resampling how = Resampling::part(land.grid(), size, window);
      EXPECT_LT(how.source.size.cells(), land.size().cells());
      const Terrain part = resample(crop(land, how.source), how, Overshoot::removed);
      EXPECT_TRUE(same_bytes(part, crop(whole, window)));
      EXPECT_EQ(part.grid(), crop(whole, window).grid());
    }
  }
}

}  // namespace
}  // namespace hogback::test
