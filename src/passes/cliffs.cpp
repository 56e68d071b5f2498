#include "core/math.h"
#include "filter/solid_noise.h"
#include "framework/pass.h"
#include "landform/noise_beds.h"
#include "landform/relief_limit.h"
#include "mesh/positions.h"

namespace hogback {
namespace {

/// The look of the bands. Lengths are in units of `spacing`. The values were chosen by eye.
struct CliffBands {
  /// Each bed makes one band.
  static constexpr NoiseBeds kBeds{.waviness = 0.33F,
                                   .wave_frequency = {0.45F, 0.4F, 0.45F},
                                   .wave_octaves = 3,
                                   .wave_seed = 1,
                                   .prominence_frequency = 0.55F,
                                   .faded_at = -0.85F,
                                   .prominent_at = 0.1F,
                                   .prominence_seed = 7};
  /// The number of jointed blocks in one unit of length.
  static constexpr float kBlockFrequency = 3.2F;
  /// The frequency of the noise that bends the joints, and its strength in blocks.
  static constexpr float kJointWarpFrequency = 3;
  static constexpr float kJointWarp = 0.05F;
  /// How far a block moves its cliff up or down, as a share of the room that the bed leaves.
  static constexpr float kBlockShift = 0.42F;
  /// The distance from a joint, in blocks, over which that shift fades in.
  static constexpr float kJointWidth = 0.06F;
};

struct Cliffs {
  static constexpr About kAbout{
      .kind = "cliffs",
      .summary = "Gathers the rise of the slopes into broken bands of cliff, with gentler ground between.",
      .method =
          "Heights are remapped within beds that dip, swell and pinch out. This sculpts, and is not erosion: "
          "put it before the passes that should cut and bury the bands.",
      .writes = {kHeight},
      .bytes_per_cell = 12,
  };

  float spacing;
  Varying strength;
  float sharpness;
  double dip;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Cliffs::spacing, {.name = "spacing", .unit = "m", .initial = 30.0, .range = {0.01, 1e5}, .slider = {5, 300},
          .help = "The height from one band to the next."}),
      declare(&Cliffs::strength, {.name = "strength", .initial = 0.6, .range = {0, 0.95}, .slider = {0, 0.9},
          .help = "The most of that height that a cliff takes."}),
      declare(&Cliffs::sharpness, {.name = "sharpness", .initial = 4.0, .range = {1, 20}, .slider = {2, 10},
          .help = "How many times steeper than the slope a full cliff is, roughly."}),
      declare(&Cliffs::dip, {.name = "dip", .unit = "degrees", .initial = 6.0, .range = {0, 45}, .slider = {0, 25},
          .help = "How far the bands tilt, in a direction that the seed picks."})};
  // clang-format on

  [[nodiscard]] Field banded(const Terrain& terrain, float apart, const PassContext& context) const {
    const auto seed = static_cast<std::uint32_t>(context.seed);
    const auto bearing = static_cast<double>((context.seed >> 32U) % 360);
    const Vec3 across_beds{static_cast<float>(math::tan_degrees(dip) * math::cos_degrees(bearing)), 1,
                           static_cast<float>(math::tan_degrees(dip) * math::sin_degrees(bearing))};
    const Positions positions(terrain.grid(), terrain.height());
    const float half_face = 0.5F / sharpness;
    return map_points(terrain.size(), [&](int x, int y) {
      const Vec3 here = positions.unfolded(x, y);
      if (is_void(here.y)) return kVoid;
      const Vec3 place = here * (1 / apart);
      // Joints step the edge of a bed in and out, which makes buttresses and bays.
      const VoronoiSample block =
          flat_voronoi(place * CliffBands::kBlockFrequency +
                           solid_noise(place * CliffBands::kJointWarpFrequency, seed + 9).gradient *
                               CliffBands::kJointWarp,
                       seed);
      const auto [within, prominence] = sample_beds(CliffBands::kBeds, place, dot(place, across_beds), seed);
      const float stepped =
          math::smoothstep(-half_face, half_face,
                           within - 0.5F +
                               (0.5F - half_face) * CliffBands::kBlockShift * block.character.x *
                                   math::smoothstep(0, CliffBands::kJointWidth, block.border));
      return here.y + apart * strength[terrain.height().index(x, y)] * prominence * (stepped - within);
    });
  }

  void run(Terrain& terrain, PassContext& context) const {
    terrain.set(kHeight, sculpt_within_relief(
                             terrain.height(), terrain.grid(), "spacing", spacing,
                             [&](float apart) { return banded(terrain, apart, context); }, context.notes));
  }
};

}  // namespace

Pass cliffs_pass() { return define_pass<Cliffs>(); }

}  // namespace hogback
