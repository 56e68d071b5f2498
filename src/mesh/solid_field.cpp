#include "mesh/solid_field.h"

#include <array>
#include <vector>

#include "core/hash.h"
#include "kernels/noise.h"

namespace hogback {
namespace {

/// The ratio of each octave's frequency to the previous one's. It is a little off 2, so that their lattices
/// do not coincide. The exact value is arbitrary.
constexpr float kFieldLacunarity = 2.13F;

}  // namespace

Field solid_field(const Positions& positions, Size size, Vec3 scale, int octaves, float gain,
                  std::uint64_t seed) {
  Field field(size, 0.0F);
  for_rows(size.height, [&](int row) {
    std::array<std::vector<float>, 3> axes;
    for (auto& axis : axes) axis.resize(size.width);
    for (int x = 0; x < size.width; ++x) {
      const Vec3 at = positions(x, row) * scale;
      // The point is rotated about the vertical, so that the lattice does not line up with the map. 0.8 and
      // 0.6 are the cosine and sine of the angle.
      axes[0][x] = 0.8F * at.x - 0.6F * at.z;
      axes[1][x] = is_void(at.y) ? 0 : at.y;
      axes[2][x] = 0.6F * at.x + 0.8F * at.z;
    }
    float frequency = 1;
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave) {
      kernels::add_solid_noise(axes[0].data(), axes[1].data(), axes[2].data(), size.width, frequency,
                               amplitude, static_cast<std::uint32_t>(hash(seed, octave)), field.row(row));
      frequency *= kFieldLacunarity;
      amplitude *= gain;
    }
  });
  return field;
}

}  // namespace hogback
