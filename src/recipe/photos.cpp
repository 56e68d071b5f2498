#include "recipe/photos.h"

#include "passes/derive/colour.h"

namespace hogback {
namespace {

bool is_colouring(const Step& step) { return step.pass->about.kind == "colour"; }

}  // namespace

const Step* colouring_step(const Recipe& recipe) {
  // A masked pass paints one more material over the others, whose photos still show.
  const auto last = std::find_if(recipe.steps.rbegin(), recipe.steps.rend(), [&](const Step& step) {
    return recipe.runs(step) && is_colouring(step) && step.settings.at("mask") == Value();
  });
  return last == recipe.steps.rend() ? nullptr : &*last;
}

Tiles photo_tiles(const Recipe& recipe, const Inputs& inputs) {
  const Step* step = colouring_step(recipe);
  return step == nullptr ? Tiles() : colour_tiles(step->settings, &inputs);
}

Tiles read_tiles(Recipe recipe) {
  std::erase_if(recipe.steps, [](const Step& step) { return !is_colouring(step); });
  std::erase_if(recipe.inputs,
                [&](const Input& input) { return reading_of(recipe, input.name) != ParameterType::photo; });
  return photo_tiles(recipe, read_inputs(recipe));
}

}  // namespace hogback
