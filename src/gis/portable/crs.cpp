#include <fmt/format.h>

#include <regex>

#include "gis/portable/crs_keys.h"
#include "gis/portable/wkt.h"

namespace hogback {
namespace {

/// Of WGS 84 and its UTM zones. Empty for any other code.
std::string wkt_of_epsg(const std::string& text) {
  if (text == "4326") return kWgs84Text;
  static const std::regex utm("32([67])(0[1-9]|[1-5][0-9]|60)");
  std::smatch part;
  if (!std::regex_match(text, part, utm)) return "";
  const int zone = std::stoi(part[2]);
  const bool north = part[1] == "6";
  return fmt::format(
      R"(PROJCS["WGS 84 / UTM zone {}{}",{},PROJECTION["Transverse_Mercator"],PARAMETER["latitude_of_origin",0],)"
      R"(PARAMETER["central_meridian",{}],PARAMETER["scale_factor",0.9996],PARAMETER["false_easting",500000],)"
      R"(PARAMETER["false_northing",{}],UNIT["metre",1,AUTHORITY["EPSG","9001"]],AUTHORITY["EPSG","{}"]])",
      zone, north ? 'N' : 'S', kWgs84Text, 6 * zone - 183, north ? 0 : 10'000'000, text);
}

}  // namespace

bool has_gdal() { return false; }

std::optional<CrsFacts> facts_of_crs(const std::string& text) {
  if (const std::optional<GeoKeys> keys = parse_geokeys(text)) return facts_of(*keys);
  const std::optional<WktSystem> system = parse_wkt(text);
  return system ? std::optional(system->facts) : std::nullopt;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
std::optional<std::vector<Point>> on_globe(const std::string& /*text*/, std::vector<Point> /*places*/) {
  return std::nullopt;
}

std::string crs_from_sidecar(const std::string& text) { return text; }

bool fits_geotiff(const Georeference& georeference) {
  constexpr std::size_t kLongestText = 2300;  // that GDAL reads from a key
  return georeference.crs.size() < kLongestText || parse_geokeys(georeference.crs) ||
         !keys_of(georeference.crs).contains(kProjectedCitationKey);
}

std::string crs_from_prj(const std::string& text) {
  const std::optional<WktSystem> system = parse_wkt(text);
  if (!system) return "";
  // The values become heights in metres, whatever Esri's vertical system says.
  const bool changes = system->axis.metres.value_or(1) != 1 || system->axis.points_down;
  return text.substr(0, std::min(changes ? text.find(",VERTCS") : text.size(), text.find_last_of("])") + 1));
}

VerticalAxis vertical_axis_in_prj(const std::string& text) {
  if (const std::optional<VerticalAxis> axis = vertical_axis_in_old_prj(text)) return *axis;
  return parse_wkt(text).value_or(WktSystem{}).axis;
}

std::string prj_text(const std::string& crs) {
  if (parse_wkt(crs).value_or(WktSystem{}).first_form) return crs;
  const CrsFacts facts = facts_of_crs(crs).value_or(CrsFacts{});
  return facts.authority == "EPSG" ? wkt_of_epsg(facts.code) : "";
}

std::string crs_from_user(const std::string& text) {
  if (facts_of_crs(text)) return text;
  static const std::regex epsg("epsg:([0-9]{1,5})");
  const std::string code = std::regex_match(lower_case(text.substr(0, 12)), epsg) ? text.substr(5) : "0";
  std::string known = wkt_of_epsg(code).empty() ? crs_of_epsg(std::stoi(code)) : wkt_of_epsg(code);
  if (known.empty())
    throw InputError("'" + text +
                     "' is no coordinate system that this build knows, as it has no GDAL; give a code such "
                     "as EPSG:32611, or well-known text");
  return known;
}

bool same_crs(const std::string& a, const std::string& b) {
  const CrsFacts first = facts_of_crs(a).value_or(CrsFacts{});
  const CrsFacts second = facts_of_crs(b).value_or(CrsFacts{});
  if (!first.code.empty() && !second.code.empty())
    return first.code == second.code && first.authority == second.authority;
  // A .prj has no code, and spells "WGS 84 / UTM zone 11N" as "WGS_1984_UTM_Zone_11N".
  const auto plain = [](const std::string& name) {
    static const std::regex spelling("^gcs|[^a-z0-9]|19(?=[0-9][0-9])");
    return std::regex_replace(lower_case(name.substr(0, 200)), spelling, "");
  };
  return a == b || (first.code != second.code && plain(first.name) == plain(second.name));
}

}  // namespace hogback
