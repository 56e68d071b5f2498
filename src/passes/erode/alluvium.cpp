#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "flow/router.h"
#include "passes/pass.h"

namespace hogback {
namespace {

constexpr double kHillsWidth = 0.015;  // how far around a cell its hills are measured, as a share of the map
constexpr float kSmallestRiver = 0.07F;

/// For each entry, the share of the map that it drains, to the power 0.3: the size of its river.
float* river_sizes(Catchment& river, const Grid& grid) {
  float* size = river.scratch(0);
  const auto share = static_cast<float>(grid.cell_area() / (grid.extent() * grid.extent()));
  river.accumulate(size, [&](std::size_t) { return share; });
  river.raise_to_power(size, 0.3F);
  return size;
}

/// Smooths away the seams between neighbouring streams' sediment.
void smooth_sediment(Field& height, const Field& bedrock) {
  const Field smooth = blur(height, std::max(height.size().longer_side() / 850.0, 0.5), Beyond::slope);
  for_cells(smooth.cells(), [&](std::size_t i) {
    height[i] = std::clamp(smooth[i], bedrock[i], height[i] + 0.25F * (height[i] - bedrock[i]));
  });
}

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

  void raise_beds(Ground& ground, Router& router, const Field& hills) const {
    const Field banks = blur_broadly(ground.height, ground.grid, kHillsWidth);
    // One depth for a size of river gives wide floors between gentle banks, and next to none in a gorge.
    const auto rise = static_cast<float>(0.25 * ground.grid.extent() *
                                         mean_on_ground(ground, [&](std::size_t i) { return hills[i]; }));
    router.for_catchments([&](Catchment& river) {
      const float* size = river_sizes(river, ground.grid);
      float* depth = river.scratch(1);
      river.for_entries([&](std::size_t k) {
        const std::size_t cell = river.cell(k);
        const float wanted = (size[k] - kSmallestRiver) * width[cell] * rise;
        const float room = 0.7F * (banks[cell] - ground.height[cell]);  // a fuller bed would stand as a dyke
        depth[k] = ground.sites[cell] < Site::sea ? std::max(std::min(wanted, room), 0.0F) : 0;
      });
      // A main stream keeps half of its fall, or a deep floor in a gorge would drown the basin above it.
      river.downstream([&](std::size_t k) {
        const std::size_t next = river.receiver(k);
        const float fall = std::max(ground.height[river.cell(k)] - ground.height[river.cell(next)], 0.0F);
        if (size[k] > 0.7F * size[next]) depth[next] = std::min(depth[next], depth[k] + 0.5F * fall);
      });
      river.for_entries([&](std::size_t k) { ground.height[river.cell(k)] += depth[k]; });
    });
  }

  /// Raises whatever lies under a gentle slope up from its receiver. Large rivers need almost none.
  void spread(Ground& ground, Router& router, const Field& hills) const {
    router.for_catchments([&](Catchment& river) {
      const float* size = river_sizes(river, ground.grid);
      river.upstream([&](std::size_t k) {
        const std::size_t cell = river.cell(k);
        const float rise =
            slope * hills[cell] * router.distance(cell) / (1 + std::min(1000 * size[k] * size[k], 25.0F));
        ground.height[cell] =
            std::max(ground.height[cell], ground.height[river.cell(river.receiver(k))] + rise);
      });
    });
  }

  void run(Ground& ground, PassContext& context) const {
    Field bedrock = ground.height;
    const Field hills = blur_broadly(steepness(bedrock, ground.grid), ground.grid, kHillsWidth);
    Router router(ground, context.progress, 0.7F, context.seed);
    for (int round = 0; round < 2; ++round) {
      router.route();
      if (round == 0) raise_beds(ground, router, hills);
      spread(ground, router, hills);
      smooth_sediment(ground.height, bedrock);
      context.progress.report((round + 1) / 2.0);
    }
    std::swap(bedrock, ground.height);
    ground.blend_toward(bedrock);
  }
};

}  // namespace

Pass alluvium_pass() { return define_pass<Alluvium>(); }

}  // namespace hogback
