#include "landform/local/bends.h"

#include "core/hash.h"
#include "core/math.h"
#include "kernels/value_runs.h"

namespace hogback::local {

float line_noise(double place, std::uint64_t seed) {
  const double whole = std::floor(place);
  const auto at = [&](int step) {
    return 2 * unit_float(hash(seed, static_cast<std::uint64_t>(static_cast<std::int64_t>(whole) + step))) -
           1;
  };
  return math::mix(at(0), at(1), branchless_smoothstep(0, 1, static_cast<float>(place - whole)));
}

Point bend_offset(double phase, float swing, Point normal, int course) {
  if (swing <= 0) return {};
  const auto noise = [&](double rate, int salt) { return line_noise(phase * rate, 8 * course + salt); };
  // An uneven sine, whose bends a second harmonic along the line fattens into loops.
  const double turns = phase + 0.37 * course + 0.4 * noise(1.1, 0) + 1.25 * noise(0.33, 1);
  const float size = swing * std::max(0.55F + 0.55F * noise(1.3, 2) + 0.45F * noise(0.27, 3), 0.0F);
  const auto across = static_cast<float>(size * math::sin_degrees(360 * turns)) +
                      0.8F * swing * noise(0.7, 4) + 0.1F * swing * noise(5, 5);
  const auto upstream = static_cast<float>(-0.25 * size * math::sin_degrees(720 * turns));
  return normal * across + Point{normal.y, -normal.x} * upstream;
}

}  // namespace hogback::local
