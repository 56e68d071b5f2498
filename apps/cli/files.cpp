// The commands that work on one file: convert and info.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.h"
#include "console.h"
#include "core/statistics.h"
#include "filter/resample.h"
#include "formats/georeference.h"
#include "formats/memory.h"
#include "formats/ownership.h"
#include "formats/write.h"
#include "recipe/overrides.h"
#include "recipe/plots.h"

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

Land read_input(const std::string& file, const InputText& arguments, Console& console) {
  ReadOptions options;
  arguments.apply_to(options);
  std::vector<std::string> notes;
  Land land = read_land(file, options, notes);
  for (const std::string& note : notes) console.note(note);
  return land;
}

void report_exports(const std::vector<Exported>& exported, const Path& folder, bool quiet) {
  if (quiet) return;
  for (const Exported& each : exported) {
    fmt::print("\nIn {}:\n{}", (folder / each.target).string(), each.advice);
    for (const std::string& warning : each.warnings)
      fmt::print(stderr, "warning: {}: {}\n", each.target, warning);
  }
}

void convert(const ConvertArguments& arguments) {
  const ExportOptions exports = arguments.exports.parsed();
  if (arguments.to ? arguments.folder || !exports.targets.empty() || exports.tile
                   : !arguments.folder || exports.targets.empty()) {
    throw InputError("convert takes IN OUT, or else IN -o DIR --export TARGET");
  }
  arguments.to ? check_output_name(*arguments.to, exports.range, exports.simplify) : check_exports(exports);
  const std::vector<Path> inputs = files_of_land(arguments.from);
  if (arguments.to) check_not_input(*arguments.to, inputs);
  Console console(arguments.quiet);
  Terrain terrain = read_input(arguments.from, arguments.input, console).terrain;
  if (arguments.size) {
    blaming("--size " + *arguments.size, [&] {
      const Size size = requested_size(terrain.grid(), parse_size(*arguments.size));
      require_memory(
          (20 + 4.0 * static_cast<double>(terrain.layer_names().size())) * static_cast<double>(size.cells()),
          "resampling");
      terrain = resample(terrain, size);
    });
  }
  if (arguments.to) {
    std::vector<std::string> notes;
    write_terrain(*arguments.to, terrain, exports.range, notes, exports.simplify);
    for (const std::string& note : notes) console.note(note);
    return;
  }
  report_exports(export_land(terrain, exports, *arguments.folder, {}, inputs), *arguments.folder,
                 arguments.quiet);
}

void info(const InfoArguments& arguments) {
  Console console(false);
  const Terrain terrain = read_input(arguments.file, arguments.input, console).terrain;
  if (arguments.plots) write_plots(terrain, *arguments.plots, files_of_land(arguments.file), {});
  (arguments.json ? print_json : print_text)(terrain.grid(), statistics(terrain.height()));
  if (arguments.plots && !arguments.json) fmt::print("plots      {}\n", *arguments.plots);
}

}  // namespace hogback::cli
