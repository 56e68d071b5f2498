// Engines' tiles that are written a few at a time, against the same export of the whole land.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "export/single_file.h"
#include "import/land.h"
#include "landform/placed/geometry.h"
#include "support.h"

namespace hogback::test {
namespace {

class StreamedExport : public InFolder {
 protected:
  /// A valley that runs east through three parts, with a road across the first seam.
  void SetUp() override {
    InFolder::SetUp();
    write("r.toml", R"(terrain = {size = [4500, 200], start_size = 450, extent = 9000}
        output = {layers = ["river"]}
        pass = [{kind = "noise", relief = 25, frequency = 30},
                {kind = "river", id = "main", points = [[20, 200, 0], [5000, 220, -60]], width = 8},
                {kind = "road", points = [[3600, 60], [4700, 70]], max_slope = 20},
                {kind = "droplets", count = 20000}, {kind = "breach"}, {kind = "flow"}, {kind = "ground", world_cell = 20},
                {kind = "shape", reach = 20}, {kind = "materials", ground = true}, {kind = "colour"},
                {kind = "scatter", id = "trees", spacing = 12}])");
  }

  [[nodiscard]] nlohmann::json json_in(const std::string& name) const {
    return nlohmann::json::parse(read(name));
  }

  /// Every tile must have the same bytes, and every table of points the same rows.
  void expect_same_exports(const std::string& whole, const std::string& streamed,
                           const std::vector<std::string>& unlike = {}) const {
    ASSERT_EQ(listing(streamed), listing(whole));
    for (const std::string& name : listing(whole)) {
      const auto starts = [&](const std::string& start) { return name.starts_with(start); };
      const std::string a = fmt::format("{}/{}", whole, name);
      const std::string b = fmt::format("{}/{}", streamed, name);
      if (starts("splines.") || std::ranges::any_of(unlike, starts)) continue;
      if (starts("points/")) {
        EXPECT_GT(read(a).size(), 10'000);
        EXPECT_TRUE(shell("sort " + a).out == shell("sort " + b).out) << b;
      } else if (name == "import.json") {
        // The materials' mean colours are judged from the middle of the map.
        auto facts = json_in(b);
        facts["material_looks"] = json_in(a)["material_looks"];
        EXPECT_EQ(facts, json_in(a));
      } else if (name != "import.txt") {
        EXPECT_TRUE(read(a) == read(b)) << b;
      }
    }
  }

  [[nodiscard]] Reply killed_at(int move, const std::string& line) const {
    return shell(fmt::format("ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='{}' KILL_AT_MOVE={} {}",
                             HOGBACK_MISHAP, move, line));
  }
};

class StreamedTiles : public StreamedExport,
                      public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(StreamedTiles, HaveTheBytesOfAWholeExport) {
  const char* target = GetParam().first;
  const std::string line = fmt::format("hogback run r.toml --export {} {}", target, GetParam().second);
  ASSERT_EQ(shell(line + " -o w").status, 0);
  const Reply streamed = shell(line + " -o s --stream");
  ASSERT_EQ(streamed.status, 0) << streamed.err;
  EXPECT_EQ(listing("s"), listing("w"));
  expect_same_exports(fmt::format("w/{}", target), fmt::format("s/{}", target));

  const auto road_in = [&](const char* folder) {
    const nlohmann::json all = json_in(fmt::format("{}/{}/splines.json", folder, target))["splines"];
    return std::ranges::find(all, "road", [](const auto& each) { return each["kind"]; })->at("points");
  };
  const double metre = std::string_view(target) == "unreal" ? 100 : 1;
  for (const char* axis : {"x", "y", "z"}) {
    EXPECT_NEAR(road_in("s").front()["position"][axis], road_in("w").front()["position"][axis], 0.01 * metre);
    EXPECT_NEAR(road_in("s").back()["position"][axis], road_in("w").back()["position"][axis], 0.01 * metre);
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, StreamedTiles,
                         testing::Values(std::pair("unreal", "--tile 700 --mask slope,outcrop"),
                                         std::pair("unreal",
                                                   "--tile 505 --shared-edges --out-range -200:300"),
                                         std::pair("unity", "--tile 257")));

TEST_F(StreamedExport, OfAWindowSaysThatItStandsAloneAsAWholeOneDoes) {
  const std::string line = "hogback run rain --size 129 --set droplets.count=500 --export unity";
  const std::string window = " --window 10,10,65,65";
  const auto note = testing::HasSubstr("an export of a window stands alone");
  EXPECT_THAT(shell(line + window + " -o w").err, note);
  EXPECT_THAT(shell(line + window + " -o s --stream").err, note);
  const auto all = shell(line + " -o all --stream");
  EXPECT_EQ(all.status, 0) << all.err;
  EXPECT_THAT(all.err, testing::Not(note));
}

TEST_F(StreamedExport, NaturalRiversKeepToTheirBedsAsWellAsThoseOfAWholeExportAndCrossTheSeams) {
  const std::string line =
      "hogback run mountains --size 7674 --window 2500,4000,2305,500 --export unity --tile 2049 --layers "
      "river";
  ASSERT_EQ(shell(line + " -o w").status, 0);
  ASSERT_EQ(shell(line + " -o s --stream").status, 0);
  std::vector<std::string> notes;
  const Terrain land = read_land(path("s"), {}, notes).terrain;
  const nlohmann::json facts = json_in("s/unity/import.json");
  const double north = (facts["height"].get<double>() - 1) * facts["cell_m"].get<double>();
  const MapFrame frame{{}, land.grid().cell_x, land.grid().cell_y};
  const double seam = kPartSide * frame.cell_x;
  const auto share_on_beds = [&](const std::string& folder) {
    double points = 0;
    double on_bed = 0;
    int crossings = 0;
    const nlohmann::json splines = json_in(folder + "/unity/splines.json")["splines"];
    for (const auto& spline : splines) {
      std::optional<Point> last;
      for (const auto& point : spline["points"]) {
        const Point at{point["position"]["x"], north - point["position"]["z"].get<double>()};
        ++points;
        on_bed += value_at(land.layer(kRiverBed), frame, at) > 0.3F ? 1 : 0;
        crossings += last && (last->x < seam) != (at.x < seam) ? 1 : 0;
        last = at;
      }
    }
    EXPECT_GT(points, 500);
    EXPECT_GT(crossings, 0);
    return on_bed / points;
  };
  EXPECT_GT(share_on_beds("w"), 0.8);
  EXPECT_GT(share_on_beds("s"), share_on_beds("w") - 0.1);
}

TEST_F(StreamedExport, AKilledOneKeepsItsFinishedTilesAndWritesADamagedOneAgain) {
  const std::string line = "hogback run r.toml --export unity --tile 257";
  ASSERT_EQ(shell(line + " -o w").status, 0);
  // The layers take 19 moves, and a block of tiles about 110.
  ASSERT_NE(killed_at(270, line + " -o s --stream").status, 0);
  EXPECT_FALSE(exists(path("s/unity")));
  ASSERT_EQ(shell("cd s/.hogback-parts/*/unity && ln height_0_0.raw ../../../../first && truncate -s 9 "
                  "normal_9_0.png")
                .status,
            0);
  EXPECT_THAT(shell(line + " -o s --stream").err, HasSubstr("has finished 1 of the 3 blocks of tiles"));
  EXPECT_TRUE(same_file(path("first"), path("s/unity/height_0_0.raw")));
  // Nothing is lost while the files are moved into place, either.
  ASSERT_NE(killed_at(400, line + " -o s --stream").status, 0);
  EXPECT_THAT(shell(line + " -o s --stream").err, HasSubstr("has finished 3 of the 3 blocks of tiles"));
  EXPECT_EQ(listing("s"), listing("w"));
  expect_same_exports("w/unity", "s/unity");
}

TEST_F(StreamedExport, ConvertTakesARunsFolderAndAFullDiskLeavesNoTile) {
  ASSERT_EQ(shell("hogback run r.toml --layers all -o r").status, 0);
  const std::string line = "hogback convert r --export unreal --tile 700";
  ASSERT_EQ(shell(line + " -o w").status, 0);
  EXPECT_THAT(shell("ulimit -f 300; " + line + " -o s --stream").err, HasSubstr("cannot write"));
  EXPECT_FALSE(exists(path("s/unreal")));
  ASSERT_EQ(shell(line + " -o s --stream").status, 0);
  EXPECT_EQ(listing("s"), listing("w"));
  expect_same_exports("w/unreal", "s/unreal");
}

TEST_F(StreamedExport, ASurveyWithUnequalCellsAndAPartThatIsAllVoidKeepsItsHeightsAndHoles) {
  const Terrain land = with_voids(hills({5000, 90}), [](int x, int) { return x > 1900 && x < 4700; });
  Grid grid = land.grid();
  grid.cell_y = 40;
  grid.georeference = {{500'000, 30, 0, 4'000'000, 0, -40}, ""};
  std::vector<std::string> notes;
  write_terrain(path("survey.tif"), Terrain(grid, land.height()), {}, notes);
  const std::string line = "hogback convert survey.tif --export unity --tile 129";
  ASSERT_EQ(shell(line + " -o w").status, 0);
  ASSERT_EQ(shell(line + " -o s --stream").status, 0);
  ASSERT_EQ(listing("s"), listing("w"));
  const double samples_to_a_tile = 128 * json_in("w/unity/import.json")["cell_m"].get<double>() / 30;
  int compared = 0;
  for (const std::string& name : listing("w/unity")) {
    if (!name.starts_with("holes")) continue;
    EXPECT_TRUE(read("s/unity/" + name) == read("w/unity/" + name)) << name;
    // A void is bridged from what its own part holds.
    const int column = std::stoi(name.substr(std::string_view("holes_").size()));
    const std::string heights = fmt::format("unity/height_{}_0.raw", column);
    if ((column + 1) * samples_to_a_tile > 1890 && column * samples_to_a_tile < 4710) continue;
    EXPECT_TRUE(read("s/" + heights) == read("w/" + heights)) << heights;
    ++compared;
  }
  EXPECT_GT(compared, 12);

  // The void is bridged with no cliff where two blocks of tiles meet.
  const auto middle_row = [&](int column) {
    const Field tile = read_terrain(path(fmt::format("s/unity/height_{}_0.raw", column)), {}, notes).height();
    return std::pair(tile(0, 50), tile(128, 50));
  };
  for (int column = 1; exists(path(fmt::format("s/unity/height_{}_0.raw", column))); ++column)
    EXPECT_NEAR(middle_row(column - 1).second, middle_row(column).first, 0.5) << column;
}

}  // namespace
}  // namespace hogback::test
