#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.h"
#include "core/statistics.h"
#include "export/plots.h"
#include "gis/georeference.h"

namespace hogback::cli {
namespace {

void print_json(const Grid& grid, const Statistics& heights) {
  nlohmann::ordered_json json{{"width", grid.size.width}, {"height", grid.size.height},
                              {"cell_x", grid.cell_x},    {"cell_y", grid.cell_y},
                              {"min", heights.min},       {"max", heights.max},
                              {"mean", heights.mean},     {"voids", heights.voids}};
  if (grid.sea_level) json["sea_level"] = *grid.sea_level;
  if (grid.georeference) {
    json["crs"] = crs_name(*grid.georeference);
    json["transform"] = grid.georeference->transform;
  }
  fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void print_text(const Grid& grid, const Statistics& heights) {
  fmt::print("size       {} x {} samples\n", grid.size.width, grid.size.height);
  fmt::print("cell       {:.6g} x {:.6g} m\n", grid.cell_x, grid.cell_y);
  fmt::print("extent     {:.7g} x {:.7g} m\n", grid.span(grid.size.width) * grid.cell_x,
             grid.span(grid.size.height) * grid.cell_y);
  fmt::print("heights    {:.6g} to {:.6g} m, mean {:.6g} m\n", heights.min, heights.max, heights.mean);
  fmt::print("voids      {}\n", heights.voids);
  if (grid.sea_level) fmt::print("sea level  {:.6g} m\n", *grid.sea_level);
  if (grid.georeference) {
    const auto& transform = grid.georeference->transform;
    fmt::print("crs        {}\ncorner     {:.10g}, {:.10g}\n", crs_name(*grid.georeference), transform[0],
               transform[3]);
  }
}

}  // namespace

void info(const InfoArguments& arguments) {
  Console console(false);
  const Terrain terrain = read_input(arguments.file, arguments.input, console).terrain;
  if (arguments.plots) write_plots(terrain, *arguments.plots, files_of_land(arguments.file), {});
  (arguments.json ? print_json : print_text)(terrain.grid(), statistics(terrain.height()));
  if (arguments.plots && !arguments.json) fmt::print("plots      {}\n", *arguments.plots);
}

}  // namespace hogback::cli
