// The notes on layers that were derived from heights which a later pass changed.

#include "export/exports.h"
#include "recipe/layers.h"
#include "recipe/library.h"
#include "run/embed.h"
#include "support.h"

namespace hogback::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Each pass is a kind, or else the keys of its table.
std::string recipe_after_noise(std::initializer_list<std::string> passes) {
  std::string text = "[terrain]\nsize = 32\n[[pass]]\nkind = 'noise'\n";
  for (const std::string& pass : passes)
    text += "[[pass]]\n" + (pass.find('=') == std::string::npos ? "kind = '" + pass + "'" : pass) + "\n";
  return text;
}

std::vector<std::string> stale_after_noise(std::initializer_list<std::string> passes) {
  const Recipe recipe = recipe_from(recipe_after_noise(passes));
  return stale_layer_notes(recipe, kept_layers(recipe));
}

class StaleLayers : public InFolder {};

TEST_F(StaleLayers, TheNoteNamesTheLayerThePassAndTheCure) {
  EXPECT_THAT(stale_after_noise({"flow", "valleys", "thermal", "vegetation"}),
              ElementsAre("the layer `flow` describes the land as it was before pass 'valleys' changed the "
                          "heights; run 'flow' again after 'thermal'"));
}

TEST_F(StaleLayers, EveryDerivedLayerIsNamedAndNoOther) {
  const auto notes =
      stale_after_noise({"droplets", "lakes", "flow", "shape", "materials", "colour", "refine"});
  ASSERT_EQ(notes.size(), 1);
  for (const LayerInfo& layer : kKnownLayers) {
    EXPECT_EQ(notes[0].find("`" + std::string(layer.name) + "`") != std::string::npos,
              layer.kind == LayerKind::derived)
        << layer.name;
  }
  EXPECT_THAT(notes[0], HasSubstr("run 'flow', 'shape', 'materials', 'colour' again after 'refine'"));
}

TEST_F(StaleLayers, OnlyAChangeOfTheHeightsCounts) {
  for (const char* harmless : {"resample", "fold", "lakes", "kind = 'thermal'\nenabled = false",
                               "kind = 'noise'\nid = 'other'\ninto = 'mine'"})
    EXPECT_THAT(stale_after_noise({"flow", harmless}), IsEmpty()) << harmless;
  for (const char* change : {"refine", "fill", "cliffs", "kind = 'noise'\nid = 'other'"})
    EXPECT_EQ(stale_after_noise({"flow", change}).size(), 1) << change;
}

TEST_F(StaleLayers, TheSlopeIsNeverStale) {
  EXPECT_THAT(stale_layer_notes(recipe_from(recipe_after_noise({"thermal"})), {"slope"}), IsEmpty());
}

TEST_F(StaleLayers, OnlyAWholeNewLayerIsACure) {
  EXPECT_THAT(stale_after_noise({"flow", "thermal", "kind = 'flow'\nid = 'again'"}), IsEmpty());
  EXPECT_EQ(stale_after_noise({"flow", "thermal", "kind = 'flow'\nid = 'again'\nmask = 'wear'"}).size(), 1);
}

TEST_F(StaleLayers, TheLayersOfLandInMemoryGoStaleToo) {
  Recipe recipe = recipe_of_pass("thermal", {});
  bind_terrain(recipe, "", run("flow", hills({16, 16})));
  std::vector<std::string> notes;
  run_from_disk(recipe, {.note = [&](const std::string& note) { notes.push_back(note); }});
  EXPECT_THAT(notes, testing::Contains(HasSubstr("run 'flow' again after 'thermal'")));
}

TEST_F(StaleLayers, TheCommandSpeaksOfThoseThatItWritesOrExports) {
  write("r.toml", recipe_after_noise({"flow", "shape", "thermal"}));
  const auto named = [&](const std::string& options) {
    const Reply reply = shell("hogback run r.toml -o o " + options);
    EXPECT_EQ(reply.status, 0) << reply.err;
    return std::pair(reply.err.find("`flow`") != std::string::npos,
                     reply.err.find("`concavity`") != std::string::npos);
  };
  EXPECT_EQ(named(""), std::pair(true, true));
  EXPECT_EQ(named("--until shape"), std::pair(false, false));
  EXPECT_EQ(named("--layers none"), std::pair(false, false));
  EXPECT_EQ(named("--layers none --export unity"), std::pair(true, false));
  EXPECT_EQ(named("--layers none --export gis"), std::pair(true, true));
}

TEST_F(StaleLayers, NoBuiltInRecipeKeepsOneOrSendsOneToAnEngine) {
  for (const BuiltInRecipe& each : built_in_recipes()) {
    const Recipe recipe = recipe_from(std::string(each.name));
    EXPECT_THAT(stale_layer_notes(recipe, kept_layers(recipe)), IsEmpty()) << each.name;
    EXPECT_THAT(stale_export_notes(recipe, {"unreal", "unity", "godot", "gltf", "map"}), IsEmpty())
        << each.name;
  }
}

}  // namespace
}  // namespace hogback::test
