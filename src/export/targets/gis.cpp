// GeoTIFFs and GeoJSON, on the land's own grid and in its own coordinate system, and GeoJSON for web maps.

#include <fmt/format.h>

#include "export/targets/job.h"
#include "export/task_queue.h"
#include "gis/geojson.h"
#include "gis/georeference.h"
#include "gis/geotiff.h"
#include "gis/wgs84.h"

namespace hogback {

void export_gis(ExportJob& job) {
  const Terrain& original = job.land.original();
  const Terrain& land = job.land.with_surface();
  const Grid& grid = land.grid();
  std::vector<std::string> layers = land.layer_names();
  std::erase_if(layers, [&](const std::string& name) {
    return (name == kConcavity || name == kOcclusion) &&
           original.find(name) == nullptr;  // made only for the colour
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
  if (wgs84) {
    job.field("*_wgs84.geojson", "the same three for web maps, in degrees on WGS 84");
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
