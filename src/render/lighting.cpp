#include "render/lighting.h"

#include "core/math.h"
#include "filter/solid_noise.h"
#include "render/grain.h"

namespace hogback {
namespace {

using math::smoothstep;

constexpr Vec3 kSunlight{2.7F, 2.25F, 1.65F};
constexpr Vec3 kSkylight{0.5F, 0.64F, 0.92F};
constexpr Vec3 kBounce{0.62F, 0.47F, 0.31F};  // from sunlit land, wherever it hides the sky
constexpr Vec3 kZenith{0.08F, 0.22F, 0.6F};
constexpr Vec3 kHorizon{0.56F, 0.72F, 0.98F};
constexpr Vec3 kDeepWater{0.012F, 0.06F, 0.1F};
constexpr float kSunWidth = 0.012F;  // radians; larger than life, for soft shadows
constexpr float kHorizonMaps = 7;    // how many map widths away the haze is total

/// Close to e to the power of -depth.
float fade(float depth) { return 1 / (1 + depth * (1 + depth * (0.5F + depth * 0.25F))); }

}  // namespace

Lighting::Lighting(const Scene& scene, const Tiles& tiles, Vec3 sun, float pixel)
    : scene_(scene),
      tiles_(tiles),
      sun_(sun),
      pixel_(pixel),
      cell_(static_cast<float>(scene.terrain().grid().widest_cell())) {}

Lighting::Lights Lighting::along(const Bundle<Ray>& rays, const std::array<Vec3, kBundle>& shifts) const {
  const Bundle<Spot> spots = scene_.look(rays, kHorizonMaps * scene_.extent());
  std::array<Vec3, kBundle> suns;
  Bundle<float> shores;
  for (std::size_t n = 0; n < kBundle; ++n) {
    suns[n] = sun_ + shifts[n] * kSunWidth;
    if (rays[n]) shores[n] = shore(*rays[n], spots[n]);
  }
  Lights lights = land(rays, spots, suns);
  if (std::any_of(shores.begin(), shores.end(), [](const auto& each) { return each.has_value(); }))
    flood(lights, rays, shores, spots, suns);
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (shores[n] || spots[n]) {
      lights[n] = hazed(lights[n], *rays[n], shores[n] ? *shores[n] : spots[n]->distance);
    } else if (rays[n]) {
      lights[n] = sky(rays[n]->direction);
    }
  }
  return lights;
}

Vec3 Lighting::air(Vec3 direction) const {
  const float glare = std::max(dot(direction, sun_), 0.0F);
  return kHorizon + Vec3{0.45F, 0.3F, 0.1F} * (glare * glare * glare);
}

Vec3 Lighting::sky(Vec3 direction) const {
  if (direction.y <= 0) return air(direction);
  const Vec3 clear = mix(kZenith, air(direction), fade(4.2F * direction.y));
  const Vec3 overhead = direction * Vec3{1, 0, 1} * (1.3F / (direction.y + 0.12F));
  const float thickness = solid_fractal(overhead, 6, 0.55F, 11);
  const Vec3 cloud = mix(Vec3{1.35F, 1.3F, 1.25F}, {0.72F, 0.76F, 0.86F}, smoothstep(0.5F, 1.3F, thickness));
  return mix(clear, cloud,
             0.92F * smoothstep(0.15F, 0.75F, thickness) * smoothstep(0.01F, 0.14F, direction.y));
}

/// The map's reflections lie in thicker haze, so that the map itself stands out.
Vec3 Lighting::hazed(Vec3 light, const Ray& ray, float distance) const {
  const float maps = distance / scene_.extent();
  const float depth =
      0.03F * maps + 0.16F * std::min(scene_.beyond(ray.at(distance)) / scene_.extent(), maps);
  const Vec3 kept = Vec3{fade(0.75F * depth), fade(depth), fade(1.35F * depth)} *
                    (1 - smoothstep(0.55F * kHorizonMaps, kHorizonMaps, maps));
  return light * kept + air(ray.direction) * (Vec3{1, 1, 1} - kept);
}

std::optional<float> Lighting::shore(const Ray& ray, const std::optional<Spot>& spot) const {
  if (ray.direction.y >= 0) return std::nullopt;
  const auto down_to = [&](float level) { return (level - ray.origin.y) / ray.direction.y; };
  if (scene_.sea()) {
    const float distance = down_to(*scene_.sea());
    if (distance > 0 && distance < (spot ? spot->distance : kHorizonMaps * scene_.extent()) &&
        scene_.is_sea(ray.at(distance)))
      return distance;
  }
  const std::optional<float> lake = spot ? scene_.water_over(*spot) : std::nullopt;
  return lake && down_to(*lake) > 0 ? std::optional(down_to(*lake)) : std::nullopt;
}

Lighting::Lights Lighting::land(const Bundle<Ray>& rays, const Bundle<Spot>& spots,
                                const std::array<Vec3, kBundle>& suns) const {
  Lights lights;
  Lights direct;
  Bundle<Ray> to_sun;
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!spots[n]) continue;
    const Spot& spot = *spots[n];
    const Vec3 sun = suns[n];
    const Finish finish = finish_at(
        spot, tiles_, {rays[n]->direction * spot.mirror, sun * spot.mirror, cell_, spot.distance * pixel_});
    const Vec3 normal = finish.normal * spot.mirror;
    const float open = (1 - spot.occlusion) * (0.55F + 0.45F * normal.y);
    const float turned_from_sun = 0.7F - 0.55F * dot(normal * Vec3{1, 0, 1}, sun);
    lights[n] = finish.colour *
                (kSkylight * open + kBounce * ((1 - open) * turned_from_sun * (1 - 0.8F * spot.occlusion)));
    const float facing =
        finish.sunlit * dot(normal, sun) * smoothstep(-0.12F, 0.1F, dot(spot.normal * spot.mirror, sun));
    if (facing <= 0) continue;
    direct[n] = finish.colour * kSunlight * facing;
    // Started clear of the triangle, whose flat face would otherwise shade its own smooth normal.
    to_sun[n] = {rays[n]->at(spot.distance) +
                     (spot.face + spot.normal) * spot.mirror * (0.1F * cell_ + 1e-4F * spot.distance),
                 sun};
  }
  const std::array shaded = scene_.blocked(to_sun);
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!shaded[n]) lights[n] += direct[n];
  }
  return lights;
}

void Lighting::flood(Lights& lights, const Bundle<Ray>& rays, const Bundle<float>& shores,
                     const Bundle<Spot>& beds, const std::array<Vec3, kBundle>& suns) const {
  Bundle<Ray> reflected;
  Bundle<Ray> to_sun;
  std::array<float, kBundle> shine{};
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!shores[n]) continue;
    const Vec3 here = rays[n]->at(*shores[n]);
    const Vec3 ripple = solid_noise(here * Vec3{0.5F / cell_, 0, 0.2F / cell_}, 5).gradient *
                        Vec3{0.03F, 0, 0.03F} *
                        (1 - 0.85F * smoothstep(0.3F * cell_, 2 * cell_, *shores[n] * pixel_));
    const Vec3 normal = unit(kUp + ripple);
    const float cosine = std::max(-dot(rays[n]->direction, normal), 0.0F);
    const Vec3 way = rays[n]->direction + normal * (2 * cosine);
    reflected[n] = {here, {way.x, std::abs(way.y), way.z}};
    to_sun[n] = {here, suns[n]};
    const float edge_on = (1 - cosine) * (1 - cosine);
    shine[n] = 0.04F + 0.8F * edge_on * edge_on * (1 - cosine);
  }
  const Bundle<Spot> seen = scene_.look(reflected, scene_.extent());
  const Lights mirrored = land(reflected, seen, suns);
  const std::array shaded = scene_.blocked(to_sun);
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!shores[n]) continue;
    Vec3 body =
        kDeepWater * (shaded[n] ? kSkylight * 1.5F : kSkylight + kSunlight * (0.3F + 0.5F * suns[n].y));
    if (beds[n]) {
      const float depth =
          (beds[n]->distance - *shores[n]) * -rays[n]->direction.y / (0.0012F * scene_.extent());
      body = mix(body, lights[n] * Vec3{0.3F, 0.7F, 0.75F},
                 0.6F * fade(depth) * smoothstep(0.02F, 0.05F, depth) * scene_.bed_shown(*beds[n]));
    }
    lights[n] = mix(body, seen[n] ? mirrored[n] : sky(reflected[n]->direction), shine[n]);
  }
}

}  // namespace hogback
