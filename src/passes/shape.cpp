#include "filter/blur.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "framework/pass.h"
#include "landform/occlusion.h"

namespace hogback {
namespace {

/// Blurs, in cells. The values were chosen by eye.
struct ShapeBlurs {
  /// The least radius of a hollow.
  static constexpr double kLeast = 2.0;
  /// Above this, a blur is used whose cost does not grow with its radius.
  static constexpr double kLargestExact = 16;
  /// Smooths the steps that a few bearings leave in the occlusion.
  static constexpr double kOcclusion = 0.8;
};

struct Shape {
  static constexpr About kAbout{
      .kind = "shape",
      .summary = "Writes the layers `concavity` and `occlusion`.",
      .method =
          "Concavity is how far a cell lies below its surroundings, against their width. Occlusion is the "
          "share of the sky that the land hides, from twelve horizons. The layer `slope` needs no pass.",
      .reads = {kHeight},
      .writes = {kConcavity, kOcclusion},
      .bytes_per_cell = 24,
  };

  double radius;
  std::optional<double> reach;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Shape::radius, {.name = "radius", .unit = "m", .initial = 0.0, .range = {0, 1e6}, .slider = {0, 200},
          .help = "The size of the hollows that concavity finds; never less than two cells."}),
      declare(&Shape::reach, {.name = "reach", .unit = "m", .range = {0, 1e8}, .slider = {1, 2000},
          .help = "How far away land still hides the sky. When off, a quarter of the map."})};
  // clang-format on

  [[nodiscard]] double hollow_blur(const Grid& grid) const {
    return std::clamp(radius / std::sqrt(grid.cell_area()), ShapeBlurs::kLeast,
                      std::max(ShapeBlurs::kLeast, grid.place().map.longer_side() / 4.0));
  }

  [[nodiscard]] double horizon(const Grid& grid) const { return reach.value_or(grid.map_extent() / 4); }

  [[nodiscard]] std::optional<int> local_reach(const Grid& grid) const {
    if (hollow_blur(grid) > ShapeBlurs::kLargestExact) return std::nullopt;
    return std::max(blur_reach(hollow_blur(grid)) + 1,
                    horizon_cells(grid, horizon(grid)) + blur_reach(ShapeBlurs::kOcclusion));
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Field land = bridge_voids(terrain.height());
    const double cell = std::sqrt(grid.cell_area());
    const double sigma = hollow_blur(grid);
    if (grid.placement && has_voids(terrain.height()))
      context.notes.emplace_back(
          "voids are bridged within the window, so its layers may differ near them from the whole map's");
    Field concavity = sigma <= ShapeBlurs::kLargestExact
                          ? blur(land, sigma, EdgeMode::slope)
                          : blur_broadly(land, grid, sigma / grid.size.longer_side());
    // Depth is measured at right angles to the ground. Measured straight down, every wrinkle in a cliff
    // would count as a chasm.
    const Field slope = steepness(concavity, grid);
    for_cells(concavity.cells(), [&](std::size_t i) {
      concavity[i] =
          (concavity[i] - land[i]) / (static_cast<float>(sigma * cell) * std::sqrt(1 + slope[i] * slope[i]));
    });
    terrain.set(kConcavity, std::move(concavity));
    terrain.set(kOcclusion,
                blur(hidden_sky(land, grid, horizon(grid), context.progress), ShapeBlurs::kOcclusion));
  }
};

}  // namespace

Pass shape_pass() { return define_pass<Shape>(); }

}  // namespace hogback
