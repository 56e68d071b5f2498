#include "core/math.h"
#include "filter/resample.h"
#include "filter/voids.h"
#include "framework/pass.h"
#include "landform/level_water.h"
#include "landform/refinement.h"
#include "landform/ruggedness.h"

namespace hogback {
namespace {

struct Refine {
  /// Metres of loose sand that hide the new gullies completely. It was chosen by eye.
  static constexpr float kHidingSandDepth = 2;
  /// Between these shares of `hillslope_length` for the width of a cell, the gullies fade to the shares
  /// below, in smooth soil and on rugged land. They too were chosen by eye.
  static constexpr float kCoarseCell = 0.33F;
  static constexpr float kFinestCell = 0.17F;
  static constexpr float kSoilShare = 0.03F;
  static constexpr float kRuggedShare = 0.4F;

  static constexpr About kAbout{
      .kind = "refine",
      .summary = "Gives the land more samples, and fills them with the gullies and spurs that it would have.",
      .method =
          "At each doubling, streams that drain more than about a hundred cells keep their height, and the "
          "slopes above them settle toward S ∝ A^−0.45 at the land's own steepness, so plains stay smooth. "
          "What that adds to the large shapes is taken back. The result drains, except for large, deep "
          "hollows such as craters. Hard beds keep their cliffs, and dunes stay smooth. The size is chosen "
          "as by `resample`, and like it, this pass has no `mask`.",
      .reads_if_present = {kLooseSand, kStrataLayers},
      .bytes_per_cell = 60};

  std::optional<double> scale;
  std::optional<int> size;
  std::optional<double> least_cell;
  Varying detail;
  float creep;
  float fidelity;
  bool robust;
  std::optional<double> hillslope_length;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Refine::scale, {.name = "scale", .range = {1, 16}, .slider = {1, 8},
              .help = "How many times as many samples each side gets."}),
      declare(&Refine::size, {.name = "size", .unit = "samples", .scaling = Scaling::new_side, .range = {2, kMaxSide}, .slider = {64, 4096},
              .help = "The new longer side. It takes the place of `scale`."}),
      declare(&Refine::least_cell, {.name = "least_cell", .unit = "m", .range = {0.01, 1e5}, .slider = {1, 100}, .replaces = "size",
              .help = "On a small map, it stops short of `size` where the cells would be narrower than this."}),
      declare(&Refine::detail, {.name = "detail", .initial = 1.0, .range = {0, 3}, .slider = {0.3, 2},
              .help = "How deep the new gullies are."}),
      declare(&Refine::creep, {.name = "creep", .initial = 0.4, .range = {0, 1}, .slider = {0, 1},
              .help = "Rounds the new ridges."}),
      declare(&Refine::fidelity, {.name = "fidelity", .initial = 0.8, .range = {0, 1}, .slider = {0, 1},
              .help = "How closely the result, averaged down again, is held to the old heights."}),
      declare(&Refine::robust, {.name = "robust", .initial = false,
              .help = "Keeps a survey's lakes level, and fills a small, deep pit where a long slot would drain it."}),
      declare(&Refine::hillslope_length, {.name = "hillslope_length", .unit = "m", .range = {0.5, 2000}, .slider = {2, 200},
              .help = "Valleys stop branching at this size: on cells under a third of it, smooth land gains few gullies."})};
  // clang-format on

  [[nodiscard]] Size new_size(const Grid& grid, std::optional<Size> final_size) const {
    if (!size || !least_cell) return chosen_size(grid, size, scale, final_size);
    const double most =
        std::max<double>(std::round(grid.extent() / *least_cell) + 1, grid.size.longer_side());
    return grid.size_for(static_cast<int>(std::min<double>(*size, most)));
  }

  /// How much of the new gullies each of the new cells keeps.
  [[nodiscard]] Varying gullied_share(const Terrain& terrain, Size final_size) const {
    const Grid& grid = terrain.grid();
    if (!hillslope_length) return {1};
    const float coarse =
        math::smoothstep(kFinestCell, kCoarseCell,
                         static_cast<float>(grid.resized(final_size).widest_cell() / *hillslope_length));
    if (coarse >= 1) return {1};
    Field share = resample(measure_ruggedness(bridge_voids(terrain.height()), grid), grid, final_size,
                           Interpolation::linear);
    for_cells(share.cells(), [&](std::size_t i) {
      share[i] = math::mix(math::mix(kSoilShare, kRuggedShare, share[i]), 1.0F, coarse);
    });
    return {0, std::make_shared<const Field>(std::move(share))};
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Size final_size = new_size(terrain.grid(), context.final_size);
    const bool finer = final_size.longer_side() > terrain.size().longer_side();
    Field height = finer ? refined_heights(terrain, final_size,
                                           {detail, creep, fidelity, context.seed, robust}, context.progress)
                         : Field();
    const Varying share = finer ? gullied_share(terrain, final_size) : Varying{1};
    // Where the plain heights show through, a moat beside a lake would draw its outflow along the shore.
    terrain = resample(terrain, final_size, share.field ? Overshoot::removed : Overshoot::kept);
    if (!finer) return;
    // Voids, water and dunes stay where plain resampling puts them.
    const Surface plain = make_surface(terrain);
    const Varying sand = layer_or_absent(terrain, kLooseSand);
    const Marks lakes = share.field ? find_level_water(make_surface(terrain.grid(), height)) : Marks();
    const auto& sea = terrain.grid().sea_level;
    for_cells(height.cells(), [&](std::size_t i) {
      const float before = terrain.height()[i];
      if (share.field && lakes[i] == 0) height[i] = math::mix(before - sand[i], height[i], share[i]);
      height[i] =
          !is_ground(plain.sites[i]) || sinks_into_sea(sea, before, height[i])
              ? before
              : math::mix(height[i] + sand[i], before, math::smoothstep(0, kHidingSandDepth, sand[i]));
    });
    terrain.set(kHeight, std::move(height));
  }
};

}  // namespace

Pass refine_pass() { return define_pass<Refine>(); }

}  // namespace hogback
