// GeoTIFFs and GeoJSON, on the land's own grid and in its own coordinate system, and GeoJSON for web maps.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.h"
#include "export/level/splines.h"
#include "export/targets/job.h"
#include "export/task_queue.h"
#include "filter/voids.h"
#include "gis/geojson.h"
#include "gis/georeference.h"
#include "gis/geotiff.h"
#include "gis/wgs84.h"
#include "mesh/beneath.h"

namespace hogback {

namespace {

/// The roads and main rivers, with enough points that straight lines between them look smooth.
std::vector<NamedLine> named_lines(DerivedLand& land, const Footing& footing) {
  constexpr int kStepsInSpan = 4;
  const Grid& grid = land.original().grid();
  std::vector<NamedLine> lines;
  for (const LevelCourse& course : find_courses(land)) {
    const std::vector<SplinePoint> spline = spline_of(course, footing, grid.widest_cell());
    if (course.kind == LevelCourse::Kind::lake || spline.empty()) continue;
    NamedLine& line = lines.emplace_back(NamedLine{course.name, std::string(kind_name(course.kind)), {}, {}});
    for (std::size_t n = 1; n < spline.size(); ++n) {
      for (int step = n == 1 ? 0 : 1; step <= kStepsInSpan; ++step) {
        const Position at = along_span(spline[n - 1], spline[n], static_cast<double>(step) / kStepsInSpan);
        line.samples.push_back({at.east / grid.cell_x, at.south / grid.cell_y});
        line.heights.push_back(static_cast<float>(at.up));
      }
      line.width = std::max(line.width, static_cast<float>(spline[n].width));
    }
  }
  return lines;
}

std::vector<NamedLine> named_places(const Terrain& terrain, const Footing& footing) {
  std::vector<NamedLine> places;
  for (const PlaceName& name : terrain.scenery().labels) {
    if (!is_on_land(terrain, anchor_of(name))) continue;
    const Position at = footing(anchor_of(name));
    places.push_back({name.text,
                      name.type_name(),
                      {{at.east / terrain.grid().cell_x, at.south / terrain.grid().cell_y}},
                      {static_cast<float>(at.up)}});
  }
  return places;
}

/// Only land with features or names gets these, as rivers.geojson has all that other land could give.
void write_named(ExportJob& job) {
  const Terrain& terrain = job.land.original();
  const Grid& grid = terrain.grid();
  if ((terrain.features().empty() && terrain.scenery().labels.empty()) ||
      std::min(grid.size.width, grid.size.height) < 2)
    return;
  const Field ground = bridge_voids(terrain.height());
  const Footing footing = frame_footing(grid, {grid.size, grid.size, grid.cell_x, grid.cell_y},
                                        CellSurface::bilinear, [&](int x, int y) { return ground(x, y); });
  for (const auto& [name, lines] : {std::pair(std::string("splines"), named_lines(job.land, footing)),
                                    std::pair(std::string("places"), named_places(terrain, footing))}) {
    write_named_lines(job.file(name + ".geojson"), name, grid, lines);
    if (can_place_on_wgs84(grid))
      write_named_lines(job.file(name + "_wgs84.geojson"), name, grid, lines,
                        {.wgs84 = true, .warnings = &job.warnings});
  }
  job.field("splines.geojson", "roads and main rivers, with their names; z is the ground");
  job.field("places.geojson", "a point for each name");
}

}  // namespace

void export_gis(ExportJob& job) {
  const Terrain& original = job.land.original();
  const Terrain& land = job.land.with_surface();
  const Grid& grid = land.grid();
  std::vector<std::string> layers = land.layer_names();
  std::erase_if(layers, [&](const std::string& name) {
    const bool only_for_colour = (name == kConcavity || name == kOcclusion) && original.find(name) == nullptr;
    return only_for_colour || is_beneath_layer(name);
  });
  layers.emplace_back(kSlope);
  Shores shores;
  TaskQueue tasks{[&] { write_rivers(job.file("rivers.geojson"), grid, job.land.rivers()); },
                  [&] {
                    shores = find_shores(original);
                    write_lakes(job.file("lakes.geojson"), original, shores);
                    write_coast(job.file("coast.geojson"), original, shores);
                  }};
  for (const std::string& name : layers)
    tasks.emplace_back(
        [&] { write_layer_geotiff(job.file(name + ".tif"), land, name, *read_layer(land, name)); });
  run_tasks(std::move(tasks), 2, job.progress);
  const bool wgs84 = can_place_on_wgs84(grid);
  if (wgs84) {
    const GeojsonOptions degrees{.wgs84 = true, .warnings = &job.warnings};
    write_rivers(job.file("rivers_wgs84.geojson"), grid, job.land.rivers(), degrees);
    write_lakes(job.file("lakes_wgs84.geojson"), original, shores, degrees);
    write_coast(job.file("coast_wgs84.geojson"), original, shores, degrees);
  }

  const bool placed = grid.georeference && !grid.georeference->crs.empty();
  const std::array<double, 6> transform = transform_of(grid);
  job.say("In QGIS: drag the .tif and .geojson files onto the map. They line up with no settings.");
  job.field("Coordinate system", placed ? crs_name(*grid.georeference) : "none; the units are metres");
  job.field("Size", fmt::format("{} x {} cells of {:.6g} x {:.6g} m", grid.size.width, grid.size.height,
                                grid.cell_x, grid.cell_y));
  job.field("North-west corner", fmt::format("{:.12g}, {:.12g}", transform[0], transform[3]));
  job.field("Nodata", "NaN");
  job.field("Layers", fmt::format("{}", fmt::join(layers, ", ")));
  job.field("rivers.geojson", fmt::format("{} reaches; z is the water level", job.land.rivers().size()));
  job.field("lakes.geojson",
            shores.lakes.empty() ? "empty: the land has no lakes" : "polygons; z is the water level");
  job.field("coast.geojson",
            shores.sea.empty() ? "empty: the land has no sea; see --sea-level" : "lines at sea level");
  write_named(job);
  if (wgs84) {
    job.field("*_wgs84.geojson", "the same three for web maps, in degrees on WGS 84");
  } else if (placed && !has_gdal()) {
    job.say("There is no GeoJSON in degrees for web maps: that needs GDAL, which this build does not have.");
  } else {
    job.say("There is no GeoJSON in degrees for web maps: the land has no coordinate system on the Earth.");
  }
  if (original.find(kWear) == nullptr)
    job.say("There are no wear and deposit layers: they come only from a run that erodes, or its folder.");
  job.state("width", grid.size.width);
  job.state("height", grid.size.height);
  job.state("cell_x", grid.cell_x);
  job.state("cell_y", grid.cell_y);
  job.state("transform", std::vector(transform.begin(), transform.end()));
  job.state("crs", crs_identifier(grid));
  job.state("layers", layers);
}

}  // namespace hogback
