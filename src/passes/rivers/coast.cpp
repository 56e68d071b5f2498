#include "core/math.h"
#include "core/statistics.h"
#include "passes/generate/fractal.h"
#include "passes/pass.h"
#include "passes/rivers/world.h"

namespace hogback {
namespace {

struct Coast {
  static constexpr About kAbout{.kind = "coast",
                                .summary = "Invents an island, as the layers `waters` and `highlands`.",
                                .method =
                                    "The land is where noise on a dome is highest. It keeps clear of the "
                                    "map's edge. The heights do not change.",
                                .writes = "waters|highlands",
                                .bytes_per_cell = 40};

  double land;
  float raggedness;
  double frequency;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Coast::land, {.name = "land", .initial = 0.42, .range = {0.02, 0.75}, .slider = {0.15, 0.65},
              .help = "The share of the map that is land."}),
      declare(&Coast::raggedness, {.name = "raggedness", .initial = 1.0, .range = {0, 5}, .slider = {0.2, 3},
              .help = "At 0 the island is round; more gives gulfs and capes, and then an archipelago."}),
      declare(&Coast::frequency, {.name = "frequency", .initial = 2.0, .range = {0.5, 32}, .slider = {1, 8},
              .help = "About how many of the largest gulfs fit along the map."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Field noise =
        fractal_field({.frequency = frequency, .octaves = 7, .gain = 0.52, .warp = 0.5, .seed = context.seed},
                      grid, context.progress);
    const Field score = map_points(grid.size, [&](int x, int y) {
      const auto from_middle = [](int i, int count) {
        return std::abs(2 * (static_cast<float>(i) + 0.5F) / static_cast<float>(count) - 1);
      };
      const float u = from_middle(x, grid.size.width);
      const float v = from_middle(y, grid.size.height);
      const float border =
          1 - (1 - math::smoothstep(0.72F, 1.1F, u)) * (1 - math::smoothstep(0.72F, 1.1F, v));
      return 0.42F * raggedness * noise(x, y) - (u * u + v * v) - (0.5F + 1.5F * raggedness) * border;
    });
    const float shore = quantile(score, 1 - land);
    const Raster<Water> waters = seas_and_lakes(
        mark_cells(grid.size, [&](std::size_t i) { return score[i] < shore || on_edge(grid.size, i); }));
    write_waters(terrain, waters);
    terrain.set(kHighlands, invent_highlands(grid, waters, context.seed, context.progress));
  }
};

}  // namespace

Pass coast_pass() { return define_pass<Coast>(); }

}  // namespace hogback
