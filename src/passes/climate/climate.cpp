#include "core/math.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "flow/surface.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Climate {
  static constexpr About kAbout{
      .kind = "climate",
      .summary = "Writes the layer `rain`, which is heavy where the wind climbs and light in the lee.",
      .method =
          "Air drops its water as the land lifts it, and stays dry behind the highest ground that it has "
          "crossed. The mean is 1. Give `rain = \"rain\"` to an eroding pass to make it feel this; "
          "`vegetation` and `snow` always do.",
      .writes = kRain,
      .bytes_per_cell = 24};

  double wind;
  float lift;
  float shadow;
  double reach;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Climate::wind, {.name = "wind", .unit = "degrees", .initial = 260.0, .range = {-360, 360}, .slider = {0, 360},
              .help = "Where the wind comes from, clockwise from north."}),
      declare(&Climate::lift, {.name = "lift", .unit = "1/km", .initial = 0.5, .range = {0, 1000}, .slider = {0, 3},
              .help = "How much wetter the land is for each kilometre that the air has climbed."}),
      declare(&Climate::shadow, {.name = "shadow", .unit = "1/km", .initial = 0.9, .range = {0, 1000}, .slider = {0, 4},
              .help = "How much drier it is for each kilometre that the air has come down."}),
      declare(&Climate::reach, {.name = "reach", .unit = "m", .initial = 40000.0, .range = {1, 1e8}, .slider = {1000, 200000},
              .help = "How far a rain shadow stretches."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& /*context*/) const {
    constexpr int kSide = 128;  // air feels only the large shapes
    const Surface land = resample(make_surface(terrain), terrain.grid().size_for(kSide));
    const Grid& grid = land.grid;
    const Field height = blur(land.height, 1.5);
    const double step = grid.extent() / kSide;
    const double east = math::sin_degrees(wind) * step / grid.cell_x;
    const double south = -math::cos_degrees(wind) * step / grid.cell_y;
    const auto fade = static_cast<float>(math::exp(-step / reach));
    std::vector<Place> upwind;
    const auto cells = [](double far) {
      return static_cast<int>(std::lround(std::clamp<double>(far, -kSide, kSide)));
    };
    for (int n = 1; n < 2 * kSide; ++n) upwind.push_back({cells(n * east), cells(n * south)});
    Field rain = map_points(grid.size, [&](int x, int y) {
      float climbed = 0;
      float descended = 0;
      float memory = 1;
      for (const Place offset : upwind) {
        const int u = std::clamp(x + offset.x, 0, grid.size.width - 1);
        const int v = std::clamp(y + offset.y, 0, grid.size.height - 1);
        memory *= fade;
        climbed = std::max(climbed, (height(x, y) - height(u, v)) * memory);
        descended = std::max(descended, (height(u, v) - height(x, y)) * memory);
      }
      return static_cast<float>((1 + lift * climbed / 1000) * (0.02 + math::exp(-shadow * descended / 1000)));
    });
    rain = blur(rain, 2.5);
    const auto mean = static_cast<float>(sum_cells(rain.cells(), [&](std::size_t i) { return rain[i]; }) /
                                         static_cast<double>(rain.cells()));
    for_cells(rain.cells(), [&](std::size_t i) { rain[i] /= mean; });
    terrain.set(kRain, resample(rain, grid, terrain.size(), Interpolation::spline));
  }
};

}  // namespace

Pass climate_pass() { return define_pass<Climate>(); }

}  // namespace hogback
