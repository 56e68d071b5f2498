#include "gis/cell_size.h"

#include <fmt/format.h>
#include "core/error.h"
#include "core/math.h"
#include "gis/georeference.h"

namespace hogback {
namespace {

struct UnitLength {
  double x = 1;
  double y = 1;
};

/// Metres in a unit of longitude and of latitude, on the system's own ellipsoid.
UnitLength angular_unit(const CrsFacts& crs, double middle_y) {
  const double radians = crs.radians;
  const double latitude = middle_y * radians * (180 / std::numbers::pi);
  if (std::abs(latitude) >= 90) {
    throw InputError(fmt::format(
        "its coordinates are said to be degrees, but put it at latitude {:g}; give --cell", latitude));
  }
  const double axes = crs.semi_minor / crs.semi_major;
  const double sine = math::sin_degrees(latitude);
  const double w = 1 - (1 - axes * axes) * sine * sine;
  const double radius = crs.semi_major / std::sqrt(w);
  return {radians * radius * math::cos_degrees(latitude), radians * radius * axes * axes / w};
}

/// For degrees and for Mercator, this is the true length. For any other projection, it is the stated one.
UnitLength unit_length(const CrsFacts& crs, double middle_y) {
  if ((crs.geographic || crs.mercator) && !std::isfinite(middle_y))
    throw InputError("the size of its cells depends on its latitude, which is not a number; give --cell");
  if (crs.geographic) return angular_unit(crs, middle_y);
  double metres = crs.metres;
  if (crs.mercator) {
    // Mercator stretches both axes by 1 / cos(latitude), which is cosh(y / R).
    const double scale = crs.mercator->scale;
    const double north = (middle_y - crs.mercator->false_northing) * metres / (scale * crs.semi_major);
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
Geocentric geocentric(const CrsFacts& crs, double longitude, double latitude) {
  const double squeeze = crs.semi_minor / crs.semi_major * crs.semi_minor / crs.semi_major;
  const double sine = math::sin_degrees(latitude);
  const double radius = crs.semi_major / std::sqrt(1 - (1 - squeeze) * sine * sine);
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
std::optional<Distortion> distortion_of(const CrsFacts& crs, const Grid& grid) {
  constexpr double kHalfStep = 50;  // metres: long enough for PROJ's precision, and too short to curve
  const auto& t = grid.georeference->transform;
  std::vector<Point> ends;
  for (const std::size_t axis : {0, 1}) {
    for (const double sign : {-1, 1}) {
      const double column = 0.5 * grid.size.width + (axis == 0 ? sign * kHalfStep / grid.cell_x : 0);
      const double row = 0.5 * grid.size.height + (axis == 1 ? sign * kHalfStep / grid.cell_y : 0);
      ends.push_back({t[0] + column * t[1] + row * t[2], t[3] + column * t[4] + row * t[5]});
    }
  }
  const std::optional<std::vector<Point>> degrees = on_globe(grid.georeference->crs, ends);
  if (!degrees) return std::nullopt;
  std::array<Geocentric, 2> sides{};
  for (std::size_t end = 0; end < ends.size(); ++end) {
    const double sign = end % 2 == 0 ? -1 : 1;
    const Geocentric point = geocentric(crs, (*degrees)[end].x, (*degrees)[end].y);
    for (std::size_t n = 0; n < point.size(); ++n) sides[end / 2][n] += sign * point[n] / (2 * kHalfStep);
  }
  const double across = std::sqrt(dot_product(sides[0], sides[0]));
  const double down = std::sqrt(dot_product(sides[1], sides[1]));
  if (!(std::min(across, down) > 1e-3)) return std::nullopt;
  // PROJ's last digits differ between machines, and would give other land.
  const auto rounded = [](double scale) { return std::round(scale * 1e4) / 1e4; };
  return Distortion{rounded(across), rounded(down), dot_product(sides[0], sides[1]) / (across * down)};
}

void correct_for_projection(const CrsFacts& crs, Grid& grid, std::vector<std::string>& notes) {
  constexpr double kTolerance = 0.01;
  constexpr double kNoticeableShear = 0.05;  // about 3°
  if (!has_gdal()) {
    if (!crs.true_to_scale)
      notes.emplace_back(
          "this build has no GDAL to measure how its projection stretches the land, so its cells are taken "
          "at their stated size; if that is off, give --cell, which drops its georeference");
    return;
  }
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
  const auto& t = grid.georeference->transform;
  if (grid.georeference->crs.empty() && must_be_degrees(grid, relief)) {
    grid.georeference->crs = crs_from_prj(kWgs84Text);
    notes.emplace_back("it names no coordinate system, and its tiny cells are taken as degrees of WGS 84");
  }
  UnitLength unit;
  const std::optional<CrsFacts> crs = facts_of_crs(grid.georeference->crs);
  if (crs) {
    unit = unit_length(*crs, t[3] + 0.5 * grid.size.width * t[4] + 0.5 * grid.size.height * t[5]);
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
  if (crs && crs->projected && !crs->mercator) correct_for_projection(*crs, grid, notes);
  if (t[2] != 0 || t[4] != 0)
    notes.emplace_back("its grid is rotated and stays so: up in pictures is not north");
}

}  // namespace hogback
