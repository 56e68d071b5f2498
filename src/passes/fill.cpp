#include "flow/router.h"
#include "framework/pass.h"

namespace hogback {
namespace {

struct Fill {
  static constexpr About kAbout{
      .kind = "fill",
      .summary = "Raises each closed basin to the level at which it spills.",
      .method =
          "The levels come from the basin graph of Cordonnier, Bovy and Braun (2019), and equal those of "
          "a priority flood. Afterwards no cell must climb to reach an outlet. The fills are dead level: "
          "`breach` looks more natural.",
      .bytes_per_cell = 36};

  static constexpr std::tuple kParameters{};

  static void run(Ground& ground, PassContext& context) {
    Router router(ground, context.progress);
    router.route();
    ground.blend_toward(map_cells(ground.grid.size, [&](std::size_t i) { return router.water_level(i); }));
    context.count("pits", static_cast<double>(router.pits()));
  }
};

}  // namespace

Pass fill_pass() { return define_pass<Fill>(); }

}  // namespace hogback
