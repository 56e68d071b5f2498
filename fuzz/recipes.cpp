// Recipes, and the options that change them.

#include "export/batch.h"
#include "export/option_text.h"
#include "harness.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "recipe/parse.h"
#include "targets.h"

namespace hogback::fuzz {
namespace {

void apply_option(Recipe& recipe, const std::string& option, const std::string& value) {
  InputText input;
  ExportText exports;
  if (option == "--set") apply_setting(recipe, value);
  if (option == "-i") bind_inputs(recipe, {value});
  if (option == "--seed") set_seed(recipe, value);
  if (option == "--seeds") expect(!parse_seeds(value).empty(), "a batch has a seed");
  if (option == "--size") set_size(recipe, parse_size(value));
  if (option == "--until") stop_after(recipe, value);
  if (option == "--layers") keep_layers(recipe, value);
  if (option == "--range") input.range = value;
  if (option == "--sea-level") input.sea_level = value;
  if (option == "--encoding") input.encoding = value;
  if (option == "--raw-size") input.raw_size = value;
  if (option == "--export") exports.targets = {value};
  if (option == "--tile") exports.tile = value;
  input.apply_to(recipe.start.reading);
  check_exports(exports.parsed());
}

}  // namespace

void fuzz_recipe(std::string_view bytes) {
  Recipe recipe;
  if (accepted([&] { recipe = parse_recipe(bytes, "fuzz.toml", "."); })) plan_and_resolve(recipe);
}

/// A built-in recipe's name, and then an option and its value on each line.
void fuzz_setting(std::string_view bytes) {
  if (bytes.find('\0') != std::string_view::npos) return;  // no command line holds one
  static std::map<std::string, Recipe> loaded;
  const std::string name = take_line(bytes);
  if (!accepted([&] { find_built_in(name); })) return;
  if (!loaded.contains(name)) loaded[name] = load_recipe(name);
  Recipe recipe = loaded[name];
  while (!bytes.empty()) {
    const std::string line = take_line(bytes);
    const std::size_t space = line.find(' ');
    if (!accepted([&] { apply_option(recipe, line.substr(0, space), line.substr(space + 1)); })) return;
  }
  plan_and_resolve(recipe);
}

}  // namespace hogback::fuzz
