#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "filter/solid_noise.h"
#include "mesh/positions.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// A layer that the terrain may lack.
Varying layer_or(const Terrain& terrain, std::string_view name, float otherwise) {
  return {otherwise, terrain.find(name) != nullptr ? terrain.share(name) : nullptr};
}

struct Materials {
  static constexpr About kAbout{
      .kind = "materials",
      .summary = "Writes what covers the ground, as the weights `rock`, `scree`, `sand`, `mud` and `grass`.",
      .method =
          "Rock is bare on the steep, on worn crests and on `boulders`. Where `deposit` lies, it is scree on "
          "slopes "
          "and sand on the flat; these also line the streams of `flow`. Sand covers `wash` and the shore, "
          "with mud in its hollows. The rest is "
          "grass, thinning to mud. The weights add up to 1.",
      .reads = kConcavity,
      .writes = "rock|scree|sand|mud|grass",
      .bytes_per_cell = 40};

  Varying rock_angle;
  float sediment;
  Varying cover;
  std::optional<float> patches;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Materials::rock_angle, {.name = "rock_angle", .unit = "degrees", .initial = 40.0, .range = {1, 89}, .slider = {25, 60},
          .help = "Steeper ground is bare rock."}),
      declare(&Materials::sediment, {.name = "sediment", .unit = "m", .initial = 15.0, .range = {0.001, 1e5}, .slider = {0.1, 50},
          .help = "The thickness of deposit that hides the grass."}),
      declare(&Materials::cover, {.name = "cover", .initial = 0.7, .range = {0, 1}, .slider = {0, 1},
          .help = "How much of the soil is grassed."}),
      declare(&Materials::patches, {.name = "patches", .unit = "m", .range = {0.01, 1e6}, .slider = {2, 500},
          .help = "The size of the raggedness between materials. When off, a fiftieth of the map."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Field slope = blur(slope_degrees(terrain.height(), grid), 0.7);
    const Field& hollow = terrain.layer(kConcavity);
    const Varying deposit = layer_or(terrain, kDeposit, 0);
    const Varying wear = layer_or(terrain, kWear, 0);
    const Varying boulders = layer_or(terrain, kBoulders, 0);
    const Varying flow = layer_or(terrain, kFlow, 0);
    const Field streams = blur(
        map_cells(grid.size,
                  [&](std::size_t i) {
                    return std::min(
                        std::sqrt(std::max(flow[i], 0.0F)) / static_cast<float>(0.04 * grid.extent()), 6.0F);
                  }),
        std::max(grid.size.longer_side() / 600.0, 0.6));
    const Varying wash = layer_or(terrain, kWash, 0);
    const Varying wash_distance = layer_or(terrain, kWashDistance, 1e9F);
    const float patch = patches.value_or(static_cast<float>(grid.extent() / 50));
    const auto seed = static_cast<std::uint32_t>(context.seed);
    const Positions positions(terrain);
    std::array<Field, kMaterials.size()> weights;
    for (Field& weight : weights) weight = Field(grid.size, 0.0F);
    for_rows(grid.size.height, [&](int y) {
      context.progress.check();
      for (int x = 0; x < grid.size.width; ++x) {
        using math::smoothstep;
        const std::size_t i = slope.index(x, y);
        const Vec3 here = positions(x, y);
        if (is_void(here.y)) continue;
        const float broad = solid_fractal(here * (0.35F / patch), 2, 0.6F, seed);
        const float fine = solid_fractal(here * (2 / patch), 3, 0.75F, seed + 4);
        const float concave = std::clamp(hollow[i], -0.3F, 0.3F);
        const float buried = smoothstep(0.25F, 1, deposit[i] / sediment * (1 + 0.4F * broad + 0.35F * fine));
        const float stripped = wear[i] / (wear[i] + 10 * sediment);
        const float rock = std::max(smoothstep(-3, 3,
                                               slope[i] - rock_angle[i] + 2.5F * fine + 3 * broad +
                                                   4 * stripped - 25 * concave - 4 * buried),
                                    boulders[i]);
        const float shore = grid.sea_level ? 1 - smoothstep(0, 0.006F * patch,
                                                            here.y - *grid.sea_level - 0.003F * patch * fine)
                                           : 0;
        const float margin =
            1 - smoothstep(0, 0.15F * patch, wash_distance[i] - patch * (0.16F * fine + 0.1F * broad));
        const float bed = std::max({shore, margin, std::clamp(wash[i], 0.0F, 1.0F)});
        const float stream =
            0.8F * smoothstep(0.15F, 0.7F, streams[i] * (1 + 0.6F * fine)) * smoothstep(0, 0.08F, hollow[i]);
        const float loose = std::max({bed, buried, stream});
        const float stony = smoothstep(14, 24, slope[i] + 4 * fine) * (1 - bed);
        const float damp = bed * 0.7F * smoothstep(-0.01F, 0.07F, hollow[i] + 0.02F * fine + 0.015F * broad);
        const float green = smoothstep(
            -0.3F, 0.3F,
            2.4F * (cover[i] - 0.5F) + 0.45F * broad + 0.5F * fine + 1.5F * concave - slope[i] / 70);
        const float soft = 1 - rock;
        const std::array shares{rock, soft * loose * stony, soft * loose * (1 - stony) * (1 - damp),
                                soft * (loose * (1 - stony) * damp + (1 - loose) * (1 - green)),
                                soft * (1 - loose) * green};
        for (std::size_t m = 0; m < weights.size(); ++m) weights[m][i] = shares[m];
      }
    });
    for (std::size_t m = 0; m < weights.size(); ++m) terrain.set(kMaterials[m], std::move(weights[m]));
  }
};

}  // namespace

Pass materials_pass() { return define_pass<Materials>(); }

}  // namespace hogback
