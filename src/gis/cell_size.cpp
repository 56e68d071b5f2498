#include "gis/cell_size.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>
#include "core/error.h"
#include "core/math.h"
#include "gis/gdal_scope.h"
#include "gis/georeference.h"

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

bool is_plain_mercator(const OGRSpatialReference& crs) {
  const char* projection = crs.GetAttrValue("PROJECTION");
  return projection != nullptr && std::string_view(projection) == SRS_PT_MERCATOR_1SP;
}

/// For degrees and for Mercator, this is the true length. For any other projection, it is the stated one.
UnitLength unit_length(const OGRSpatialReference& crs, double middle_y) {
  if (crs.IsGeographic() != 0) return angular_unit(crs, middle_y);
  double metres = crs.GetLinearUnits();
  if (is_plain_mercator(crs)) {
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

using Geocentric = std::array<double, 3>;

double dot_product(const Geocentric& a, const Geocentric& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// Metres from the middle of the ellipsoid. Distances between such points hold at the poles and across the
/// date line.
Geocentric geocentric(const OGRSpatialReference& crs, double longitude, double latitude) {
  const double squeeze = crs.GetSemiMinor() / crs.GetSemiMajor() * crs.GetSemiMinor() / crs.GetSemiMajor();
  const double sine = math::sin_degrees(latitude);
  const double radius = crs.GetSemiMajor() / std::sqrt(1 - (1 - squeeze) * sine * sine);
  const double across = radius * math::cos_degrees(latitude);
  return {across * math::cos_degrees(longitude), across * math::sin_degrees(longitude),
          radius * squeeze * sine};
}

/// What a projection does to the cell at the middle of a grid.
struct Distortion {
  double across;  ///< its true width over its stated one
  double down;
  double shear;  ///< the cosine of the angle between its sides
};

/// Nothing where the map's middle is not on the globe. The grid has its stated cell size.
std::optional<Distortion> distortion_of(const OGRSpatialReference& projected, const Grid& grid) {
  constexpr double kHalfStep = 50;  // metres: long enough for PROJ's precision, and too short to curve
  OGRSpatialReference crs = projected;
  OGRSpatialReference globe;
  globe.CopyGeogCSFrom(&crs);
  for (OGRSpatialReference* each : {&crs, &globe}) each->SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  const std::unique_ptr<OGRCoordinateTransformation> inverse(OGRCreateCoordinateTransformation(&crs, &globe));
  if (!inverse) return std::nullopt;
  const double degrees = globe.GetAngularUnits() * (180 / std::numbers::pi);
  std::array<Geocentric, 2> sides{};
  for (const std::size_t axis : {0, 1}) {
    for (const double sign : {-1, 1}) {
      const auto& t = grid.georeference->transform;
      const double column = 0.5 * grid.size.width + (axis == 0 ? sign * kHalfStep / grid.cell_x : 0);
      const double row = 0.5 * grid.size.height + (axis == 1 ? sign * kHalfStep / grid.cell_y : 0);
      double x = t[0] + column * t[1] + row * t[2];
      double y = t[3] + column * t[4] + row * t[5];
      if (inverse->Transform(1, &x, &y) == 0 || !(std::abs(x) < 1e3 && std::abs(y * degrees) <= 90))
        return std::nullopt;
      const Geocentric point = geocentric(globe, x * degrees, y * degrees);
      for (std::size_t n = 0; n < point.size(); ++n) sides[axis][n] += sign * point[n] / (2 * kHalfStep);
    }
  }
  const double across = std::sqrt(dot_product(sides[0], sides[0]));
  const double down = std::sqrt(dot_product(sides[1], sides[1]));
  if (!(std::min(across, down) > 1e-3)) return std::nullopt;
  // PROJ's last digits differ between machines, and would give other land.
  const auto rounded = [](double scale) { return std::round(scale * 1e4) / 1e4; };
  return Distortion{rounded(across), rounded(down), dot_product(sides[0], sides[1]) / (across * down)};
}

void correct_for_projection(const OGRSpatialReference& crs, Grid& grid, std::vector<std::string>& notes) {
  constexpr double kTolerance = 0.01;
  constexpr double kNoticeableShear = 0.05;  // about 3°
  const std::optional<Distortion> found = distortion_of(crs, grid);
  if (!found) {
    notes.emplace_back("its coordinates put it off the globe, so its cells are taken at their stated size");
    return;
  }
  if (std::abs(found->across - 1) > kTolerance || std::abs(found->down - 1) > kTolerance) {
    grid.cell_x *= found->across;
    grid.cell_y *= found->down;
  }
  if (std::abs(found->shear) > kNoticeableShear)
    notes.emplace_back(
        "its projection skews the land here, so slopes will be wrong; reproject it, to UTM for example");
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
  OGRSpatialReference crs;
  if (crs.importFromWkt(grid.georeference->crs.c_str()) == OGRERR_NONE) {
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
  if (crs.IsProjected() != 0 && !is_plain_mercator(crs)) correct_for_projection(crs, grid, notes);
  if (t[2] != 0 || t[4] != 0)
    notes.emplace_back("its grid is rotated and stays so: up in pictures is not north");
}

}  // namespace hogback
