#include "core/math.h"
#include "filter/resample.h"
#include "passes/geology/refinement.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Refine {
  static constexpr About kAbout{
      .kind = "refine",
      .summary = "Gives the land more samples, and fills them with the gullies and spurs that it would have.",
      .method =
          "At each doubling, streams that drain more than about a hundred cells keep their height, and the "
          "slopes above them settle toward S ∝ A^−0.45 at the land's own steepness, so plains stay smooth. "
          "What that adds to the large shapes is taken back. The result drains, except for large, deep "
          "hollows such as craters. Hard beds keep their cliffs, and dunes stay smooth. The size is chosen "
          "as by `resample`, and like it, this pass has no `mask`.",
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

  void run(Terrain& terrain, PassContext& context) const {
    const Size final_size = new_size(terrain.grid(), context.final_size);
    const bool finer = final_size.longer_side() > terrain.size().longer_side();
    Field height = finer ? refined_heights(terrain, final_size, {detail, creep, fidelity, context.seed},
                                           context.progress)
                         : Field();
    terrain = resample(terrain, final_size);
    if (!finer) return;
    // Voids, water and dunes stay where plain resampling puts them.
    const Surface plain = make_surface(terrain);
    const Varying sand = layer_or_absent(terrain, kLooseSand);
    const auto& sea = terrain.grid().sea_level;
    for_cells(height.cells(), [&](std::size_t i) {
      const float before = terrain.height()[i];
      const bool drowned = sea && before > *sea && height[i] <= *sea;
      height[i] = !is_ground(plain.sites[i]) || drowned
                      ? before
                      : math::mix(height[i] + sand[i], before, math::smoothstep(0, 2, sand[i]));
    });
    terrain.set(kHeight, std::move(height));
  }
};

}  // namespace

Pass refine_pass() { return define_pass<Refine>(); }

}  // namespace hogback
