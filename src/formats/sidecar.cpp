#include "formats/sidecar.h"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "formats/names.h"
#include "formats/text_file.h"

namespace hogback {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kFormatKey = "hogback_sidecar";
constexpr int kFormat = 1;
constexpr std::size_t kMaxBytes = 10'000'000;

bool is_ours(const Path& path) {
  std::string start(4096, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  std::erase(start, '\0');  // so that one saved as UTF-16 is not passed over
  return start.find(kFormatKey) != std::string::npos;
}

double number(const Json& json, const char* key, double limit) {
  const auto found = json.find(key);
  if (found == json.end() || !found->is_number() || std::abs(found->get<double>()) > limit) {
    throw InputError(fmt::format("\"{}\" must be a number within ±{:g}", key, limit));
  }
  return found->get<double>();
}

Sidecar parse(const Json& json) {
  if (json.at(kFormatKey) != kFormat) {
    throw InputError(fmt::format("it has format {}, and this Hogback reads {}; upgrade Hogback",
                                 json.at(kFormatKey).dump(), kFormat));
  }
  Sidecar sidecar{{.size = checked_size(std::llround(number(json, "width", 1e9)),
                                        std::llround(number(json, "height", 1e9))),
                   .cell_x = number(json, "cell_x", kMaxCell),
                   .cell_y = number(json, "cell_y", kMaxCell)},
                  {number(json, "black", kMaxHeight), number(json, "white", kMaxHeight)}};
  if (json.contains("sea_level"))
    sidecar.grid.sea_level = static_cast<float>(number(json, "sea_level", kMaxHeight));
  if (json.contains("transform")) {
    sidecar.grid.georeference = {json.at("transform").get<std::array<double, 6>>(), json.value("crs", "")};
  }
  sidecar.south_first = json.value("south_first", false);
  check_grid(sidecar.grid);
  return sidecar;
}

}  // namespace

Path sidecar_path(const Path& picture) { return Path(picture) += ".json"; }

bool has_foreign_sidecar(const Path& picture) {
  return std::filesystem::exists(sidecar_path(picture)) && !is_ours(sidecar_path(picture));
}

std::optional<Sidecar> read_sidecar(const Path& picture) {
  Path path = sidecar_path(picture);
  const bool exported = !std::filesystem::exists(path) && picture.filename().string().starts_with("height");
  if (exported) path = picture.parent_path() / "import.json";
  if (!std::filesystem::is_regular_file(path) || !is_ours(path)) return std::nullopt;
  const std::string text = read_text(path, kMaxBytes);
  return blaming("its sidecar " + path.filename().string(), [&]() -> std::optional<Sidecar> {
    try {
      const Json json = Json::parse(as_utf8(text));
      if (!exported) return parse(json);
      if (!is_among(picture.filename().string(), json.at("files").get<std::vector<std::string>>()))
        return std::nullopt;
      return parse(json.at("heightmap"));
    } catch (const Json::exception& error) {
      throw InputError(
          fmt::format("it is damaged ({}); mend it, or delete it and give --cell and --range", error.what()));
    }
  });
}

std::string sidecar_text(const Sidecar& sidecar) {
  const Grid& grid = sidecar.grid;
  Json json{{kFormatKey, kFormat},        {"width", grid.size.width}, {"height", grid.size.height},
            {"cell_x", grid.cell_x},      {"cell_y", grid.cell_y},    {"black", sidecar.range.low},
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
