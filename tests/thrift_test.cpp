// A run that wants only some layers.

#include "export/output.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "recipe/parse.h"
#include "support.h"

namespace hogback::test {
namespace {

class Thrift : public InFolder {};

TEST_F(Thrift, WritesTheFilesOfAWholeRun) {
  for (const char* name : {"canyon", "island", "mountains", "open_world", "valley"}) {
    SCOPED_TRACE(name);
    Recipe recipe = load_recipe(name);
    for (const char* setting : {"terrain.size=150", "terrain.start_size=48", "output.view=false"})
      apply_setting(recipe, setting);
    keep_layers(recipe, "none");
    const RunResult whole = run_from_disk(recipe);
    const RunResult few = run_recipe(recipe, disk_files(), {}, layers_to_write(recipe, {}));
    EXPECT_LT(2 * few.terrain.layers().size(), whole.terrain.layers().size());
    write_output(recipe, {}, whole, path("whole"));
    write_output(recipe, {}, few, path("few"));
    ASSERT_EQ(listing("few"), listing("whole"));
    for (const std::string& file : listing("few"))
      EXPECT_TRUE(file == "report.json" || read("few/" + file) == read("whole/" + file)) << file;
  }
}

TEST_F(Thrift, AWithheldLayerIsNotTakenForAnAbsentOne) {
  Terrain land = hills({8, 8});
  land.withhold({"wear"});
  EXPECT_TRUE(land.has("wear"));
  EXPECT_FALSE(land.has("deposit"));
  EXPECT_THROW(static_cast<void>(land.find("wear")), std::logic_error);
}

TEST(SlowThrift, BandsLeaveNoSeams) {
  const Recipe recipe = parse_recipe(R"(
    terrain = {size = 1500, start_size = 200, extent = 3000.0}
    pass = [{kind = "noise"}, {kind = "strata"}, {kind = "flow"}, {kind = "vegetation"}, {kind = "ground"},
            {kind = "shape", reach = 20}, {kind = "materials", ground = true}, {kind = "colour", mask = "vegetation"},
            {kind = "scatter", id = "trees"}])",
                                     "bands", ".");
  std::vector<std::string> wanted{"red", "scree", "vegetation", "density_trees"};
  int steps_of_materials = 0;
  const Watcher watcher{.progress = [&](const Step& step, double done) {
    steps_of_materials += step.id == "materials" && done > 0 && done < 1 ? 1 : 0;
  }};
  const RunResult few = run_recipe(recipe, disk_files(), watcher, [&](const Grid&) { return wanted; });
  EXPECT_GE(steps_of_materials, 3) << "it ran in bands";
  const RunResult whole = run_from_disk(recipe);
  const Terrain land = with_deferred(few.terrain, few.deferred, wanted);
  for (const std::string& name : wanted)
    EXPECT_TRUE(same_bytes(land.layer(name), whole.terrain.layer(name))) << name;
  EXPECT_EQ(few.steps.size(), whole.steps.size());
  EXPECT_EQ(land.scenery().scatters.size(), 1);
}

}  // namespace
}  // namespace hogback::test
