#include "core/math.h"
#include "filter/resample.h"
#include "flow/surface.h"
#include "passes/climate/sand_drift.h"
#include "passes/generate/fractal.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// Turns and mirrors a field so that the wind blows down its rows, and back.
class Downwind {
 public:
  explicit Downwind(double from_degrees) {
    const double east = -math::sin_degrees(from_degrees);
    const double south = math::cos_degrees(from_degrees);
    turned_ = std::abs(east) > std::abs(south);
    mirrored_ = (turned_ ? east : south) < 0;
    aside_ = static_cast<float>(turned_ ? south / std::abs(east) : east / std::abs(south));
  }

  [[nodiscard]] float aside() const { return aside_; }

  [[nodiscard]] Field to(const Field& field) const {
    const Size size = turned_ ? Size{field.height(), field.width()} : field.size();
    return map_points(size, [&](int x, int y) {
      const int along = mirrored_ ? size.height - 1 - y : y;
      return turned_ ? field(along, x) : field(x, along);
    });
  }

  [[nodiscard]] Field back(const Field& field) const {
    return map_points(turned_ ? Size{field.height(), field.width()} : field.size(), [&](int x, int y) {
      const int along = turned_ ? x : y;
      return field(turned_ ? y : x, mirrored_ ? field.height() - 1 - along : along);
    });
  }

 private:
  bool turned_;
  bool mirrored_;
  float aside_;
};

struct Dunes {
  static constexpr About kAbout{
      .kind = "dunes",
      .summary = "Wind heaps loose sand into dunes, and drives them along.",
      .method =
          "After Kroy, Sauermann and Herrmann (2002): wind takes sand up a slope and drops it in the shelter "
          "behind the crest, where it slides to 32°. Thin sand gives crescents and deep sand gives ridges. "
          "Sand that leaves one edge comes back at the other, so its volume is kept, except over water and "
          "voids. The pass has its own grid, of 40 cells to a `spacing` and at most 1024 a side.",
      .writes = "height|loose_sand",
      .bytes_per_cell = 32};

  Varying sand;
  double spacing;
  double wind;
  float veer;
  int steps;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Dunes::sand, {.name = "sand", .unit = "m", .initial = 10.0, .range = {0, 1e4}, .slider = {0, 50},
              .help = "How much sand is added to any `loose_sand` before the wind starts."}),
      declare(&Dunes::spacing, {.name = "spacing", .unit = "m", .initial = 400.0, .range = {0.1, 1e6}, .slider = {50, 1500},
              .help = "About how far it is from crest to crest."}),
      declare(&Dunes::wind, {.name = "wind", .unit = "degrees", .initial = 290.0, .range = {-360, 360}, .slider = {0, 360},
              .help = "Where the wind comes from, clockwise from north."}),
      declare(&Dunes::veer, {.name = "veer", .initial = 0.4, .range = {0, 1}, .slider = {0, 1},
              .help = "How far gusts swing from that: more gives longer, smoother crests."}),
      declare(&Dunes::steps, {.name = "steps", .initial = 200.0, .range = {0, 100000}, .slider = {20, 800},
              .help = "How long it blows. Dunes travel, merge and grow."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Surface surface = make_surface(terrain);
    const Varying old = layer_or_absent(terrain, kLooseSand);
    const auto lying = [&](std::size_t i) {
      return is_ground(surface.sites[i]) ? std::max(old[i], 0.0F) : 0;
    };
    const double cell = grid.extent() / std::clamp(40 * grid.extent() / spacing, 8.0, 1024.0);
    const auto samples = [&](int count, double width) {
      return std::max(static_cast<int>(std::lround(grid.span(count) * width / cell)), 2);
    };
    const Grid work =
        grid.resized({samples(grid.size.width, grid.cell_x), samples(grid.size.height, grid.cell_y)});
    const double unit = cell * SandDrift::kRise;
    const auto in_units = [&](const auto& metres) {
      return resample(map_cells(grid.size,
                                [&](std::size_t i) {
                                  return static_cast<float>(std::clamp(metres(i) / unit, -1e6, 1e6));
                                }),
                      grid, work.size, Interpolation::linear);
    };
    Field depth = in_units(lying);
    const Field added = in_units([&](std::size_t i) { return is_ground(surface.sites[i]) ? sand[i] : 0; });
    const Field heaps =
        fractal_field({.frequency = work.size.longer_side() / 36.0, .octaves = 2, .seed = context.seed}, work,
                      context.progress);
    for_cells(depth.cells(), [&](std::size_t i) {
      depth[i] += added[i] + std::min(added[i], 1.3F) * std::clamp(1.5F * heaps[i], -1.0F, 1.0F);
    });
    const Downwind view(wind);
    SandDrift drift(view.to(in_units([&](std::size_t i) { return surface.height[i] - lying(i); })),
                    view.to(depth));
    for (int step = 0; step < steps; ++step) {
      drift.blow(
          std::clamp(view.aside() + veer * static_cast<float>(math::sin_degrees(137.5 * step)), -1.0F, 1.0F));
      for (int round = 0; round < 2; ++round) drift.slump();
      context.progress.report((step + 1.0) / steps);
    }
    depth = resample(view.back(drift.finish()), work, grid.size, Interpolation::cubic);
    for_cells(depth.cells(), [&](std::size_t i) {
      depth[i] = is_ground(surface.sites[i]) ? std::max(depth[i], 0.0F) * static_cast<float>(unit) : 0;
    });
    const Field& before = terrain.height();
    terrain.set(kHeight,
                map_cells(grid.size, [&](std::size_t i) { return before[i] + (depth[i] - lying(i)); }));
    terrain.set(kLooseSand, std::move(depth));
  }
};

}  // namespace

Pass dunes_pass() { return define_pass<Dunes>(); }

}  // namespace hogback
