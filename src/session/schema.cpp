#include "session/schema.h"

#include "recipe/catalogue.h"
#include "recipe/library.h"
#include "reference/reference.h"
#include "session/downloads.h"

namespace hogback::session {
namespace {

/// The keys of [terrain] that have a plain control. All of them may be left out.
Json terrain_keys() {
  std::vector<Parameter> keys;
  for (const StartKey& key : start_keys()) {
    if (!key.parameter.names_file() && key.form != StartKey::Form::window)
      keys.emplace_back(key.parameter).optional = true;
  }
  return Json::parse(parameters_json(keys));
}

}  // namespace

Json schema(const Workspace& workspace, const std::optional<FirstRecipe>& first) {
  Json recipes = Json::array();
  for (const BuiltInRecipe& recipe : built_in_recipes())
    recipes.push_back({{"name", recipe.name}, {"text", recipe.text}});
  Json meanings = Json::object();
  for (const LayerInfo& layer : kKnownLayers) meanings[std::string(layer.name)] = layer.meaning;
  return {{"workspace", workspace.home().string()},
          {"first", first ? Json{{"name", first->name}, {"builtIn", first->built_in}} : Json()},
          {"recipes", recipes},
          {"passes", Json::parse(passes_json(catalogue()))},
          {"terrain", terrain_keys()},
          {"materials", kMaterials},
          {"layers", meanings},
          {"targets", download_targets()}};
}

}  // namespace hogback::session
