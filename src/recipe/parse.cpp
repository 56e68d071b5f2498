#include "recipe/parse.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include "core/text.h"
#include "io/text_file.h"
#include "recipe/catalogue.h"
#include "recipe/migrate.h"
#include "recipe/strict_toml.h"

namespace hogback {
namespace {

using Names = std::vector<std::string>;

/// A table's entries in the order of the file; toml++ sorts them by name.
std::vector<std::pair<std::string, const toml::node*>> entries(const toml::table& table) {
  std::vector<std::pair<std::string, const toml::node*>> all;
  for (const auto& entry : table) all.emplace_back(entry.first.str(), &entry.second);
  std::sort(all.begin(), all.end(),
            [](const auto& a, const auto& b) { return a.second->source().begin < b.second->source().begin; });
  return all;
}

/// Two or three numbers.
std::optional<Waypoint> waypoint_of(const toml::node& node) {
  const toml::array* numbers = node.as_array();
  if (numbers == nullptr || numbers->size() < 2 || numbers->size() > 3 ||
      !std::all_of(numbers->begin(), numbers->end(), [](const toml::node& each) { return each.is_number(); }))
    return std::nullopt;
  const auto number = [&](std::size_t k) { return (*numbers)[k].value_or(1e300); };
  return Waypoint{{number(0), number(1)}, numbers->size() == 3 ? std::optional(number(2)) : std::nullopt};
}

/// A list of what `item_of` reads, or one such item alone.
template <class Item>
std::optional<std::vector<Item>> list_of(const toml::node& node,
                                         std::optional<Item> (*item_of)(const toml::node&)) {
  if (const auto item = item_of(node)) return std::vector<Item>{*item};
  if (!node.is_array()) return std::nullopt;
  std::vector<Item> items;
  for (const toml::node& each : *node.as_array()) {
    auto item = item_of(each);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return items;
}

std::optional<Waypoints> line_of(const toml::node& node) { return list_of(node, waypoint_of); }

std::string text_of(const toml::node& node, std::string_view key) {
  if (!node.is_string()) throw InputError(fmt::format("{} must be text in quotes", key));
  if (node.as_string()->get().find('\0') != std::string::npos)
    throw InputError(fmt::format("{} cannot hold the character U+0000", key));
  return node.as_string()->get();
}

Value value_of(const toml::node& node, const Parameter& parameter) {
  if (const auto* whole = node.as_integer())
    return checked_value(parameter, static_cast<double>(whole->get()));
  if (const auto* number = node.as_floating_point()) return checked_value(parameter, number->get());
  if (const auto* flag = node.as_boolean()) return checked_value(parameter, flag->get());
  if (node.is_string()) return checked_value(parameter, text_of(node, parameter.name));
  if (const auto lines = parameter.takes_points() ? list_of(node, line_of) : std::nullopt)
    return checked_value(parameter, *lines);
  throw InputError(fmt::format("{} must be {}", parameter.name, accepted_values(parameter)));
}

double number_of(const toml::node& node, const Parameter& parameter) {
  return std::get<double>(value_of(node, parameter));
}

/// Throws an InputError with `advice` unless the node is a whole number.
std::int64_t samples_of(const toml::node& node, const char* advice) {
  const std::optional<double> samples = node.is_number() ? node.value<double>() : std::nullopt;
  if (!samples || *samples != std::floor(*samples) || std::abs(*samples) > 1e18) throw InputError(advice);
  return static_cast<std::int64_t>(*samples);
}

SizeRequest size_of(const toml::node& node) {
  const auto side = [](const toml::node& each) {
    return samples_of(each, "size must be a whole number, or two as [width, height]");
  };
  const toml::array* pair = node.as_array();
  if (pair != nullptr && pair->size() == 2) return checked_map_size(side((*pair)[0]), side((*pair)[1]));
  return checked_map_size(side(node), side(node)).width;
}

Window window_of(const toml::node& node) {
  constexpr const char* kAdvice = "window must be four whole numbers, as [x, y, width, height]";
  const toml::array* list = node.as_array();
  if (list == nullptr || list->size() != 4) throw InputError(kAdvice);
  const auto at = [&](std::size_t n) { return samples_of((*list)[n], kAdvice); };
  return checked_window(at(0), at(1), at(2), at(3));
}

class Parser {
 public:
  Parser(std::string source, Path folder) : source_(std::move(source)), folder_(std::move(folder)) {}

  Recipe parse(toml::table root) {
    const toml::node* format = root.get("format");
    blaming(place(format != nullptr ? *format : root), [&] { migrate(root, recipe_migrations()); });
    allow_keys(root, {"format", "version", "description", "seed", "terrain", "inputs", "output", "pass"});
    read_key(root, "version", [&](const toml::node& node) { recipe_.version = text_of(node, "version"); });
    read_key(root, "description",
             [&](const toml::node& node) { recipe_.description = text_of(node, "description"); });
    read_key(root, "seed", [&](const toml::node& node) {
      recipe_.seed = static_cast<std::uint64_t>(number_of(node, kSeed));
    });
    if (const toml::table* table = section(root, "terrain")) read_start(*table);
    if (const toml::table* table = section(root, "inputs")) read_inputs(*table);
    if (const toml::node* node = root.get("pass")) read_steps(*node);
    if (const toml::table* table = section(root, "output")) read_output(*table);
    return std::move(recipe_);
  }

 private:
  [[nodiscard]] std::string place(const toml::node& node) const {
    return fmt::format("{}:{}", source_, node.source().begin.line);
  }

  [[noreturn]] void fail(const toml::node& node, const std::string& message) const {
    throw InputError(fmt::format("{}: {}", place(node), message));
  }

  template <class Read>
  void read_key(const toml::table& table, std::string_view key, const Read& read) const {
    if (const toml::node* node = table.get(key)) blaming(place(*node), [&] { read(*node); });
  }

  void read_flag(const toml::table& table, const Parameter& key, bool& flag) const {
    read_key(table, key.name, [&](const toml::node& node) { flag = std::get<bool>(value_of(node, key)); });
  }

  void allow_keys(const toml::table& table, const Names& known, const std::string& where = "") const {
    for (const auto& [key, node] : entries(table)) {
      if (!is_among(key, known)) {
        fail(*node, fmt::format("unknown key '{:.80}'{}; {}", key, where, suggest(key, known)));
      }
    }
  }

  [[nodiscard]] const toml::table* section(const toml::table& root, std::string_view key) const {
    const toml::node* node = root.get(key);
    if (node != nullptr && !node->is_table())
      fail(*node, fmt::format("write [{}] as a heading, in single brackets", key));
    return node != nullptr ? node->as_table() : nullptr;
  }

  [[nodiscard]] StartValue start_value(const toml::node& node, const StartKey& key) const {
    const Parameter& parameter = key.parameter;
    if (key.form == StartKey::Form::size) return size_of(node);
    if (key.form == StartKey::Form::window) return window_of(node);
    if (key.form == StartKey::Form::range) {
      const toml::array* pair = node.as_array();
      if (pair == nullptr || pair->size() != 2)
        throw InputError(fmt::format("{} must be two numbers, as [low, high]", parameter.name));
      return checked_range(parameter, number_of((*pair)[0], parameter), number_of((*pair)[1], parameter));
    }
    if (parameter.names_file()) return Value((folder_ / text_of(node, parameter.name)).string());
    return parameter.numeric() ? value_of(node, parameter)
                               : parse_value(parameter, text_of(node, parameter.name));
  }

  void read_start(const toml::table& table) {
    Names names;
    for (const StartKey& key : start_keys()) names.emplace_back(key.parameter.name);
    allow_keys(table, names, " in [terrain]");
    Start& start = recipe_.start;
    for (const StartKey& key : start_keys())
      read_key(table, key.parameter.name,
               [&](const toml::node& node) { key.set(start, start_value(node, key)); });
    if (const toml::node* size = table.get("size")) start.size_place = place(*size);
    if (start.extent && (start.file || start.reading.cell)) {
      fail(*table.get("extent"),
           "extent cannot stand beside file or cell, which also set the scale; keep one");
    }
  }

  void read_inputs(const toml::table& table) {
    for (const auto& entry : entries(table)) {
      const std::string& name = entry.first;
      read_key(table, name, [&](const toml::node& node) {
        check_own_name(name, "an input");
        const std::string file = text_of(node, name);
        const bool optional = lower_case(file) == "off";
        recipe_.inputs.push_back({name, file.empty() || optional ? Path() : folder_ / file, optional});
      });
    }
  }

  static void check_own_name(const std::string& name, std::string_view role) {
    check_name(name, role);
    if (name == kTerrainName || name == kOutputName)
      throw InputError(fmt::format("'{0}' stands for the recipe's [{0}], and cannot name {1}", name, role));
  }

  void read_steps(const toml::node& node) {
    if (!node.is_array_of_tables()) fail(node, "start each pass with [[pass]], in double brackets");
    const toml::array& passes = *node.as_array();
    if (passes.size() > kMaxSteps) {
      fail(passes[kMaxSteps],
           fmt::format("the recipe has {} passes, and the limit is {}", passes.size(), kMaxSteps));
    }
    for (const toml::node& pass : passes) recipe_.steps.push_back(read_step(*pass.as_table()));
  }

  [[nodiscard]] Step read_step(const toml::table& table) const {
    Step step;
    step.place = place(table);
    if (!table.contains("kind")) fail(table, "this pass has no kind; add one, such as kind = \"droplets\"");
    read_key(table, "kind",
             [&](const toml::node& node) { step.pass = &find_pass(lower_case(text_of(node, "kind"))); });
    step.id = step.pass->about.kind;
    Names keys{"kind", "id", std::string(kEnabled.name), std::string(kSkipWithFile.name)};
    for (const Parameter& parameter : step.pass->parameters) keys.emplace_back(parameter.name);
    allow_keys(table, keys, " for " + step.id);

    read_key(table, "id",
             [&](const toml::node& node) { check_own_name(step.id = text_of(node, "id"), "a pass"); });
    for (const Step& earlier : recipe_.steps) {
      if (earlier.id == step.id) {
        fail(table, fmt::format("the pass at {} is also called '{}'; give this one its own id", earlier.place,
                                step.id));
      }
    }
    read_flag(table, kEnabled, step.enabled);
    read_flag(table, kSkipWithFile, step.skip_with_file);
    for (const Parameter& parameter : step.pass->parameters) {
      read_key(table, parameter.name, [&](const toml::node& node) {
        step.settings.emplace(parameter.name, value_of(node, parameter));
      });
      if (!parameter.prefix.empty()) step.settings.emplace(parameter.name, step.id);
    }
    step.settings =
        blaming(step.place, [&] { return complete_settings(step.pass->parameters, step.settings); });
    for (std::string* file : file_settings(step)) {
      if (recipe_.find_input(*file) == nullptr) *file = (folder_ / *file).string();
    }
    return step;
  }

  void read_output(const toml::table& table) {
    allow_keys(table, {"layers", "view", "rivers"}, " in [output]");
    read_flag(table, kRivers, recipe_.rivers);
    read_flag(table, kView, recipe_.view);
    read_key(table, "layers", [&](const toml::node& node) {
      if (!node.is_array()) throw InputError(R"(layers must be a list, such as ["wear", "deposit"])");
      Names known{std::string(kHeight), std::string(kSlope)};
      for (const Step& step : recipe_.steps) {
        for (const std::string& name : layers_written(*step.pass, step.settings)) {
          if (!is_among(name, known)) known.push_back(name);
        }
      }
      recipe_.layers.emplace();
      for (const toml::node& each : *node.as_array()) {
        const std::string& name = recipe_.layers->emplace_back(text_of(each, "each layer"));
        if (!is_among(name, known)) {
          throw InputError(fmt::format("no pass writes a layer '{}'; {}", name, suggest(name, known)));
        }
      }
    });
  }

  std::string source_;
  Path folder_;
  Recipe recipe_;
};

/// toml++ takes a word with no quotes for a bad number or flag, so its own description would mislead.
std::string syntax_problem(const toml::parse_error& error, const std::string& text) {
  const std::string description(error.description());
  const auto mentions = [&](std::string_view words) { return description.find(words) != std::string::npos; };
  if (mentions("string") && mentions("end-of-file")) return "the closing quotes of a text are missing";
  if (mentions("escape sequence") || mentions("unicode scalar sequence"))
    return description + "; in a path, write / for \\, or use single quotes";
  const std::vector<std::string> lines = split(text, '\n');
  const std::size_t line = error.source().begin.line;
  const bool in_text = line >= 1 && line <= lines.size();
  return (in_text ? quote_mistake(lines[line - 1]) : std::nullopt).value_or(description);
}

}  // namespace

Recipe parse_recipe(std::string_view bytes, const std::string& source, const Path& folder) {
  if (bytes.size() > kMaxRecipeBytes)
    throw InputError(source + ": a recipe is limited to 1 MB, and this is longer");
  const std::string text = blaming(source, [&] { return as_utf8(std::string(bytes)); });
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(source +
                     ": a recipe is UTF-8 text, and this is not; if it is a heightmap, give it with -i");
  }
  try {
    return Parser(source, folder).parse(toml::parse(to_strict_toml(text, source)));
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: this is not valid TOML: {}", source, error.source().begin.line,
                                 syntax_problem(error, text)));
  }
}

}  // namespace hogback
