#include "passes/derive/colour.h"

#include "core/math.h"
#include "filter/solid_noise.h"
#include "kernels/wide.h"
#include "passes/derive/value_runs.h"
#include "passes/generate/fractal.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Colouring {
  static constexpr About kAbout{
      .kind = "colour",
      .summary = "Bakes the layers `red`, `green` and `blue` from the materials.",
      .method =
          "Each material has a colour, or a photo in its place. Mottling, strata and photos are all laid out "
          "in three dimensions on the folded land, so cliffs do not stretch them. Hollows are darkened and "
          "crests bleached. For more materials, repeat the pass with `extra` and `mask` both set to their "
          "layer.",
      .reads = "concavity|occlusion|rock|scree|sand|mud|grass|snow",
      .writes = "red|green|blue",
      .bytes_per_cell = 40,
  };

  Vec3 rock, scree, sand, mud, grass, forest, snow;
  std::optional<Vec3> beds;
  std::optional<PhotoName> rock_tile, scree_tile, sand_tile, mud_tile, grass_tile;
  float tile_size;
  float variety;
  Varying extra;
  Vec3 extra_colour;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Colouring::rock, {.name = "rock", .initial = "#7f6f60", .help = "The colour of cliffs."}),
      declare(&Colouring::scree, {.name = "scree", .initial = "#8d8376", .help = "The colour of fallen stones."}),
      declare(&Colouring::sand, {.name = "sand", .initial = "#a99a80", .help = "The colour of sediment on the flat."}),
      declare(&Colouring::mud, {.name = "mud", .initial = "#786a54", .help = "The colour of bare soil."}),
      declare(&Colouring::grass, {.name = "grass", .initial = "#5b5e3a", .help = "The colour of plants."}),
      declare(&Colouring::forest, {.name = "forest", .initial = "#323f2a", .help = "Their colour where `vegetation` is thick."}),
      declare(&Colouring::beds, {.name = "beds", .help = "A second colour for some beds of the `strata`, which bands rock and bare soil."}),
      declare(&Colouring::snow, {.name = "snow", .initial = "#e6eaf0", .help = "The colour of snow."}),
      declare(&Colouring::rock_tile, {.name = "rock_tile", .help = "A photo of a rock face, which repeats."}),
      declare(&Colouring::scree_tile, {.name = "scree_tile", .help = "A photo of stones."}),
      declare(&Colouring::sand_tile, {.name = "sand_tile", .help = "A photo of sand."}),
      declare(&Colouring::mud_tile, {.name = "mud_tile", .help = "A photo of mud."}),
      declare(&Colouring::grass_tile, {.name = "grass_tile", .help = "A photo of grass or forest floor."}),
      declare(&Colouring::tile_size, {.name = "tile_size", .unit = "m", .initial = 6.0, .range = {0.01, 1e5}, .slider = {1, 50},
          .help = "The width that a photo covers."}),
      declare(&Colouring::variety, {.name = "variety", .initial = 1.0, .range = {0, 2}, .slider = {0, 2},
          .help = "The strength of mottling, strata and weathering. At 0 the colours are plain."}),
      declare(&Colouring::extra, {.name = "extra", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
          .help = "The weight of one more material, such as lava or salt, which lies over the others."}),
      declare(&Colouring::extra_colour, {.name = "extra_colour", .initial = "#f2f4f7", .help = "Its colour."})};
  // clang-format on

  [[nodiscard]] Tiles tiles(const Inputs* inputs) const {
    const std::array names{&rock_tile, &scree_tile, &sand_tile, &mud_tile, &grass_tile};
    Tiles found;
    for (std::size_t m = 0; m < names.size(); ++m) {
      if (*names[m]) found[m].emplace(find_input(inputs, (*names[m])->name), tile_size);
    }
    return found;
  }

  /// How the strata colour the bare ground of a cell.
  struct Banding {
    float other = 0;  ///< the share of `beds`
    float shade = 1;
  };

  /// `bed` counts up through the strata.
  [[nodiscard]] Banding banding(float bed) const {
    const Vec3 level{0, std::clamp(bed, -1e5F, 1e5F), 0};
    return {beds ? math::smoothstep(-0.4F, 0.7F, solid_fractal(level * 1.3F, 3, 0.85F, 1)) : 0,
            1 + 0.2F * variety * solid_fractal(level * 3.5F, 2, 0.7F, 2)};
  }

  /// A function from the plants and the banding of a cell to each material's colour.
  [[nodiscard]] auto palette() const {
    return [plain = std::array{rock, scree, sand, mud, grass, snow}, dense = forest,
            second = beds.value_or(Vec3{})](float plants, Banding band) {
      const auto banded = [&](Vec3 colour, float share) {
        return mix(colour, second, band.other * share) * band.shade;
      };
      // A plain copy of a Vec3 would keep the loop from vectorising.
      return std::array{banded(plain[0], 0.9F),
                        banded(plain[1], 0.4F),
                        plain[2] * 1,
                        banded(plain[3], 0.9F),
                        mix(plain[4], dense, eased(0.55F, 0.68F, plants)),
                        plain[5] * 1};
    };
  }

  /// What each material's colour is multiplied by, less 1.
  static std::array<Vec3, kMaterials.size()> mottling(float broad, float fine, float strata, float concave) {
    const Vec3 grey{1, 1, 1};
    const Vec3 rusty{0.11F, 0.02F, -0.07F};
    const Vec3 parched{0.42F, 0.24F, 0.2F};
    return {rusty * (broad - 0.8F * strata) + grey * (0.32F * strata + 0.17F * fine - 1.3F * concave),
            rusty * (0.5F * broad) + grey * (0.22F * fine + 0.12F * broad - 0.8F * concave),
            rusty * (0.2F * broad) + grey * (0.07F * fine - concave),
            rusty * (0.4F * broad) + grey * (0.12F * fine),
            parched * std::clamp(0.1F + 0.8F * broad + 0.6F * fine - 2.5F * concave, -1.0F, 1.4F) +
                grey * (0.08F * fine),
            Vec3{}};
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Tiles photos = tiles(context.inputs);
    const auto width = static_cast<std::size_t>(grid.size.width);
    const ValueRuns plants(layer_or_absent(terrain, kVegetation), width);
    const ValueRuns extras(extra, width);
    const Rock layers(terrain);
    std::array<const Field*, kMaterials.size()> weights{};
    for (std::size_t m = 0; m < weights.size(); ++m) weights[m] = &terrain.layer(kMaterials[m]);
    const Field& hollow = terrain.layer(kConcavity);
    const Field& occlusion = terrain.layer(kOcclusion);
    const Positions positions(terrain);
    const auto noise = [&](Vec3 per_map, int octaves, float gain, std::uint64_t salt) {
      return solid_field(positions, grid.size, per_map * static_cast<float>(1 / grid.extent()), octaves, gain,
                         context.seed + salt);
    };
    const Field broad = noise({11, 11, 11}, 2, 0.6F, 0);
    const Field fine = noise({85, 85, 85}, 3, 0.8F, 1);
    const Field strata = noise({4, 40, 4}, 3, 0.7F, 2);
    std::array channels{Field(grid.size), Field(grid.size), Field(grid.size)};
    const bool photographed =
        std::any_of(photos.begin(), photos.end(), [](const auto& photo) { return photo.has_value(); });
    for_rows(grid.size.height, [&](int y) {
      context.progress.check();
      const std::size_t first = hollow.index(0, y);
      const float* height = terrain.height().row(y);
      std::vector<Banding> bands(width);
      for (std::size_t x = 0; x < width && layers.bedded(); ++x) {
        if (!is_void(height[x])) bands[x] = banding(layers.beds_below(first + x, height[x]));
      }
      std::array<const float*, kMaterials.size()> shares{};
      for (std::size_t m = 0; m < shares.size(); ++m) shares[m] = weights[m]->row(y);
      // `base(m, plain)` may put a photo in the place of a material's colour.
      const auto paint = [colours = palette(), shares, height, band = bands.data(), strength = variety,
                          over = extra_colour, cover = extras.from(first), green = plants.from(first),
                          wide = broad.row(y), small = fine.row(y), bedding = strata.row(y),
                          concave = hollow.row(y), hidden = occlusion.row(y),
                          out = std::array{channels[0].row(y), channels[1].row(y), channels[2].row(y)}](
                             std::size_t x, const auto& base) {
        const auto tints = mottling(wide[x], small[x] * (1 - std::clamp(2 * green[x], 0.0F, 0.7F)),
                                    bedding[x], std::clamp(concave[x], -0.3F, 0.35F));
        const auto plain = colours(green[x] + 0.05F * small[x], {band[x].other, band[x].shade});
        Vec3 sum;
        float total = 1e-9F;
#pragma GCC unroll 6
        for (std::size_t m = 0; m < kMaterials.size(); ++m) {
          const float weight = std::clamp(shares[m][x], 0.0F, 1.0F);
          sum += base(m, plain[m]) * (Vec3{1, 1, 1} + tints[m] * strength) * weight;
          total += weight;
        }
        const Vec3 colour = mix(sum * ((1 - 0.2F * strength * hidden[x]) / total), over, cover[x]);
        const auto kept = [&](float light) { return is_void(height[x]) ? 0 : std::clamp(light, 0.0F, 1.0F); };
        out[0][x] = kept(colour.x);
        out[1][x] = kept(colour.y);
        out[2][x] = kept(colour.z);
      };
      if (!photographed)
        return wide_loop(0, width,
                         [paint](std::size_t x) { paint(x, [](std::size_t, Vec3 plain) { return plain; }); });
      for (int x = 0; x < grid.size.width; ++x) {
        paint(x, [&](std::size_t m, Vec3 plain) {
          if (!photos[m] || shares[m][x] <= 0 || is_void(height[x])) return plain;
          return photos[m]->at(positions(x, y), positions.normal(x, y), vertex_blur(grid.widest_cell()));
        });
      }
    });
    for (std::size_t n = 0; n < channels.size(); ++n) terrain.set(kColour[n], std::move(channels[n]));
  }
};

}  // namespace

Tiles colour_tiles(const Settings& settings, const Inputs* inputs) {
  return bind_settings<Colouring>(settings).tiles(inputs);
}

Pass colour_pass() { return define_pass<Colouring>(); }

}  // namespace hogback
