// `run --stream`, and reading a window of what it writes.

#include <fmt/format.h>
#include <gdal_priv.h>

#include "core/statistics.h"
#include "filter/resample.h"
#include "gis/system/gdal_scope.h"
#include "import/land.h"
#include "support.h"

namespace hogback::test {
namespace {

class Stream : public InFolder {
 protected:
  /// Three parts, of which the last is one sample wide.
  void SetUp() override {
    InFolder::SetUp();
    write("r.toml", R"(terrain = {size = [4097, 41], start_size = 400, extent = 8192, sea_level = 10}
        output = {layers = ["outcrop", "density_trees"], rivers = true}
        pass = [{kind = "noise", relief = 200, frequency = 20}, {kind = "breach"}, {kind = "ground", world_cell = 20},
                {kind = "scatter", id = "trees", spacing = 30, write_points = false}])");
  }

  [[nodiscard]] Terrain land_in(const std::string& folder, const ReadOptions& options = {}) const {
    std::vector<std::string> notes;
    return read_land(path(folder), options, notes).terrain;
  }

  [[nodiscard]] Reply killed_at(int move) const {
    return shell(fmt::format("ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='{}' KILL_AT_MOVE={} {}",
                             HOGBACK_MISHAP, move, kStream));
  }

  static constexpr const char* kStream = "hogback run r.toml --stream -o s";
};

TEST_F(Stream, WritesTheFilesAndTheLandOfAWholeRunAndSaysWhatDiskItNeeds) {
  const Reply whole = shell("hogback run r.toml -o w");
  const Reply streamed = shell(kStream);
  ASSERT_EQ(streamed.status, 0) << streamed.err;
  EXPECT_THAT(streamed.err, HasSubstr("streaming needs about 0.1 GB"));
  EXPECT_EQ(streamed.out.substr(0, streamed.out.find(" in ")), whole.out.substr(0, whole.out.find(" in ")));
  EXPECT_EQ(listing("s"), listing("w"));
  EXPECT_TRUE(same_bytes(land_in("s"), land_in("w")));
  EXPECT_EQ(land_in("s").grid(), land_in("w").grid());
  EXPECT_EQ(read("s/scenery.json"), read("w/scenery.json"));
}

TEST_F(Stream, ItsSlopeHasNoSeams) {
  ASSERT_EQ(shell("hogback run r.toml -o w --layers slope").status, 0);
  ASSERT_EQ(shell(kStream + std::string(" --layers slope")).status, 0);
  EXPECT_TRUE(same_bytes(land_in("s/layers/slope.tif").height(), land_in("w/layers/slope.tif").height()));
}

TEST_F(Stream, ABatchKeepsOnlyTheSeedsThatWereMadeTheSameWay) {
  const std::string batch = "hogback run r.toml --seeds 1..1";
  EXPECT_THAT(shell(batch + " --stream").out, HasSubstr("Made"));
  EXPECT_THAT(shell(batch + " --stream").out, HasSubstr("Kept"));
  EXPECT_THAT(shell(batch).out, HasSubstr("Made"));
}

TEST_F(Stream, ItsGeotiffIsTiledAndCompressedWithOverviewsOfTheMeans) {
  ASSERT_EQ(shell(kStream).status, 0);
  const GdalScope gdal;
  const GDALDatasetUniquePtr file(GDALDataset::Open(path("s/height.tif").c_str()));
  EXPECT_STREQ(file->GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"), "DEFLATE");
  GDALRasterBand& band = *file->GetRasterBand(1);
  Size block;
  band.GetBlockSize(&block.width, &block.height);
  EXPECT_EQ(block, (Size{256, 256}));
  ASSERT_EQ(band.GetOverviewCount(), 5);
  const Field height = land_in("s").height();
  for (int level = 0; level < 5; ++level) {
    const int side = 2 << level;
    float value = 0;
    ASSERT_EQ(
        band.GetOverview(level)->RasterIO(GF_Read, 3008 / side, 0, 1, 1, &value, 1, 1, GDT_Float32, 0, 0),
        CE_None);
    const Statistics under = statistics(crop(height, {3008, 0, {side, side}}));
    EXPECT_NEAR(value, under.mean, level < 3 ? 1e-3 : (under.max - under.min) / 3) << level;
  }
}

TEST_F(Stream, AKilledRunGoesOnFromItsFinishedPartsWhereverItWasKilled) {
  ASSERT_EQ(shell("hogback run r.toml -o w").status, 0);
  // Each part takes four moves, and each joined layer one.
  for (const auto& [move, finished] : {std::pair(3, 0), std::pair(7, 1), std::pair(9, 2), std::pair(14, 3)}) {
    shell("rm -r s");
    ASSERT_NE(killed_at(move).status, 0);
    EXPECT_FALSE(exists(path("s/height.tif")));
    const Reply resumed = shell(kStream);
    EXPECT_EQ(resumed.err.find(fmt::format("has finished {} of the 3 parts", finished)) != std::string::npos,
              finished > 0)
        << resumed.err;
    EXPECT_TRUE(same_bytes(land_in("s"), land_in("w"))) << move;
    EXPECT_EQ(listing("s"), listing("w"));
  }
}

TEST_F(Stream, KeepsNoPartOfAnotherRunAndBuildsADamagedOneAgain) {
  ASSERT_NE(killed_at(9).status, 0);
  EXPECT_THAT(shell(kStream + std::string(" --seed 2")).err, HasSubstr("another run left unfinished"));
  ASSERT_EQ(shell("hogback run r.toml -o w --seed 2").status, 0);
  EXPECT_TRUE(same_bytes(land_in("s"), land_in("w")));

  ASSERT_NE(killed_at(9).status, 0);
  EXPECT_THAT(shell("hogback run r.toml -o s --size 100").err, HasSubstr("parts of an unfinished run"));
  ASSERT_EQ(shell("truncate -s 5000 s/.hogback-parts/*/layers/height/0_0.tif").status, 0);
  EXPECT_THAT(shell(kStream).err, HasSubstr("is damaged, so it is built again"));
  ASSERT_EQ(shell("hogback run r.toml -o w").status, 0);
  EXPECT_TRUE(same_bytes(land_in("s"), land_in("w")));
}

TEST_F(Stream, AFullDiskLeavesNothingThatLooksFinished) {
  ASSERT_EQ(shell("hogback run r.toml -o w").status, 0);
  int failures = 0;
  for (int blocks = 100; true; blocks += blocks / 2, ++failures) {
    const Reply reply = shell(fmt::format("ulimit -f {}; {}", blocks, kStream));
    if (reply.status == 0) break;
    ASSERT_THAT(reply.err, HasSubstr("cannot write"));
    EXPECT_FALSE(exists(path("s/height.tif")));
  }
  EXPECT_GE(failures, 3);
  EXPECT_TRUE(same_bytes(land_in("s"), land_in("w")));
}

TEST_F(Stream, TakesAWindowAndSaysWhatItLeavesOutOrCannotDo) {
  const std::string words = " --window 1000,5,2500,30 --set trees.write_points=true";
  ASSERT_EQ(shell("hogback run r.toml -o w" + words).status, 0);
  ASSERT_EQ(shell(kStream + words).status, 0);
  EXPECT_GT(read("w/points/trees.csv").size(), 1000);
  EXPECT_EQ(shell("sort s/points/trees.csv").out, shell("sort w/points/trees.csv").out);
  EXPECT_TRUE(same_bytes(land_in("s"), land_in("w")));
  EXPECT_EQ(land_in("s").grid(), land_in("w").grid());
  EXPECT_THAT(shell(kStream + std::string(" --export godot")).err,
              HasSubstr("godot needs all of its land at once"));
  EXPECT_THAT(shell("hogback run rain --size 64 --stream").err, HasSubstr("cut from the whole map"));
  EXPECT_THAT(shell("hogback run rain --size 100000 --stream").err, HasSubstr("must be built whole"));
}

TEST_F(Stream, AVastMapStreamsUnaskedAndIsRefusedADiskThatIsTooSmall) {
  if (std::filesystem::space(path("")).available > 5e11) GTEST_SKIP() << "this disk could hold it";
  const Reply reply =
      shell("hogback run mountains --size 262145 --set ground.world_cell=60 --export unity -o s");
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err,
              testing::ContainsRegex("needs about [0-9]{3}.* GB of disk, and .* is free; make room"));
  EXPECT_FALSE(exists(path("s")));
}

TEST_F(Stream, AWindowOfAFolderIsThatPartOfIt) {
  ASSERT_EQ(shell(kStream).status, 0);
  const Window window{2000, 7, {100, 20}};
  const Terrain expected = crop(land_in("s"), window);
  const Terrain part = land_in("s", {.window = window});
  EXPECT_TRUE(same_bytes(part, expected));
  EXPECT_EQ(part.grid(), expected.grid());
  EXPECT_EQ(part.scenery().scatters.size(), 1);
}

}  // namespace
}  // namespace hogback::test
