#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "filter/solid_noise.h"
#include "framework/pass.h"
#include "kernels/value_runs.h"
#include "landform/relief_limit.h"
#include "mesh/positions.h"

namespace hogback {
namespace {

/// The shape of the blocks, chosen by eye. Setbacks are shares of a block's width x `depth`.
struct CrackTuning {
  /// The most sizes of block, and how many times narrower each is than the last.
  static constexpr int kMaxLevels = 4;
  static constexpr float kSplit = 2.3F;
  /// Blocks fade in between these widths, in cells.
  static constexpr float kMinBlockCells = 3;
  static constexpr float kFullBlockCells = 4.5F;
  /// A block's width over its height.
  static constexpr float kVerticalScale = 0.6F;
  /// A joint reaches this share of a block's width into it, and at least this many cells.
  static constexpr float kJointWidth = 0.07F;
  static constexpr float kMinJointCells = 1.3F;
  /// The setback of a joint and of the average face, and the weights of a face's random offset and tilt.
  static constexpr float kJointSetback = 0.75F;
  static constexpr float kFaceSetback = 0.35F;
  static constexpr float kFaceOffset = 0.3F;
  static constexpr float kFaceTilt = 0.6F;

  /// Slopes are measured after a blur whose sigma is `size` divided by this, within these limits in cells.
  static constexpr float kBlursPerBlock = 12;
  static constexpr float kMinBlur = 0.5F;
  static constexpr float kMaxBlur = 8;
  /// Cracks reach their full depth at this multiple of the slope of `angle`.
  static constexpr float kFullSlope = 1.35F;
  /// The most metres that a face is lowered for each metre that it is set back.
  static constexpr float kMaxDropPerSetback = 2.2F;
};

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

  /// Metres cut back from the face, for a depth of 1 and blocks of up to `width`.
  [[nodiscard]] static std::vector<float> setbacks(const std::vector<Vec3>& places, float width, float cell,
                                                   std::uint32_t seed) {
    std::vector<float> sums(places.size());
    std::vector<Vec3> points(places.size());
    std::vector<VoronoiSample> blocks(places.size());
    for (int level = 0; level < CrackTuning::kMaxLevels && width > CrackTuning::kMinBlockCells * cell;
         ++level) {
      for (std::size_t n = 0; n < places.size(); ++n)
        points[n] = places[n] * Vec3{1, CrackTuning::kVerticalScale, 1} * (1 / width);
      solid_voronoi(points, seed + level, blocks.data());
      const float joint_width =
          std::max(CrackTuning::kJointWidth, CrackTuning::kMinJointCells * cell / width);
      const float shown =
          math::smoothstep(CrackTuning::kMinBlockCells * cell, CrackTuning::kFullBlockCells * cell, width);
      for (std::size_t n = 0; n < places.size(); ++n) {
        const VoronoiSample& block = blocks[n];
        const float face =
            std::clamp(CrackTuning::kFaceSetback + CrackTuning::kFaceOffset * block.character.y +
                           CrackTuning::kFaceTilt * dot(block.offset, block.character),
                       0.0F, 1.0F);
        sums[n] +=
            width *
            math::mix(CrackTuning::kJointSetback, face, branchless_smoothstep(0, joint_width, block.border)) *
            shown;
      }
      width /= CrackTuning::kSplit;
    }
    return sums;
  }

  [[nodiscard]] Field cracked(const Ground& ground, float width, const PassContext& context) const {
    const Grid& grid = ground.grid;
    const auto cell = static_cast<float>(grid.widest_cell());
    const Field smooth = blur(
        ground.height,
        std::clamp(width / CrackTuning::kBlursPerBlock / cell, CrackTuning::kMinBlur, CrackTuning::kMaxBlur),
        EdgeMode::slope);
    const Field slope = steepness(smooth, grid);
    const Positions positions(grid, smooth);
    const auto start = static_cast<float>(math::tan_degrees(angle));
    Field height = ground.height;
    for_rows(grid.size.height, [&](int y) {
      context.progress.check();
      std::vector<std::pair<std::size_t, float>> scales;  // of the cells that are cracked
      std::vector<Vec3> places;
      for (int x = 0; x < grid.size.width; ++x) {
        const std::size_t i = slope.index(x, y);
        const float share = steep_share(slope[i], start, 1, CrackTuning::kFullSlope) * ground.strength_at(i) *
                            wear_rate(ground.hardness_at(i));
        if (share == 0) continue;
        // The setback is at right angles to the face, so a steeper face must be lowered further.
        const float drop = std::min(std::sqrt(1 + slope[i] * slope[i]), CrackTuning::kMaxDropPerSetback);
        scales.emplace_back(i, depth[i] * share * drop);
        places.push_back(positions.unfolded(x, y));
      }
      const std::vector<float> metres =
          setbacks(places, width, cell, static_cast<std::uint32_t>(context.seed));
      for (std::size_t n = 0; n < scales.size(); ++n) height[scales[n].first] -= scales[n].second * metres[n];
    });
    return height;
  }

  void run(Ground& ground, PassContext& context) const {
    ground.height = sculpt_within_relief(
        ground.height, ground.grid, "size", size,
        [&](float width) { return cracked(ground, width, context); }, context.notes);
  }
};

}  // namespace

Pass cracks_pass() { return define_pass<Cracks>(); }

}  // namespace hogback
