#include "framework/pass.h"
#include "landform/valley_fill.h"

namespace hogback {
namespace {

struct Alluvium {
  static constexpr About kAbout{
      .kind = "alluvium",
      .summary = "Lays level floors in the larger valleys, and sloping plains in basins.",
      .method =
          "Each river's bed is raised by an amount that grows with its drained area and with the land's mean "
          "slope. From there a gently rising surface spreads upstream and sideways until "
          "it meets the hills. This shapes sediment and does not account for where it came from.",
      .bytes_per_cell = 52};

  Varying width;
  float slope;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Alluvium::width, {.name = "width", .initial = 0.012, .range = {0, 0.2}, .slider = {0, 0.04},
          .help = "About how wide the floor of a river that drains the whole map is, as a share of the map."}),
      declare(&Alluvium::slope, {.name = "slope", .initial = 0.08, .range = {0, 0.5}, .slider = {0, 0.3},
          .help = "How steeply the floors rise toward the hills, against the steepness of those hills."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    fill_valleys(ground, {.width = width, .slope = slope, .seed = context.seed}, context.progress);
  }
};

}  // namespace

Pass alluvium_pass() { return define_pass<Alluvium>(); }

}  // namespace hogback
