#include "landform/dune_field.h"

#include "core/math.h"
#include "filter/fractal.h"
#include "filter/resample.h"
#include "flow/surface.h"
#include "landform/sand_drift.h"

namespace hogback {
namespace {

/// The working grid, the first heaps and the gusts. Heights are in SandDrift's unit. Except for the golden
/// angle, the values were chosen by eye.
struct DuneSetup {
  /// The cells from crest to crest, and the limits on the cells along the longer side.
  static constexpr double kCellsPerDune = 40;
  static constexpr double kFewestCells = 8.0;
  static constexpr double kMostCells = 1024.0;
  /// Heights are held within this, so that the model's sums cannot overflow.
  static constexpr double kMostHeight = 1e6;
  /// New sand starts in heaps, from which dunes grow: their spacing, their greatest height, and the gain on
  /// their noise before it is clipped.
  static constexpr double kCellsPerHeap = 36.0;
  static constexpr float kHeapHeight = 1.3F;
  static constexpr float kHeapContrast = 1.5F;
  /// The advance of the veer's phase in each step. The golden angle spreads the gusts evenly.
  static constexpr double kGustDegrees = 137.5;
  /// How often the sand slides after each gust.
  static constexpr int kSlumpsPerGust = 2;
};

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

  /// The columns that the wind moves to the right for each row, from -1 to 1.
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

}  // namespace

DuneField blow_dunes(const Terrain& terrain, const DuneSettings& settings, std::uint64_t seed,
                     const Progress& progress) {
  const Grid& grid = terrain.grid();
  const Surface surface = make_surface(terrain);
  const Varying old = layer_or_absent(terrain, kLooseSand);
  const auto old_sand = [&](std::size_t i) {
    return is_ground(surface.sites[i]) ? std::max(old[i], 0.0F) : 0;
  };
  const double cell = grid.extent() / std::clamp(DuneSetup::kCellsPerDune * grid.extent() / settings.spacing,
                                                 DuneSetup::kFewestCells, DuneSetup::kMostCells);
  const auto samples = [&](int count, double width) {
    return std::max(static_cast<int>(std::lround(grid.span(count) * width / cell)), 2);
  };
  const Grid work =
      grid.resized({samples(grid.size.width, grid.cell_x), samples(grid.size.height, grid.cell_y)});
  const double unit = cell * SandDrift::kRise;
  const auto in_units = [&](const auto& metres) {
    return resample(map_cells(grid.size,
                              [&](std::size_t i) {
                                return static_cast<float>(std::clamp(
                                    metres(i) / unit, -DuneSetup::kMostHeight, DuneSetup::kMostHeight));
                              }),
                    grid, work.size, Interpolation::linear);
  };
  Field depth = in_units(old_sand);
  const Field added =
      in_units([&](std::size_t i) { return is_ground(surface.sites[i]) ? settings.sand[i] : 0; });
  const Field heaps = fractal_field(
      {.frequency = work.size.longer_side() / DuneSetup::kCellsPerHeap, .octaves = 2, .seed = seed}, work,
      progress);
  for_cells(depth.cells(), [&](std::size_t i) {
    depth[i] += added[i] + std::min(added[i], DuneSetup::kHeapHeight) *
                               std::clamp(DuneSetup::kHeapContrast * heaps[i], -1.0F, 1.0F);
  });
  const Downwind view(settings.wind);
  SandDrift drift(view.to(in_units([&](std::size_t i) { return surface.height[i] - old_sand(i); })),
                  view.to(depth));
  for (int step = 0; step < settings.steps; ++step) {
    drift.blow(std::clamp(
        view.aside() + settings.veer * static_cast<float>(math::sin_degrees(DuneSetup::kGustDegrees * step)),
        -1.0F, 1.0F));
    for (int round = 0; round < DuneSetup::kSlumpsPerGust; ++round) drift.slump();
    progress.report((step + 1.0) / settings.steps);
  }
  depth = resample(view.back(drift.finish()), work, grid.size, Interpolation::cubic);
  for_cells(depth.cells(), [&](std::size_t i) {
    depth[i] = is_ground(surface.sites[i]) ? std::max(depth[i], 0.0F) * static_cast<float>(unit) : 0;
  });
  const Field& before = terrain.height();
  Field height = map_cells(grid.size, [&](std::size_t i) { return before[i] + (depth[i] - old_sand(i)); });
  return {std::move(height), std::move(depth)};
}

}  // namespace hogback
