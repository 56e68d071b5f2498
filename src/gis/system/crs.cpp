#include "gis/georeference.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <numbers>

#include "gis/geokeys.h"
#include "gis/system/open_survey.h"

namespace hogback {
namespace {

std::optional<OGRSpatialReference> parse_prj(const std::string& text) {
  CPLStringList lines(CSLTokenizeString2(text.c_str(), "\n", 0));
  OGRSpatialReference crs;
  if (crs.importFromWkt(text.c_str()) != OGRERR_NONE && crs.importFromESRI(lines.List()) != OGRERR_NONE)
    return std::nullopt;
  return crs;
}

/// A TIFF of one pixel that has these keys, as GDAL reads them only from a file.
std::string tiff_with(const GeoKeys& keys) {
  const GeoTags tags = tags_of(keys);
  const auto bytes = [](const auto* items, std::size_t count) {
    return std::string(reinterpret_cast<const char*>(items), count * sizeof(*items));
  };
  std::string data("II*\0....\0\0", 10);  // the header, with room for the directory's place, and the pixel
  std::vector<std::array<std::uint32_t, 3>> entries;
  const auto add = [&](std::uint32_t tag, std::uint32_t type, std::size_t count, std::size_t value) {
    entries.push_back(
        {tag | type << 16U, static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(value)});
  };
  for (const auto& [tag, value] : {std::pair(256, 1), {257, 1}, {258, 8}, {262, 1}, {273, 8}, {279, 1}})
    add(tag, 3, 1, value);
  add(kKeyDirectoryTag, 3, tags.directory.size(), data.size());
  data += bytes(tags.directory.data(), tags.directory.size());
  if (!tags.reals.empty()) add(kRealKeysTag, 12, tags.reals.size(), data.size());
  data += bytes(tags.reals.data(), tags.reals.size());
  if (tags.text.size() > 3) add(kTextKeysTag, 2, tags.text.size() + 1, data.size());
  data += tags.text + std::string(2 - tags.text.size() % 2, '\0');
  const auto directory = static_cast<std::uint32_t>(data.size());
  const auto count = static_cast<std::uint16_t>(entries.size());
  return data.replace(4, 4, bytes(&directory, 1)) + bytes(&count, 1) + bytes(entries.data(), count) +
         std::string(4, '\0');
}

}  // namespace

std::optional<CrsFacts> facts_of_crs(const std::string& text) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  if (crs.importFromWkt(text.c_str()) != OGRERR_NONE) return std::nullopt;
  CrsFacts facts{.name = crs.GetName() != nullptr ? crs.GetName() : "unknown",
                 .geographic = crs.IsGeographic() != 0,
                 .projected = crs.IsProjected() != 0,
                 .radians = crs.GetAngularUnits(),
                 .metres = crs.GetLinearUnits(),
                 .semi_major = crs.GetSemiMajor(),
                 .semi_minor = crs.GetSemiMinor()};
  if (crs.GetAuthorityName(nullptr) != nullptr && crs.GetAuthorityCode(nullptr) != nullptr)
    std::tie(facts.authority, facts.code) =
        std::pair(crs.GetAuthorityName(nullptr), crs.GetAuthorityCode(nullptr));
  const char* projection = crs.GetAttrValue("PROJECTION");
  if (projection != nullptr && std::string_view(projection) == SRS_PT_MERCATOR_1SP)
    facts.mercator = {crs.GetProjParm(SRS_PP_SCALE_FACTOR, 1), crs.GetProjParm(SRS_PP_FALSE_NORTHING)};
  return facts;
}

std::optional<std::vector<Point>> on_globe(const std::string& text, std::vector<Point> places) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  crs.importFromWkt(text.c_str());
  OGRSpatialReference globe;
  globe.CopyGeogCSFrom(&crs);
  for (OGRSpatialReference* each : {&crs, &globe}) each->SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  const std::unique_ptr<OGRCoordinateTransformation> inverse(OGRCreateCoordinateTransformation(&crs, &globe));
  const double degrees = globe.GetAngularUnits() * (180 / std::numbers::pi);
  for (auto& [x, y] : places) {
    if (!inverse || inverse->Transform(1, &x, &y) == 0 || !(std::abs(x) < 1e3 && std::abs(y * degrees) <= 90))
      return std::nullopt;
    x *= degrees;
    y *= degrees;
  }
  return places;
}

bool has_gdal() { return true; }

std::string crs_from_sidecar(const std::string& text) {
  const std::optional<GeoKeys> keys = parse_geokeys(text);
  if (!keys) return text;
  const GdalScope gdal;
  const MemoryFile file("keys.tif");
  std::string bytes = tiff_with(*keys);
  VSIFCloseL(
      VSIFileFromMemBuffer(file.path().c_str(), reinterpret_cast<GByte*>(bytes.data()), bytes.size(), FALSE));
  const GDALDatasetUniquePtr tiff = open_survey(file.path());
  return tiff && tiff->GetSpatialRef() != nullptr ? crs_text(*tiff->GetSpatialRef()) : text;
}

bool fits_geotiff(const Georeference& georeference) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  if (crs.importFromWkt(georeference.crs.c_str()) != OGRERR_NONE || crs.IsProjected() == 0) return true;
  // GDAL makes the keys from the first form of well-known text.
  const std::string text = crs_text(crs, "FORMAT=WKT1");
  return !text.empty() && text.find("custom_proj4") == std::string::npos;
}

std::string crs_from_prj(const std::string& text) {
  const GdalScope gdal;
  const std::optional<OGRSpatialReference> crs = parse_prj(text);
  return crs ? crs_text(*crs) : "";
}

VerticalAxis vertical_axis_in_prj(const std::string& text) {
  const GdalScope gdal;
  if (const std::optional<VerticalAxis> axis = vertical_axis_in_old_prj(text)) return *axis;
  const std::optional<OGRSpatialReference> crs = parse_prj(text);
  return crs ? vertical_axis_of(*crs) : VerticalAxis();
}

std::string prj_text(const std::string& crs) {
  const GdalScope gdal;
  OGRSpatialReference known;
  return known.importFromWkt(crs.c_str()) == OGRERR_NONE ? crs_text(known, "FORMAT=WKT1_ESRI") : "";
}

std::string crs_from_user(const std::string& text) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  // Without these limits, GDAL would take the text for a file's name or an address too.
  if (crs.SetFromUserInput(text.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) !=
      OGRERR_NONE)
    throw InputError("'" + text +
                     "' is no coordinate system; give a code such as EPSG:32611, or well-known text");
  return crs_text(crs);
}

bool same_crs(const std::string& a, const std::string& b) { return prj_text(a) == prj_text(b); }

}  // namespace hogback
