#include "server/schema.h"

#include "core/text.h"
#include "formats/encoding.h"
#include "passes/catalogue.h"
#include "recipe/library.h"
#include "recipe/reference.h"
#include "server/downloads.h"

namespace hogback::server {
namespace {

/// A key of [terrain], with what a control needs. All of them may be left out.
Parameter terrain_key(Parameter key, Range slider, std::string_view help) {
  key.slider = slider;
  key.help = help;
  key.optional = true;
  return key;
}

Json terrain_keys() {
  Parameter size = kStartSize;
  size.name = "size";
  Parameter raw_size = kStartSize;
  raw_size.name = "raw_size";
  const std::array keys{
      terrain_key(size, {64, 4096}, "Samples along the longer side."),
      terrain_key(kStartSize, {64, 2048}, "The first passes work on this grid, until a `resample`."),
      terrain_key(kEnlarge, {1, 8}, "How many times as many samples a side the file ends with."),
      terrain_key(kExtent, {100, 200000}, "The length of the longer side."),
      terrain_key(kCell, {0.1, 100}, "The width of one cell."),
      terrain_key(kRangeEnd, {0, 9000}, "The heights of black and of white in the file."),
      terrain_key(kEncoding, {}, "How a colour tile or a raw file stores its heights."),
      terrain_key(raw_size, {2, 8193}, "The samples across and down a raw file that is not square."),
      terrain_key(kSeaLevel, {-100, 1000}, "Lower ground that is joined to the edge is sea.")};
  return Json::parse(parameters_json(keys));
}

Json pass_kinds() {
  Json kinds = Json::parse(passes_json(catalogue()));
  for (std::size_t n = 0; n < catalogue().size(); ++n) {
    const Pass& pass = catalogue()[n];
    kinds[n]["writes"] = layers_written(pass, {});
  }
  return kinds;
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
          {"passes", pass_kinds()},
          {"terrain", terrain_keys()},
          {"materials", kMaterials},
          {"layers", meanings},
          {"targets", download_targets()}};
}

}  // namespace hogback::server
