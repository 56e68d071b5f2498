#include "landform/ground_colour.h"

#include "core/math.h"
#include "filter/solid_noise.h"
#include "kernels/value_runs.h"
#include "kernels/wide.h"
#include "landform/rock.h"
#include "mesh/solid_field.h"

namespace hogback {
namespace {

/// How strata band the bare ground. Frequencies are in features for each hard bed. The values were chosen by
/// eye.
struct ColourBands {
  /// The count of beds is held within this, so that the noise stays in its range.
  static constexpr float kMostBeds = 1e5F;
  /// The range of a noise over which a bed takes the second colour, and that noise.
  static constexpr float kSecondFrom = -0.4F;
  static constexpr float kSecondFull = 0.7F;
  static constexpr float kSecondFrequency = 1.3F;
  static constexpr int kSecondOctaves = 3;
  static constexpr float kSecondGain = 0.85F;
  /// The share by which another noise varies the brightness, and that noise.
  static constexpr float kShade = 0.2F;
  static constexpr float kShadeFrequency = 3.5F;
  static constexpr int kShadeOctaves = 2;
  static constexpr float kShadeGain = 0.7F;
  /// The largest share of the second colour in each material.
  static constexpr float kOnRock = 0.9F;
  static constexpr float kOnScree = 0.4F;
  static constexpr float kOnMud = 0.9F;
};

/// The three noises that mottle the ground. Frequencies are in features across the map's width, along x, y
/// and z. The values were chosen by eye.
struct ColourNoise {
  /// Broad patches.
  static constexpr Vec3 kBroadFrequency{11, 11, 11};
  static constexpr int kBroadOctaves = 2;
  static constexpr float kBroadGain = 0.6F;
  /// Fine speckle.
  static constexpr Vec3 kFineFrequency{85, 85, 85};
  static constexpr int kFineOctaves = 3;
  static constexpr float kFineGain = 0.8F;
  /// Level streaks, which suggest beds even where the land has no strata.
  static constexpr Vec3 kStrataFrequency{4, 40, 4};
  static constexpr int kStrataOctaves = 3;
  static constexpr float kStrataGain = 0.7F;
  /// The share of the speckle that each unit of `vegetation` hides, and the most that it can hide.
  static constexpr float kPlantDamping = 2;
  static constexpr float kMostDamping = 0.7F;
};

/// How far the noises and concavity change each material, as shares of its colour for each unit of the
/// cause. The values were chosen by eye.
struct ColourTint {
  /// The changes in red, green and blue of weathered stone and of dry grass.
  static constexpr Vec3 kRusty{0.11F, 0.02F, -0.07F};
  static constexpr Vec3 kParched{0.42F, 0.24F, 0.2F};
  /// Concavity counts within these limits.
  static constexpr float kLeastConcavity = -0.3F;
  static constexpr float kMostConcavity = 0.35F;
  /// Rock: the rust that streaks remove, and then changes of brightness.
  static constexpr float kRockRustStrata = 0.8F;
  static constexpr float kRockStrata = 0.32F;
  static constexpr float kRockFine = 0.17F;
  static constexpr float kRockConcavity = 1.3F;
  /// Scree: rust from the broad noise, and then changes of brightness.
  static constexpr float kScreeRust = 0.5F;
  static constexpr float kScreeFine = 0.22F;
  static constexpr float kScreeBroad = 0.12F;
  static constexpr float kScreeConcavity = 0.8F;
  /// The same for sand and mud.
  static constexpr float kSandRust = 0.2F;
  static constexpr float kSandFine = 0.07F;
  static constexpr float kMudRust = 0.4F;
  static constexpr float kMudFine = 0.12F;
  /// How parched grass is: its usual value, the weights of its causes, and its upper limit.
  static constexpr float kUsualDryness = 0.1F;
  static constexpr float kDrynessBroad = 0.8F;
  static constexpr float kDrynessFine = 0.6F;
  static constexpr float kDrynessConcavity = 2.5F;
  static constexpr float kMostDryness = 1.4F;
  /// The change in the brightness of grass.
  static constexpr float kGrassFine = 0.08F;
  /// The range of `vegetation` over which grass turns to forest, and how far the fine noise moves that edge.
  static constexpr float kForestFrom = 0.55F;
  static constexpr float kForestFull = 0.68F;
  static constexpr float kForestFine = 0.05F;
  /// The darkening of a cell that sees no sky.
  static constexpr float kOcclusion = 0.2F;
};

/// How the strata colour the bare ground of a cell.
struct Banding {
  float other = 0;  ///< the share of the second colour, `beds`
  float shade = 1;  ///< multiplies the brightness
};

/// The members of Banding for each cell of a row. Cells in the same bed get the same.
struct BandingRow {
  std::vector<float> other;
  std::vector<float> shade;

  BandingRow(const GroundPalette& palette, const Rock& rock, std::size_t first, std::span<const float> height)
      : other(height.size(), Banding().other), shade(height.size(), Banding().shade) {
    if (!rock.bedded()) return;
    std::vector<float> beds(height.size());
    for (std::size_t x = 0; x < beds.size(); ++x) {
      beds[x] = is_void(height[x]) ? 0
                                   : std::clamp(rock.beds_below(first + x, height[x]),
                                                -ColourBands::kMostBeds, ColourBands::kMostBeds);
    }
    const auto noise = [&](float frequency, int octaves, float gain, std::uint32_t seed,
                           std::vector<float>& out) {
      for (std::size_t x = 0; x < beds.size(); ++x) out[x] = beds[x] * frequency;
      upright_fractal(out, octaves, gain, seed, out.data());
    };
    if (palette.beds) {
      noise(ColourBands::kSecondFrequency, ColourBands::kSecondOctaves, ColourBands::kSecondGain, 1, other);
      for (float& value : other)
        value = branchless_smoothstep(ColourBands::kSecondFrom, ColourBands::kSecondFull, value);
    }
    noise(ColourBands::kShadeFrequency, ColourBands::kShadeOctaves, ColourBands::kShadeGain, 2, shade);
    const float range = ColourBands::kShade * palette.variety;
    for (float& value : shade) value = 1 + range * value;
  }
};

/// Returns a function from the `vegetation` and the banding of a cell to each material's colour. It holds
/// copies of the colours, so that a wide loop can capture it by value.
auto material_colours(const GroundPalette& palette) {
  return [plain =
              std::array{palette.rock, palette.scree, palette.sand, palette.mud, palette.grass, palette.snow},
          dense = palette.forest, second = palette.beds.value_or(Vec3{})](float plants, Banding band) {
    const auto banded = [&](Vec3 colour, float share) {
      return mix(colour, second, band.other * share) * band.shade;
    };
    // A plain copy of a Vec3 would keep the loop from vectorising.
    return std::array{
        banded(plain[0], ColourBands::kOnRock),
        banded(plain[1], ColourBands::kOnScree),
        plain[2] * 1,
        banded(plain[3], ColourBands::kOnMud),
        mix(plain[4], dense, branchless_smoothstep(ColourTint::kForestFrom, ColourTint::kForestFull, plants)),
        plain[5] * 1};
  };
}

/// The tint of each material: its colour is multiplied by 1 plus this.
std::array<Vec3, kMaterials.size()> mottling(float broad, float fine, float strata, float concave) {
  const Vec3 grey{1, 1, 1};
  // As above, multiplying by 1 avoids a plain copy of a Vec3.
  const Vec3 rusty = ColourTint::kRusty * 1;
  const Vec3 parched = ColourTint::kParched * 1;
  return {rusty * (broad - ColourTint::kRockRustStrata * strata) +
              grey * (ColourTint::kRockStrata * strata + ColourTint::kRockFine * fine -
                      ColourTint::kRockConcavity * concave),
          rusty * (ColourTint::kScreeRust * broad) +
              grey * (ColourTint::kScreeFine * fine + ColourTint::kScreeBroad * broad -
                      ColourTint::kScreeConcavity * concave),
          rusty * (ColourTint::kSandRust * broad) + grey * (ColourTint::kSandFine * fine - concave),
          rusty * (ColourTint::kMudRust * broad) + grey * (ColourTint::kMudFine * fine),
          parched * std::clamp(ColourTint::kUsualDryness + ColourTint::kDrynessBroad * broad +
                                   ColourTint::kDrynessFine * fine - ColourTint::kDrynessConcavity * concave,
                               -1.0F, float{ColourTint::kMostDryness}) +
              grey * (ColourTint::kGrassFine * fine),
          Vec3{}};
}

}  // namespace

std::array<Field, 3> ground_colour(const Terrain& terrain, const GroundPalette& palette, const Tiles& tiles,
                                   std::uint64_t seed, const Progress& progress) {
  const Grid& grid = terrain.grid();

  const auto width = static_cast<std::size_t>(grid.size.width);
  const ValueRuns plants(layer_or_absent(terrain, kVegetation), width);
  const ValueRuns extras(palette.extra, width);
  const Rock rock(terrain, kBeddingLayers);
  std::array<const Field*, kMaterials.size()> weights{};
  for (std::size_t m = 0; m < weights.size(); ++m) weights[m] = &terrain.layer(kMaterials[m]);
  const Field& concavity = terrain.layer(kConcavity);
  const Field& occlusion = terrain.layer(kOcclusion);
  const Positions positions = Positions::on_map(terrain);
  const auto noise = [&](Vec3 per_map, int octaves, float gain, std::uint64_t salt) {
    return solid_field(positions, grid.size, per_map * static_cast<float>(1 / grid.map_extent()), octaves,
                       gain, seed + salt);
  };
  const Field broad =
      noise(ColourNoise::kBroadFrequency, ColourNoise::kBroadOctaves, ColourNoise::kBroadGain, 0);
  const Field fine = noise(ColourNoise::kFineFrequency, ColourNoise::kFineOctaves, ColourNoise::kFineGain, 1);
  const Field strata =
      noise(ColourNoise::kStrataFrequency, ColourNoise::kStrataOctaves, ColourNoise::kStrataGain, 2);
  std::array channels{Field(grid.size), Field(grid.size), Field(grid.size)};
  const bool photographed =
      std::any_of(tiles.begin(), tiles.end(), [](const auto& photo) { return photo.has_value(); });
  for_rows(grid.size.height, [&](int y) {
    progress.check();
    const std::size_t first = concavity.index(0, y);
    const float* height = terrain.height().row(y);
    const BandingRow bands(palette, rock, first, {height, width});
    std::array<const float*, kMaterials.size()> shares{};
    for (std::size_t m = 0; m < shares.size(); ++m) shares[m] = weights[m]->row(y);
    // `base(m, plain)` may put a photo in the place of a material's colour.
    const auto paint = [colours = material_colours(palette), shares, height, other = bands.other.data(),
                        shade = bands.shade.data(), strength = palette.variety, over = palette.extra_colour,
                        cover = extras.from(first), green = plants.from(first), wide = broad.row(y),
                        small = fine.row(y), bedding = strata.row(y), concave = concavity.row(y),
                        hidden = occlusion.row(y),
                        out = std::array{channels[0].row(y), channels[1].row(y), channels[2].row(y)}](
                           std::size_t x, const auto& base) {
      const auto tints = mottling(
          wide[x],
          small[x] *
              (1 - std::clamp(ColourNoise::kPlantDamping * green[x], 0.0F, float{ColourNoise::kMostDamping})),
          bedding[x],
          std::clamp(concave[x], float{ColourTint::kLeastConcavity}, float{ColourTint::kMostConcavity}));
      const auto plain = colours(green[x] + ColourTint::kForestFine * small[x], {other[x], shade[x]});
      Vec3 sum;
      float total = 1e-9F;
#pragma GCC unroll 6
      for (std::size_t m = 0; m < kMaterials.size(); ++m) {
        const float weight = std::clamp(shares[m][x], 0.0F, 1.0F);
        sum += base(m, plain[m]) * (Vec3{1, 1, 1} + tints[m] * strength) * weight;
        total += weight;
      }
      const Vec3 colour =
          mix(sum * ((1 - ColourTint::kOcclusion * strength * hidden[x]) / total), over, cover[x]);
      const auto clamped = [&](float light) {
        return is_void(height[x]) ? 0 : std::clamp(light, 0.0F, 1.0F);
      };
      out[0][x] = clamped(colour.x);
      out[1][x] = clamped(colour.y);
      out[2][x] = clamped(colour.z);
    };
    if (!photographed)
      return wide_loop(0, width,
                       [paint](std::size_t x) { paint(x, [](std::size_t, Vec3 plain) { return plain; }); });
    for (int x = 0; x < grid.size.width; ++x) {
      paint(x, [&](std::size_t m, Vec3 plain) {
        if (!tiles[m] || shares[m][x] <= 0 || is_void(height[x])) return plain;
        return tiles[m]->at(positions(x, y), positions.normal(x, y), vertex_blur(grid.widest_cell()));
      });
    }
  });
  return channels;
}

}  // namespace hogback
