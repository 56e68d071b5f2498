#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "passes/erode/dissect.h"
#include "passes/generate/fractal.h"
#include "passes/geology/settle.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// The terrain's heights and lakes alone, at another size.
Terrain bare_land(const Terrain& terrain, Size size) {
  Terrain bare(terrain.grid(), terrain.height());
  if (const Field* lakes = terrain.find(kWaterDepth)) bare.set(kWaterDepth, *lakes);
  return resample(bare, size);
}

struct Refine {
  static constexpr About kAbout{
      .kind = "refine",
      .summary = "Gives the land more samples, and fills them with the gullies and spurs that it would have.",
      .method =
          "At each doubling, streams that drain more than a few dozen cells keep their height, and the "
          "slopes "
          "above them settle toward S ∝ A^−0.45 at the land's own steepness, so plains stay smooth. What "
          "that "
          "adds to the large shapes is taken back. Hard beds keep their cliffs sharp. The size is chosen as "
          "by "
          "`resample`, and like it, this pass has no `mask`.",
      .wants_raw_input = true,
      .bytes_per_cell = 60};

  std::optional<double> scale;
  std::optional<int> size;
  Varying detail;
  float creep;
  float fidelity;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Refine::scale, {.name = "scale", .range = {1, 16}, .slider = {1, 8},
              .help = "How many times as many samples each side gets."}),
      declare(&Refine::size, {.name = "size", .unit = "samples", .range = {2, kMaxSide}, .slider = {64, 4096},
              .help = "The new longer side. It takes the place of `scale`."}),
      declare(&Refine::detail, {.name = "detail", .initial = 1.0, .range = {0, 3}, .slider = {0.3, 2},
              .help = "How deep the new gullies are."}),
      declare(&Refine::creep, {.name = "creep", .initial = 0.4, .range = {0, 1}, .slider = {0, 1},
              .help = "Rounds the new ridges."}),
      declare(&Refine::fidelity, {.name = "fidelity", .initial = 0.8, .range = {0, 1}, .slider = {0, 1},
              .help = "How closely the result, averaged down again, is held to the old heights."})};
  // clang-format on

  [[nodiscard]] Size new_size(const Grid& grid, std::optional<Size> final_size) const {
    return chosen_size(grid, size, scale, final_size);
  }

  /// How steep the new slopes may be. Gullies come in patches, and go deepest where the land is already
  /// rugged.
  [[nodiscard]] Field plan_slopes(const Surface& old, std::uint64_t seed, const Progress& progress) const {
    Field slope = steepness(old.height, old.grid);
    const Field around = blur(slope, 1.2);
    const Field patches = fractal_field(
        {.frequency = old.grid.size.longer_side() / 14.0, .octaves = 2, .seed = seed}, old.grid, progress);
    for_cells(slope.cells(), [&](std::size_t i) {
      const float own =
          std::min(around[i], 2 * slope[i] + 0.3F * around[i]);  // a plain beside a hill stays one
      slope[i] = 2.6F * detail[i] * own * (1 + 0.3F * patches[i]);
    });
    return slope;
  }

  /// Adds back what the finer land, averaged down, lacks of the old.
  void hold_to(const Surface& old, Surface& fine) const {
    Field error = resample(fine.height, fine.grid, old.grid.size, Interpolation::cubic);
    for_cells(error.cells(),
              [&](std::size_t i) { error[i] = is_ground(old.sites[i]) ? old.height[i] - error[i] : 0; });
    error = resample(error, old.grid, fine.grid.size, Interpolation::spline);
    for_cells(error.cells(), [&](std::size_t i) { fine.height[i] += fidelity * error[i]; });
  }

  /// The surface on the scale of Rock::softened.
  static Surface soft_surface(const Terrain& terrain, const Rock& rock, Size size) {
    Surface surface = make_surface(bare_land(terrain, size));
    if (!rock.bedded()) return surface;
    const Rock here = rock.changed(
        [&](const Field& layer) { return resample(layer, terrain.grid(), size, Interpolation::linear); });
    for_cells(size.cells(), [&](std::size_t i) { surface.height[i] = here.softened(i, surface.height[i]); });
    return surface;
  }

  [[nodiscard]] Field refined_heights(const Terrain& terrain, Size final_size, PassContext& context) const {
    const Rock rock(terrain);
    const Surface old = soft_surface(terrain, rock, terrain.size());
    const Field slopes = plan_slopes(old, context.seed, context.progress);
    const float lowest = statistics(old.height).min;
    Surface land = old;
    double done = 0;
    while (land.grid.size != final_size) {
      const int side = 2 * land.grid.size.longer_side();
      const Size next = side * 5 > final_size.longer_side() * 4 ? final_size : terrain.grid().size_for(side);
      const std::uint64_t seed = hash(context.seed, side);
      Field height = enlarge_and_bend(land.height, land.grid, next, 0.7F, seed, context.progress);
      land = soft_surface(terrain, rock, next);
      for_cells(next.cells(),
                [&](std::size_t i) { height[i] = land.sites[i] == Site::sea ? land.height[i] : height[i]; });
      land.height = height;
      const double reached = static_cast<double>(next.longer_side()) / final_size.longer_side();
      dissect(land,
              {.original = height,
               .ceiling = height,
               .steepness = resample(slopes, old.grid, next, Interpolation::spline),
               .freedom = {},
               .gain = 1,
               .steepest = 1.6F,
               .lowest = lowest,
               .trunk_cells = 70,
               .silt = 0.5F,
               .rebound = 0.4F,
               .rounds = 6,
               .seed = seed,
               .creep = creep,
               .broad_cells = 4},
              context.progress.part(std::exchange(done, reached), reached));
      hold_to(old, land);
    }
    if (!rock.bedded()) return std::move(land.height);
    const Rock fine = rock.changed([&](const Field& layer) {
      return resample(layer, terrain.grid(), final_size, Interpolation::linear);
    });
    return map_cells(final_size, [&](std::size_t i) { return fine.hardened(i, land.height[i]); });
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Size final_size = new_size(terrain.grid(), context.final_size);
    const bool finer = final_size.longer_side() > terrain.size().longer_side();
    Field height = finer ? refined_heights(terrain, final_size, context) : Field();
    terrain = resample(terrain, final_size);
    if (!finer) return;
    // Voids, the sea and the lakes stay where plain resampling puts them.
    const Surface plain = make_surface(terrain);
    const auto& sea = terrain.grid().sea_level;
    for_cells(height.cells(), [&](std::size_t i) {
      const float before = terrain.height()[i];
      const bool drowned = sea && before > *sea && height[i] <= *sea;
      if (!is_ground(plain.sites[i]) || drowned) height[i] = before;
    });
    terrain.set(kHeight, std::move(height));
  }
};

}  // namespace

Pass refine_pass() { return define_pass<Refine>(); }

}  // namespace hogback
