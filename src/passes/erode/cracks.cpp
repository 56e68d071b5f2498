#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "filter/solid_noise.h"
#include "mesh/positions.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Cracks {
  static constexpr About kAbout{
      .kind = "cracks",
      .summary = "Breaks steep faces into jointed blocks, with cracks between them.",
      .method =
          "Voronoi cells (Worley 1996) fill the rock in three dimensions, so that a cliff cuts through them "
          "and does not stretch them. Each block's face is set back and tilted, and the joints are opened. "
          "Blocks break into smaller ones down to about four cells, so a larger map has finer cracks.",
      .bytes_per_cell = 24,
  };

  float size;
  Varying depth;
  double angle;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Cracks::size, {.name = "size", .unit = "m", .initial = 8.0, .range = {0.01, 1e5}, .slider = {2, 100},
          .help = "The width of the largest blocks."}),
      declare(&Cracks::depth, {.name = "depth", .initial = 0.1, .range = {0, 0.5}, .slider = {0, 0.25},
          .help = "How far faces and joints are cut back, as a share of a block's width."}),
      declare(&Cracks::angle, {.name = "angle", .unit = "degrees", .initial = 42.0, .range = {0, 85}, .slider = {25, 65},
          .help = "Gentler ground is left whole."})};
  // clang-format on

  /// Metres cut back from the face, for a depth of 1.
  [[nodiscard]] float setback(Vec3 here, float cell, std::uint32_t seed) const {
    constexpr float kSplit = 2.3F;
    float sum = 0;
    float width = size;
    for (int level = 0; level < 4 && width > 3 * cell; ++level) {
      const VoronoiSample block = solid_voronoi(here * Vec3{1, 0.6F, 1} * (1 / width), seed + level);
      const float joint = math::smoothstep(0, std::max(0.07F, 1.3F * cell / width), block.border);
      const float face = std::clamp(
          0.35F + 0.3F * block.character.y + 0.6F * dot(block.offset, block.character), 0.0F, 1.0F);
      sum += width * math::mix(0.75F, face, joint) * math::smoothstep(3 * cell, 4.5F * cell, width);
      width /= kSplit;
    }
    return sum;
  }

  void run(Ground& ground, PassContext& context) const {
    const Grid& grid = ground.grid;
    const auto cell = static_cast<float>(grid.widest_cell());
    const Field smooth = blur(ground.height, std::clamp(size / 12 / cell, 0.5F, 8.0F), Beyond::slope);
    const Field slope = steepness(smooth, grid);
    const Positions positions(grid, smooth);
    const auto start = static_cast<float>(math::tan_degrees(angle));
    for_rows(grid.size.height, [&](int y) {
      context.progress.check();
      for (int x = 0; x < grid.size.width; ++x) {
        const std::size_t i = slope.index(x, y);
        const float share = math::smoothstep(start, 1.35F * start + 0.01F, slope[i]) * ground.strength_at(i) *
                            wear_rate(ground.hardness_at(i));
        if (share == 0) continue;
        // On a steep face, a step back is a long way down.
        const float drop = std::min(std::sqrt(1 + slope[i] * slope[i]), 2.2F);
        ground.height[i] -= depth[i] * share * drop *
                            setback(positions.unfolded(x, y), cell, static_cast<std::uint32_t>(context.seed));
      }
    });
  }
};

}  // namespace

Pass cracks_pass() { return define_pass<Cracks>(); }

}  // namespace hogback
