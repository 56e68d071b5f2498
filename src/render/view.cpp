#include "render/view.h"

#include "core/srgb.h"
#include "filter/solid_noise.h"
#include "render/camera.h"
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

float fade(float depth) {
  return 1 / (1 + depth * (1 + depth * (0.5F + depth * 0.25F)));
}  // close to e^-depth

/// The light along rays.
class Lighting {
 public:
  Lighting(const Scene& scene, const Tiles& tiles, Vec3 sun, float pixel)
      : scene_(scene),
        tiles_(tiles),
        sun_(sun),
        pixel_(pixel),
        cell_(static_cast<float>(scene.terrain().grid().widest_cell())) {}

  /// `shift` moves the sun within its disc.
  [[nodiscard]] Vec3 along(const Ray& ray, Vec3 shift) const {
    const Vec3 sun = unit(sun_ + shift * kSunWidth);
    const float reach = kHorizonMaps * scene_.extent();
    const std::optional<Spot> spot = scene_.look(ray, reach);
    if (scene_.sea() && ray.direction.y < 0) {
      const float shore = (*scene_.sea() - ray.origin.y) / ray.direction.y;
      if (shore > 0 && shore < (spot ? spot->distance : reach) && scene_.is_sea(ray.at(shore)))
        return hazed(water(ray, shore, spot, sun), ray, shore);
    }
    if (const auto lake = spot && ray.direction.y < 0 ? scene_.water_over(*spot) : std::nullopt) {
      const float shore = (*lake - ray.origin.y) / ray.direction.y;
      if (shore > 0) return hazed(water(ray, shore, spot, sun), ray, shore);
    }
    return spot ? hazed(land(ray, *spot, sun), ray, spot->distance) : sky(ray.direction);
  }

 private:
  [[nodiscard]] Vec3 air(Vec3 direction) const {
    const float glare = std::max(dot(direction, sun_), 0.0F);
    return kHorizon + Vec3{0.45F, 0.3F, 0.1F} * (glare * glare * glare);
  }

  [[nodiscard]] Vec3 sky(Vec3 direction) const {
    if (direction.y <= 0) return air(direction);
    const Vec3 clear = mix(kZenith, air(direction), fade(4.2F * direction.y));
    const Vec3 overhead = direction * Vec3{1, 0, 1} * (1.3F / (direction.y + 0.12F));
    const float thickness = solid_fractal(overhead, 6, 0.55F, 11);
    const Vec3 cloud =
        mix(Vec3{1.35F, 1.3F, 1.25F}, {0.72F, 0.76F, 0.86F}, smoothstep(0.5F, 1.3F, thickness));
    return mix(clear, cloud,
               0.92F * smoothstep(0.15F, 0.75F, thickness) * smoothstep(0.01F, 0.14F, direction.y));
  }

  /// The map's reflections lie in thicker haze, so that the map itself stands out.
  [[nodiscard]] Vec3 hazed(Vec3 light, const Ray& ray, float distance) const {
    const float maps = distance / scene_.extent();
    const float depth =
        0.03F * maps + 0.16F * std::min(scene_.beyond(ray.at(distance)) / scene_.extent(), maps);
    const Vec3 kept = Vec3{fade(0.75F * depth), fade(depth), fade(1.35F * depth)} *
                      (1 - smoothstep(0.55F * kHorizonMaps, kHorizonMaps, maps));
    return light * kept + air(ray.direction) * (Vec3{1, 1, 1} - kept);
  }

  [[nodiscard]] Vec3 land(const Ray& ray, const Spot& spot, Vec3 sun) const {
    const Finish finish = finish_at(
        spot, tiles_, {ray.direction * spot.mirror, sun * spot.mirror, cell_, spot.distance * pixel_});
    const Vec3 normal = finish.normal * spot.mirror;
    const float facing =
        finish.sunlit * dot(normal, sun) * smoothstep(-0.12F, 0.1F, dot(spot.normal * spot.mirror, sun));
    // Started clear of the triangle, whose flat face would otherwise shade its own smooth normal.
    const Vec3 start = ray.at(spot.distance) +
                       (spot.face + spot.normal) * spot.mirror * (0.1F * cell_ + 1e-4F * spot.distance);
    const float direct = facing > 0 && !scene_.blocked({start, sun}) ? facing : 0;
    const float open = (1 - spot.occlusion) * (0.55F + 0.45F * normal.y);
    const float turned_from_sun = 0.7F - 0.55F * dot(normal * Vec3{1, 0, 1}, sun);
    return finish.colour * (kSunlight * direct + kSkylight * open +
                            kBounce * ((1 - open) * turned_from_sun * (1 - 0.8F * spot.occlusion)));
  }

  [[nodiscard]] Vec3 water(const Ray& ray, float distance, const std::optional<Spot>& bed, Vec3 sun) const {
    const Vec3 here = ray.at(distance);
    const Vec3 ripple = solid_noise(here * Vec3{0.5F / cell_, 0, 0.2F / cell_}, 5).gradient *
                        Vec3{0.03F, 0, 0.03F} *
                        (1 - 0.85F * smoothstep(0.3F * cell_, 2 * cell_, distance * pixel_));
    const Vec3 normal = unit(kUp + ripple);
    const float cosine = std::max(-dot(ray.direction, normal), 0.0F);
    Ray reflected{here, ray.direction + normal * (2 * cosine)};
    reflected.direction.y = std::abs(reflected.direction.y);
    const std::optional<Spot> seen = scene_.look(reflected, scene_.extent());
    const Vec3 mirrored = seen ? land(reflected, *seen, sun) : sky(reflected.direction);
    Vec3 body = kDeepWater * (scene_.blocked({here, sun}) ? kSkylight * 1.5F
                                                          : kSkylight + kSunlight * (0.3F + 0.5F * sun.y));
    if (bed) {
      const float depth = (bed->distance - distance) * -ray.direction.y / (0.0012F * scene_.extent());
      body = mix(body, land(ray, *bed, sun) * Vec3{0.3F, 0.7F, 0.75F},
                 0.6F * fade(depth) * smoothstep(0.02F, 0.05F, depth));
    }
    const float edge_on = (1 - cosine) * (1 - cosine);
    return mix(body, mirrored, 0.04F + 0.8F * edge_on * edge_on * (1 - cosine));
  }

  const Scene& scene_;
  const Tiles& tiles_;
  Vec3 sun_;
  float pixel_;
  float cell_;
};

/// Rolls the highlights off as film does.
Pixel develop(Vec3 light) {
  const auto channel = [](float value) {
    const float x = std::max(value, 0.0F);
    return 255 * srgb_from_linear(std::min(x * (1.5F * x + 0.16F) / (x * (1.42F * x + 0.6F) + 0.26F), 1.0F));
  };
  return Colour{channel(light.x), channel(light.y), channel(light.z)}.pixel();
}

}  // namespace

Renderer::Renderer(const Terrain& terrain, const Tiles& tiles)
    : tiles_(tiles), scene_(std::make_unique<Scene>(terrain)) {}
Renderer::~Renderer() = default;

Picture Renderer::draw(const View& view, const Progress& progress) const {
  const Camera camera = place_camera(*scene_, view);
  const Lighting lighting(*scene_, tiles_, place_sun(*scene_, view, camera), camera.pixel());
  return map_points<Pixel>(view.size, [&](int x, int y) {
    progress.check();
    Vec3 sum;
    for (int n = 0; n < view.samples; ++n) {
      // Steps by irrational shares spread any number of samples evenly.
      const auto spread = [&](float start, float step) {
        return start + step * static_cast<float>(n) - std::floor(start + step * static_cast<float>(n));
      };
      const Ray ray = camera.ray(static_cast<float>(x) + spread(0.25F, 0.754878F),
                                 static_cast<float>(y) + spread(0.3F, 0.569840F));
      // The same points of the sun for every pixel: random ones would stipple the edges of shadows.
      const Vec3 shift{spread(0.5F, 0.819173F), spread(0.5F, 0.671044F), spread(0.5F, 0.549700F)};
      sum += lighting.along(ray, shift - Vec3{0.5F, 0.5F, 0.5F});
    }
    return develop(sum * (1 / static_cast<float>(view.samples)));
  });
}

}  // namespace hogback
