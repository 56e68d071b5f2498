// Beds of rock made from noise, which give `cliffs` its bands and `fold` its ledges.
//
// The beds are one unit thick on average. One noise bends their boundaries, and another makes each bed stand
// out in some places and fade in others.
//
// These are not the strata of landform/rock.h. Those are stored in the terrain's layers, follow one fixed
// column of hard and soft beds, and steer every eroding pass. These have no hardness, are stored nowhere,
// and only shape the pass that samples them. So the bands of `cliffs`, the ledges of `fold` and the strata
// do not line up with one another.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/math.h"
#include "filter/solid_noise.h"

namespace hogback {

/// Lengths are in beds, and frequencies in features for each bed's thickness.
struct NoiseBeds {
  float waviness;  ///< how far the first noise moves a boundary up or down
  Vec3 wave_frequency;
  int wave_octaves;
  std::uint32_t wave_seed;        ///< added to the caller's seed
  float prominence_frequency;     ///< of the second noise, along a bed
  float faded_at;                 ///< the value of that noise at which a bed vanishes
  float prominent_at;             ///< the value at which it stands out fully
  std::uint32_t prominence_seed;  ///< added to the caller's seed

  /// The rest of the two noises is the same for every caller, and was chosen by eye.
  static constexpr float kWaveGain = 0.4F;
  static constexpr int kProminenceOctaves = 2;
  static constexpr float kProminenceGain = 0.5F;
};

struct BedSample {
  float within;      ///< from 0 at the foot of the bed to 1 at its top
  float prominence;  ///< from 0 to 1
};

/// The bed at a `place`. `level` is the height of that place across the beds before they are bent, which is
/// `place.y` unless they dip.
inline BedSample sample_beds(const NoiseBeds& beds, Vec3 place, float level, std::uint32_t seed) {
  const float bed = level + beds.waviness * solid_fractal(place * beds.wave_frequency, beds.wave_octaves,
                                                          NoiseBeds::kWaveGain, seed + beds.wave_seed);
  const float number = std::floor(bed);
  const float noise =
      solid_fractal({place.x * beds.prominence_frequency, number, place.z * beds.prominence_frequency},
                    NoiseBeds::kProminenceOctaves, NoiseBeds::kProminenceGain, seed + beds.prominence_seed);
  return {bed - number, math::smoothstep(beds.faded_at, beds.prominent_at, noise)};
}

/// The same for many places, in beds that do not dip.
inline std::vector<BedSample> sample_beds(const NoiseBeds& beds, std::span<const Vec3> places,
                                          std::uint32_t seed) {
  std::vector<Vec3> points(places.size());
  std::vector<float> noise(places.size());
  std::vector<BedSample> samples(places.size());
  for (std::size_t n = 0; n < places.size(); ++n) points[n] = places[n] * beds.wave_frequency;
  solid_fractal(points, beds.wave_octaves, NoiseBeds::kWaveGain, seed + beds.wave_seed, noise.data());
  for (std::size_t n = 0; n < places.size(); ++n) {
    const float bed = places[n].y + beds.waviness * noise[n];
    points[n] = {places[n].x * beds.prominence_frequency, std::floor(bed),
                 places[n].z * beds.prominence_frequency};
    samples[n].within = bed - points[n].y;
  }
  solid_fractal(points, NoiseBeds::kProminenceOctaves, NoiseBeds::kProminenceGain,
                seed + beds.prominence_seed, noise.data());
  for (std::size_t n = 0; n < places.size(); ++n)
    samples[n].prominence = math::smoothstep(beds.faded_at, beds.prominent_at, noise[n]);
  return samples;
}

}  // namespace hogback
