#include "formats/georeference.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include "core/error.h"
#include "core/math.h"
#include "formats/gdal_scope.h"

namespace hogback {
namespace {

struct UnitLength {
  double x = 1;
  double y = 1;
};

/// Metres in a unit of longitude and of latitude, on the system's own ellipsoid.
UnitLength angular_unit(const OGRSpatialReference& crs, double middle_y) {
  const double radians = crs.GetAngularUnits();
  const double latitude = middle_y * radians * (180 / std::numbers::pi);
  if (std::abs(latitude) >= 90) {
    throw InputError(fmt::format(
        "its coordinates are said to be degrees, but put it at latitude {:g}; give --cell", latitude));
  }
  const double axes = crs.GetSemiMinor() / crs.GetSemiMajor();
  const double sine = math::sin_degrees(latitude);
  const double w = 1 - (1 - axes * axes) * sine * sine;
  const double radius = crs.GetSemiMajor() / std::sqrt(w);
  return {radians * radius * math::cos_degrees(latitude), radians * radius * axes * axes / w};
}

UnitLength unit_length(const OGRSpatialReference& crs, double middle_y) {
  if (crs.IsGeographic() != 0) return angular_unit(crs, middle_y);
  double metres = crs.GetLinearUnits();
  const char* projection = crs.GetAttrValue("PROJECTION");
  if (projection != nullptr && std::string_view(projection) == SRS_PT_MERCATOR_1SP) {
    // Mercator stretches both axes by 1 / cos(latitude), which is cosh(y / R).
    const double scale = crs.GetProjParm(SRS_PP_SCALE_FACTOR, 1);
    const double north =
        (middle_y - crs.GetProjParm(SRS_PP_FALSE_NORTHING)) * metres / (scale * crs.GetSemiMajor());
    metres *= 2 / (math::exp(north) + math::exp(-north)) / scale;
  }
  return {metres, metres};
}

/// Whether the coordinates fit the globe, and as metres would make a tower of the land.
bool must_be_degrees(const Grid& grid, double relief) {
  const auto& t = grid.georeference->transform;
  const double width = t[1] * grid.size.width;
  const double depth = -t[5] * grid.size.height;
  return t[1] < 0.1 && t[0] >= -181 && t[0] + width <= 361 && t[3] <= 91 && t[3] - depth >= -91 &&
         relief > 10 * std::max({width, depth, 1.0});
}

}  // namespace

void measure_cells(Grid& grid, double relief, std::vector<std::string>& notes) {
  const GdalScope gdal;
  const auto& t = grid.georeference->transform;
  if (grid.georeference->crs.empty() && must_be_degrees(grid, relief)) {
    grid.georeference->crs = crs_from_prj(SRS_WKT_WGS84_LAT_LONG);
    notes.emplace_back("it names no coordinate system, and its tiny cells are taken as degrees of WGS 84");
  }
  UnitLength unit;
  if (OGRSpatialReference crs; crs.importFromWkt(grid.georeference->crs.c_str()) == OGRERR_NONE) {
    unit = unit_length(crs, t[3] + 0.5 * grid.size.width * t[4] + 0.5 * grid.size.height * t[5]);
  } else {
    notes.emplace_back(std::abs(t[1]) < 0.01
                           ? "it names no coordinate system, and its tiny cells may be degrees, but are "
                             "taken as metres; give --cell"
                           : "it names no coordinate system, so its cells are taken as metres");
  }
  const auto length = [&](double x, double y) {
    return y == 0   ? std::abs(x) * unit.x
           : x == 0 ? std::abs(y) * unit.y
                    : std::sqrt(x * x * unit.x * unit.x + y * y * unit.y * unit.y);
  };
  grid.cell_x = length(t[1], t[4]);
  grid.cell_y = length(t[2], t[5]);
  if (t[2] != 0 || t[4] != 0)
    notes.emplace_back("its grid is rotated and stays so: up in pictures is not north");
}

std::array<double, 6> transform_of(const Grid& grid) {
  if (grid.georeference) return grid.georeference->transform;
  return {0, grid.cell_x, 0, grid.size.height * grid.cell_y, 0, -grid.cell_y};
}

void turn_north_up(Grid& grid, Field& values) {
  auto& t = grid.georeference->transform;
  const bool flip_x = t[1] < 0;
  const bool flip_y = t[5] > 0;
  if (!flip_x && !flip_y) return;
  const auto mirror = [&](std::size_t axis, int count) {
    for (const std::size_t origin : {0, 3}) {
      t[origin] += count * t[origin + axis];
      t[origin + axis] = 0 - t[origin + axis];
    }
  };
  if (flip_x) mirror(1, grid.size.width);
  if (flip_y) mirror(2, grid.size.height);
  values = map_points(grid.size, [&](int x, int y) {
    return values(flip_x ? grid.size.width - 1 - x : x, flip_y ? grid.size.height - 1 - y : y);
  });
}

std::string crs_name(const Georeference& georeference) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  const bool known = crs.importFromWkt(georeference.crs.c_str()) == OGRERR_NONE && crs.GetName() != nullptr;
  return known ? crs.GetName() : "unknown";
}

std::string crs_identifier(const Grid& grid) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  // With no name at all, a reader of GeoJSON would take metres for degrees.
  if (!grid.georeference || crs.importFromWkt(grid.georeference->crs.c_str()) != OGRERR_NONE)
    return R"(LOCAL_CS["Unplaced land",UNIT["metre",1]])";
  const char* authority = crs.GetAuthorityName(nullptr);
  const char* code = crs.GetAuthorityCode(nullptr);
  if (authority == nullptr || code == nullptr) return grid.georeference->crs;
  if (std::string_view(code) == "4326") return "urn:ogc:def:crs:OGC:1.3:CRS84";  // longitude first
  return fmt::format("urn:ogc:def:crs:{}::{}", authority, code);
}

std::string crs_from_prj(const std::string& text) {
  const GdalScope gdal;
  CPLStringList lines(CSLTokenizeString2(text.c_str(), "\n", 0));
  OGRSpatialReference crs;
  if (crs.importFromWkt(text.c_str()) != OGRERR_NONE && crs.importFromESRI(lines.List()) != OGRERR_NONE)
    return {};
  return crs_text(crs);
}

std::string prj_text(const std::string& crs) {
  const GdalScope gdal;
  OGRSpatialReference known;
  return known.importFromWkt(crs.c_str()) == OGRERR_NONE ? crs_text(known, "FORMAT=WKT1_ESRI") : "";
}

bool same_crs(const std::string& a, const std::string& b) { return prj_text(a) == prj_text(b); }

}  // namespace hogback
