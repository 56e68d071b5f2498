#include "codecs/sidecar.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"
#include "io/text_file.h"

namespace hogback {
namespace {

// Ordered JSON would take too long over a large file. Nothing read is copied or printed, which would recurse.
using Json = nlohmann::json;

constexpr const char* kFormatKey = "hogback_sidecar";
constexpr int kFormat = 1;

double number(const Json& json, const char* key, double limit) {
  const auto found = json.find(key);
  if (found == json.end() || !found->is_number() || std::abs(found->get<double>()) > limit) {
    throw InputError(fmt::format("\"{}\" must be a number within ±{:g}", key, limit));
  }
  return found->get<double>();
}

Georeference placed(const Json& json) {
  Georeference place{json.at("transform").get<std::array<double, 6>>(), json.value("crs", "")};
  const auto& t = place.transform;
  const auto is_huge = [](double term) { return std::abs(term) > 1e15; };
  if (std::any_of(t.begin(), t.end(), is_huge) || t[1] * t[5] == t[2] * t[4])
    throw InputError(R"("transform" must be six numbers that give each cell an area)");
  return place;
}

Sidecar parse(const Json& json) {
  if (const double format = number(json, kFormatKey, 1e9); format != kFormat) {
    throw InputError(
        fmt::format("it has format {}, and this Hogback reads {}; upgrade Hogback", format, kFormat));
  }
  Sidecar sidecar{{.size = checked_size(std::llround(number(json, "width", 1e9)),
                                        std::llround(number(json, "height", 1e9))),
                   .cell_x = number(json, "cell_x", kMaxCell),
                   .cell_y = number(json, "cell_y", kMaxCell)},
                  {number(json, "black", kMaxHeight), number(json, "white", kMaxHeight)}};
  if (json.contains("sea_level"))
    sidecar.grid.sea_level = static_cast<float>(number(json, "sea_level", kMaxHeight));
  if (json.contains("transform")) {
    sidecar.grid.georeference = placed(json);
  }
  sidecar.south_first = json.value("south_first", false);
  check_grid(sidecar.grid);
  return sidecar;
}

}  // namespace

bool starts_sidecar(std::string start) {
  std::erase(start, '\0');  // so that one saved as UTF-16 is not passed over
  return start.find(kFormatKey) != std::string::npos;
}

std::optional<Sidecar> parse_sidecar(const std::string& text, const std::optional<std::string>& exported) {
  try {
    const Json json = Json::parse(as_utf8(text));
    if (json.contains("incomplete"))
      throw InputError("Hogback was killed while it replaced these files; write them again");
    if (!exported) return parse(json);
    if (!is_among(*exported, json.at("files").get<std::vector<std::string>>())) return std::nullopt;
    return parse(json.at("heightmap"));
  } catch (const Json::exception& damage) {
    const std::string_view reason = damage.what();  // after the library's number for it
    throw InputError(fmt::format("it is damaged ({:.200}); mend it, or delete it and give --cell and --range",
                                 reason.substr(reason.find(' ') + 1)));
  }
}

std::string incomplete_sidecar_text() {
  return Json{{kFormatKey, kFormat}, {"incomplete", true}}.dump() + "\n";
}

std::string sidecar_text(const Sidecar& sidecar) {
  const Grid& grid = sidecar.grid;
  nlohmann::ordered_json json{{kFormatKey, kFormat},        {"width", grid.size.width},
                              {"height", grid.size.height}, {"cell_x", grid.cell_x},
                              {"cell_y", grid.cell_y},      {"black", sidecar.range.low},
                              {"white", sidecar.range.high}};
  if (sidecar.south_first) json["south_first"] = true;
  if (grid.sea_level) json["sea_level"] = *grid.sea_level;
  if (grid.georeference) {
    json["transform"] = grid.georeference->transform;
    json["crs"] = grid.georeference->crs;
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace hogback
