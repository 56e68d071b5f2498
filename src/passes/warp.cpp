#include "filter/displace.h"
#include "framework/filtering.h"

namespace hogback {
namespace {

struct WarpPass {
  static constexpr About kAbout{
      .kind = "warp",
      .summary = "Bends a layer with noise.",
      .method =
          "Each sample takes the value from a place up to `amount` away, chosen by simplex noise. The values "
          "stay within their old range, voids stay where they are, and the classes of `waters` are not "
          "blended. "
          "Bent heights may no longer drain.",
      .bytes_per_cell = 20};

  LayerName layer;
  double amount;
  double wavelength;
  int octaves;
  double gain;
  std::optional<NewLayerName> into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&WarpPass::layer, kFilteredLayer),
      declare(&WarpPass::amount, {.name = "amount", .unit = "m", .initial = 100.0, .range = {0, 1e7}, .slider = {0, 1000},
          .help = "The farthest that anything moves. Over about a fifth of `wavelength`, shapes tear into islets."}),
      declare(&WarpPass::wavelength, {.name = "wavelength", .unit = "m", .initial = 800.0, .range = {0.01, 1e8}, .slider = {10, 10000},
          .help = "The width of the largest bends."}),
      declare(&WarpPass::octaves, {.name = "octaves", .initial = 4.0, .range = {1, 16}, .slider = {1, 10},
          .help = "Layers of ever finer bends."}),
      declare(&WarpPass::gain, {.name = "gain", .initial = 0.45, .range = {0, 1}, .slider = {0.3, 0.7},
          .help = "The strength of each octave against the one before: more is more ragged."}),
      declare(&WarpPass::into, kFilteredInto)};
  // clang-format on

  [[nodiscard]] int local_reach(const Grid& grid) const { return displacement_reach(grid, amount); }

  void run(Terrain& terrain, PassContext& context) const {
    const Sampling sampling =
        layer_kind(layer.name) == LayerKind::categorical ? Sampling::nearest : Sampling::smooth;
    store_filtered(terrain, layer, into,
                   displaced(*read_layer(terrain, layer.name), terrain.grid(),
                             {amount, wavelength, octaves, gain, context.seed}, sampling, context.progress));
  }
};

}  // namespace

Pass warp_pass() { return define_pass<WarpPass>(); }

}  // namespace hogback
