#include "run/cache.h"

#include "filter/resample.h"
#include "gis/geotiff.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "recipe/parse.h"
#include "run/embed.h"
#include "run/preview.h"
#include "support.h"

namespace hogback::test {
namespace {

constexpr std::size_t kAmpleCache = 100'000'000;

Recipe three_passes(const std::string& terrain = "size = 48") {
  return parse_recipe(
      "[terrain]\n" + terrain +
          "\n[[pass]]\nkind = 'noise'\n[[pass]]\nkind = 'droplets'\n[[pass]]\nkind = 'thermal'",
      "r.toml", ".");
}

/// Runs the recipe through the cache, expects the land of a plain run, and counts the passes that it skipped.
std::ptrdiff_t passes_reused(const Recipe& recipe, StepCache& cache) {
  const RunResult result = run_from_disk(recipe, {}, &cache);
  EXPECT_TRUE(same_bytes(result.terrain, run_from_disk(recipe).terrain));
  return std::count_if(result.steps.begin(), result.steps.end(),
                       [](const StepReport& step) { return step.reused; });
}

TEST(Cache, RerunsOnlyFromTheChangeAndGivesTheSameLand) {
  StepCache cache(kAmpleCache);
  Recipe recipe = three_passes();
  EXPECT_EQ(passes_reused(recipe, cache), 0);
  EXPECT_EQ(passes_reused(recipe, cache), 3);
  apply_setting(recipe, "thermal.angle=10");
  EXPECT_EQ(passes_reused(recipe, cache), 2);
  apply_setting(recipe, "droplets.inertia=0.0500001");
  EXPECT_EQ(passes_reused(recipe, cache), 1);
  recipe.steps[1].id = "another_seed";
  EXPECT_EQ(passes_reused(recipe, cache), 1);
  recipe.steps[1].enabled = false;
  EXPECT_EQ(passes_reused(recipe, cache), 1);
  recipe.seed = 2;
  EXPECT_EQ(passes_reused(recipe, cache), 0);
  for (const char* terrain : {"size = 49", "size = 48\nextent = 900", "size = 48\nsea_level = 90"})
    EXPECT_EQ(passes_reused(three_passes(terrain), cache), 0) << terrain;
}

/// The same, but returns the ids of the passes that ran.
std::vector<std::string> passes_run(const Recipe& recipe, StepCache& cache) {
  const RunResult result = run_from_disk(recipe, {}, &cache);
  EXPECT_TRUE(same_bytes(result.terrain, run_from_disk(recipe).terrain));
  std::vector<std::string> ids;
  for (const StepReport& step : result.steps) {
    if (!step.reused) ids.push_back(step.id);
  }
  return ids;
}

Recipe branching_recipe() {
  return parse_recipe(R"(
    terrain = {size = 64, start_size = 32, extent = 2048}
    inputs = {wet = "wet.png"}
    pass = [{kind = "import", file = "wet", into = "rain"},
            {kind = "noise", id = "patches", into = "patches", relief = 1},
            {kind = "noise"},
            {kind = "snow", line = 300},
            {kind = "thermal"},
            {kind = "refine"},
            {kind = "shape"},
            {kind = "materials", cover = "patches"}])",
                      "r.toml", ".");
}

TEST(Cache, RerunsOnlyThePassesThatReadWhatChanged) {
  using testing::ElementsAre;
  StepCache cache(kAmpleCache);
  Recipe recipe = branching_recipe();
  bind_terrain(recipe, "wet", hills({9, 9}, 1));
  EXPECT_THAT(passes_run(recipe, cache), testing::SizeIs(8));
  bind_terrain(recipe, "wet", hills({9, 9}, 1));
  EXPECT_THAT(passes_run(recipe, cache), ElementsAre());
  bind_terrain(recipe, "wet", hills({9, 9}, 2));
  EXPECT_THAT(passes_run(recipe, cache), ElementsAre("import", "snow", "materials"));
  apply_setting(recipe, "patches.frequency=5");
  EXPECT_THAT(passes_run(recipe, cache), ElementsAre("patches", "materials"));
  apply_setting(recipe, "thermal.angle=10");
  EXPECT_THAT(passes_run(recipe, cache), ElementsAre("thermal", "refine", "shape", "materials"));
  set_size(recipe, 128);
  EXPECT_THAT(passes_run(recipe, cache), ElementsAre("refine", "shape", "materials"));
  apply_setting(recipe, "snow.enabled=false");
  EXPECT_THAT(passes_run(recipe, cache), ElementsAre("materials"));
}

TEST(Cache, TellsOneLandInMemoryFromAnotherLayerByLayer) {
  using testing::ElementsAre;
  StepCache cache(kAmpleCache);
  Recipe recipe = parse_recipe("pass = [{kind = 'thermal'}, {kind = 'snow'}]", "r.toml", ".");
  const auto run_on = [&](const Terrain& land) {
    bind_terrain(recipe, "", land);
    return passes_run(recipe, cache);
  };
  const auto rainy = [](Terrain land, double rain) {
    return with_layer(std::move(land), kRain, [=](int, int) { return rain; });
  };
  const Terrain land = hills({200, 100});
  EXPECT_THAT(run_on(rainy(land, 1)), ElementsAre("thermal", "snow"));
  EXPECT_THAT(run_on(rainy(land, 1)), ElementsAre());
  EXPECT_THAT(run_on(rainy(land, 2)), ElementsAre("snow"));
  const Terrain nudged = with_layer(
      land, kHeight, [&](int x, int y) { return land.height()(x, y) + (x == 199 && y == 99 ? 1 : 0); });
  EXPECT_THAT(run_on(rainy(nudged, 2)), ElementsAre("thermal", "snow"));
  EXPECT_THAT(run_on(rainy(Terrain({land.size(), 5, 5}, land.height()), 2)), ElementsAre("thermal", "snow"));
}

TEST(Cache, RepeatsTheNotesAndCountsOfSkippedPasses) {
  StepCache cache(kAmpleCache);
  const Recipe recipe = parse_recipe(
      "terrain.size = 16\npass = [{kind = 'combine', b = 1e9, into = 'height'}, {kind = 'droplets'}]",
      "r.toml", ".");
  std::array<std::vector<std::string>, 2> notes;
  std::vector<RunResult> results;
  results.reserve(notes.size());
  for (auto& said : notes)
    results.push_back(
        run_from_disk(recipe, {.note = [&](const std::string& note) { said.push_back(note); }}, &cache));
  EXPECT_TRUE(results[1].steps[0].reused && results[1].steps[1].reused);
  EXPECT_THAT(notes[1], AllOf(testing::Contains(HasSubstr("were held")), testing::Eq(notes[0])));
  EXPECT_THAT(results[1].steps[1].counts,
              AllOf(testing::Not(testing::IsEmpty()), testing::Eq(results[0].steps[1].counts)));
}

TEST(Cache, SkipsEveryPassWhenItHasRoomOnlyForTheResult) {
  const Recipe recipe = three_passes();
  StepCache cache(sizeof(float) * 3 * 48 * 48);  // height, wear and deposit
  passes_reused(recipe, cache);
  EXPECT_EQ(passes_reused(recipe, cache), 3);
}

class SlowCache : public testing::TestWithParam<std::string> {};

TEST_P(SlowCache, GivesThePlainLandAfterAnEditToAnyPassWhateverHasBeenDropped) {
  Recipe recipe = load_recipe(GetParam());
  set_size(recipe, 64);
  apply_setting(recipe, "terrain.start_size=40");
  for (const std::size_t layers : {6, 25, 2000}) {
    StepCache cache(sizeof(float) * layers * 64 * 64);
    for (Step& step : recipe.steps) {
      step.id += "x";  // which gives it other random numbers
      SCOPED_TRACE(step.id);
      EXPECT_THAT(passes_run(recipe, cache), testing::Contains(step.id));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, SlowCache, testing::Values("island", "canyon"));

TEST(Cache, StaysWithinItsBound) {
  constexpr std::size_t kFiveLayers = sizeof(float) * 5 * 48 * 48;
  StepCache cache(kFiveLayers);
  Recipe recipe = three_passes();
  for (recipe.seed = 1; recipe.seed < 5; ++recipe.seed) {
    passes_reused(recipe, cache);
    EXPECT_THAT(cache.bytes(), AllOf(testing::Gt(0U), testing::Le(kFiveLayers)));
  }
}

using CachedFiles = InFolder;

TEST_F(CachedFiles, AreReadAgainWhenTheyChange) {
  StepCache cache(kAmpleCache);
  const Recipe recipe = three_passes("file = '" + path("in.tif").string() + "'");
  for (const int side : {32, 33}) {
    const Terrain land = hills({side, side});
    write_geotiff(disk_file(path("in.tif")), land.grid(), land.height(), "m");
    EXPECT_EQ(passes_reused(recipe, cache), 0);
    EXPECT_EQ(passes_reused(recipe, cache), 3);
  }
}

TEST(Preview, IsNotMadeOfSmallLand) {
  StepCache cache(kAmpleCache);
  const Recipe recipe = three_passes();
  EXPECT_FALSE(preview_of(recipe, plan_run(recipe, disk_files(), cache), kPreviewSide));
}

TEST(Preview, GoesOnFromTheTrueLandThatIsCached) {
  StepCache cache(kAmpleCache);
  Recipe recipe = three_passes("size = 96");
  run_from_disk(recipe, {}, &cache);
  EXPECT_FALSE(preview_of(recipe, plan_run(recipe, disk_files(), cache), 32));
  apply_setting(recipe, "thermal.steps=0");
  const RunResult small =
      run_from_disk(preview_of(recipe, plan_run(recipe, disk_files(), cache), 32).value(), {}, &cache);
  EXPECT_TRUE(small.steps.at(1).reused);
  EXPECT_TRUE(same_bytes(small.terrain.height(),
                         resample(run_from_disk(recipe).terrain, Size{32, 32}, Overshoot::removed).height()));
}

TEST(SlowPreview, OfTheValleyIsWithinThreePercentOfItsRelief) {
  StepCache cache(kAmpleCache);
  Recipe recipe = load_recipe("valley");
  for (recipe.seed = 1; recipe.seed <= 2; ++recipe.seed) {
    const Terrain whole = run_from_disk(recipe).terrain;
    const Terrain small =
        run_from_disk(preview_of(recipe, plan_run(recipe, disk_files(), cache), kPreviewSide).value())
            .terrain;
    EXPECT_EQ(small.size().longer_side(), kPreviewSide);
    EXPECT_LT(rms_difference(resample(small, whole.size()).height(), whole.height()), 0.03 * relief(whole));
  }
}

}  // namespace
}  // namespace hogback::test
