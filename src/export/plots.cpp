#include "export/plots.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "codecs/drawing_files.h"
#include "core/math.h"
#include "core/memory.h"
#include "flow/morphometry.h"
#include "gis/jpeg.h"
#include "render/chart.h"

namespace hogback {
namespace {

constexpr int kPlotsFormat = 1;
constexpr const char* kPlotsFile = "plots.json";
constexpr Colour kWaterInk{38, 104, 166};
constexpr Colour kEarthInk{176, 98, 44};
constexpr Colour kSpeckInk{140, 152, 164};

Points stretched_across(Points points, double scale) {
  for (Point& point : points) point.x *= scale;
  return points;
}

Chart slope_area_chart(const Morphometry& land) {
  Chart chart{"Slope and drained area",
              "Single cells, and the mean of each class of area.",
              {"Drained area, km²", true},
              {"Slope along the flow, m/m", true}};
  Points means;
  double gentlest = 1;
  for (const AreaClass& each : land.classes) {
    means.push_back({each.area, each.slope});
    if (each.slope > 0) gentlest = std::min(gentlest, each.slope);
  }
  Points cells = land.scatter;
  // A few cells on nearly level water would stretch the axis over many empty decades.
  std::erase_if(cells, [&](Point cell) { return cell.y < gentlest / 10; });
  chart.series = {{cells, Series::Look::specks, kSpeckInk}, {means, Series::Look::dots, kWaterInk}};
  if (const std::optional<ChannelFit>& fit = land.channels) {
    const auto at = [&](double area) {
      return Point{area, fit->steepness * math::pow(area, -fit->concavity)};
    };
    chart.series.push_back({{at(fit->areas.low), at(fit->areas.high)}, Series::Look::line, kEarthInk});
    chart.caption += fmt::format(" The line gives the channels a concavity of {:.2f}.", fit->concavity);
  }
  for (Series& series : chart.series) series.points = stretched_across(series.points, 1e-6);
  return chart;
}

Chart hypsometry_chart(const Morphometry& land) {
  return {"Hypsometric curve",
          fmt::format("The hypsometric integral is {:.2f}.", land.hypsometric_integral),
          {"Share of the land that lies higher, %"},
          {"Height, m"},
          {{stretched_across(land.hypsometry, 100), Series::Look::filled, kEarthInk}}};
}

Chart river_chart(const Morphometry& land) {
  const double length = land.river.empty() ? 0 : land.river.back().x;
  const double fall = land.river.empty() ? 0 : land.river.front().y - land.river.back().y;
  const auto [unit, scale] = length >= 2000 ? std::pair("km", 1e-3) : std::pair("m", 1.0);
  return {
      "The longest river",
      fmt::format("It falls {:.4g} m in {:.4g} {}. Level stretches are lakes, or hollows that it must fill.",
                  fall, length * scale, unit),
      {fmt::format("Distance from the source, {}", unit)},
      {"Level of the water, m"},
      {{stretched_across(land.river, scale), Series::Look::filled, kWaterInk}}};
}

std::string plots_json(const Morphometry& land, const FileNames& files) {
  nlohmann::ordered_json json{{"hogback", HOGBACK_VERSION}, {"format", kPlotsFormat}, {"files", files}};
  const auto column = [&](const char* plot, const char* name, const auto& rows, auto member) {
    auto& values = json[plot][name] = nlohmann::ordered_json::array();
    for (const auto& row : rows) values.push_back(row.*member);
  };
  json["slope_area"]["concavity"] = nullptr;
  json["slope_area"]["steepness"] = nullptr;
  if (land.channels) {
    json["slope_area"]["concavity"] = land.channels->concavity;
    json["slope_area"]["steepness"] = land.channels->steepness;
  }
  column("slope_area", "area_m2", land.classes, &AreaClass::area);
  column("slope_area", "slope", land.classes, &AreaClass::slope);
  column("slope_area", "cells", land.classes, &AreaClass::cells);
  json["hypsometry"]["integral"] = land.hypsometric_integral;
  column("hypsometry", "share_above", land.hypsometry, &Point::x);
  column("hypsometry", "height_m", land.hypsometry, &Point::y);
  column("river_profile", "distance_m", land.river, &Point::x);
  column("river_profile", "height_m", land.river, &Point::y);
  return json.dump() + "\n";
}

constexpr std::array kCharts{std::pair("slope_area", &slope_area_chart),
                             std::pair("hypsometry", &hypsometry_chart),
                             std::pair("river_profile", &river_chart)};

}  // namespace

void write_plots(const Terrain& terrain, const Path& folder, const std::vector<Path>& inputs,
                 const Progress& progress) {
  FileNames files{kPlotsFile};
  for (const auto& chart : kCharts)
    files.insert({fmt::format("{}.png", chart.first), fmt::format("{}.svg", chart.first)});
  check_replaceable(folder, files, owned_files(folder, kPlotsFile), inputs);
  require_memory(56.0 * static_cast<double>(terrain.size().cells()), "the plots");
  const Morphometry land = measure_land(terrain, progress);
  const Staging staging(folder);
  for (const auto& [name, chart_of] : kCharts) {
    const Drawing drawing = draw_chart(chart_of(land));
    write_drawing_png(staging.file(fmt::format("{}.png", name)), drawing);
    write_drawing_svg(staging.file(fmt::format("{}.svg", name)), drawing, jpeg_as_base64);
  }
  write_text(staging.path_for(kPlotsFile), plots_json(land, files));
  progress.check();
  replace_files(staging, kPlotsFile, files, owned_files(folder, kPlotsFile));
}

}  // namespace hogback
