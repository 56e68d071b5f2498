#include "gis/portable/crs_keys.h"

#include <fmt/format.h>

#include "gis/portable/wkt.h"

namespace hogback {
namespace {

constexpr int kProjectedModel = 1;
constexpr int kGeographicModel = 2;
constexpr int kUserDefined = 32767;
constexpr std::string_view kEsriMark = "ESRI PE String = ";

// EPSG's units of length.
constexpr std::array<std::pair<int, double>, 3> kLengths{{{9001, 1}, {9002, 0.3048}, {9003, kUsFoot}}};

bool is_code(int code) { return code > 0 && code < kUserDefined; }

bool is_one_of(int code, std::initializer_list<int> codes) { return std::ranges::count(codes, code) > 0; }

double real_at(const GeoKeys& keys, GeoKey key, double otherwise) {
  const auto* reals = keys.contains(key) ? std::get_if<std::vector<double>>(&keys.at(key)) : nullptr;
  return reals != nullptr && !reals->empty() ? reals->front() : otherwise;
}

std::string text_at(const GeoKeys& keys, GeoKey key) {
  const auto* text = keys.contains(key) ? std::get_if<std::string>(&keys.at(key)) : nullptr;
  return text != nullptr ? *text : "";
}

std::optional<double> metres_of(int unit) {
  for (const auto& [code, metres] : kLengths) {
    if (code == unit) return metres;
  }
  return std::nullopt;
}

/// On WGS 84, NAD 83, NAD 27, ETRS 89 or GDA 94.
bool is_utm(int code) {
  const auto between = [&](int first, int last) { return code >= first && code <= last; };
  return between(32601, 32660) || between(32701, 32760) || between(26901, 26923) || between(26701, 26722) ||
         between(25828, 25838) || between(28348, 28358);
}

void read_projection(const GeoKeys& keys, CrsFacts& facts) {
  constexpr int kTransverseMercator = 1;
  constexpr int kMercator = 7;
  const int code = code_at(keys, kProjectedKey);
  const int method = code_at(keys, kMethodKey);
  const double scale = real_at(keys, kScaleKey, 1);
  facts.metres =
      metres_of(code_at(keys, kLinearUnitKey)).value_or(exact_unit(real_at(keys, kLinearUnitSizeKey, 1)));
  if (is_one_of(code, {3857, 3395}) ||
      (method == kMercator && scale > 0 && real_at(keys, kFirstParallelKey, 0) == 0))
    facts.mercator = {scale, real_at(keys, kFalseNorthingKey, 0)};
  // The last two are Great Britain's grid and New Zealand's.
  facts.true_to_scale = is_utm(code) || (method == kTransverseMercator && std::abs(scale - 1) < 0.01) ||
                        is_one_of(code, {27700, 2193});
}

}  // namespace

int code_at(const GeoKeys& keys, GeoKey key) {
  const int* code = keys.contains(key) ? std::get_if<int>(&keys.at(key)) : nullptr;
  return code != nullptr ? *code : 0;
}

VerticalAxis vertical_axis_of(const GeoKeys& keys, std::vector<std::string>& notes) {
  const int code = code_at(keys, kVerticalKey);
  VerticalAxis axis{metres_of(code_at(keys, kVerticalUnitKey)),
                    is_one_of(code, {5715, 5831, 5861, 5866, 6357, 6358})};
  if (axis.metres || !is_code(code)) return axis;
  if (is_one_of(code, {5702, 6358, 6360})) return {metres_of(9003), axis.points_down};
  if (is_one_of(code, {8228, 8050})) return {metres_of(9002)};
  if (axis.points_down || is_one_of(code, {3855, 5701, 5703, 5709, 5711, 5714, 5773, 5798, 6647, 7837, 7839}))
    return {1, axis.points_down};
  notes.push_back(
      fmt::format("this build has no GDAL to look up its vertical system, EPSG:{}, so its values are taken "
                  "as heights in metres; if they are feet, give --height-unit ft",
                  code));
  return axis;
}

std::string crs_of(GeoKeys keys) {
  const std::string citation = text_at(keys, kProjectedCitationKey);
  if (code_at(keys, kModelKey) == kUserDefined && citation.starts_with(kEsriMark))
    return crs_from_prj(citation.substr(kEsriMark.size()));
  if (!keys.contains(kProjectedKey) && !keys.contains(kGeographicKey) && !keys.contains(kLinearUnitKey))
    return "";
  std::vector<std::string> ignored;
  const VerticalAxis axis = vertical_axis_of(keys, ignored);
  if (axis.metres.value_or(1) != 1 || axis.points_down)
    keys.erase(keys.lower_bound(kVerticalKey), keys.end());
  keys[kRasterTypeKey] = 1;  // a pixel is an area, as the transform has it
  return geokeys_text(keys);
}

GeoKeys keys_of(const std::string& crs) {
  if (std::optional<GeoKeys> keys = parse_geokeys(crs)) return std::move(*keys);
  const WktSystem system = parse_wkt(crs).value_or(WktSystem{});
  const CrsFacts& facts = system.facts;
  const auto code_in = [](const std::string& text) {
    return static_cast<int>(std::clamp<double>(parse_number(text).value_or(0), 0, kUserDefined));
  };
  const int code = facts.authority == "EPSG" ? code_in(facts.code) : 0;
  if (!is_code(code) || (!facts.projected && !facts.geographic))
    return {{kModelKey, kUserDefined},
            {kRasterTypeKey, 1},
            {kProjectedCitationKey, std::string(kEsriMark) + crs}};
  GeoKeys keys{{kModelKey, facts.projected ? kProjectedModel : kGeographicModel}, {kRasterTypeKey, 1}};
  keys[facts.projected ? kProjectedKey : kGeographicKey] = code;
  keys[facts.projected ? kCitationKey : kGeographicCitationKey] = facts.name;
  for (const auto& [unit, metres] : kLengths) {
    if (facts.projected && std::abs(metres - facts.metres) < 1e-9) keys[kLinearUnitKey] = unit;
  }
  if (is_code(code_in(system.vertical_code)) && system.axis.metres == 1 && !system.axis.points_down)
    keys.insert({{kRevisionKey, 1},
                 {kVerticalKey, code_in(system.vertical_code)},
                 {kVerticalUnitKey, kLengths[0].first}});
  return keys;
}

CrsFacts facts_of(const GeoKeys& keys) {
  constexpr int kGrad = 9105;
  const int model = code_at(keys, kModelKey);
  CrsFacts facts;
  facts.projected = model == kProjectedModel || (model != kGeographicModel && keys.contains(kProjectedKey));
  facts.geographic = !facts.projected && (model == kGeographicModel || keys.contains(kGeographicKey));
  facts.radians = code_at(keys, kAngularUnitKey) == kGrad
                      ? 0.9 * kDegree
                      : exact_unit(real_at(keys, kAngularUnitSizeKey, kDegree));
  // The Earth's ellipsoids differ from WGS 84's by a part in ten thousand at most.
  facts.semi_major = real_at(keys, kSemiMajorKey, 6378137);
  facts.semi_minor =
      real_at(keys, kSemiMinorKey,
              semi_minor_axis(facts.semi_major, real_at(keys, kInverseFlatteningKey, 298.257223563)));
  if (!facts.geographic) read_projection(keys, facts);
  if (const int code = code_at(keys, facts.projected ? kProjectedKey : kGeographicKey); is_code(code))
    std::tie(facts.authority, facts.code) = std::pair("EPSG", std::to_string(code));
  facts.name = facts.code.empty() ? "unknown" : "EPSG:" + facts.code;
  for (const GeoKey key : {kCitationKey, facts.geographic ? kGeographicCitationKey : kProjectedCitationKey}) {
    const std::string name = text_at(keys, key);
    if (!name.empty() && name.find_first_of("=|\n") == std::string::npos) facts.name = name;
  }
  return facts;
}

}  // namespace hogback
