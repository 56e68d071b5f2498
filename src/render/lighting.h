#pragma once

// The light that comes along rays: sun, sky, haze and water.

#include "mesh/tile.h"
#include "render/scene.h"

namespace hogback {

class Lighting {
 public:
  /// `sun` points toward it. `pixel` is the width of one at a distance of 1.
  Lighting(const Scene& scene, const Tiles& tiles, Vec3 sun, float pixel);

  using Lights = std::array<Vec3, kBundle>;

  /// `shifts` move the sun within its disc for each ray, by up to a half each way.
  [[nodiscard]] Lights along(const Bundle<Ray>& rays, const std::array<Vec3, kBundle>& shifts) const;

 private:
  [[nodiscard]] Vec3 air(Vec3 direction) const;
  [[nodiscard]] Vec3 sky(Vec3 direction) const;
  [[nodiscard]] Vec3 hazed(Vec3 light, const Ray& ray, float distance) const;
  /// How far along the ray it enters water, if it does.
  [[nodiscard]] std::optional<float> shore(const Ray& ray, const std::optional<Spot>& spot) const;
  [[nodiscard]] Lights land(const Bundle<Ray>& rays, const Bundle<Spot>& spots,
                            const std::array<Vec3, kBundle>& suns) const;
  /// Puts water over the `lights` of the `beds`, for the rays that have a shore.
  void flood(Lights& lights, const Bundle<Ray>& rays, const Bundle<float>& shores, const Bundle<Spot>& beds,
             const std::array<Vec3, kBundle>& suns) const;

  const Scene& scene_;
  const Tiles& tiles_;
  Vec3 sun_;
  float pixel_;
  float cell_;
};

}  // namespace hogback
