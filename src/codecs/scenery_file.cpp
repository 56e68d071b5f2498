#include "codecs/scenery_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/palettes.h"
#include "core/text.h"

namespace hogback {
namespace {

using SceneryJson = nlohmann::ordered_json;

constexpr int kSceneryFormat = 1;
constexpr std::string_view kFeatureKinds = "summit|crest|area|river|road";
/// No length or height in the file is larger, in metres.
constexpr double kFarthest = 1e9;

template <class Enum>
std::string word_for(Enum value, std::string_view words) {
  return split(words, '|').at(static_cast<std::size_t>(value));
}

template <class Enum>
Enum enum_in(const SceneryJson& json, std::string_view words) {
  const std::vector<std::string> all = split(words, '|');
  const auto found = std::find(all.begin(), all.end(), json.get<std::string>());
  if (found == all.end()) throw InputError(fmt::format("{} is not one of {}", json.dump(), words));
  return static_cast<Enum>(found - all.begin());
}

template <class Number = double>
Number bounded(const SceneryJson& json, double low = -kFarthest, double high = kFarthest) {
  const double value = json.get<double>();
  if (!(value >= low && value <= high))
    throw InputError(fmt::format("{} is not between {} and {}", value, low, high));
  return static_cast<Number>(value);
}

std::string name_in(const SceneryJson& json) {
  std::string name = json.get<std::string>();
  check_name(name, "a file");
  return name;
}

std::string line_in(const SceneryJson& json) {
  std::string text = json.get<std::string>();
  if (!is_one_line(text)) throw InputError(fmt::format("{} is not one line of text", json.dump()));
  return text;
}

SceneryJson json_of(const Points& points) {
  SceneryJson list = SceneryJson::array();
  for (const Point point : points) list.push_back({point.x, point.y});
  return list;
}

Points points_in(const SceneryJson& list, std::size_t least) {
  Points points;
  for (const SceneryJson& pair : list) points.push_back({bounded(pair.at(0)), bounded(pair.at(1))});
  if (points.size() < least) throw InputError("a line has too few points");
  return points;
}

SceneryJson json_of(const std::optional<Vec3>& colour) {
  return colour ? SceneryJson{colour->x, colour->y, colour->z} : SceneryJson();
}

std::optional<Vec3> colour_in(const SceneryJson& json) {
  if (json.is_null()) return std::nullopt;
  return Vec3{bounded<float>(json.at(0), 0, 1), bounded<float>(json.at(1), 0, 1),
              bounded<float>(json.at(2), 0, 1)};
}

SceneryJson json_of(const Feature& feature) {
  SceneryJson line = SceneryJson::array();
  for (const Station& each : feature.line)
    line.push_back(
        {each.at.x, each.at.y, each.height, each.half_width, each.bank_height, each.floor_half_width});
  return {{"kind", word_for(feature.kind, kFeatureKinds)},
          {"id", feature.id},
          {"name", feature.name},
          {"bank_slope", feature.bank_slope},
          {"max_grade", feature.max_grade},
          {"line", line}};
}

Feature feature_in(const SceneryJson& json) {
  Feature feature{enum_in<Feature::Kind>(json.at("kind"), kFeatureKinds),
                  name_in(json.at("id")),
                  {},
                  bounded<float>(json.at("bank_slope")),
                  bounded<float>(json.at("max_grade")),
                  line_in(json.at("name"))};
  for (const SceneryJson& each : json.at("line")) {
    feature.line.push_back({{bounded(each.at(0)), bounded(each.at(1))},
                            bounded<float>(each.at(2)),
                            bounded<float>(each.at(3), 0),
                            bounded<float>(each.at(4)),
                            bounded<float>(each.at(5), 0)});
  }
  return feature;
}

SceneryJson json_of(const Material& material) {
  return {{"name", material.name},
          {"order", material.order},
          {"colour", json_of(material.colour)},
          {"photo_width", material.photo ? material.photo_width : 0}};
}

Material material_in(const SceneryJson& json) {
  return {name_in(json.at("name")), bounded<int>(json.at("order")), colour_in(json.at("colour")), nullptr,
          bounded<float>(json.at("photo_width"), 0)};
}

SceneryJson json_of(const Scatter& scatter) {
  return {{"name", scatter.name},
          {"model", word_for(scatter.model, kModelNames)},
          // Many readers of JSON round a number of 64 bits.
          {"seed", {scatter.seed >> 32U, scatter.seed & 0xFFFFFFFFU}},
          {"spacing", scatter.spacing},
          {"size", scatter.size},
          {"variation", scatter.variation},
          {"clumping", scatter.clumping},
          {"clump_size", scatter.clump_size},
          {"colour", json_of(scatter.colour)},
          {"limit", scatter.limit ? SceneryJson(*scatter.limit) : SceneryJson()},
          {"written", scatter.written}};
}

Scatter scatter_in(const SceneryJson& json) {
  const auto half = [&](std::size_t n) {
    return bounded<std::uint64_t>(json.at("seed").at(n), 0, 0xFFFFFFFFU);
  };
  const SceneryJson& limit = json.at("limit");
  return {name_in(json.at("name")),
          enum_in<Model>(json.at("model"), kModelNames),
          half(0) << 32U | half(1),
          bounded(json.at("spacing"), 0.05),
          bounded<float>(json.at("size"), 0.009),
          bounded<float>(json.at("variation"), 0, 1),
          bounded<float>(json.at("clumping"), 0, 1),
          bounded(json.at("clump_size"), 0.1),
          colour_in(json.at("colour")),
          limit.is_null() ? std::nullopt : std::optional(bounded(limit, 1, 1e12)),
          json.at("written").get<bool>()};
}

SceneryJson json_of(const PlaceName& label) {
  return {{"text", label.text},
          {"type", label.type_name()},
          {"closed", label.closed},
          {"points", json_of(label.points)}};
}

PlaceName label_in(const SceneryJson& json) {
  return {line_in(json.at("text")), enum_in<PlaceName::Type>(json.at("type"), PlaceName::kTypeNames),
          points_in(json.at("points"), 1), json.at("closed").get<bool>()};
}

SceneryJson json_of_settings(const Settings& settings) {
  SceneryJson json = SceneryJson::object();
  for (const auto& [key, value] : settings) {
    json[key] = nullptr;
    if (const auto* text = std::get_if<std::string>(&value)) json[key] = *text;
    if (const auto* number = std::get_if<double>(&value)) json[key] = *number;
    if (const auto* flag = std::get_if<bool>(&value)) json[key] = *flag;
  }
  return json;
}

Value setting_in(const SceneryJson& json) {
  if (json.is_null()) return Off{};
  if (json.is_boolean()) return json.get<bool>();
  return json.is_string() ? Value(line_in(json)) : Value(bounded(json));
}

template <class Item>
SceneryJson json_of_all(const std::vector<Item>& items) {
  SceneryJson list = SceneryJson::array();
  for (const Item& item : items) list.push_back(json_of(item));
  return list;
}

Grid grid_in(const SceneryJson& json) {
  const auto pair = [&](const char* key, int least) {
    return Size{bounded<int>(json.at(key).at(0), least, kMaxMapSide),
                bounded<int>(json.at(key).at(1), least, kMaxMapSide)};
  };
  Grid map{pair("map", 1), bounded(json.at("cell").at(0), kMinCell, kMaxCell),
           bounded(json.at("cell").at(1), kMinCell, kMaxCell)};
  const Window window{pair("first", 0).width, pair("first", 0).height, pair("size", 1)};
  return window.size == map.size ? map : map.part(window);
}

StoredScenery scenery_in(const SceneryJson& json) {
  if (json.at("format").get<double>() > kSceneryFormat)
    throw InputError("a later Hogback wrote it, in a format that this one cannot read");
  StoredScenery stored{grid_in(json.at("grid")), {}, {}};
  Scenery& scenery = stored.scenery;
  for (const SceneryJson& each : json.at("features")) stored.features.push_back(feature_in(each));
  for (const SceneryJson& each : json.at("materials")) scenery.add({.materials = {material_in(each)}});
  for (const SceneryJson& each : json.at("scatters")) scenery.add({.scatters = {scatter_in(each)}});
  for (const SceneryJson& each : json.at("plots")) scenery.plots.push_back(points_in(each, 3));
  for (const SceneryJson& each : json.at("labels")) scenery.labels.push_back(label_in(each));
  scenery.palette = json.at("palette").get<std::string>();
  if (!scenery.palette.empty())
    scenery.palette = std::get<std::string>(checked_value(kPalette, scenery.palette));
  for (const auto& entry : json.at("map").items()) scenery.map[entry.key()] = setting_in(entry.value());
  return stored;
}

}  // namespace

bool has_scenery(const Terrain& terrain) {
  return !terrain.features().empty() || terrain.scenery() != Scenery{.plots = terrain.scenery().plots};
}

Terrain with_scenery(const Terrain& land, StoredScenery stored) {
  Grid grid = land.grid();
  grid.cell_x = stored.grid.cell_x;
  grid.cell_y = stored.grid.cell_y;
  grid.placement = stored.grid.placement;
  Terrain terrain(std::move(grid), land.layers());
  terrain.set_features(std::move(stored.features));
  terrain.set_scenery(std::move(stored.scenery));
  return terrain;
}

std::string scenery_text(const Terrain& terrain, const Grid& grid) {
  const Placement place = grid.place();
  const Scenery& scenery = terrain.scenery();
  const SceneryJson json{{"format", kSceneryFormat},
                         {"grid",
                          {{"size", {grid.size.width, grid.size.height}},
                           {"cell", {grid.cell_x, grid.cell_y}},
                           {"first", {place.x, place.y}},
                           {"map", {place.map.width, place.map.height}}}},
                         {"palette", scenery.palette},
                         {"map", json_of_settings(scenery.map)},
                         {"materials", json_of_all(scenery.materials)},
                         {"scatters", json_of_all(scenery.scatters)},
                         {"labels", json_of_all(scenery.labels)},
                         {"plots", json_of_all(scenery.plots)},
                         {"features", json_of_all(terrain.features())}};
  return json.dump() + "\n";
}

StoredScenery parse_scenery(const std::string& text) {
  try {
    return scenery_in(SceneryJson::parse(text));
  } catch (const SceneryJson::exception& error) {
    throw InputError(fmt::format("it is damaged: {}", error.what()));
  }
}

}  // namespace hogback
