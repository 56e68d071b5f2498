#include "core/math.h"
#include "filter/solid_noise.h"
#include "mesh/positions.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Cliffs {
  static constexpr About kAbout{
      .kind = "cliffs",
      .summary = "Gathers the rise of the slopes into broken bands of cliff, with gentler ground between.",
      .method =
          "Heights are remapped within beds that dip, swell and pinch out. This sculpts, and is not erosion: "
          "put it before the passes that should cut and bury the bands.",
      .writes = kHeight,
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

  void run(Terrain& terrain, PassContext& context) const {
    const auto seed = static_cast<std::uint32_t>(context.seed);
    const auto bearing = static_cast<double>((context.seed >> 32U) % 360);
    const Vec3 rise{static_cast<float>(math::tan_degrees(dip) * math::cos_degrees(bearing)), 1,
                    static_cast<float>(math::tan_degrees(dip) * math::sin_degrees(bearing))};
    const Positions positions(terrain);
    const float half_face = 0.5F / sharpness;
    terrain.set(
        kHeight, map_points(terrain.size(), [&](int x, int y) {
          const Vec3 here = positions.unfolded(x, y);
          if (is_void(here.y)) return kVoid;
          const Vec3 place = here * (1 / spacing);
          // Joints step the edge of a bed in and out, which makes buttresses and bays.
          const VoronoiSample block =
              flat_voronoi(place * 3.2F + solid_noise(place * 3, seed + 9).gradient * 0.05F, seed);
          const float bed =
              dot(place, rise) + 0.33F * solid_fractal(place * Vec3{0.45F, 0.4F, 0.45F}, 3, 0.4F, seed + 1);
          const float number = std::floor(bed);
          const float within = bed - number;
          const float presence = math::smoothstep(
              -0.85F, 0.1F, solid_fractal({place.x * 0.55F, number, place.z * 0.55F}, 2, 0.5F, seed + 7));
          const float stepped = math::smoothstep(
              -half_face, half_face,
              within - 0.5F +
                  (0.5F - half_face) * 0.42F * block.character.x * math::smoothstep(0, 0.06F, block.border));
          return here.y + spacing * strength[terrain.height().index(x, y)] * presence * (stepped - within);
        }));
  }
};

}  // namespace

Pass cliffs_pass() { return define_pass<Cliffs>(); }

}  // namespace hogback
