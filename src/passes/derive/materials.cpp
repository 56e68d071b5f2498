#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "passes/generate/fractal.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// About 1 along a stream that drains a square a tenth of the map wide, and more for larger ones.
Field stream_beds(const Terrain& terrain) {
  const Varying flow = layer_or(terrain, kFlow, 0);
  const auto scale = static_cast<float>(25 / terrain.grid().extent());
  const Field size = map_cells(terrain.size(), [&](std::size_t i) {
    return std::min(std::sqrt(std::max(flow[i], 0.0F)) * scale, 6.0F);
  });
  return blur(size, std::max(terrain.size().longer_side() / 600.0, 0.6));
}

/// All that the choice of material rests on.
struct Clues {
  Clues(const Terrain& terrain, float patch_size, std::uint64_t seed)
      : patch(patch_size),
        extent(static_cast<float>(terrain.grid().extent())),
        sea(terrain.grid().sea_level.value_or(-1e12F)),
        height(terrain.height()),
        hollow(terrain.layer(kConcavity)),
        wide_hollow(blur(hollow, 3)),
        slope(blur(slope_degrees(height, terrain.grid()), 0.7)),
        streams(stream_beds(terrain)),
        broad(
            solid_field(Positions(terrain), terrain.size(), Vec3{1, 1, 1} * (0.35F / patch), 2, 0.6F, seed)),
        fine(
            solid_field(Positions(terrain), terrain.size(), Vec3{1, 1, 1} * (2 / patch), 3, 0.75F, seed + 1)),
        deposit(layer_or(terrain, kDeposit, 0)),
        wear(layer_or(terrain, kWear, 0)),
        boulders(layer_or(terrain, kBoulders, 0)),
        wash(layer_or(terrain, kWash, 0)),
        wash_distance(layer_or(terrain, kWashDistance, 1e12F)),
        plants(layer_or(terrain, kVegetation, 0)),
        snow(layer_or(terrain, kSnowCover, 0)),
        drift(layer_or(terrain, kLooseSand, 0)),
        rock(terrain) {}

  float patch;
  float extent;
  float sea;
  const Field& height;
  const Field& hollow;
  Field wide_hollow, slope, streams, broad, fine;
  Varying deposit, wear, boulders, wash, wash_distance, plants, snow, drift;
  Rock rock;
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
  [[nodiscard]] std::array<float, kMaterials.size()> shares(const Clues& clues, std::size_t i) const {
    using math::smoothstep;
    const float slope = clues.slope[i];
    const float broad = clues.broad[i];
    const float fine = clues.fine[i];
    const float concave = std::clamp(clues.hollow[i], -0.3F, 0.3F);
    const float bar = -clues.wide_hollow[i];
    const float outside = clues.wash_distance[i] / clues.patch;
    const float thick = sediment.value_or(clues.extent / 1000);
    const float wear = std::max(clues.wear[i], 0.0F);

    const float buried = smoothstep(0.1F, 1, clues.deposit[i] / thick * (1 + 0.5F * broad + 0.7F * fine));
    const float bareness = slope + 2.5F * fine + 3 * broad + 4 * wear / (wear + 10 * thick) - 25 * concave -
                           4 * buried + 10 * clues.rock.hardness(i, clues.height[i]);
    const float rock =
        std::max(smoothstep(-3, 3, bareness - rock_angle[i]), std::clamp(clues.boulders[i], 0.0F, 1.0F));

    const float shore =
        1 -
        smoothstep(0, 0.006F, (clues.height[i] - clues.sea) / std::min(clues.patch, 100.0F) - 0.003F * fine);
    const float wash = std::max(std::clamp(clues.wash[i], 0.0F, 1.0F),
                                1 - smoothstep(0, 0.15F, outside - 0.16F * fine - 0.1F * broad));
    // The tops of the bars in a wide bed are flooded too seldom to stay bare.
    const float island =
        smoothstep(0.15F, 0.3F, -outside) * smoothstep(0.2F, 0.45F, 0.25F * (broad + fine) + 14 * bar);
    const float marsh = smoothstep(0.3F, 1, clues.deposit[i]) * std::clamp(2 * clues.plants[i], 0.0F, 1.0F);
    const float bed = std::max(shore * (1 - marsh), wash) * (1 - 0.85F * island);
    const float stream = 0.65F * smoothstep(0.15F, 0.7F, clues.streams[i] * (1 + 0.6F * fine)) *
                         smoothstep(0.02F, 0.12F, concave);
    const float loose = std::max({bed, buried, stream});

    const float stony = std::max(smoothstep(14, 24, slope + 4 * fine) * (1 - bed),
                                 0.8F * bed * smoothstep(-0.1F, 0.5F, 0.5F * fine + 30 * bar));
    const float damp = 0.55F * bed * smoothstep(0, 0.07F, 0.02F * fine + 0.03F * broad - bar);
    const float wooded = clues.plants.field ? clues.plants[i] : 0;
    const float green = clues.plants.field ? smoothstep(0.08F, 0.42F, wooded * (1 + 0.25F * fine))
                                           : smoothstep(-0.4F, 0.4F,
                                                        2.4F * (cover[i] - 0.5F) + 0.45F * broad +
                                                            0.5F * fine + 1.5F * concave - slope / 70);
    // Plants take hold on sediment and rock too, though not on a beach or a wash.
    const float overgrown = clues.plants.field ? green * (1 - bed) : 0;
    const float bare = rock * (1 - overgrown * smoothstep(0.3F, 0.7F, wooded));
    const float open =
        std::max(loose * (1 - overgrown), overgrown * smoothstep(1.1F, 2.2F, clues.streams[i]) * 0.7F);
    const float snow = std::clamp(clues.snow[i], 0.0F, 1.0F);
    const float drift = (1 - snow) * smoothstep(0.3F, 2.5F, clues.drift[i]);
    const float soft = (1 - snow - drift) * (1 - bare);
    return {(1 - snow - drift) * bare,
            soft * open * stony,
            soft * open * (1 - stony) * (1 - damp) + drift,
            soft * (open * (1 - stony) * damp + (1 - open) * (1 - green)),
            soft * (1 - open) * green,
            snow};
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Clues clues(terrain, patches.value_or(static_cast<float>(terrain.grid().extent() / 50)),
                      context.seed);
    context.progress.check();
    std::array<Field, kMaterials.size()> weights;
    for (Field& weight : weights) weight = Field(terrain.size());
    for_cells(terrain.size().cells(), [&](std::size_t i) {
      const auto found = is_void(clues.height[i]) ? std::array<float, kMaterials.size()>{} : shares(clues, i);
      for (std::size_t m = 0; m < weights.size(); ++m) weights[m][i] = found[m];
    });
    for (std::size_t m = 0; m < weights.size(); ++m) terrain.set(kMaterials[m], std::move(weights[m]));
  }
};

}  // namespace

Pass materials_pass() { return define_pass<Materials>(); }

}  // namespace hogback
