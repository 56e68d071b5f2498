#include "formats/geojson.h"

#include <fmt/format.h>
#include <ogr_geometry.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/gdal_scope.h"
#include "formats/georeference.h"
#include "formats/outlines.h"

namespace hogback {
namespace {

constexpr int kGeojsonFormat = 1;

/// Never spelt as an integer, or a GIS would make the whole field one.
template <class Real>
std::string real_text(Real value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// One feature a line.
class FeatureFile {
 public:
  FeatureFile(const Path& path, std::string_view name, const Grid& grid)
      : file_(path), transform_(transform_of(grid)) {
    // Enough decimals for a thousandth of a cell.
    for (double cell = std::abs(transform_[1]) + std::abs(transform_[2]); cell < 1000 && decimals_ < 15;
         ++decimals_)
      cell *= 10;
    const nlohmann::ordered_json crs{{"type", "name"}, {"properties", {{"name", crs_identifier(grid)}}}};
    file_.add(fmt::format(
        R"({{"type":"FeatureCollection","name":"{}","hogback_format":{},"crs":{},"features":[)", name,
        kGeojsonFormat, crs.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace)));
  }

  /// A list of positions. `place(point)` gives the sample and the level of each.
  template <class Points, class Place>
  [[nodiscard]] std::string positions(const Points& points, const Place& place) const {
    std::string text = "[";
    const auto append = [&](char before, auto... number) {
      std::array<char, 340>
          digits;  // NOLINT(*-member-init): room for any double, and written before it is read
      (text += before)
          .append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number...).ptr);
    };
    for (const auto& point : points) {
      const auto [sample, level] = place(point);
      const auto& t = transform_;
      const double x = sample.x + 0.5;
      const double y = sample.y + 0.5;
      if (text.size() > 1) text += ',';
      append('[', t[0] + x * t[1] + y * t[2], std::chars_format::fixed, decimals_);
      append(',', t[3] + x * t[4] + y * t[5], std::chars_format::fixed, decimals_);
      append(',', level);
      text += ']';
    }
    return text += ']';
  }

  [[nodiscard]] std::string level_positions(const Line& line, float level) const {
    return positions(line, [=](Point point) { return std::pair(point, level); });
  }

  /// `properties` are JSON's members, each after a comma.
  void add(std::string_view type, std::string_view coordinates, std::string_view properties) {
    file_.add(fmt::format(
        R"({0}{{"type":"Feature","id":{1},"properties":{{"id":{1}{2}}},"geometry":{{"type":"{3}","coordinates":{4}}}}})",
        count_ > 0 ? ",\n" : "\n", count_, properties, type, coordinates));
    ++count_;
  }

  void close() {
    file_.add("\n]}\n");
    file_.close();
  }

 private:
  FileWriter file_;
  std::array<double, 6> transform_;
  int decimals_ = 0;
  std::size_t count_ = 0;
};

/// The rings sorted into polygons, with islands as their holes.
std::unique_ptr<OGRGeometry> polygons_of(const std::vector<Line>& rings) {
  std::vector<OGRGeometry*> parts;
  for (const Line& line : rings) {
    OGRLinearRing ring;
    for (const Point point : line) ring.addPoint(point.x, point.y);
    auto polygon = std::make_unique<OGRPolygon>();
    polygon->addRing(&ring);
    parts.push_back(polygon.release());
  }
  return std::unique_ptr<OGRGeometry>(OGRGeometryFactory::forceToMultiPolygon(
      OGRGeometryFactory::organizePolygons(parts.data(), static_cast<int>(parts.size()), nullptr)));
}

/// The mean level of the wet samples beside a lake's shore.
float level_along(const OGRLinearRing& shore, const Terrain& terrain, const Field& lakes) {
  const Field& depth = terrain.layer(kWaterDepth);
  double sum = 0;
  int count = 0;
  for (const OGRPoint& point : shore) {
    for (const double nudge : {0.001, 0.999}) {
      const auto x = static_cast<int>(std::floor(point.getX() + nudge));
      const auto y = static_cast<int>(std::floor(point.getY() + nudge));
      if (!lakes.contains(x, y) || lakes(x, y) <= 0) continue;
      sum += terrain.height()(x, y) + depth(x, y);
      ++count;
    }
  }
  return static_cast<float>(sum / std::max(count, 1));
}

}  // namespace

void write_rivers(const Path& path, const Grid& grid, const std::vector<Reach>& rivers) {
  FeatureFile file(path, "rivers", grid);
  for (const Reach& reach : rivers) {
    const auto place = [](const RiverPoint& point) {
      return std::pair(Point{point.x, point.y}, point.level);
    };
    file.add("LineString", file.positions(reach.points, place),
             fmt::format(R"(,"downstream":{},"drained_area_m2":{},"strahler":{},"width_m":{},"drawn":{})",
                         reach.downstream < 0 ? "null" : std::to_string(reach.downstream),
                         real_text(reach.area), reach.order, real_text(reach.width), reach.drawn));
  }
  file.close();
}

void write_lakes(const Path& path, const Terrain& terrain, const Shores& shores) {
  FeatureFile file(path, "lakes", terrain.grid());
  const std::vector<Line> rings = rings_around(shores.lakes, 0);
  if (rings.empty()) return file.close();
  const GdalScope gdal;
  const std::unique_ptr<OGRGeometry> lakes = polygons_of(rings);
  for (const OGRPolygon* lake : *lakes->toMultiPolygon()) {
    const float level = level_along(*lake->getExteriorRing(), terrain, shores.lakes);
    std::vector<std::string> written;
    for (const OGRLinearRing* ring : *lake) {
      Line line;
      for (const OGRPoint& point : *ring) line.push_back({point.getX(), point.getY()});
      // GeoJSON wants the outer ring counter-clockwise, and rows run against its y.
      if ((ring->isClockwise() != 0) != written.empty()) std::reverse(line.begin(), line.end());
      written.push_back(file.level_positions(line, level));
    }
    file.add("Polygon", fmt::format("[{}]", fmt::join(written, ",")),
             fmt::format(R"(,"level_m":{},"area_m2":{})", real_text(level),
                         real_text(lake->get_Area() * terrain.grid().cell_area())));
  }
  file.close();
}

void write_coast(const Path& path, const Terrain& terrain, const Shores& shores) {
  FeatureFile file(path, "coast", terrain.grid());
  Field sea = shores.sea;
  for_cells(sea.cells(), [&](std::size_t i) {
    if (is_void(terrain.height()[i])) sea[i] = kVoid;  // the end of the survey is no coast
  });
  for (const Line& line : zero_lines(sea))
    file.add("LineString", file.level_positions(line, *terrain.grid().sea_level), "");
  file.close();
}

}  // namespace hogback
