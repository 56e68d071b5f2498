#include "gis/geojson.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "gis/georeference.h"
#include "gis/lakes.h"
#include "gis/outlines.h"
#include "gis/wgs84.h"

namespace hogback {
namespace {

constexpr int kGeojsonFormat = 1;

/// Never spelt as an integer, or a GIS would make the whole field one.
template <class Real>
std::string real_text(Real value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

struct WaterPoint {
  Point sample;
  float level;
};

using WaterLine = std::vector<WaterPoint>;

WaterLine at_level(const Line& line, float level) {
  WaterLine points;
  for (const Point point : line) points.push_back({point, level});
  return points;
}

/// One feature a line. `properties` are JSON's members, each after a comma.
class FeatureWriter {
 public:
  FeatureWriter(std::ostream& out, std::string_view name, const Grid& grid, bool wgs84)
      : out_(out), transform_(transform_of(grid)) {
    // Enough decimals for a thousandth of a cell.
    for (double cell = std::abs(transform_[1]) + std::abs(transform_[2]); cell < 1000 && decimals_ < 15;
         ++decimals_)
      cell *= 10;
    out_ << fmt::format(R"({{"type":"FeatureCollection","name":"{}","hogback_format":{},)", name,
                        kGeojsonFormat);
    if (wgs84) {
      wgs84_.emplace(grid);
    } else {
      const nlohmann::ordered_json crs{{"type", "name"}, {"properties", {{"name", crs_identifier(grid)}}}};
      out_ << R"("crs":)" << crs.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace)
           << ',';
    }
    out_ << R"("features":[)";
  }

  void add_line(const WaterLine& line, std::string_view properties) {
    if (wgs84_) return add(wgs84_->geojson_of(Wgs84Converter::Kind::line, {on_map(line)}), properties);
    add(fmt::format(R"({{"type":"LineString","coordinates":{}}})", positions(line)), properties);
  }

  void add_point(WaterPoint point, std::string_view properties) {
    if (wgs84_)
      return add(wgs84_->geojson_of(Wgs84Converter::Kind::point, {{on_map(point.sample)}}), properties);
    const std::string list = positions({point});
    add(fmt::format(R"({{"type":"Point","coordinates":{}}})", list.substr(1, list.size() - 2)), properties);
  }

  void add_polygon(const std::vector<WaterLine>& rings, std::string_view properties) {
    if (wgs84_) {
      std::vector<Points> polygon(rings.size());
      std::transform(rings.begin(), rings.end(), polygon.begin(),
                     [&](const WaterLine& ring) { return on_map(ring); });
      return add(wgs84_->geojson_of(Wgs84Converter::Kind::polygon, polygon), properties);
    }
    std::vector<std::string> lists(rings.size());
    std::transform(rings.begin(), rings.end(), lists.begin(),
                   [&](const WaterLine& ring) { return positions(ring); });
    add(fmt::format(R"({{"type":"Polygon","coordinates":[{}]}})", fmt::join(lists, ",")), properties);
  }

  void close() { out_ << "\n]}\n"; }

  [[nodiscard]] std::size_t unplaced() const { return unplaced_; }

 private:
  [[nodiscard]] Point on_map(Point sample) const {
    const auto& t = transform_;
    const double x = sample.x + 0.5;
    const double y = sample.y + 0.5;
    return {t[0] + x * t[1] + y * t[2], t[3] + x * t[4] + y * t[5]};
  }

  [[nodiscard]] Points on_map(const WaterLine& line) const {
    Points points;
    for (const WaterPoint& point : line) points.push_back(on_map(point.sample));
    return points;
  }

  [[nodiscard]] std::string positions(const WaterLine& line) const {
    std::string text = "[";
    const auto append = [&](char before, auto... number) {
      std::array<char, 340>
          digits;  // NOLINT(*-member-init): room for any double, and written before it is read
      (text += before)
          .append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number...).ptr);
    };
    for (const WaterPoint& point : line) {
      const Point place = on_map(point.sample);
      if (text.size() > 1) text += ',';
      append('[', place.x, std::chars_format::fixed, decimals_);
      append(',', place.y, std::chars_format::fixed, decimals_);
      append(',', point.level);
      text += ']';
    }
    return text += ']';
  }

  /// A feature with no geometry keeps its place in the list, because others refer to its id.
  void add(const std::optional<std::string>& geometry, std::string_view properties) {
    out_ << fmt::format(R"({0}{{"type":"Feature","id":{1},"properties":{{"id":{1}{2}}},"geometry":{3}}})",
                        count_ > 0 ? ",\n" : "\n", count_, properties, geometry.value_or("null"));
    ++count_;
    if (!geometry) ++unplaced_;
  }

  std::ostream& out_;
  std::array<double, 6> transform_;
  std::optional<Wgs84Converter> wgs84_;
  int decimals_ = 0;
  std::size_t count_ = 0;
  std::size_t unplaced_ = 0;
};

void write_features(const OutputFile& file, std::string_view name, const Grid& grid, GeojsonOptions options,
                    const std::function<void(FeatureWriter&)>& add_all) {
  file.write([&](std::ostream& out) {
    FeatureWriter features(out, name, grid, options.wgs84);
    add_all(features);
    features.close();
    if (features.unplaced() > 0 && options.warnings != nullptr) {
      options.warnings->push_back(
          fmt::format("{} features of the {} reach off the globe, and have no geometry on WGS 84",
                      features.unplaced(), name));
    }
  });
}

}  // namespace

void write_rivers(const OutputFile& file, const Grid& grid, const std::vector<Reach>& rivers,
                  GeojsonOptions options) {
  write_features(file, "rivers", grid, options, [&](FeatureWriter& features) {
    for (const Reach& reach : rivers) {
      WaterLine line;
      for (const RiverPoint& point : reach.points) line.push_back({{point.x, point.y}, point.level});
      features.add_line(
          line, fmt::format(R"(,"downstream":{},"drained_area_m2":{},"strahler":{},"width_m":{},"drawn":{})",
                            reach.downstream < 0 ? "null" : std::to_string(reach.downstream),
                            real_text(reach.area), reach.order, real_text(reach.width), reach.drawn));
    }
  });
}

void write_lakes(const OutputFile& file, const Terrain& terrain, const Shores& shores,
                 GeojsonOptions options) {
  write_features(file, "lakes", terrain.grid(), options, [&](FeatureWriter& features) {
    for (const LakeOutline& lake : trace_lakes(terrain, shores)) {
      std::vector<WaterLine> rings;
      rings.reserve(lake.rings.size());
      for (const Points& ring : lake.rings) rings.push_back(at_level(ring, lake.level));
      features.add_polygon(
          rings, fmt::format(R"(,"level_m":{},"area_m2":{})", real_text(lake.level), real_text(lake.area)));
    }
  });
}

void write_named_lines(const OutputFile& file, std::string_view name, const Grid& grid,
                       const std::vector<NamedLine>& lines, GeojsonOptions options) {
  write_features(file, name, grid, options, [&](FeatureWriter& features) {
    for (const NamedLine& each : lines) {
      WaterLine line;
      for (std::size_t n = 0; n < each.samples.size(); ++n)
        line.push_back({each.samples[n], each.heights[n]});
      const std::string properties =
          fmt::format(R"(,"name":{},"kind":"{}")", nlohmann::json(each.name).dump(), each.kind);
      if (line.size() == 1) {
        features.add_point(line.front(), properties);
      } else {
        features.add_line(line, fmt::format(R"({},"width_m":{})", properties, real_text(each.width)));
      }
    }
  });
}

void write_coast(const OutputFile& file, const Terrain& terrain, const Shores& shores,
                 GeojsonOptions options) {
  write_features(file, "coast", terrain.grid(), options, [&](FeatureWriter& features) {
    Field sea = shores.sea;
    for_cells(sea.cells(), [&](std::size_t i) {
      if (is_void(terrain.height()[i])) sea[i] = kVoid;  // the end of the survey is no coast
    });
    for (const Line& line : zero_lines(sea)) features.add_line(at_level(line, *terrain.grid().sea_level), "");
  });
}

}  // namespace hogback
