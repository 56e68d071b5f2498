#include <fmt/format.h>

#include "recipe/library.h"
#include "recipe/overrides.h"
#include "recipe/parse.h"
#include "run/embed.h"
#include "run/surprises.h"
#include "support.h"

namespace hogback::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> notes_of_run(const Recipe& recipe) {
  std::vector<std::string> notes;
  run_from_disk(recipe, {.note = [&](const std::string& note) { notes.push_back(note); }});
  return notes;
}

Recipe small_built_in(const std::string& name) {
  Recipe recipe = load_recipe(name);
  set_size(recipe, 64);
  apply_setting(recipe, "terrain.start_size=64");
  return recipe;
}

TEST(Surprises, NoBuiltInRecipeHasOne) {
  for (const BuiltInRecipe& each : built_in_recipes())
    EXPECT_THAT(surprises_in(load_recipe(std::string(each.name)), {}), IsEmpty()) << each.name;
}

TEST(Surprises, AnExtentThatABuiltInRecipeDoesNotSuitIsNoted) {
  const auto notes = [](const std::string& name, const std::string& extent) {
    Recipe recipe = load_recipe(name);
    apply_setting(recipe, "terrain.extent=" + extent);
    return surprises_in(recipe, {});
  };
  EXPECT_THAT(notes("hills", "100"), ElementsAre(AllOf(HasSubstr("1500 to 400000 m"), HasSubstr("at 100 m"),
                                                       HasSubstr("terrain.extent=1500"))));
  EXPECT_THAT(notes("mountains", "1000"), ElementsAre(HasSubstr("3500 to 1000000 m")));
  EXPECT_THAT(notes("canyon", "50"), ElementsAre(HasSubstr("2500 to 80000 m")));
  EXPECT_THAT(notes("valley", "20000"), ElementsAre(HasSubstr("terrain.extent=1500")));
  for (const char* end : {"1500", "400000"}) EXPECT_THAT(notes("hills", end), IsEmpty());
}

TEST(Surprises, AnExtentThatComesFromACellOrAFileIsNotedUnlessTheRecipeIsMadeForFiles) {
  const auto noted = Contains(HasSubstr("suits extents"));
  Recipe plain = small_built_in("rain");
  plain.start.extent.reset();
  plain.start.reading.cell = 1;
  EXPECT_THAT(notes_of_run(plain), noted);
  const auto on_small_file = [](const std::string& name) {
    Recipe recipe = small_built_in(name);
    bind_terrain(recipe, "terrain", hills({16, 16}));
    return notes_of_run(recipe);
  };
  EXPECT_THAT(on_small_file("hills"), Contains(AllOf(HasSubstr("at 450 m"), HasSubstr("--cell"))));
  for (const char* name : {"erode", "refine", "rain"})
    EXPECT_THAT(on_small_file(name), testing::Not(noted)) << name;
}

TEST(Surprises, ASeaLevelThatAPassReplacesIsNotedOnce) {
  Recipe recipe = small_built_in("island");
  apply_setting(recipe, "terrain.sea_level=0");
  EXPECT_THAT(surprises_in(recipe, {}), IsEmpty());
  apply_setting(recipe, "terrain.sea_level=50");
  EXPECT_THAT(notes_of_run(recipe),
              Contains(AllOf(HasSubstr("'grow_rivers'"), HasSubstr("50 m is not kept"))));
  EXPECT_THAT(surprises_in(recipe, {}), testing::SizeIs(1));
}

TEST(Surprises, AMaskWhoseNameHasAMeaningIsNoted) {
  const auto notes = [](const char* name, const char* last) {
    return notes_of_run(
        parse_recipe(fmt::format("terrain.size = 16\npass = [{{kind = 'noise'}}, {{kind = 'select', above = "
                                 "200, into = '{0}'}}, {{kind = '{1}', mask = '{0}'}}]",
                                 name, last),
                     "r.toml", "."));
  };
  for (const char* name : {"drawn", "vegetation", "deposit"})
    EXPECT_THAT(notes(name, "stream_power"),
                ElementsAre(AllOf(HasSubstr(name), HasSubstr("'stream_power'"))));
  EXPECT_THAT(notes("high", "stream_power"), IsEmpty());
  EXPECT_THAT(notes("drawn", "cliffs"), IsEmpty());
}

TEST(Surprises, SceneryThatTakesAnEarlierNameIsNoted) {
  const auto notes = [](const char* first, const char* second) {
    const std::string text = fmt::format(
        "pass = [{{kind = '{}', id = 'a', name = 'oak'}}, {{kind = '{}', id = 'b', name = 'oak'}}]", first,
        second);
    return surprises_in(parse_recipe(text, "r.toml", "."), {});
  };
  for (const char* kind : {"scatter", "material"})
    EXPECT_THAT(notes(kind, kind), ElementsAre(AllOf(HasSubstr("'b' replaces"), HasSubstr("'a'"))));
  EXPECT_THAT(notes("scatter", "material"), IsEmpty());
}

TEST(Surprises, AStartingFileThatIsDiscardedIsNoted) {
  const auto notes = [](const std::string& name) {
    Recipe recipe = small_built_in(name);
    const Terrain low = hills({64, 64}, 5);
    bind_terrain(recipe, "terrain",
                 with_layer(low, kHeight, [&](int x, int y) { return low.height()(x, y) + 1500; }));
    return notes_of_run(recipe);
  };
  EXPECT_THAT(notes("island"), Contains(AllOf(HasSubstr("keeps little"), HasSubstr("<terrain>"))));
  for (const char* name : {"erode", "rain"})
    EXPECT_THAT(notes(name), testing::Not(Contains(HasSubstr("keeps little")))) << name;
}

}  // namespace
}  // namespace hogback::test
