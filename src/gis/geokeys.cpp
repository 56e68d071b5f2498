#include "gis/geokeys.h"

#include <nlohmann/json.hpp>

#include "io/failures.h"

namespace hogback {

GeoTags tags_of(const GeoKeys& keys) {
  GeoTags tags{{1, 1, 0, 0}};
  for (const auto& [key, value] : keys) {
    std::array<std::size_t, 4> entry{static_cast<std::size_t>(key), 0, 1, 0};
    if (const auto* reals = std::get_if<std::vector<double>>(&value)) {
      entry = {entry[0], kRealKeysTag, reals->size(), tags.reals.size()};
      tags.reals.insert(tags.reals.end(), reals->begin(), reals->end());
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      entry = {entry[0], kTextKeysTag, text->size() + 1, tags.text.size()};
      tags.text += *text + '|';
    } else {
      entry[3] = std::get<int>(value);
    }
    if (key == kRevisionKey) {
      tags.directory[2] = entry[3];
    } else {
      tags.directory.insert(tags.directory.end(), entry.begin(), entry.end());
      ++tags.directory[3];
    }
  }
  return tags;
}

GeoKeys keys_in(const GeoTags& tags) {
  GeoKeys keys;
  const std::vector<std::uint16_t>& all = tags.directory;
  for (std::size_t at = 4; at + 4 <= all.size() && at / 4 <= all[3]; at += 4) {
    const auto [key, tag, count, first] = std::tie(all[at], all[at + 1], all[at + 2], all[at + 3]);
    if (tag == 0) {
      keys[key] = int{first};
    } else if (tag == kRealKeysTag && std::size_t{first} + count <= tags.reals.size()) {
      keys[key] = std::vector(tags.reals.begin() + first, tags.reals.begin() + first + count);
    } else if (tag == kTextKeysTag && first <= tags.text.size()) {
      std::string text = tags.text.substr(first, count);
      if (text.ends_with('|')) text.pop_back();
      keys[key] = text;
    } else if (tag == kKeyDirectoryTag && first < all.size()) {
      keys[key] = int{all[first]};
    } else {
      fail_as_damaged("a key of its coordinate system has no value");
    }
  }
  keys.erase(kRevisionKey);
  if (!keys.empty() && all[2] != 0) keys[kRevisionKey] = int{all[2]};
  return keys;
}

std::string geokeys_text(const GeoKeys& keys) {
  nlohmann::json json;
  for (const auto& [key, value] : keys)
    json["geokeys"][std::to_string(key)] =
        std::visit([](const auto& each) { return nlohmann::json(each); }, value);
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<GeoKeys> parse_geokeys(const std::string& text) {
  if (!text.starts_with(R"({"geokeys":)") || text.size() > UINT16_MAX) return std::nullopt;
  try {
    GeoKeys keys;
    const nlohmann::json json = nlohmann::json::parse(text);
    for (const auto& [name, value] : json.at("geokeys").items()) {
      const double number = parse_number(name).value_or(-1);
      if (number < 0 || number > UINT16_MAX) return std::nullopt;
      auto& key = keys[static_cast<int>(number)];
      if (value.is_string()) {
        key = value.get<std::string>();
      } else if (value.is_number_unsigned()) {
        key = int{value.get<std::uint16_t>()};
      } else {
        key = value.get<std::vector<double>>();
      }
    }
    return keys;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace hogback
