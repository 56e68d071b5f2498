#include "filter/even_blur.h"
#include "framework/filtering.h"

namespace hogback {
namespace {

struct BlurPass {
  static constexpr About kAbout{
      .kind = "blur",
      .summary = "Blurs a layer.",
      .method =
          "A Gaussian, whose cost does not grow with its radius. Voids, and places beyond the map's edge, "
          "have "
          "no weight. In `waters`, each sample takes the class that has the most weight around it.",
      .bytes_per_cell = 36};

  LayerName layer;
  double radius;
  std::optional<NewLayerName> into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&BlurPass::layer, kFilteredLayer),
      declare(&BlurPass::radius, {.name = "radius", .unit = "m", .initial = 50.0, .range = {0, 1e7}, .slider = {0, 1000},
          .help = "The Gaussian's standard deviation. A hard edge becomes about four times this wide."}),
      declare(&BlurPass::into, kFilteredInto)};
  // clang-format on

  [[nodiscard]] int local_reach(const Grid& grid) const { return blur_in_metres_reach(grid, radius); }

  [[nodiscard]] Field commonest_water(const Field& waters, const Grid& grid) const {
    Field winner(grid.size, 0.0F);
    Field most(grid.size, 0.0F);
    for (const Water kind : {Water::none, Water::river, Water::lake, Water::sea}) {
      const Field share = blur_in_metres(
          map_cells(grid.size, [&](std::size_t i) { return water_of(waters[i]) == kind ? 1.0F : 0.0F; }),
          grid, radius);
      for_cells(share.cells(), [&](std::size_t i) {
        if (share[i] <= most[i]) return;
        most[i] = share[i];
        winner[i] = static_cast<float>(kind);
      });
    }
    return winner;
  }

  void run(Terrain& terrain, PassContext& /*context*/) const {
    const Terrain::Layer values = read_layer(terrain, layer.name);
    store_filtered(terrain, layer, into,
                   layer.name == kWaters ? commonest_water(*values, terrain.grid())
                                         : blur_in_metres(*values, terrain.grid(), radius));
  }
};

}  // namespace

Pass blur_pass() { return define_pass<BlurPass>(); }

}  // namespace hogback
