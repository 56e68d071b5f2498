#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "passes/geology/settle.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// The map inside a margin of its own reflection. Rivers leave from the margin's edge, so the map's own edge
/// is neither the foot of a pyramid nor a wall.
class Margin {
 public:
  explicit Margin(const Grid& inner)
      : inner_(inner.size),
        cells_(std::min(inner.size.longer_side() / 5 + 2, (kMaxSide - inner.size.longer_side()) / 2)),
        grid_{{inner_.width + 2 * cells_, inner_.height + 2 * cells_}, inner.cell_x, inner.cell_y} {}

  [[nodiscard]] const Grid& grid() const { return grid_; }

  template <class Value>
  [[nodiscard]] Field around(const Value& value) const {
    const auto reflected = [&](int i, int count) {
      const int turn = std::abs(i - cells_) % (2 * count);
      return static_cast<std::size_t>(std::min(turn, 2 * count - 1 - turn));
    };
    return map_points(grid_.size, [&](int x, int y) {
      return value(reflected(y, inner_.height) * inner_.width + reflected(x, inner_.width));
    });
  }

  [[nodiscard]] Field crop(const Field& outer) const {
    return map_points(inner_, [&](int x, int y) { return outer(x + cells_, y + cells_); });
  }

 private:
  Size inner_;
  int cells_;
  Grid grid_;
};

/// A place that keeps its height and takes water away, as shares of the way across and down.
struct BaseLevel {
  double x;
  double y;
  float height;
};

BaseLevel base_level_at(Size size, std::size_t cell, float height) {
  const auto [x, y] = place_of(size, cell);
  return {x / (size.width - 1.0), y / (size.height - 1.0), height};
}

/// The least lifted place in each of some equal stretches of the edge.
std::vector<BaseLevel> edge_outlets(const Field& lifted, int count, float height, std::uint64_t seed) {
  std::vector<std::size_t> edge;
  const auto [width, rows] = lifted.size();
  edge.reserve(2 * static_cast<std::size_t>(width + rows));
  for (int x = 0; x < width - 1; ++x) edge.push_back(lifted.index(x, 0));
  for (int y = 0; y < rows - 1; ++y) edge.push_back(lifted.index(width - 1, y));
  for (int x = width - 1; x > 0; --x) edge.push_back(lifted.index(x, rows - 1));
  for (int y = rows - 1; y > 0; --y) edge.push_back(lifted.index(0, y));
  const auto start =
      static_cast<std::ptrdiff_t>(unit_float(hash(seed, "outlets")) * static_cast<float>(edge.size() - 1));
  std::rotate(edge.begin(), edge.begin() + start, edge.end());
  std::vector<BaseLevel> outlets;
  for (int n = 0; n < count; ++n) {
    const auto from = edge.begin() + static_cast<std::ptrdiff_t>(edge.size()) * n / count;
    const auto lowest = std::min_element(from, from + static_cast<std::ptrdiff_t>(edge.size()) / (2 * count),
                                         [&](std::size_t a, std::size_t b) { return lifted[a] < lifted[b]; });
    outlets.push_back(base_level_at(lifted.size(), *lowest, height));
  }
  return outlets;
}

/// Roughens the land, as a smooth slope would be combed into parallel grooves, and pins it at its base
/// levels.
Surface pinned_surface(const Grid& grid, Field height, const std::vector<BaseLevel>& bases,
                       std::uint64_t seed) {
  const Field slope = steepness(height, grid);
  const auto cell = static_cast<float>(grid.widest_cell());
  for_cells(height.cells(), [&](std::size_t i) {
    height[i] += cell * (std::min(slope[i], 1.0F) + 1e-4F) * 3 * (unit_float(hash(seed, i)) - 0.5F);
  });
  Raster<Site> sites = classify_sites(grid, height);
  for (const BaseLevel& base : bases) {
    const std::size_t i = height.index(static_cast<int>(std::lround(base.x * (grid.size.width - 1))),
                                       static_cast<int>(std::lround(base.y * (grid.size.height - 1))));
    check_stop_at(i);
    height[i] = sites[i] == Site::sea ? std::min(height[i], base.height) : base.height;
    sites[i] = Site::sea;
  }
  return {grid, std::move(height), std::move(sites)};
}

/// Valleys are laid out on the coarse grids, where rounds are cheap.
int rounds_at(int side) { return side < 200 ? 36 : side < 400 ? 14 : 6; }

struct Uplift {
  static constexpr About kAbout{
      .kind = "uplift",
      .summary = "Grows mountains: the land rises until its rivers cut down as fast.",
      .method =
          "The balance of the stream-power law, slope = (`rate` × `pattern` / `k`) · A^−0.45, is found on a "
          "coarse grid and then on ever finer ones. Hard rock stands steeper. After a limited number of "
          "`years`, land that the rivers have not yet reached is a smooth upland, capped by a hard bed if "
          "there are `strata`. Water leaves by the sea, lakes and `base`, or else by a few places beyond the "
          "map's edge. The present heights only guide where the rivers start.",
      .writes = kHeight,
      .bytes_per_cell = 150,
  };

  float rate;
  Varying pattern;
  Varying k;
  std::optional<double> years;
  double max_slope;
  float hill_length;
  float concavity;
  Varying base;
  int outlets;
  int coarsest;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Uplift::rate, {.name = "rate", .unit = "m/yr", .initial = 0.001, .range = {0, 1}, .slider = {0, 0.003},
              .help = "How fast the land rises: more gives higher, steeper mountains."}),
      declare(&Uplift::pattern, {.name = "pattern", .initial = 1.0, .range = {0, 100}, .slider = {0, 1},
              .help = "Multiplies that rate. A generated or painted layer here places the ranges and basins."}),
      declare(&Uplift::k, {.name = "k", .unit = "m^0.1/yr", .initial = 1e-5, .range = {1e-9, 1}, .slider = {2e-6, 5e-5},
              .help = "How easily the rock wears: more gives lower land."}),
      declare(&Uplift::years, {.name = "years", .unit = "yr", .range = {0, 1e10}, .slider = {1e5, 5e6},
              .help = "How long the land has risen. Young land keeps plateaus; when off, it is all in balance."}),
      declare(&Uplift::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 38.0, .range = {1, 80}, .slider = {15, 55},
              .help = "The steepest that soft rock stands."}),
      declare(&Uplift::hill_length, {.name = "hill_length", .unit = "m", .initial = 200.0, .range = {0, 1e5}, .slider = {10, 1000},
              .help = "About how far water runs before it cuts a channel: more gives broader, gentler hills."}),
      declare(&Uplift::concavity, {.name = "concavity", .initial = 0.45, .range = {0.1, 1}, .slider = {0.3, 0.7},
              .help = "Takes the place of 0.45: less gives a few great massifs, and more gives many hills of one height."}),
      declare(&Uplift::base, {.name = "base", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
              .help = "A layer that is 1 where the land stays as it is, such as a river that cuts a canyon."}),
      declare(&Uplift::outlets, {.name = "outlets", .initial = 3.0, .range = {1, 64}, .slider = {1, 12},
              .help = "How many rivers leave the map: fewer are larger."}),
      declare(&Uplift::coarsest, {.name = "coarsest", .unit = "samples", .initial = 32.0, .range = {8, 4096}, .slider = {16, 128},
              .help = "The longer side of the first grid, on which the main valleys are laid out."})};
  // clang-format on

  [[nodiscard]] std::vector<BaseLevel> base_levels(const Margin& margin, const Surface& start,
                                                   const Field& rates, std::uint64_t seed) const {
    const Field fixed = margin.around([&](std::size_t i) {
      return start.sites[i] == Site::sea || base[i] >= 0.5F ? start.height[i] : kVoid;
    });
    std::vector<BaseLevel> bases;
    for (std::size_t i = 0; i < fixed.cells(); ++i) {
      if (i % kBlockCells == 0) check_stop();
      if (!is_void(fixed[i])) bases.push_back(base_level_at(fixed.size(), i, fixed[i]));
    }
    return bases.empty() ? edge_outlets(rates, outlets, statistics(start.height).min, seed) : bases;
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Surface start = make_surface(terrain);
    const Margin margin(terrain.grid());
    const Grid& outer = margin.grid();
    if (std::min(outer.size.width, outer.size.height) < 3)
      throw InputError("a map as long as this must be at least 3 samples wide");
    const Field first_height = margin.around([&](std::size_t i) { return start.height[i]; });
    const Field rates = margin.around([&](std::size_t i) { return rate * pattern[i]; });
    const Field steepnesses = margin.around([&](std::size_t i) { return rate * pattern[i] / k[i]; });
    const Rock rock = Rock(terrain).changed(
        [&](const Field& layer) { return margin.around([&](std::size_t i) { return layer[i]; }); });
    const std::vector<BaseLevel> bases = base_levels(margin, start, steepnesses, context.seed);

    Surface land;
    double done = 0;
    for (int side = coarsest * 7 / 5; land.grid.size != outer.size; side *= 2) {
      const Size size =
          outer.size_for(side * 4 > outer.size.longer_side() * 3 ? outer.size.longer_side() : side);
      const Grid grid = outer.resized({std::max(size.width, 3), std::max(size.height, 3)});
      const auto shrunk = [&](const Field& field) {
        return resample(field, outer, grid.size, Interpolation::linear);
      };
      const std::uint64_t seed = hash(context.seed, side);
      Field steep = shrunk(steepnesses);
      Field height = shrunk(first_height);
      const Rock here = rock.resampled(outer, grid.size);
      Field ceiling;
      if (years) {
        ceiling = shrunk(rates);
        for_cells(ceiling.cells(), [&](std::size_t i) {
          ceiling[i] = here.stripped(i, static_cast<float>(height[i] + ceiling[i] * *years));
        });
      }
      if (land.height.empty()) {
        for_cells(steep.cells(), [&](std::size_t i) {
          height[i] += std::min(steep[i], 1e4F) * (1 + unit_float(hash(seed, i)));
        });
      } else {
        height = enlarge_and_bend(land.height, land.grid, grid.size, 2.0F, seed, context.progress);
      }
      land = pinned_surface(grid, std::move(height), bases, seed);
      const double reached = static_cast<double>(grid.size.longer_side()) / outer.size.longer_side();
      settle(land,
             {.steepness = steep,
              .ceiling = ceiling,
              .rock = here,
              .steepest = static_cast<float>(math::tan_degrees(max_slope)),
              .hill_area = hill_length * hill_length,
              .creep = 0.3F,
              .rounds = rounds_at(side),
              .seed = seed,
              .concavity = concavity},
             context.progress.part(std::exchange(done, reached), reached));
    }
    const Field grown = margin.crop(land.height);
    const float shore = terrain.grid().sea_level.value_or(-kMaxHeight) + 0.01F;
    terrain.set(kHeight, map_cells(terrain.size(), [&](std::size_t i) {
                  return start.sites[i] == Site::sea ? terrain.height()[i] : std::max(grown[i], shore);
                }));
  }
};

}  // namespace

Pass uplift_pass() { return define_pass<Uplift>(); }

}  // namespace hogback
