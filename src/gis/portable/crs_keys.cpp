#include "gis/portable/crs_keys.h"

#include <fmt/format.h>

#include "gis/portable/epsg.h"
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

using Kind = EpsgSystem::Kind;

/// Null for a code that is unknown.
const EpsgSystem* epsg_system(int code) {
  const auto found = std::ranges::lower_bound(epsg_systems(), code, {}, &EpsgSystem::code);
  return found != epsg_systems().end() && found->code == code ? &*found : nullptr;
}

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

/// What the keys say, where the system's code may have said something already.
void read_projection(const GeoKeys& keys, const EpsgSystem& known, CrsFacts& facts) {
  constexpr int kTransverseMercator = 1;
  constexpr int kMercator = 7;
  const int method = code_at(keys, kMethodKey);
  const double scale = real_at(keys, kScaleKey, known.scale);
  facts.metres = metres_of(code_at(keys, kLinearUnitKey))
                     .value_or(exact_unit(real_at(keys, kLinearUnitSizeKey, known.unit)));
  if ((known.kind == Kind::mercator || (method == kMercator && real_at(keys, kFirstParallelKey, 0) == 0)) &&
      scale > 0)
    facts.mercator = {scale, real_at(keys, kFalseNorthingKey, known.false_northing)};
  facts.true_to_scale = (known.kind == Kind::transverse_mercator || method == kTransverseMercator) &&
                        std::abs(scale - 1) < 0.01;
}

/// Whether cells would have the same size in both.
bool measure_alike(const CrsFacts& a, const CrsFacts& b) {
  const auto alike = [](double x, double y) { return std::abs(x - y) <= 1e-3 * std::abs(y); };
  if (a.geographic) return alike(a.radians, b.radians) && alike(a.semi_major, b.semi_major);
  if (a.mercator && b.mercator) {
    return alike(a.metres, b.metres) && alike(a.semi_major, b.semi_major) &&
           alike(a.mercator->scale, b.mercator->scale) &&
           alike(a.mercator->false_northing, b.mercator->false_northing);
  }
  return alike(a.metres, b.metres) && !a.mercator && !b.mercator;
}

}  // namespace

int code_at(const GeoKeys& keys, GeoKey key) {
  const int* code = keys.contains(key) ? std::get_if<int>(&keys.at(key)) : nullptr;
  return code != nullptr ? *code : 0;
}

VerticalAxis vertical_axis_of(const GeoKeys& keys, std::vector<std::string>& notes) {
  const int code = code_at(keys, kVerticalKey);
  const EpsgSystem* known = epsg_system(code);
  const VerticalAxis axis{metres_of(code_at(keys, kVerticalUnitKey))};
  if (known != nullptr && (known->kind == Kind::heights || known->kind == Kind::depths))
    return {axis.metres.value_or(exact_unit(known->unit)), known->kind == Kind::depths};
  if (axis.metres || known != nullptr || !is_code(code)) return axis;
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
  GeoKeys as_text{
      {kModelKey, kUserDefined}, {kRasterTypeKey, 1}, {kProjectedCitationKey, std::string(kEsriMark) + crs}};
  if (!is_code(code) || (!facts.projected && !facts.geographic)) return as_text;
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
  // A text may name a code that stands for something else.
  return measure_alike(facts, facts_of(keys)) ? keys : as_text;
}

std::string crs_of_epsg(int code) {
  const EpsgSystem* known = epsg_system(code);
  if (known == nullptr || known->semi_major == 0) return "";
  const bool degrees = known->kind == Kind::geographic;
  return crs_of({{kModelKey, degrees ? kGeographicModel : kProjectedModel},
                 {degrees ? kGeographicKey : kProjectedKey, code}});
}

CrsFacts facts_of(const GeoKeys& keys) {
  constexpr int kGrad = 9105;
  const int model = code_at(keys, kModelKey);
  CrsFacts facts;
  facts.projected = model == kProjectedModel || (model != kGeographicModel && keys.contains(kProjectedKey));
  facts.geographic = !facts.projected && (model == kGeographicModel || keys.contains(kGeographicKey));
  const int code = code_at(keys, facts.projected ? kProjectedKey : kGeographicKey);
  // The Earth's ellipsoids differ from WGS 84's by a part in ten thousand at most.
  EpsgSystem known{0,
                   Kind::other_projection,
                   facts.geographic ? kDegree : 1,
                   6378137,
                   semi_minor_axis(6378137, 298.257223563),
                   1,
                   0};
  if (const EpsgSystem* found = epsg_system(code); found != nullptr && found->semi_major > 0) known = *found;
  facts.radians = code_at(keys, kAngularUnitKey) == kGrad
                      ? 0.9 * kDegree
                      : exact_unit(real_at(keys, kAngularUnitSizeKey, known.unit));
  facts.semi_major = real_at(keys, kSemiMajorKey, known.semi_major);
  facts.semi_minor = real_at(keys, kSemiMinorKey,
                             keys.contains(kSemiMajorKey)
                                 ? semi_minor_axis(facts.semi_major, real_at(keys, kInverseFlatteningKey, 0))
                                 : known.semi_minor);
  if (!facts.geographic) read_projection(keys, known, facts);
  if (is_code(code)) std::tie(facts.authority, facts.code) = std::pair("EPSG", std::to_string(code));
  facts.name = facts.code.empty() ? "unknown" : "EPSG:" + facts.code;
  for (const GeoKey key : {kCitationKey, facts.geographic ? kGeographicCitationKey : kProjectedCitationKey}) {
    const std::string name = text_at(keys, key);
    if (!name.empty() && name.find_first_of("=|\n") == std::string::npos) facts.name = name;
  }
  return facts;
}

}  // namespace hogback
