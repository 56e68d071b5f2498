// A finished map.

#include <fmt/format.h>

#include "codecs/drawing_files.h"
#include "export/targets/job.h"
#include "gis/jpeg.h"
#include "gis/outlines.h"
#include "render/atlas.h"

namespace hogback {

void export_map(ExportJob& job) {
  const Terrain& land = job.land.original();
  const Shores shores = find_shores(land);
  const AtlasLines lines{rings_around(shores.sea), rings_around(shores.lakes), rings_around(shores.voids),
                         job.land.rivers()};
  job.progress.check();
  const Drawing drawing = draw_atlas(land, lines, shores.sea);
  job.progress.check();
  for_tasks(2, [&](std::size_t n) {
    n == 0 ? write_drawing_png(job.file("map.png"), drawing)
           : write_drawing_svg(job.file("map.svg"), drawing, jpeg_as_base64);
  });

  constexpr double kMetresPerDot = 0.0254 / kPrintDpi;
  const auto [width, height] = drawing.size;
  const double pixel = metres_per_pixel(land.grid());
  job.say(fmt::format("map.png is {} x {} pixels, each {:.5g} m wide, with north at the top.", width, height,
                      pixel));
  job.say(fmt::format("At {} dpi it prints {:.1f} x {:.1f} cm, at a scale of 1:{:.0f}.", kPrintDpi,
                      100 * width * kMetresPerDot, 100 * height * kMetresPerDot, pixel / kMetresPerDot));
  job.say("map.svg is the same, with its rivers, lakes, coast and key as layers of lines and text.");
  if (!land.grid().sea_level) job.say("The land has no sea level, so there is no coast; see --sea-level.");
  job.state("width", width);
  job.state("height", height);
  job.state("metres_per_pixel", pixel);
  job.state("dpi", kPrintDpi);
}

}  // namespace hogback
