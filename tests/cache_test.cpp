#include "recipe/cache.h"

#include "filter/resample.h"
#include "formats/geotiff.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "recipe/parse.h"
#include "recipe/preview.h"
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
  const RunResult result = run_recipe(recipe, {}, &cache);
  EXPECT_TRUE(same_bytes(result.terrain, run_recipe(recipe).terrain));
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
    write_geotiff(path("in.tif"), land.grid(), land.height(), "m");
    EXPECT_EQ(passes_reused(recipe, cache), 0);
    EXPECT_EQ(passes_reused(recipe, cache), 3);
  }
}

TEST(Preview, IsNotMadeOfSmallLand) {
  StepCache cache(kAmpleCache);
  const Recipe recipe = three_passes();
  EXPECT_FALSE(preview_of(recipe, outlook(recipe, cache), kPreviewSide));
}

TEST(Preview, GoesOnFromTheTrueLandThatIsCached) {
  StepCache cache(kAmpleCache);
  Recipe recipe = three_passes("size = 96");
  run_recipe(recipe, {}, &cache);
  EXPECT_FALSE(preview_of(recipe, outlook(recipe, cache), 32));
  apply_setting(recipe, "thermal.steps=0");
  const RunResult small = run_recipe(preview_of(recipe, outlook(recipe, cache), 32).value(), {}, &cache);
  EXPECT_TRUE(small.steps.at(1).reused);
  EXPECT_TRUE(same_bytes(small.terrain.height(), resample(run_recipe(recipe).terrain, {32, 32}).height()));
}

TEST(SlowPreview, OfTheValleyIsWithinThreePercentOfItsRelief) {
  StepCache cache(kAmpleCache);
  Recipe recipe = load_recipe("valley");
  for (recipe.seed = 1; recipe.seed <= 2; ++recipe.seed) {
    const Terrain whole = run_recipe(recipe).terrain;
    const Terrain small =
        run_recipe(preview_of(recipe, outlook(recipe, cache), kPreviewSide).value()).terrain;
    EXPECT_EQ(small.size().longer_side(), kPreviewSide);
    EXPECT_LT(rms_difference(resample(small, whole.size()).height(), whole.height()), 0.03 * relief(whole));
  }
}

}  // namespace
}  // namespace hogback::test
