#include "core/math.h"
#include "filter/blur.h"
#include "flow/router.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Channels {
  static constexpr About kAbout{
      .kind = "channels",
      .summary = "Sinks rivers into their plains and fans, between banks.",
      .method =
          "Each stream is cut down by the fourth root of the area that it drains, whatever its slope, which "
          "is what `stream_power` cannot do on a plain. The largest also get a wider, shallower bed, which "
          "leaves terraces. Follow it with `breach` or `refine`.",
      .takes_work_size = true,
      .bytes_per_cell = 44};

  Varying depth;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Channels::depth, {.name = "depth", .unit = "m", .initial = 10.0, .range = {0, 1e4}, .slider = {0, 40},
              .help = "Of a river that drains a tenth of the map."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    Router router(ground, context.progress, 0.85F, context.seed);
    router.route();
    const auto share =
        static_cast<float>(10 * ground.grid.cell_area() / (ground.grid.extent() * ground.grid.extent()));
    Field size(ground.grid.size, 0.0F);
    router.for_catchments([&](Catchment& river) {
      float* cells = river.scratch(0);
      river.accumulate(cells, [](std::size_t) { return 1.0F; });
      river.for_entries([&](std::size_t k) {
        size[river.cell(k)] = std::sqrt(std::sqrt(cells[k] * share)) * math::smoothstep(3, 40, cells[k]);
      });
    });
    const Field bed = blur(size, 0.9);
    const Field reach =
        blur(map_cells(size.size(), [&](std::size_t i) { return size[i] * size[i] * size[i]; }), 2);
    for_cells(size.cells(), [&](std::size_t i) {
      const float cut = 0.12F * size[i] + 0.9F * bed[i] + 0.45F * math::smoothstep(0.008F, 0.025F, reach[i]);
      ground.height[i] -= depth[i] * cut * ground.strength_at(i) * ground.erodibility_at(i);
    });
  }
};

}  // namespace

Pass channels_pass() { return define_pass<Channels>(); }

}  // namespace hogback
