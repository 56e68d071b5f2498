// A finished map.

#include <fmt/format.h>

#include "codecs/drawing_files.h"
#include "codecs/font_lettering.h"
#include "export/targets/job.h"
#include "gis/jpeg.h"
#include "gis/outlines.h"
#include "render/map/printed_map.h"

namespace hogback {

void export_map(ExportJob& job) {
  const Terrain& land = job.land.original();
  Settings settings = job.options.map;
  settings.insert(land.scenery().map.begin(), land.scenery().map.end());
  const MapSettings chosen = blaming("the map", [&] { return read_map_settings(settings); });
  const FontLettering lettering;
  const MapTools tools{lettering, [](const Field& inside) { return rings_around(inside); }, contour_lines};
  const PrintedMap map = draw_map(land, job.land.rivers(), chosen, tools);
  const Drawing& drawing = map.drawing;
  job.progress.check();
  for_tasks(2, [&](std::size_t n) {
    n == 0 ? write_drawing_png(job.file("map.png"), drawing)
           : write_drawing_svg(job.file("map.svg"), drawing, jpeg_as_base64);
  });

  job.warnings.insert(job.warnings.end(), map.warnings.begin(), map.warnings.end());
  const double metres_per_dot = 0.0254 / drawing.dpi;
  const auto [width, height] = drawing.size;
  const double pixel = map.metres_per_pixel;
  job.say(fmt::format("map.png is {} x {} pixels, each {:.5g} m wide, with north at the top.", width, height,
                      pixel));
  job.say(fmt::format("At {} dpi it prints {:.1f} x {:.1f} cm, at a scale of 1:{:.0f}.", drawing.dpi,
                      100 * width * metres_per_dot, 100 * height * metres_per_dot, pixel / metres_per_dot));
  job.say("map.svg is the same, with its rivers, lakes, coast, names and key as layers of lines and text.");
  if (!land.grid().sea_level) job.say("The land has no sea level, so there is no coast; see --sea-level.");
  job.state("width", width);
  job.state("height", height);
  job.state("metres_per_pixel", pixel);
  job.state("dpi", static_cast<std::int64_t>(drawing.dpi));
  job.state("land", std::vector{map.land.left, map.land.top, map.land.right, map.land.bottom});
  if (map.contour_interval) job.state("contour_interval", *map.contour_interval);
}

}  // namespace hogback
