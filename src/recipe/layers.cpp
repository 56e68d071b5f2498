#include "recipe/layers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.h"
#include "landform/laid_materials.h"
#include "recipe/catalogue.h"

namespace hogback {

namespace {

/// Names the passes that write a missing layer, or else the layer that may have been meant.
std::string remedy(const std::string& name, const std::vector<std::string>& made) {
  const std::vector<std::string> kinds = passes_that_write(name);
  if (kinds.empty()) return suggest(name, made);
  return fmt::format("`{}` writes `{}`, so add it before this pass", fmt::join(kinds, "` or `"), name);
}

std::vector<std::string> starting_layers(const Recipe& recipe) {
  std::vector<std::string> made{std::string(kHeight), std::string(kSlope)};
  if (const auto start = recipe.in_memory.find(recipe.start.file.value_or(""));
      start != recipe.in_memory.end()) {
    for (const std::string& name : start->second.layer_names()) {
      if (name != kHeight) made.push_back(name);
    }
  }
  return made;
}

/// Unreal's layers, and the files of Windows and macOS, ignore case.
void check_case(const Step& step, const std::string& layer, std::vector<std::string> others) {
  if (!layer.starts_with(kCoverPrefix) && !layer.starts_with(kDensityPrefix)) return;
  for (const std::string_view name : LayerList{kMaterials, kRoadMaterial, kRiverBedMaterial, kPlotMaterial})
    others.push_back(Material{std::string(name)}.cover_layer());
  for (const std::string& other : others) {
    if (other == layer || lower_case(other) != lower_case(layer)) continue;
    const std::size_t start = layer.find('_') + 1;
    throw InputError(
        fmt::format("{}: pass '{}': the name '{}' differs from '{}' only in case, so their files would "
                    "be one on Windows; choose another",
                    step.place, step.id, layer.substr(start), other.substr(start)));
  }
}

struct DerivedLayer {
  const Step* writer = nullptr;       ///< null where the starting land has the layer
  const Step* outdated_by = nullptr;  ///< the first step to change the heights since then
};

struct DerivedLayers {
  std::map<std::string, DerivedLayer, std::less<>> by_name;
  const Step* last_change = nullptr;  ///< of the heights

  [[nodiscard]] const Step* outdated_by(std::string_view name) const {
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second.outdated_by;
  }
};

DerivedLayers follow_derived_layers(const Recipe& recipe) {
  DerivedLayers layers;
  for (const std::string& name : starting_layers(recipe)) {
    // The slope is measured afresh wherever it is read.
    if (layer_kind(name) == LayerKind::derived && name != kSlope) layers.by_name[name] = {};
  }
  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    const std::vector<std::string> written = layers_written(*step.pass, step.settings);
    if (is_among(kHeight, written) && !step.pass->about.only_resamples) {
      layers.last_change = &step;
      for (auto& [name, layer] : layers.by_name) {
        if (layer.outdated_by == nullptr && !is_among(name, step.pass->about.keeps_current))
          layer.outdated_by = &step;
      }
    }
    const std::vector<std::string> given = layers_given(*step.pass, step.settings);
    for (const std::string& name : written) {
      // A pass that edits the old values, or keeps them outside its mask, does not renew them.
      const bool edits = is_among(name, given) && layers.by_name.contains(name);
      if (layer_kind(name) == LayerKind::derived && !edits) layers.by_name[name] = {.writer = &step};
    }
  }
  return layers;
}

/// The passes that renew these layers and the stale ones that they are made from, in the order to run them.
std::vector<std::string> passes_to_repeat(const DerivedLayers& layers, std::vector<std::string> names) {
  std::vector<std::string> passes;
  // The table lists each derived layer after those that it is made from.
  for (std::size_t n = kKnownLayers.size(); n-- > 0;) {
    const std::string name(kKnownLayers[n].name);
    if (!is_among(name, names) || layers.outdated_by(name) == nullptr) continue;
    const Step* writer = layers.by_name.at(name).writer;
    const std::string id = writer != nullptr ? writer->id : passes_that_write(name).front();
    if (!is_among(id, passes)) passes.insert(passes.begin(), id);
    const std::vector<std::string> sources =
        writer != nullptr ? layers_given(*writer->pass, writer->settings) : layers_given(find_pass(id), {});
    names.insert(names.end(), sources.begin(), sources.end());
  }
  return passes;
}

}  // namespace

std::vector<std::string> check_layers(const Recipe& recipe) {
  std::vector<std::string> made = starting_layers(recipe);
  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    for (const std::string& name : layers_read(*step.pass, step.settings)) {
      if (is_among(name, made)) continue;
      throw InputError(
          fmt::format("{}: pass '{}' reads the layer '{}', which no pass that runs before it writes; {}",
                      step.place, step.id, name, remedy(name, made)));
    }
    for (const std::string& name : layers_written(*step.pass, step.settings)) {
      if (is_among(step.pass->about.kind, {"material", "scatter"})) check_case(step, name, made);
      if (!is_among(name, made)) made.push_back(name);
    }
  }
  return made;
}

std::vector<std::string> kept_layers(const Recipe& recipe) {
  std::vector<std::string> names = check_layers(recipe);
  // A folder cannot be rendered or exported with its materials and points unless it has their layers.
  std::vector<std::string> of_scenery;
  for (const Step& step : recipe.steps) {
    const bool named = std::any_of(step.pass->parameters.begin(), step.pass->parameters.end(),
                                   [](const Parameter& each) { return !each.prefix.empty(); });
    if (named && recipe.layers && !recipe.layers->empty())
      of_scenery.push_back(layers_written(*step.pass, step.settings).front());
  }
  std::erase_if(names, [&](const std::string& name) {
    if (is_among(name, of_scenery)) return false;
    return name == kHeight || (recipe.layers ? !is_among(name, *recipe.layers) : name == kSlope);
  });
  return names;
}

std::vector<std::string> stale_layer_notes(const Recipe& recipe, const std::vector<std::string>& layers) {
  const DerivedLayers derived = follow_derived_layers(recipe);
  std::vector<std::string> notes;
  for (const Step& step : recipe.steps) {
    std::vector<std::string> stale;
    for (const std::string& name : layers) {
      if (derived.outdated_by(name) == &step) stale.push_back(name);
    }
    if (stale.empty()) continue;
    const bool one = stale.size() == 1;
    notes.push_back(fmt::format(
        "the {} `{}` {} the land as it was before pass '{}' changed the heights; run '{}' again after '{}'",
        one ? "layer" : "layers", fmt::join(stale, "`, `"), one ? "describes" : "describe", step.id,
        fmt::join(passes_to_repeat(derived, stale), "', '"), derived.last_change->id));
  }
  return notes;
}

}  // namespace hogback
