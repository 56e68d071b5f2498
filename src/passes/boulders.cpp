#include "core/math.h"
#include "framework/pass.h"
#include "landform/boulder_field.h"

namespace hogback {
namespace {

/// The layer `boulders` is 1 where a block stands this far above the ground, as a share of `size`. The value
/// was chosen by eye.
constexpr float kBoulderFullyMarked = 0.03F;

struct Boulders {
  static constexpr About kAbout{
      .kind = "boulders",
      .summary = "Scatters angular blocks over the ground, and marks them in the layer `boulders`.",
      .method =
          "Each has five steep sides and a tilted top, sunk into the ground. They lie in the same places at "
          "any size, but those under three cells wide are left out.",
      .reads_if_present = {kBoulders},
      .writes = {kHeight, kBoulders},
      .bytes_per_cell = 16,
  };

  float size;
  Varying density;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Boulders::size, {.name = "size", .unit = "m", .initial = 4.0, .range = {0.01, 1e4}, .slider = {1, 20},
          .help = "The width of the largest; most are half that or less."}),
      declare(&Boulders::density, {.name = "density", .initial = 0.1, .range = {0, 1}, .slider = {0, 1},
          .help = "The chance of a boulder in each square of that width."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Field& land = terrain.height();
    Field height = scatter_boulders(terrain, size, density, context.seed);
    const Varying earlier = layer_or_absent(terrain, kBoulders);
    terrain.set(kBoulders, map_cells(grid.size, [&](std::size_t i) {
                  return std::max(earlier[i],
                                  math::smoothstep(0, kBoulderFullyMarked * size, height[i] - land[i]));
                }));
    terrain.set(kHeight, std::move(height));
  }
};

}  // namespace

Pass boulders_pass() { return define_pass<Boulders>(); }

}  // namespace hogback
