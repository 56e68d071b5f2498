#pragma once

// Shading for perspective pictures: sunlight, shadows, ambient occlusion, sky, haze and water.

#include "mesh/tile.h"
#include "render/scene.h"

namespace hogback {

class Lighting {
 public:
  /// `sun` is the unit vector toward the sun. `pixel` is the width of a pixel at a distance of 1.
  Lighting(const Scene& scene, const Tiles& tiles, Vec3 sun, float pixel);

  using Lights = std::array<Vec3, kBundle>;

  /// Returns the light that reaches the eye along each ray, in linear RGB. `shifts` gives each ray its own
  /// point on the sun's disc, from -0.5 to 0.5 on each axis, which softens shadows.
  [[nodiscard]] Lights along(const Bundle<Ray>& rays, const std::array<Vec3, kBundle>& shifts) const;

 private:
  [[nodiscard]] Vec3 haze_colour(Vec3 direction) const;
  [[nodiscard]] Vec3 sky(Vec3 direction) const;
  [[nodiscard]] Vec3 add_haze(Vec3 light, const Ray& ray, float distance) const;
  /// Returns the distance at which the ray enters the sea or a lake, if it does. `spot` is the land that it
  /// hits.
  [[nodiscard]] std::optional<float> water_entry(const Ray& ray,
                                                 const std::optional<SurfacePoint>& spot) const;
  [[nodiscard]] Lights shade_land(const Bundle<Ray>& rays, const Bundle<SurfacePoint>& spots,
                                  const std::array<Vec3, kBundle>& suns) const;
  /// Shades the rays that enter water. On entry `lights` holds the light from the `beds` under the water, and
  /// on return the light from its surface. Other rays are left alone.
  void shade_water(Lights& lights, const Bundle<Ray>& rays, const Bundle<float>& water_entries,
                   const Bundle<SurfacePoint>& beds, const std::array<Vec3, kBundle>& suns) const;
  void shade_streams(Lights& lights, const Bundle<Ray>& rays, const Bundle<float>& water_entries,
                     const Bundle<SurfacePoint>& beds, const std::array<Vec3, kBundle>& suns) const;

  const Scene& scene_;
  const Tiles& tiles_;
  Vec3 sun_;
  float pixel_;
  float cell_;
};

}  // namespace hogback
