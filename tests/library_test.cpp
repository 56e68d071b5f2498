// The public C++ interface, through the shared library.

#include <future>

#include "gis/geotiff.h"
#include "hogback/hogback.h"
#include "import/read.h"
#include "support.h"

namespace hogback::test {
namespace {

using testing::ThrowsMessage;

Heightmap heightmap_from(const Terrain& land) {
  const Grid& grid = land.grid();
  return {grid.size.width,
          grid.size.height,
          grid.cell_x,
          grid.cell_y,
          {land.height().begin(), land.height().end()}};
}

class Library : public InFolder {
 protected:
  void expect_same(const std::vector<float>& values, const std::string& file) {
    std::vector<std::string> notes;
    const Field written = read_layer_file(path(file), {}, notes).height();
    ASSERT_EQ(values.size(), written.cells());
    EXPECT_TRUE(same_bytes(map_cells(written.size(), [&](std::size_t i) { return values[i]; }), written))
        << file;
  }
};

TEST_F(Library, GivesTheCommandsBytes) {
  ASSERT_EQ(shell("hogback run rain --size 64 --seed 5 --set droplets.count=900 -o a").status, 0);
  expect_same(hogback::run("rain", {.seed = 5, .size = 64, .settings = {"droplets.count=900"}}).heights,
              "a/height.tif");

  const Terrain land = with_voids(Terrain({{37, 91}, 20, 30}, hills({37, 91}).height()),
                                  [](int x, int y) { return x == 9 && y > 80; });
  write_geotiff(disk_file(path("in.tif")), land.grid(), land.height(), "m");
  const std::string recipe = R"(pass = [{kind = "stream_power"}, {kind = "droplets", count = 500}])";
  write("r.toml", recipe);
  ASSERT_EQ(shell("hogback run r.toml -i in.tif --sea-level 100 -o b").status, 0);
  Heightmap mine = heightmap_from(land);
  mine.sea_level = 100;
  for (const std::string& given : {recipe, path("r.toml").string()}) {
    const Heightmap result = hogback::run(given, mine);
    EXPECT_EQ(std::tuple(result.width, result.cell_y, result.sea_level),
              std::tuple(37, 30.0, mine.sea_level));
    expect_same(result.heights, "b/height.tif");
    expect_same(result.layers.at("wear"), "b/layers/wear.tif");
  }
  EXPECT_EQ(shell("hogback --version").out, "hogback " + hogback::version() + "\n");
}

TEST_F(Library, TakesLayersAsMasks) {
  Heightmap land = heightmap_from(hills({40, 40}));
  land.layers["south"].assign(800, 0);
  land.layers["south"].resize(1600, 1);
  const Heightmap result = hogback::run(R"(pass = [{kind = "stream_power", mask = "south"}])", land);
  EXPECT_TRUE(std::equal(land.heights.begin(), land.heights.begin() + 800, result.heights.begin()));
  EXPECT_NE(land.heights, result.heights);
}

TEST_F(Library, NamesEachMistake) {
  const auto expect_error = [](const std::string& recipe, const Heightmap& land, const Options& options,
                               const char* words) {
    EXPECT_THAT([&] { hogback::run(recipe, land, options); }, ThrowsMessage<Error>(HasSubstr(words)));
  };
  const Heightmap land = heightmap_from(hills({8, 8}));
  expect_error("erod", land, {}, "did you mean 'erode'");
  expect_error("rain", land, {.settings = {"droplets.inertia=7"}}, "inertia is 7");
  expect_error("seed = 1 #" + std::string(1'000'000, '-'), land, {}, "limited to 1 MB");
  expect_error("rain", land, {.threads = -1}, "threads is -1");
  expect_error("rain", {8, 9, 1, 1, land.heights}, {}, "has 64 values, and 8 x 9 samples need 72");
  expect_error("rain", {8, 8, 0, 0, land.heights}, {}, "a cell of 0 m");
  expect_error("rain", {8, 8, 1, 1, land.heights, {{"protect", {1}}}}, {}, "'protect' has 1 values");
  expect_error(R"(pass = [{kind = "import", file = "a.png", into = "a"}])", land, {}, "reads no heightmaps");
}

TEST_F(Library, ReportsProgressStopsAndRunsOnSeveralThreads) {
  std::atomic<bool> stop = false;
  Options options{.size = 48, .stop = &stop};
  options.progress = [&](const std::string& pass, double /*done*/) { stop = pass == "droplets"; };
  EXPECT_THROW(hogback::run("rain", options), Stopped);

  const auto make = [] {
    return hogback::run("rain", {.size = 48, .settings = {"droplets.count=3000"}}).heights;
  };
  std::future<std::vector<float>> other = std::async(std::launch::async, make);
  const std::vector<float> mine = make();
  EXPECT_EQ(mine, other.get());
}

}  // namespace
}  // namespace hogback::test
