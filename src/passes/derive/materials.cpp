#include "filter/blur.h"
#include "filter/slope.h"
#include "kernels/wide.h"
#include "passes/derive/value_runs.h"
#include "passes/generate/fractal.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// About 1 along a stream that drains a square a tenth of the map wide, and more for larger ones.
Field stream_beds(const Terrain& terrain) {
  const Varying flow = layer_or_absent(terrain, kFlow);
  const auto scale = static_cast<float>(25 / terrain.grid().extent());
  const Field size = map_cells_wide(terrain.size(), [scale, area = Values(flow)](std::size_t i) {
    return std::min(std::sqrt(std::max(area[i], 0.0F)) * scale, 6.0F);
  });
  return blur(size, std::max(terrain.size().longer_side() / 600.0, 0.6));
}

/// All that the choice of material rests on, for a run of cells.
struct Clues {
  float patch, thick, sea;
  float planted;  ///< 1 where the land has `vegetation`, and else 0
  const float *height, *hollow, *wide_hollow, *slope, *streams, *broad, *fine, *hardness, *rock_angle, *cover;
  const float *deposit, *wear, *boulders, *wash, *wash_distance, *plants, *snow, *drift;
};

struct Materials {
  static constexpr About kAbout{
      .kind = "materials",
      .summary =
          "Writes what covers the ground, as the weights `rock`, `scree`, `sand`, `mud`, `grass` and `snow`.",
      .method =
          "Rock is bare on the steep, on worn crests, on hard beds and on `boulders`. Where `deposit` lies, "
          "it is scree on slopes and sand on the flat; these also line the streams of `flow`. Sand covers "
          "`wash`, `loose_sand` and the shore, with mud in its hollows. The rest is grass, thinning to mud, "
          "and `snow_cover` lies over all. The weights add up to 1.",
      .reads = kConcavity,
      .writes = "rock|scree|sand|mud|grass|snow",
      .bytes_per_cell = 56};

  Varying rock_angle;
  std::optional<float> sediment;
  Varying cover;
  std::optional<float> patches;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Materials::rock_angle, {.name = "rock_angle", .unit = "degrees", .initial = 40.0, .range = {1, 89}, .slider = {25, 60},
          .help = "Steeper ground is bare rock."}),
      declare(&Materials::sediment, {.name = "sediment", .unit = "m",  .range = {0.001, 1e5}, .slider = {0.1, 50},
          .help = "The thickness of deposit that hides the grass. When off, a thousandth of the map's width."}),
      declare(&Materials::cover, {.name = "cover", .initial = 0.7, .range = {0, 1}, .slider = {0, 1},
          .help = "How much of the soil is grassed, where there is no layer `vegetation`."}),
      declare(&Materials::patches, {.name = "patches", .unit = "m", .range = {0.01, 1e6}, .slider = {2, 500},
          .help = "The size of the raggedness between materials. When off, a fiftieth of the map."})};
  // clang-format on

  /// Each test is made ragged by the two noises.
  static std::array<float, kMaterials.size()> shares(const Clues& clues, std::size_t i) {
    const float slope = clues.slope[i];
    const float broad = clues.broad[i];
    const float fine = clues.fine[i];
    const float concave = std::clamp(clues.hollow[i], -0.3F, 0.3F);
    const float bar = -clues.wide_hollow[i];
    const float outside = clues.wash_distance[i] / clues.patch;
    const float thick = clues.thick;
    const float wear = std::max(clues.wear[i], 0.0F);

    const float buried = eased(0.1F, 1, clues.deposit[i] / thick * (1 + 0.5F * broad + 0.7F * fine));
    const float bareness = slope + 2.5F * fine + 3 * broad + 4 * wear / (wear + 10 * thick) - 25 * concave -
                           4 * buried + 10 * clues.hardness[i];
    const float rock =
        std::max(eased(-3, 3, bareness - clues.rock_angle[i]), std::clamp(clues.boulders[i], 0.0F, 1.0F));

    const float shore =
        1 - eased(0, 0.006F, (clues.height[i] - clues.sea) / std::min(clues.patch, 100.0F) - 0.003F * fine);
    const float wash = std::max(std::clamp(clues.wash[i], 0.0F, 1.0F),
                                1 - eased(0, 0.15F, outside - 0.16F * fine - 0.1F * broad));
    // The tops of the bars in a wide bed are flooded too seldom to stay bare.
    const float island = eased(0.15F, 0.3F, -outside) * eased(0.2F, 0.45F, 0.25F * (broad + fine) + 14 * bar);
    const float marsh = eased(0.3F, 1, clues.deposit[i]) * std::clamp(2 * clues.plants[i], 0.0F, 1.0F);
    const float bed = std::max(shore * (1 - marsh), wash) * (1 - 0.85F * island);
    const float stream =
        0.65F * eased(0.15F, 0.7F, clues.streams[i] * (1 + 0.6F * fine)) * eased(0.02F, 0.12F, concave);
    const float loose = std::max(std::max(bed, buried), stream);

    const float stony = std::max(eased(14, 24, slope + 4 * fine) * (1 - bed),
                                 0.8F * bed * eased(-0.1F, 0.5F, 0.5F * fine + 30 * bar));
    const float damp = 0.55F * bed * eased(0, 0.07F, 0.02F * fine + 0.03F * broad - bar);
    const float wooded = clues.plants[i];
    const float grown = eased(0.08F, 0.42F, wooded * (1 + 0.25F * fine));
    const float guessed =
        eased(-0.4F, 0.4F,
              2.4F * (clues.cover[i] - 0.5F) + 0.45F * broad + 0.5F * fine + 1.5F * concave - slope / 70);
    const float green = clues.planted * grown + (1 - clues.planted) * guessed;
    // Plants take hold on sediment and rock too, though not on a beach or a wash.
    const float overgrown = grown * (1 - bed);
    const float bare = rock * (1 - overgrown * eased(0.3F, 0.7F, wooded));
    const float open =
        std::max(loose * (1 - overgrown), overgrown * eased(1.1F, 2.2F, clues.streams[i]) * 0.7F);
    const float snow = std::clamp(clues.snow[i], 0.0F, 1.0F);
    const float drift = (1 - snow) * eased(0.3F, 2.5F, clues.drift[i]);
    const float soft = (1 - snow - drift) * (1 - bare);
    return {(1 - snow - drift) * bare,
            soft * open * stony,
            soft * open * (1 - stony) * (1 - damp) + drift,
            soft * (open * (1 - stony) * damp + (1 - open) * (1 - green)),
            soft * (1 - open) * green,
            snow};
  }

  void run(Terrain& terrain, PassContext& context) const {
    constexpr std::size_t kRun = 4096;
    const auto extent = static_cast<float>(terrain.grid().extent());
    const float patch = patches.value_or(static_cast<float>(terrain.grid().extent() / 50));
    const Field& height = terrain.height();
    const Field& hollow = terrain.layer(kConcavity);
    const Field wide_hollow = blur(hollow, 3);
    const Field slope = blur(slope_degrees(height, terrain.grid()), 0.7);
    const Field streams = stream_beds(terrain);
    const Positions positions(terrain);
    const Field broad =
        solid_field(positions, terrain.size(), Vec3{1, 1, 1} * (0.35F / patch), 2, 0.6F, context.seed);
    const Field fine =
        solid_field(positions, terrain.size(), Vec3{1, 1, 1} * (2 / patch), 3, 0.75F, context.seed + 1);
    const auto runs = [&](std::string_view name) { return ValueRuns(layer_or_absent(terrain, name), kRun); };
    const std::array others{ValueRuns(rock_angle, kRun),
                            ValueRuns(cover, kRun),
                            runs(kDeposit),
                            runs(kWear),
                            runs(kBoulders),
                            runs(kWash),
                            runs(kWashDistance),
                            runs(kVegetation),
                            runs(kSnowCover),
                            runs(kLooseSand)};
    const Rock rock(terrain);
    std::array<Field, kMaterials.size()> weights;
    for (Field& weight : weights) weight = Field(terrain.size());
    for_blocks(height.cells(), kRun, [&](std::size_t begin, std::size_t end) {
      context.progress.check();
      std::vector<float> hardness(end - begin);
      for (std::size_t i = begin; i < end && !rock.all_soft(); ++i)
        hardness[i - begin] = is_void(height[i]) ? 0 : rock.hardness(i, height[i]);
      const Clues clues = std::apply(
          [&](const auto&... other) {
            return Clues{patch,
                         sediment.value_or(extent / 1000),
                         terrain.grid().sea_level.value_or(-1e12F),
                         terrain.find(kVegetation) != nullptr ? 1.0F : 0.0F,
                         &height[begin],
                         &hollow[begin],
                         &wide_hollow[begin],
                         &slope[begin],
                         &streams[begin],
                         &broad[begin],
                         &fine[begin],
                         hardness.data(),
                         other.from(begin)...};
          },
          others);
      std::array<float*, kMaterials.size()> out{};
      for (std::size_t m = 0; m < out.size(); ++m) out[m] = &weights[m][begin];
      wide_loop(0, end - begin, [clues, out](std::size_t i) {
        const auto found = shares(clues, i);
        const bool missing = is_void(clues.height[i]);
#pragma GCC unroll 6
        for (std::size_t m = 0; m < out.size(); ++m) out[m][i] = missing ? 0 : found[m];
      });
    });
    for (std::size_t m = 0; m < weights.size(); ++m) terrain.set(kMaterials[m], std::move(weights[m]));
  }
};

}  // namespace

Pass materials_pass() { return define_pass<Materials>(); }

}  // namespace hogback
