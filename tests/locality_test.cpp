// An edit changes the land near it and no other, and a freeze keeps an earlier run.

#include "core/statistics.h"
#include "landform/placed/geometry.h"
#include "placed_support.h"

namespace hogback::test {
namespace {

struct Edit {
  std::string name;
  std::string kind;
  std::function<Settings(Point)> settings;
  double reach;  ///< from the point
};

void PrintTo(const Edit& edit, std::ostream* out) {
  *out << edit.name;
}  // NOLINT(readability-identifier-naming)

std::vector<Edit> edits() {
  const auto line = [](Point at) { return Waypoints{{at - Point{300, 0}}, {at + Point{300, 0}}}; };
  const auto outline = [](Point at) {
    return Points{at + Point{-300, 0}, at + Point{200, 220}, at + Point{200, -220}};
  };
  std::vector<Edit> all{
      {"peak", "peak",
       [](Point at) {
         return Settings{{"at", Points{at}}, {"height", 800.0}, {"radius", 500.0}};
       },
       950},
      {"ridge", "ridge",
       [=](Point at) {
         return Settings{{"points", line(at)}, {"width", 600.0}};
       },
       900},
      {"crater", "crater",
       [](Point at) {
         return Settings{{"at", Points{at}}};
       },
       900},
      {"stamp", "stamp",
       [](Point at) {
         return Settings{{"at", Points{at}}, {"file", "ramp"}, {"width", 900.0}, {"relief", 90.0}};
       },
       900},
      {"plateau", "plateau",
       [=](Point at) {
         return Settings{{"outline", outline(at)}, {"reach", 500.0}};
       },
       850},
      {"lake", "lake",
       [=](Point at) {
         return Settings{{"outline", outline(at)}, {"reach", 500.0}};
       },
       850},
      {"road", "road",
       [=](Point at) {
         return Settings{{"points", line(at)}, {"reach", 500.0}, {"max_slope", 12.0}};
       },
       800},
      // It ends at the map's edge, or it would run on.
      {"river", "river",
       [](Point at) {
         return Settings{{"points", Waypoints{{at, -50}, {{at.x, 0}, -60}}}, {"reach", 500.0}};
       },
       1500},
      {"pad", "pad",
       [](Point at) {
         return Settings{{"at", Points{at}}, {"width", 300.0}, {"reach", 400.0}};
       },
       700}};
  for (const char* tool : {"raise", "lower", "smooth", "flatten", "erode"}) {
    all.push_back({tool, "brush",
                   [=](Point at) {
                     return Settings{{"strokes", Polylines{line(at)}}, {"tool", tool}, {"radius", 300.0}};
                   },
                   600});
  }
  return all;
}

/// The share of the samples farther than `reach` from both places that differ by more than `tolerance`.
double moved_share(const Terrain& a, const Terrain& b, Point first, Point second, double reach,
                   double tolerance) {
  const MapFrame frame = MapFrame::of(a.grid());
  double far = 0;
  double moved = 0;
  for (int y = 0; y < a.size().height; ++y) {
    for (int x = 0; x < a.size().width; ++x) {
      if (std::min(distance(frame.at(x, y), first), distance(frame.at(x, y), second)) <= reach) continue;
      ++far;
      moved += std::abs(a.height()(x, y) - b.height()(x, y)) > tolerance ? 1 : 0;
    }
  }
  return moved / far;
}

class MovedEdit : public testing::TestWithParam<Edit> {};

TEST_P(MovedEdit, ChangesNoSampleBeyondItsReachAndHardlyAnyFinishedGround) {
  const Edit& edit = GetParam();
  const Terrain land = drained_hills(1, {200, 200});
  const Point first{1900, 1200};
  const Point second{2400, 1200};
  const Terrain before = run(edit.kind, land, edit.settings(first));
  const Terrain after = run(edit.kind, land, edit.settings(second));
  EXPECT_GT(largest_difference(before.height(), after.height()), 1);
  EXPECT_EQ(moved_share(before, after, first, second, edit.reach, 0), 0);
  const auto finished = [](const Terrain& world) { return run("ground", world, {{"scale", 2.0}}); };
  // `ground` looks five of the world's cells around each sample.
  EXPECT_LT(moved_share(finished(before), finished(after), first, second, edit.reach + 5 * 30, 0.05), 0.02);
}

INSTANTIATE_TEST_SUITE_P(Every, MovedEdit, testing::ValuesIn(edits()),
                         [](const auto& each) { return each.param.name; });

class Freeze : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write("first.toml", kLand);
    write("second.toml", std::string(kLand) +
                             "[[pass]]\nkind = 'freeze'\nfile = 'first'\n"
                             "outline = [[600, 600], [2400, 600], [2400, 2400], [600, 2400]]\n");
    ASSERT_EQ(shell("hogback run first.toml -o first").status, 0);
  }

  [[nodiscard]] Field layer(const std::string& file) const {
    std::vector<std::string> notes;
    return read_terrain(path(file), {}, notes).height();
  }

  static constexpr std::string_view kLand =
      "[terrain]\nsize = 101\nextent = 3000\n[[pass]]\nkind = 'noise'\nrelief = 300\n[[pass]]\nkind = "
      "'valleys'\n"
      "[[pass]]\nkind = 'breach'\n[[pass]]\nkind = 'vegetation'\n";
};

TEST_F(Freeze, KeepsEveryLayersBytesOutsideAndItsRiversStillJoin) {
  const Reply reply = shell("hogback run second.toml --seed 2 -o second");
  ASSERT_EQ(reply.status, 0) << reply.err;
  for (const std::string file : {"height.tif", "layers/vegetation.tif"}) {
    const Field old = layer("first/" + file);
    const Field fresh = layer("second/" + file);
    int changed = 0;
    for (int y = 0; y < 101; ++y) {
      for (int x = 0; x < 101; ++x) {
        const bool inside = std::max(std::abs(x - 50), std::abs(y - 50)) < 30;
        ASSERT_TRUE(inside || old(x, y) == fresh(x, y)) << file << " " << x << " " << y;
        changed += old(x, y) != fresh(x, y) ? 1 : 0;
      }
    }
    EXPECT_GT(changed, 2500) << file;
  }
  const Field height = layer("second/height.tif");
  EXPECT_LT(largest_difference(priority_flood(height), height), 1);
}

TEST_F(Freeze, OfTheSameLandChangesNothing) {
  ASSERT_EQ(shell("hogback run second.toml -o second").status, 0);
  EXPECT_LT(largest_difference(layer("first/height.tif"), layer("second/height.tif")), 0.01);
}

TEST_F(Freeze, RefusesAnotherGridAndNeverOverwritesTheRunThatItKeeps) {
  EXPECT_THAT(shell("hogback run second.toml --size 64 -o second").err,
              AllOf(HasSubstr("freeze"), HasSubstr("101 x 101")));
  const std::string kept = read("first/height.tif");
  EXPECT_NE(shell("hogback run second.toml --seed 2 -o first").status, 0);
  EXPECT_EQ(read("first/height.tif"), kept);
}

}  // namespace
}  // namespace hogback::test
