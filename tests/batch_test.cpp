#include "export/batch.h"

#include "gis/geotiff.h"
#include "gis/painting.h"
#include "support.h"

namespace hogback::test {
namespace {

class Batch : public InFolder {
 protected:
  /// The seeds that were made afresh.
  std::string made(const std::string& options) {
    const Reply reply = shell("hogback run rain --set terrain.size=40 --set droplets.count=200 -o o " +
                              options + " >log && sed -n 's|^Made o.seed_||p' log | xargs");
    EXPECT_EQ(reply.status, 0) << reply.err;
    return reply.out.substr(0, reply.out.find('\n'));
  }
};

TEST(SeedLists, AreRangesOrListsAndMistakesAreNamed) {
  EXPECT_EQ(parse_seeds("9, 3..5,4"), (Seeds{3, 4, 5, 9}));
  EXPECT_EQ(parse_seeds("9007199254740990..9007199254740991").size(), 2);
  for (const char* text : {"", "1-32", "1..", "..4", "1...4", "a"})
    EXPECT_THAT(refusal([&] { parse_seeds(text); }), HasSubstr("such as 1..32")) << text;
  EXPECT_THAT(refusal([] { parse_seeds("8..2"); }), HasSubstr("write 2..8"));
  EXPECT_THAT(refusal([] { parse_seeds("0..1e15"); }), HasSubstr("at most 1024"));
}

TEST_F(Batch, EachSeedIsTheSingleRunAndHasItsPlaceOnTheSheet) {
  EXPECT_EQ(made("--seeds 1..3 --set terrain.size=448x100"), "1 2 3");
  shell("hogback run rain --size 448x100 --set droplets.count=200 --seed 2 -o single");
  EXPECT_EQ(read("o/seed_2/height.tif"), read("single/height.tif"));
  EXPECT_NE(read("o/seed_3/height.tif"), read("single/height.tif"));
  const Field sheet = read_painting(path("o/contact_sheet.png")).layer("red");
  const Field preview = read_painting(path("single/preview.png")).layer("red");
  const Field second = map_points(preview.size(), [&](int x, int y) { return sheet(472 + x, 12 + y); });
  EXPECT_LT(largest_difference(second, preview), 0.005);
}

TEST_F(Batch, ARerunMakesOnlyWhatIsMissingOrWouldDiffer) {
  EXPECT_EQ(made("--seeds 1..2"), "1 2");
  EXPECT_EQ(made("--seeds 1..3 --threads 1"), "3");
  shell(R"(rm o/seed_1/height.tif && sed -i 's/"files"/"incomplete": true, &/' o/seed_3/report.json)");
  EXPECT_EQ(made("--seeds 1..3"), "1 3");
  for (const char* change :
       {"--set droplets.inertia=0.4", "--export unity", "--export unity --out-range 0:9000"}) {
    EXPECT_EQ(made(std::string("--seeds 2 ") + change), "2") << change;
    EXPECT_EQ(made(std::string("--seeds 2 ") + change), "") << change;
  }
  for (const Terrain& land : {hills({30, 30}), hills({31, 30})}) {
    write_geotiff(disk_file(path("in.tif")), land.grid(), land.height(), "m");
    EXPECT_EQ(made("--seeds 2 -i in.tif"), "2");
    EXPECT_EQ(made("--seeds 2 -i in.tif"), "");
  }
}

TEST_F(Batch, RefusesBeforeItWorks) {
  write("o/contact_sheet.png", "mine");
  EXPECT_THAT(shell("hogback run rain --seeds 1..2 -o o").err,
              HasSubstr("would replace o/contact_sheet.png"));
  EXPECT_EQ(shell("hogback run rain --seeds 1..2 --seed 3 -o o/b").status, 2);
  EXPECT_THAT(listing("o"), testing::ElementsAre("contact_sheet.png"));
}

}  // namespace
}  // namespace hogback::test
