// GeoTIFFs and GeoJSON, on the land's own grid and in its own coordinate system.

#include <fmt/format.h>

#include "formats/geojson.h"
#include "formats/georeference.h"
#include "formats/geotiff.h"
#include "recipe/chores.h"
#include "recipe/exports/job.h"

namespace hogback {

void export_gis(ExportJob& job) {
  const Terrain& bare = job.land.bare();
  const Terrain& land = job.land.dressed();
  const Grid& grid = land.grid();
  std::vector<std::string> layers = land.layer_names();
  std::erase_if(layers, [&](const std::string& name) {
    return (name == kConcavity || name == kOcclusion) &&
           bare.find(name) == nullptr;  // made only for the colour
  });
  layers.emplace_back(kSlope);
  Shores shores;
  Chores chores{[&] { write_rivers(job.file("rivers.geojson"), grid, job.land.rivers()); },
                [&] {
                  shores = find_shores(bare);
                  write_lakes(job.file("lakes.geojson"), bare, shores);
                  write_coast(job.file("coast.geojson"), bare, shores);
                }};
  for (const std::string& name : layers)
    chores.emplace_back(
        [&] { write_layer_geotiff(job.file(name + ".tif"), land, name, *read_layer(land, name)); });
  do_chores(std::move(chores), 2, job.progress);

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
  if (bare.find(kWear) == nullptr)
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
