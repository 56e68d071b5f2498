#include "mesh/solid_field.h"

#include <array>

#include "core/hash.h"
#include "kernels/noise.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// The ratio of each octave's frequency to the previous one's. It is a little off 2, so that their lattices
/// do not coincide. The exact value is arbitrary.
constexpr float kFieldLacunarity = 2.13F;

}  // namespace

Field solid_field(const Positions& positions, Size size, Vec3 scale, int octaves, float gain,
                  std::uint64_t seed) {
  Field field(size);
  for_rows(size.height, [&](int row) {
    const auto width = static_cast<std::size_t>(size.width);
    Buffer<float> room(3 * width);
    const std::array axes{room.data(), room.data() + width, room.data() + 2 * width};
    positions.row(row, axes[0], axes[1], axes[2]);
    wide_loop(0, width, [axes, scale, sum = field.row(row)](std::size_t x) {
      const Vec3 at = Vec3{axes[0][x], axes[1][x], axes[2][x]} * scale;
      // The point is rotated about the vertical, so that the lattice does not line up with the map. 0.8 and
      // 0.6 are the cosine and sine of the angle.
      axes[0][x] = 0.8F * at.x - 0.6F * at.z;
      axes[1][x] = is_void(at.y) ? 0 : at.y;
      axes[2][x] = 0.6F * at.x + 0.8F * at.z;
      sum[x] = 0;
    });
    float frequency = 1;
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave) {
      kernels::add_solid_noise(axes[0], axes[1], axes[2], width, frequency, amplitude,
                               static_cast<std::uint32_t>(hash(seed, octave)), field.row(row));
      frequency *= kFieldLacunarity;
      amplitude *= gain;
    }
  });
  return field;
}

}  // namespace hogback
