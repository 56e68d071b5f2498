// The command, as a user runs it.

#include <nlohmann/json.hpp>

#include "recipe/library.h"
#include "support.h"

namespace hogback::test {
namespace {

using Json = nlohmann::json;
using testing::Contains;
using testing::ElementsAre;

class Command : public InFolder {
 protected:
  static constexpr const char* kRain = "hogback run rain --size 48 --set droplets.count=2000 ";

  void succeed(const std::string& line) const {
    const Reply reply = shell(line);
    ASSERT_EQ(reply.status, 0) << line << "\n" << reply.err;
  }

  void expect_refused(const std::string& line, const std::string& message) const {
    const Reply reply = shell(line);
    EXPECT_EQ(reply.status, 2) << line;
    EXPECT_THAT(reply.err, HasSubstr(message)) << line;
    EXPECT_EQ(std::count(reply.err.begin(), reply.err.end(), '\n'), 1) << reply.err;
  }
};

TEST_F(Command, WritesTheFolderAndAReportThatListsIt) {
  const Reply reply = shell(std::string(kRain) + "--threads 3 --simd scalar");
  EXPECT_EQ(reply.err, "");
  EXPECT_THAT(reply.out, HasSubstr("out/rain/preview.png"));
  EXPECT_THAT(listing("out/rain"),
              ElementsAre("height.tif", "layers/deposit.tif", "layers/wear.tif", "preview.png",
                          "preview_height.png", "preview_sediment.png", "recipe.toml", "report.json"));
  const Json report = Json::parse(read("out/rain/report.json"));
  EXPECT_EQ(report["files"], listing("out/rain"));
  EXPECT_EQ(report["simd"], "scalar");
  EXPECT_EQ(report["threads"], 3);
  EXPECT_EQ(report["passes"][1]["drops"], 2000);
  for (const char* key : {"id", "kind", "seconds", "steps", "eroded_m3", "deposited_m3", "carried_off_m3"}) {
    EXPECT_TRUE(report["passes"][1].contains(key)) << key;
  }
}

TEST_F(Command, TheResolvedRecipeGivesTheSameBytes) {
  succeed(std::string(kRain) +
          "--seed 9007199254740991 -o a --threads 1 && hogback run a/recipe.toml -o b --threads 8");
  EXPECT_EQ(read("a/height.tif"), read("b/height.tif"));
  succeed("hogback convert a/height.tif 'my land.png' && rm 'my land.png.json'");
  succeed(
      "hogback run rain -i 'my land.png' --cell 7 --range -50:300 --sea-level -10 --size 40x30 --set "
      "droplets.count=900 -o c");
  succeed("cd a && hogback run ../c/recipe.toml -o ../d && cd .. && hogback run d/recipe.toml -o d");
  EXPECT_EQ(read("c/height.tif"), read("d/height.tif"));
  const Json info = Json::parse(shell("hogback info d/height.tif --json").out);
  EXPECT_EQ(std::tuple(info["width"], info["height"], info["voids"], info["sea_level"]),
            std::tuple(40, 30, 0, -10));
  EXPECT_NEAR(info["cell_x"].get<double>(), 7.0 * 47 / 39, 1e-9);
}

TEST_F(Command, ARerunRemovesItsOwnStaleFilesAndNoOthers) {
  succeed(std::string(kRain) + "-o o --layers wear,slope");
  EXPECT_THAT(listing("o"), Contains("layers/slope.tif"));
  write("o/layers/mine.txt", "keep");
  write("victim.txt", "keep");
  Json report = Json::parse(read("o/report.json"));
  report["files"].push_back("../victim.txt");
  report["files"].push_back("./height.tif");
  write("o/report.json", report.dump());
  succeed(std::string(kRain) + "-o o --until noise");
  EXPECT_THAT(listing("o"), ElementsAre("height.tif", "layers/mine.txt", "preview.png", "preview_height.png",
                                        "recipe.toml", "report.json"));
  EXPECT_EQ(read("victim.txt"), "keep");
}

TEST_F(Command, NeverOverwritesAnInputOrAStrangersFile) {
  succeed(std::string(kRain) + "-o o");
  const std::string before = read("o/height.tif");
  expect_refused("hogback run erode -i o/height.tif -o o", "which this run reads");
  expect_refused("hogback run o/recipe.toml --seed 5 -o o", "which this run reads");
  expect_refused("hogback convert o/height.tif ./o/height.tif", "never overwritten");
  EXPECT_EQ(read("o/height.tif"), before);
  write("theirs/preview.png", "precious");
  expect_refused(std::string(kRain) + "-o theirs", "no run in that folder wrote");
  EXPECT_THAT(listing("theirs"), ElementsAre("preview.png"));
}

TEST_F(Command, AnExportReplacesOnlyAnEarlierExport) {
  succeed(std::string(kRain) + "-o o --export unity --export unreal");
  const Json report = Json::parse(read("o/report.json"));
  EXPECT_EQ(report["files"], listing("o"));
  EXPECT_EQ(Json::parse(read("o/unity/import.json"))["files"], listing("o/unity"));
  write("o/unity/height.raw.meta", "Unity's");
  const Reply reply = shell("hogback convert o -o o --export unity --tile 33");
  EXPECT_THAT(reply.out, HasSubstr(read("o/unity/import.txt")));
  EXPECT_THAT(listing("o/unity"), AllOf(Contains("wear_1_1.png"), testing::Not(Contains("height.raw"))));
  expect_refused("hogback convert o/unreal/height.png -o o --export unreal -q", "which this run reads");
  expect_refused("hogback convert o o/height.tif", "never overwritten");
  succeed(std::string(kRain) + "-o o");
  EXPECT_THAT(listing("o/unity"), ElementsAre("height.raw.meta"));
  EXPECT_FALSE(std::filesystem::exists(path("o/unreal")));

  write("theirs/godot/colour.png", "precious");
  expect_refused("hogback convert o -o theirs --export unity --export godot", "theirs/godot/colour.png");
  EXPECT_THAT(listing("theirs"), ElementsAre("godot/colour.png"));
  write("o/height.tif.ovr", "QGIS's");
  EXPECT_THAT(shell(std::string(kRain) + "-o o").err, HasSubstr("height.tif.ovr describes the earlier land"));
}

TEST_F(Command, WhatIsSaidOfAnInputGoesIntoTheResolvedRecipe) {
  std::string bytes;
  for (int n = 0; n < 12 * 8; ++n) bytes += {static_cast<char>(n * n % 97), 'x'};
  write("in.raw", bytes);
  succeed(
      "hogback run rain -i in.raw --raw-size 12x8 --encoding uint16-be --set droplets.count=50 -o a && "
      "hogback run a/recipe.toml -o b");
  EXPECT_THAT(read("a/recipe.toml"), HasSubstr("encoding = \"uint16-be\"\nraw_size = [12, 8]"));
  EXPECT_EQ(read("a/height.tif"), read("b/height.tif"));
}

TEST_F(Command, ThePlainsCellDoesNotRescaleAFile) {
  write("plain.toml", "[terrain]\ncell = 5\nsize = 9\n[[pass]]\nkind = 'noise'");
  write("land.asc", "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 30 1 2 3 4");
  succeed("hogback run plain.toml -i land.asc -o a && hogback run plain.toml -i land.asc --cell 7 -o b");
  EXPECT_EQ(Json::parse(shell("hogback info a/height.tif --json").out)["cell_x"], 30);
  EXPECT_EQ(Json::parse(shell("hogback info b/height.tif --json").out)["cell_x"], 7);
}

TEST_F(Command, StrayFilesAmongTheLayersAreLeftOut) {
  succeed(std::string(kRain) + "-o o && cp o/layers/wear.tif 'o/layers/wear copy.tif'");
  write("o/layers/._wear.tif", "what macOS adds");
  const Reply reply = shell("hogback convert o land.png");
  EXPECT_EQ(reply.status, 0) << reply.err;
  EXPECT_THAT(reply.err, HasSubstr("wear copy.tif is not named as a layer"));
}

TEST_F(Command, AGzippedGridFindsItsCoordinateSystem) {
  write("land.asc", "ncols 2 nrows 2 xllcorner 8 yllcorner 0 cellsize 1 1 2 3 4");
  write("land.prj", R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],)"
                    R"(PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]])");
  succeed("gzip land.asc");
  EXPECT_NEAR(Json::parse(shell("hogback info land.asc.gz --json").out)["cell_y"].get<double>(), 110575, 50);
}

TEST_F(Command, NodataInTheInteriorStaysVoidThroughErosionAndDigsNoCrater) {
  std::string grid = "ncols 21\nnrows 21\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9999\n";
  for (int n = 0; n < 21 * 21; ++n) grid += n == 220 ? "-9999 " : std::to_string(500 + 4 * (n % 21)) + " ";
  write("in.asc", grid);
  succeed("hogback run rain -i in.asc --set droplets.count=500 -o o");
  const Json info = Json::parse(shell("hogback info o --json").out);
  EXPECT_EQ(info["voids"], 1);
  EXPECT_GE(info["min"], 500);
  EXPECT_GT(info["mean"], 510);  // counting the void would take it below 500
}

TEST_F(Command, BadInputGetsOneMessageAndWritesNothing) {
  succeed(std::string(kRain) + "-o a && hogback convert a/height.tif a.png");
  write("cut.tif", read("a/height.tif").substr(0, 4000));
  write("cut.png", read("a.png").substr(0, 2000));
  write("stub.tif", read("a/height.tif").substr(0, 20));
  write("text.tif", "hello");
  write("empty.tif", "");
  write("bad.toml", "[[pass]]\nkind = \"nois\"\n");
  write("users.toml", R"(terrain.file = "C:\Users\me\land.tif")");
  write("new.toml", R"(terrain.file = "tiles\new.tif")");
  EXPECT_THAT(shell("hogback run new.toml").err, HasSubstr("or use single quotes"));
  write("long.toml", std::string(1'000'001, '#'));
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"run erode -i missing.tif", "missing.tif: there is no such file"},
           {"run users.toml", "or use single quotes"},
           {"run erode -i cut.tif", "cut.tif: the file is cut short or damaged"},
           {"run erode -i cut.png", "cut.png: the file is cut short or damaged"},
           {"run erode -i stub.tif", "stub.tif: the file is cut short or damaged"},
           {"run erode -i text.tif", "text.tif: this is not a heightmap that Hogback reads"},
           {"run erode -i empty.tif", "the file is empty"},
           {"run erode -i a", "this is a folder"},
           {"run erode -i a.png -i a.png", "given twice"},
           {"run erode -i map=a.png", "no input 'map'"},
           {"run erod", "did you mean 'erode'?"},
           {"run a.png", "hogback run erode -i a.png"},
           {"run bad.toml", "bad.toml:2:"},
           {"run long.toml", "the limit is 1000000"},
           {"run rain --set droplets.inertia=2", "inertia is 2, but must be a number from 0 to 1"},
           {"run rain --set drops.inertia=0", "no pass 'drops'"},
           {"run rain --set inertia", "ID.KEY=VALUE"},
           {"run rain --until nois", "did you mean 'noise'?"},
           {"run rain --layers ware", "makes no layer 'ware'"},
           {"run rain --size 40000", "from 1 to 32769"},
           {"run rain --size 0x5", "impossible"},
           {"run rain --size big", "1024x512"},
           {"run rain --seed 1.5", "whole number"},
           {"run rain --simd mmx", "choose from best"},
           {"run rain --sede 1", "did you mean '--seed'?"},
           {"run rain -o a.png/x", "a.png is a file"},
           {"convert a.png out/x.jpg", "must end in .tif, .png"},
           {"convert a.png out/x.png --out-range 5:1", "must be the lower"},
           {"convert a.png out/x.exr --out-range 1:5", "holds true heights"},
           {"convert a.png -o out --export unrael", "did you mean 'unreal'?"},
           {"run rain --export map --tile 127", "--tile is for"},
           {"info a.png --raw-size 4x4", "is for raw files"},
           {"info a.png --cell 0", "--cell"},
           {"passes thermo", "did you mean 'thermal'?"},
           {"run rain --sise=4", "did you mean '--size'?"},
           {"run rain --set droplets.inertia 0.3", "--set ID.KEY=VALUE"},
           {"run rain a.png", "write -i a.png"},
           {"run rain.toml", "is just 'rain'"},
           {"run a", "recipe.toml"},
           {"run rain --encoding uint8", "none is given"},
           {"run rain --output=~/land", "write $HOME"},
           {"render a.png -o a.png/x.png", "a.png is a file"},
           {"help run", "hogback run --help"},
           {"rnu", "did you mean 'run'?"},
           {"", "a command is needed"},
       }) {
    expect_refused("hogback " + arguments, message);
  }
  EXPECT_FALSE(std::filesystem::exists(path("out")));
}

TEST_F(Command, AFailedWriteOrAnInterruptLeavesTheLastRunWhole) {
  succeed(std::string(kRain) + "-o o");
  const auto files = listing("o");
  const std::string before = read("o/height.tif");
  const Reply full = shell("ulimit -f 8; " + std::string(kRain) + "-o o --seed 2");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("cannot write"));
  EXPECT_EQ(
      shell("timeout --preserve-status -s INT 1 hogback run rain --set droplets.count=1e10 -o o").status,
      130);
  EXPECT_EQ(listing("o"), files);
  EXPECT_EQ(read("o/height.tif"), before);
}

TEST_F(Command, ListsWhatItHas) {
  const Json passes = Json::parse(shell("hogback passes --json").out);
  EXPECT_EQ(passes.size(), catalogue().size());
  EXPECT_EQ(Json::parse(shell("hogback passes thermal --json").out)[0]["parameters"][0]["default"], 35);
  EXPECT_THAT(shell("hogback passes droplets").out, HasSubstr("inertia = 0.05"));
  for (const BuiltInRecipe& recipe : built_in_recipes())
    EXPECT_THAT(shell("hogback recipes").out, HasSubstr(std::string(recipe.name) + " "));
  EXPECT_EQ(shell("hogback recipes rain").out,
            read_text(Path(HOGBACK_SOURCE_DIR) / "recipes/rain.toml", 100000));
  EXPECT_EQ(shell("hogback --version").out, "hogback " HOGBACK_VERSION "\n");
  EXPECT_THAT(shell("hogback run --help").out, HasSubstr("--until"));
}

}  // namespace
}  // namespace hogback::test
