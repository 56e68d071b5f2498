// Each engine's export, decoded by that engine's own formula.

#include <fmt/format.h>

#include <bit>
#include <set>

#include "core/statistics.h"
#include "export/derived.h"
#include "export/targets/unreal_layout.h"
#include "export_support.h"
#include "import/read.h"

namespace hogback::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

/// The land as an engine would show it, with north at the top.
struct InEngine {
  Field height;
  double cell;
};

class Engines : public ExportFolder {
 protected:
  [[nodiscard]] InEngine in_unreal(const Field& levels) const {
    const std::vector<double> scale = typed("Scale");
    const double actor = typed("Location")[2];
    EXPECT_EQ(scale[0], scale[1]);
    return {map_cells(levels.size(),
                      [&](std::size_t i) {
                        return static_cast<float>(((levels[i] - 32768) / 128 * scale[2] + actor) / 100);
                      }),
            scale[0] / 100};
  }

  /// Puts each terrain where import.txt says, and fails where two disagree on a shared sample.
  [[nodiscard]] InEngine in_unity() const {
    const int side = static_cast<int>(typed("Resolution")[0]);
    const std::vector<double> size = typed("Terrain Size");
    EXPECT_THAT((std::array{33, 65, 129, 257, 513, 1025, 2049, 4097}), Contains(side));
    EXPECT_EQ(size[0], size[2]);
    const double cell = size[0] / (side - 1);
    std::map<std::pair<int, int>, float> samples;  // by X and Z
    for (const std::string& name : listing(last)) {
      if (!name.ends_with(".raw") || name.starts_with("toolbox/")) continue;
      const std::vector<double> position = typed(name);
      const Field levels = raw(name, {side, side});
      for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
          const auto height = static_cast<float>(levels(x, z) / 65536 * size[1] + position[1]);
          const std::pair<int, int> place(std::lround(position[0] / cell) + x,
                                          std::lround(position[2] / cell) + z);
          if (samples.emplace(place, height).first->second != height) ADD_FAILURE() << "a seam in " << name;
        }
      }
    }
    const std::pair<int, int> far = samples.rbegin()->first;
    return {map_points({far.first + 1, far.second + 1},
                       [&](int x, int y) {
                         return samples.at({x, far.second - y});
                       }),
            cell};
  }

  /// Unreal 5 in a World Partition level takes every file whose name starts as the chosen one's does, and
  /// puts each tile at its coordinates times its size.
  [[nodiscard]] Field joined_by_unreal_5(const std::string& chosen) const {
    const std::string stem = chosen.substr(0, std::min(chosen.find("_x0_y0"), chosen.find('.')));
    std::map<std::pair<int, int>, Field> tiles;
    for (const std::string& name : listing(last)) {
      if (!name.starts_with(stem)) continue;
      if (Path(name).extension() != Path(chosen).extension())
        throw InputError("not all files have the same type");
      const auto number_after = [&](const char* mark) {
        return std::stoi(name.substr(name.rfind(mark) + 2));
      };
      tiles[name == chosen ? std::pair(0, 0) : std::pair(number_after("_x"), number_after("_y"))] =
          band(name);
    }
    const Size size = tiles.at({0, 0}).size();
    for (const auto& each : tiles) EXPECT_EQ(each.second.size(), size);
    const std::pair<int, int> far = tiles.rbegin()->first;
    return map_points({(far.first + 1) * size.width, (far.second + 1) * size.height}, [&](int x, int y) {
      return tiles.at({x / size.width, y / size.height})(x % size.width, y % size.height);
    });
  }

  /// The file that import.txt names. The typed components must cover it exactly, or Unreal would pad it.
  [[nodiscard]] Field landscape_in_unreal_5() const {
    const std::string advice = read(last + "import.txt");
    const std::size_t start = advice.find_first_not_of(' ', advice.find("  ", advice.find("Heightmap File")));
    Field levels = joined_by_unreal_5(advice.substr(start, advice.find_first_of(";\n", start) - start));
    const double quads = typed("Section Size")[0];
    const double step = quads * typed("Sections Per Component")[0];
    EXPECT_THAT((std::array{7, 15, 31, 63, 127, 255}), Contains(quads));
    EXPECT_THAT(typed("Number of Components"),
                ElementsAre((levels.width() - 1) / step, (levels.height() - 1) / step));
    EXPECT_THAT(typed("Overall Resolution"), ElementsAre(levels.width(), levels.height()));
    return levels;
  }

  /// The Toolbox's Batch mode sorts the names as text, fills Z before X, repeats each tile's last row and
  /// column, and makes Terrains of whole metres. Fails where two Terrains leave a crack.
  [[nodiscard]] InEngine in_unity_toolbox() const {
    std::vector<std::string> names = listing(last + "toolbox");
    std::erase_if(names, [](const std::string& name) { return !name.ends_with(".raw"); });
    std::sort(names.begin(), names.end(), [](const std::string& a, const std::string& b) {
      return a.substr(a.find('_')) < b.substr(b.find('_'));
    });
    const auto whole = [&](const char* label) { return static_cast<int>(typed(label)[0]); };
    const Size tiles{whole("Tiles X Axis"), whole("Tiles Z Axis")};
    EXPECT_EQ(names.size(), tiles.cells());
    const auto side =
        static_cast<int>(std::lround(std::sqrt(read(last + "toolbox/" + names.at(0)).size() / 2.0)));
    EXPECT_TRUE(std::has_single_bit(static_cast<unsigned>(side)));
    EXPECT_THAT(read(last + "import.txt"), HasSubstr(fmt::format(" {}, under Group Settings", side + 1)));
    const int metres = whole("Total Terrain Width(m)") / tiles.width;
    EXPECT_EQ(whole("Total Terrain Length(m)") / tiles.height, metres);
    const double tall = typed("Terrain Height(m)")[0];
    const double base = typed("Start Position")[1];
    Field height({tiles.width * side + 1, tiles.height * side + 1}, kVoid);
    for (int n = 0; n < static_cast<int>(names.size()); ++n) {
      const Field levels = raw("toolbox/" + names[n], {side, side});
      for (int z = 0; z <= side; ++z) {
        for (int x = 0; x <= side; ++x) {
          const auto value =
              static_cast<float>(base + tall * levels(std::min(x, side - 1), std::min(z, side - 1)) / 65535);
          float& sample =
              height(n / tiles.height * side + x, height.height() - 1 - (n % tiles.height * side + z));
          if (!is_void(sample) && sample != value) throw std::runtime_error("a crack beside " + names[n]);
          sample = value;
        }
      }
    }
    return {height, static_cast<double>(metres) / side};
  }

  /// Terrain3D cuts the picture into regions, and its field for the spacing snaps to steps of 0.05. The
  /// spacing must be typed after the import, which could otherwise lose regions to rounding.
  [[nodiscard]] InEngine in_godot() const {
    const Field height = exr("height.exr");
    const auto region = static_cast<int>(typed("Region Size")[0]);
    EXPECT_EQ(std::pair(height.width() % region, height.height() % region), std::pair(0, 0));
    EXPECT_LE(height.size().longer_side() / region, 16);
    EXPECT_EQ(typed("Import Scale")[0], 1);
    const std::string advice = read(last + "import.txt");
    EXPECT_LT(advice.find("Vertex Spacing at 1"), advice.find("Run Import"));
    EXPECT_GT(advice.find("  Vertex Spacing  "), advice.find("Run Import"));
    const double spacing = std::round(typed("Vertex Spacing")[0] * 20) / 20;
    EXPECT_EQ(spacing, typed("Vertex Spacing")[0]);
    return {height, spacing};
  }

  InEngine through(const std::string& target, const Terrain& land) {
    send(land, {{target}});
    if (target != "unreal") return target == "unity" ? in_unity() : in_godot();
    const Field levels = landscape_in_unreal_5();
    EXPECT_TRUE(same_bytes(band("height.png"), levels));
    EXPECT_TRUE(same_bytes(raw("height.r16", levels.size()), levels));
    return in_unreal(levels);
  }

  /// A fault of the normals' axes or scale is far over the tolerance, which is a step of a byte and a half.
  void expect_normals(const InEngine& shown, bool green_up) const {
    const std::array channels{band("normal.png", 1), band("normal.png", 2), band("normal.png", 3)};
    for (int y = 1; y + 1 < shown.height.height(); y += 3) {
      for (int x = 1; x + 1 < shown.height.width(); x += 3) {
        const double east = (shown.height(x + 1, y) - shown.height(x - 1, y)) / (2 * shown.cell);
        const double north = (shown.height(x, y - 1) - shown.height(x, y + 1)) / (2 * shown.cell);
        const std::array normal{-east, green_up ? -north : north, 1.0};
        for (std::size_t n = 0; n < 3; ++n)
          ASSERT_NEAR(channels[n](x, y) / 127.5 - 1, normal[n] / std::hypot(east, north, 1.0), 0.012)
              << x << " " << y;
      }
    }
  }
};

TEST_F(Engines, AnAcceptedSizeComesBackWithinOneStep) {
  for (const auto& [target, size] : {std::pair("unreal", Size{127, 127}),
                                     {"unreal", {64, 190}},
                                     {"unity", {65, 65}},
                                     {"unity", {129, 65}},
                                     {"godot", {128, 64}}}) {
    SCOPED_TRACE(target);
    const Terrain land = marked_land(size, 10, 10);
    const InEngine shown = through(target, land);
    EXPECT_EQ(shown.cell, 10);
    EXPECT_LE(largest_difference(shown.height, land.height()), relief(land) / 65536 + 1e-4);
    EXPECT_THAT(read(last + "import.txt"), Not(HasSubstr("resampled")));
    EXPECT_THAT(listing(last), Not(Contains(testing::StartsWith("holes"))));
    if (std::filesystem::exists(path(last + "normal.png"))) expect_normals(shown, last != "o/unreal/");
  }
}

TEST_F(Engines, AnyOtherLandIsResampledWithoutStretchingAndKeepsItsCorners) {
  for (const Grid& grid : {Grid{{37, 91}, 12, 12}, Grid{{91, 37}, 12, 12}, Grid{{100, 100}, 8, 11}}) {
    for (const char* target : {"unreal", "unity", "godot"}) {
      SCOPED_TRACE(fmt::format("{} at {} x {}", target, grid.size.width, grid.size.height));
      const Terrain land = marked_land(grid.size, grid.cell_x, grid.cell_y);
      const InEngine shown = through(target, land);
      const double width = (grid.size.width - 1) * grid.cell_x;
      const double depth = (grid.size.height - 1) * grid.cell_y;
      const auto east = static_cast<int>(std::lround(width / shown.cell));
      const auto south = static_cast<int>(std::lround(depth / shown.cell));
      ASSERT_TRUE(shown.height.contains(east, south));
      EXPECT_NEAR(shown.height(0, 0), land.height()(0, 0), 0.02);
      EXPECT_NEAR(shown.height(east, south), land.height()[land.height().cells() - 1], 0.02);
      double worst = 0;
      for (int y = 0; y <= south; ++y) {
        for (int x = 0; x <= east; ++x)
          worst = std::max(worst,
                           std::abs(shown.height(x, y) - marked_height(x * width / east, y * depth / south)));
      }
      EXPECT_LT(worst, 0.5);  // a shift of a tenth of a cell would be 4 m
    }
  }
}

TEST_F(Engines, UnrealGetsTheNumbersOfTheWorkedExample) {
  send(land_from({127, 127}, 2, [](int x, int) { return 548 + 705.0 * x / 126; }), {{"unreal"}});
  EXPECT_THAT(typed("Scale"), ElementsAre(200, 200, testing::DoubleNear(137.70, 0.005)));
  EXPECT_EQ(typed("Location")[2], 90050);
  EXPECT_THAT(read(last + "import.json"), AllOf(HasSubstr("137.6953125"), HasSubstr("90050")));
}

TEST_F(Engines, ARampKeepsIts1024LevelsAndItsMarkedCorner) {
  for (const auto& [target, side] : {std::pair("unreal", 64), {"unity", 33}, {"godot", 64}}) {
    const Terrain ramp = land_from(
        {side, side}, 1, [width = side](int x, int y) { return 1023 - std::min(y * width + x, 1023); });
    const Field shown = through(target, ramp).height;
    EXPECT_EQ(std::set(shown.begin(), shown.end()).size(), 1024) << target;
    EXPECT_NEAR(shown(0, 0), 1023, 0.02) << target;
  }
}

TEST_F(Engines, TilesForUnreal4ShareTheirEdgesAndOneRange) {
  const Terrain land = marked_land({253, 253}, 5, 5);
  send(land, {{"unreal"}});
  EXPECT_THAT(listing(last), testing::Each(Not(testing::ContainsRegex("x[0-9]"))));
  const std::array whole{band("height.png"), band("normal.png"), band("weight_rock.png")};
  send(land, {.targets = {"unreal"}, .tile = 127, .shared_edges = true});
  EXPECT_THAT(read(last + "import.txt"), HasSubstr("World Composition"));
  EXPECT_THAT(listing(last), Not(Contains("height.png")));
  const std::array names{"height", "normal", "weight_rock"};
  for (std::size_t n = 0; n < names.size(); ++n) {
    for (const std::pair<int, int>& tile : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      const Field part = map_points(
          {127, 127}, [&](int x, int y) { return whole[n](126 * tile.first + x, 126 * tile.second + y); });
      EXPECT_TRUE(same_bytes(band(fmt::format("{}_x{}_y{}.png", names[n], tile.first, tile.second)), part));
    }
  }
  send(land, {{"unreal"}});
  EXPECT_THAT(listing(last), Not(Contains(HasSubstr("_x"))));
}

TEST_F(Engines, TilesForUnreal5JoinIntoTheLandWithNoStripAtTheSeams) {
  for (const auto& [size, tile] : {std::pair(Size{253, 253}, 127), {{300, 170}, 64}, {{90, 400}, 33}}) {
    SCOPED_TRACE(tile);
    send(marked_land(size, 5, 5), {.targets = {"unreal"}, .tile = tile});
    ASSERT_THAT(listing(last), testing::IsSupersetOf({"height_x1_y1.png", "height_x1_y1.r16"}));
    const InEngine shown = in_unreal(landscape_in_unreal_5());
    const double width = 5.0 * (size.width - 1);
    const double depth = 5.0 * (size.height - 1);
    const auto east = static_cast<int>(std::lround(width / shown.cell));
    const auto south = static_cast<int>(std::lround(depth / shown.cell));
    ASSERT_TRUE(shown.height.contains(east, south));
    double worst = 0;
    for (int y = 0; y <= south; ++y) {
      for (int x = 0; x <= east; ++x)
        worst = std::max(worst,
                         std::abs(shown.height(x, y) - marked_height(x * width / east, y * depth / south)));
    }
    EXPECT_LT(worst, 0.1);  // one repeated row would be metres out
    for (const char* picture : {"normal_x0_y0.png", "weight_rock_x0_y0.png"})
      EXPECT_EQ(joined_by_unreal_5(picture).size(), shown.height.size());
  }
}

TEST_F(Engines, TilesThatDivideAnAcceptedSizeAreCutFromItExactly) {
  const Terrain land = marked_land({190, 190}, 5, 5);
  send(land, {{"unreal"}});
  const std::array whole{band("height.png"), band("normal.png"), band("weight_rock.png")};
  EXPECT_THROW(static_cast<void>(joined_by_unreal_5("height.png")), InputError);
  send(land, {.targets = {"unreal"}, .tile = 95});
  EXPECT_EQ(band("heightmap_x1_y1.png").size(), (Size{95, 95}));
  EXPECT_TRUE(same_bytes(landscape_in_unreal_5(), whole[0]));
  EXPECT_TRUE(same_bytes(joined_by_unreal_5("normal_x0_y0.png"), whole[1]));
  EXPECT_TRUE(same_bytes(joined_by_unreal_5("weight_rock_x0_y0.png"), whole[2]));
}

TEST_F(Engines, SharedEdgesAreAnOptionOfUnrealsTilesAlone) {
  const std::string run = "hogback run rain --size 127 --until noise -o o --shared-edges ";
  ASSERT_EQ(shell(run + "--export unreal --tile 64").status, 0);
  last = "o/unreal/";
  EXPECT_EQ(band("height_x0_y0.png")(63, 9), band("height_x1_y0.png")(0, 9));
  for (const char* rest : {"--export unreal", "--export unity --tile 64"})
    EXPECT_THAT(shell(run + rest).err, HasSubstr("--shared-edges is for"));
  EXPECT_EQ(shell("hogback convert o a.png --shared-edges").status, 2);
}

TEST_F(Engines, TheToolboxJoinsUnitysTilesInOrderAndWithoutCracks) {
  for (const auto& [size, step] : {std::pair(Size{385, 65}, 32), {{65, 385}, 32}, {{65, 65}, 64}}) {
    const Terrain land = marked_land(size, 5, 5);
    send(land, {.targets = {"unity"}, .tile = step});
    const InEngine shown = in_unity_toolbox();
    EXPECT_EQ(shown.cell, 5);
    // The samples before each Terrain's north and east edges are level with those edges.
    const Field expected = map_points(size, [&, side = step](int x, int y) {
      return land.height()(x % side == side - 1 ? x + 1 : x, y % side == 1 ? y - 1 : y);
    });
    ASSERT_EQ(shown.height.size(), size);
    EXPECT_LE(largest_difference(shown.height, expected), relief(land) / 65536 + 1e-4);
  }
  send(marked_land({33, 33}, 0.3, 0.3), {{"unity"}});
  EXPECT_THAT(read(last + "import.txt"), HasSubstr("10 m wide and not 9.6 m"));
}

TEST_F(Engines, ARunWithNoExportLeavesNoFolderOfTheLastOne) {
  const std::string run = "hogback run rain --size 33 --until noise -o o";
  ASSERT_EQ(shell(run + " --export unity && test -d o/unity/toolbox && " + run).status, 0);
  EXPECT_FALSE(std::filesystem::exists(path("o/unity")));
}

TEST_F(Engines, GodotsSpacingCanBeTypedAndKeepsTheTrueSize) {
  for (const double cell : {0.26, 0.391, 0.77, 1.23}) {
    SCOPED_TRACE(cell);
    const InEngine shown =
        through("godot", land_from({256, 256}, cell, [&](int x, int y) { return (x + 2 * y) * cell; }));
    const auto far = static_cast<int>(std::lround(255 * cell / shown.cell));
    ASSERT_TRUE(shown.height.contains(far, far));
    EXPECT_NEAR(shown.height(far, far), 3 * 255 * cell, 1e-3);
    EXPECT_NEAR(shown.height(100, 100), 300 * shown.cell, shown.cell);
  }
  const Terrain land = marked_land({64, 64}, 7.82, 7.82);
  EXPECT_TRUE(same_bytes(through("godot", land).height, land.height()));
  EXPECT_THAT(read(last + "import.txt"), HasSubstr("0.26% too narrow. A script can set the exact 7.82."));
}

TEST_F(Engines, NormalMapsAreSaidToBeInObjectSpace) {
  for (const std::string target : {"unreal", "unity", "godot", "gltf"}) {
    send(marked_land({64, 64}, 10, 10), {{target}});
    EXPECT_THAT(read(last + "import.txt"), AllOf(HasSubstr("in object space"), HasSubstr("tangent")));
    EXPECT_THAT(read(last + "import.json"), HasSubstr(R"("normal_space": "object")"));
  }
  expect_normals({marked_land({64, 64}, 10, 10).height(), 10}, true);
}

TEST_F(Engines, HogbackReadsItsOwnTilesBackAtTheirScale) {
  const Terrain land = marked_land({190, 190}, 7, 7);
  std::vector<std::string> notes;
  const auto expect_part = [&](const Terrain& whole, const std::string& file, Size size, int left, int top) {
    const Terrain back = read_terrain(path(last + file), {}, notes);
    EXPECT_EQ(back.grid(), (Grid{size, 7, 7})) << file;
    EXPECT_NEAR(back.height()(3, 9), whole.height()(left + 3, top + 9), 0.02) << file;
  };
  send(land, {.targets = {"unreal"}, .tile = 95});
  for (const char* file : {"heightmap_x1_y0.png", "height_x1_y0.png", "height_x1_y0.r16"})
    expect_part(land, file, {95, 95}, 95, 0);
  const Terrain square = marked_land({65, 65}, 7, 7);
  send(square, {.targets = {"unity"}, .tile = 32});
  expect_part(square, "height_1_0.raw", {33, 33}, 32, 32);
  expect_part(square, "toolbox/height_01_00.raw", {32, 32}, 32, 33);
}

TEST_F(Engines, UnityTilesWhenAskedOrWhenTheLandIsTooWide) {
  const Terrain land = marked_land({129, 129}, 5, 5);
  send(land, {.targets = {"unity"}, .tile = 64});
  EXPECT_EQ(typed("Resolution")[0], 65);
  EXPECT_LE(largest_difference(in_unity().height, land.height()), relief(land) / 65536 + 1e-4);
  send(marked_land({65, 65}, 2000, 2000), {{"unity"}});
  EXPECT_EQ(typed("Terrain Size")[0], 64000);
}

TEST_F(Engines, GodotScalesLandThatIsTooCoarseInTrueProportion) {
  send(marked_land({64, 64}, 400, 400), {{"godot"}});
  EXPECT_EQ(std::pair(typed("Vertex Spacing")[0], typed("Import Scale")[0]), std::pair(100.0, 0.25));
  EXPECT_THAT(read(last + "import.txt"), HasSubstr("Warning"));
}

TEST_F(Engines, VoidsAreBridgedAndMarkedAndDigNoPit) {
  const auto hole = [](int x, int y) { return std::abs(x - 40) < 3 && std::abs(y - 20) < 2; };
  for (const auto& [target, side] : {std::pair("unreal", 64), {"unity", 65}, {"godot", 64}}) {
    const Terrain whole = marked_land({side, side}, 10, 10);
    EXPECT_LT(largest_difference(through(target, with_voids(whole, hole)).height, whole.height()), 2)
        << target;
    EXPECT_TRUE(same_bytes(band("holes.png"), land_from(whole.size(), 1, [&](int x, int y) {
                                                return 255 * hole(x, y);
                                              }).height()));
    EXPECT_GT(band("colour.png")(40, 20), 40);
  }
}

TEST_F(Engines, HeightsOutsideAFixedRangeAreClampedWithAWarning) {
  const Terrain land = marked_land({64, 64}, 10, 10);
  send(land, {.targets = {"unreal"}, .range = Range{100, 500}});
  const Field clamped =
      map_cells(land.size(), [&](std::size_t i) { return std::clamp(land.height()[i], 100.0F, 500.0F); });
  EXPECT_LT(largest_difference(in_unreal(band("height.png")).height, clamped), 0.007);
  EXPECT_THAT(read(last + "import.txt"), HasSubstr("were clamped"));
}

TEST_F(Engines, WeightsAddUpTo255AndMasksFollowTheirLayers) {
  Terrain land = with_layer(hills({65, 65}), kWear, [](int x, int) { return x < 32 ? 0 : 8; });
  for (std::size_t m = 0; m < kMaterials.size(); ++m)
    land = with_layer(land, kMaterials[m],
                      [&](int, int y) { return y < 32 ? 1.0 / kMaterials.size() : m == 4; });
  for (const std::string_view channel : kColour)
    land = with_layer(land, channel, [](int, int) { return 0.216; });
  for (const std::string target : {"unreal", "unity", "gltf"}) {
    send(land, {{target}});
    std::vector<Field> weights;
    for (std::size_t m = 0; m < kMaterials.size(); ++m) {
      weights.push_back(target == "unreal"
                            ? band(fmt::format("weight_{}.png", kMaterials[m]))
                            : band(fmt::format("splat{}.png", m / 4), static_cast<int>(m % 4) + 1));
      EXPECT_NEAR(weights[m][0], 255.0 / kMaterials.size(), 1);
    }
    for (std::size_t i = 0; i < weights[0].cells(); ++i)
      ASSERT_EQ(std::accumulate(weights.begin(), weights.end(), 0.0F,
                                [&](float sum, const Field& each) { return sum + each[i]; }),
                255);
    EXPECT_EQ(weights[4](0, 50), 255);
    EXPECT_EQ(band("colour.png", 2)[0], 128);  // sRGB
    EXPECT_EQ(std::pair(band("wear.png")(5, 5), band("wear.png")(60, 5)), std::pair(0.0F, 255.0F));
    EXPECT_GT(statistics(band("flow.png")).max, 200);
    EXPECT_LT(statistics(band("flow.png")).mean, 100);
  }
}

TEST_F(Engines, HogbackReadsItsOwnExportsBackTheRightWayUp) {
  std::vector<std::string> notes;
  for (const auto& [file, side] : {std::pair("unreal/height.png", 64),
                                   {"unreal/height.r16", 64},
                                   {"unreal/heightmap.png", 64},
                                   {"unity/height.raw", 65},
                                   {"godot/height.exr", 64}}) {
    const Terrain land = marked_land({side, side}, 7, 7);
    send(land, {{Path(file).parent_path()}});
    const Terrain back = read_terrain(path("o") / file, {}, notes);
    EXPECT_EQ(back.grid(), land.grid());
    EXPECT_LE(largest_difference(back.height(), land.height()), relief(land) / 65536 + 1e-4) << file;
  }
}

TEST_F(Engines, ARunExportsTheLandAfterItsErosion) {
  ASSERT_EQ(shell("hogback run rain --size 64 -o o --export godot && hogback run rain --size 64 -o bare "
                  "--until noise")
                .status,
            0);
  last = "o/godot/";
  const Field exported = exr("height.exr");
  EXPECT_TRUE(same_bytes(exported, band("../height.tif")));
  EXPECT_GT(rms_difference(exported, band("../../bare/height.tif")), 1);
}

TEST_F(Engines, TheSmallestAndFlattestLandExports) {
  for (const Size size : {Size{1, 1}, Size{2, 2}, Size{40, 1}}) {
    for (const char* target : {"unreal", "unity", "godot"}) {
      const Statistics shown =
          statistics(through(target, land_from(size, 100, [](int, int) { return -7; })).height);
      EXPECT_EQ(std::pair(shown.min, shown.max), std::pair(-7.0F, -7.0F));
    }
  }
}

TEST(Frames, CoverTheLandWithLittleLossOrWaste) {
  for (int width = 200; width < 9000; width += 337) {
    for (int height = 200; height < 9000; height += 1013) {
      const Frame frame =
          best_frame({{width, height}, 3, 3}, {{63, 126, 254, 510}, 1, 32, [](const Frame&) { return 0.0; }});
      EXPECT_NEAR((frame.land.width - 1) * frame.cell_x, 3 * (width - 1), 0.5001 * frame.cell_x);
      EXPECT_NEAR((frame.land.height - 1) * frame.cell_y, 3 * (height - 1), 0.5001 * frame.cell_y);
      EXPECT_EQ(frame.size,
                (Size{frame.blocks.width * frame.step + 1, frame.blocks.height * frame.step + 1}));
      EXPECT_THAT(frame.size.height - frame.land.height, AllOf(testing::Ge(0), testing::Lt(frame.step)));
      EXPECT_THAT(frame.cell_x, AllOf(testing::Gt(1.8), testing::Lt(3.2)));
    }
  }
}

TEST(Frames, TilesForUnreal5DivideALandscapeAndAreNearTheSizeAskedFor) {
  for (int width = 600; width < 20000; width += 1337) {
    for (int height = 600; height < 9000; height += 2013) {
      for (const int tile : {64, 253, 505}) {
        SCOPED_TRACE(fmt::format("{} x {} in tiles of {}", width, height, tile));
        const auto [frame, tiles] = abutting_tiles({{width, height}, 3, 3}, tile);
        const int step = component_of(frame).step();
        for (const auto& [side, count] :
             {std::pair(frame.size.width, tiles.width), {frame.size.height, tiles.height}}) {
          EXPECT_EQ(std::pair(side % count, side % step), std::pair(0, 1));
          EXPECT_THAT(side / count, AllOf(testing::Gt(tile / 2), testing::Lt(tile * 2)));
        }
        EXPECT_THAT(frame.cell_x, AllOf(testing::Gt(2), testing::Lt(3.5)));
      }
    }
  }
}

class SlowEngines : public Engines {};

TEST_F(SlowEngines, UnrealGetsAtMost32ComponentsASide) {
  send(land_from({10201, 3}, 2, [](int x, int) { return x / 100.0; }), {{"unreal"}});
  EXPECT_THAT(typed("Number of Components"), ElementsAre(20, 1));
}

TEST(Textures, OfLargeLandWithGroundHaveItsFullSize) {
  const Terrain plain = hills({2100, 8});
  EXPECT_EQ(DerivedLand(plain, {}).for_textures().size().width, 2049);
  EXPECT_EQ(DerivedLand(run("ground", plain), {}).for_textures().size().width, 2100);
}

TEST_F(SlowEngines, LargeLandTakesARecommendedSizeAndKeepsItsFineHeights) {
  send(marked_land({1024, 1024}, 2, 2), {{"unreal"}});
  EXPECT_THAT(typed("Overall Resolution"), ElementsAre(1009, 1009));
  // Past 2049 samples, materials are derived on a coarser grid.
  const Terrain land = with_layer(marked_land({2143, 127}, 2, 2), kHeight,
                                  [](int x, int) { return x < 1500 ? x % 2 * 0.1 : 6 * (x - 1500); });
  EXPECT_LE(largest_difference(through("unreal", land).height, land.height()), relief(land) / 65536 + 1e-3);
  const Field rock = band("weight_rock.png");
  EXPECT_LT(rock(1480, 60), 20);
  EXPECT_GT(rock(1520, 60), 235);
  const std::string alone = read("o/unreal/weight_rock.png");
  send(land, {{"gis", "unreal"}});
  EXPECT_TRUE(read("o/unreal/weight_rock.png") == alone);
}

}  // namespace
}  // namespace hogback::test
