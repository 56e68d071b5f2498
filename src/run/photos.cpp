#include "run/photos.h"

#include "run/sources.h"

namespace hogback {

std::vector<MaterialPhoto> shown_photos(const Recipe& recipe) {
  // A masked pass paints one more material over the others, whose photos still show.
  const auto last = std::find_if(recipe.steps.rbegin(), recipe.steps.rend(), [&](const Step& step) {
    return recipe.runs(step) && step.pass->photos && mask_of(step.settings) == nullptr;
  });
  return last == recipe.steps.rend() ? std::vector<MaterialPhoto>() : last->pass->photos(last->settings);
}

Tiles read_tiles(Recipe recipe, const Files& files) {
  std::erase_if(recipe.steps, [](const Step& step) { return !step.pass->photos; });
  std::erase_if(recipe.inputs,
                [&](const Input& input) { return role_of(recipe, input.name) != FileRole::photo; });
  recipe.start.file.reset();
  const Inputs inputs = read_sources(recipe, files, nullptr).inputs;
  return make_tiles(shown_photos(recipe), &inputs);
}

}  // namespace hogback
