#include "render/lighting.h"

#include "core/math.h"
#include "filter/solid_noise.h"
#include "render/grain.h"

namespace hogback {
namespace {

using math::smoothstep;

// Colours are linear RGB.
constexpr Vec3 kSunlight{2.7F, 2.25F, 1.65F};
constexpr Vec3 kSkylight{0.5F, 0.64F, 0.92F};
constexpr Vec3 kBounce{0.62F, 0.47F, 0.31F};  // light from sunlit land, where that hides the sky
constexpr Vec3 kZenith{0.08F, 0.22F, 0.6F};
constexpr Vec3 kHorizon{0.56F, 0.72F, 0.98F};
constexpr Vec3 kDeepWater{0.012F, 0.06F, 0.1F};
constexpr Vec3 kDeepStream{0.018F, 0.06F, 0.075F};
constexpr Vec3 kStreamTint{0.42F, 0.55F, 0.5F};
constexpr Vec3 kGlare{0.45F, 0.3F, 0.1F};  // added to the haze toward the sun
constexpr Vec3 kThinCloud{1.35F, 1.3F, 1.25F};
constexpr Vec3 kThickCloud{0.72F, 0.76F, 0.86F};
constexpr Vec3 kShallowsTint{0.3F, 0.7F, 0.75F};  // multiplies the bed where it shows through water

// Every value in these four structs was chosen by eye; none is a physical measurement. Those without a unit
// are plain factors or shares. A "map width" is Scene::extent, and a "start" and an "end" bound a smoothstep.

/// The clear sky and its clouds. Elevations are the y of a unit direction.
struct SkyLook {
  float haze_falloff = 4.2F;     ///< how fast the horizon's haze gives way to kZenith with elevation
  float cloud_frequency = 1.3F;  ///< of the noise on the cloud layer, which lies at a height of 1
  float cloud_curve = 0.12F;     ///< added to the elevation, so that the layer ends at a finite distance
  int cloud_octaves = 6;
  float cloud_gain = 0.55F;   ///< each octave's amplitude, as a share of the previous one's
  float cover_start = 0.15F;  ///< the noise values over which a cloud appears
  float cover_end = 0.75F;
  float dark_start = 0.5F;  ///< the noise values over which it turns to kThickCloud
  float dark_end = 1.3F;
  float horizon_start = 0.01F;  ///< the elevations over which clouds come out of the haze
  float horizon_end = 0.14F;
  float cloud_opacity = 0.92F;
};
constexpr SkyLook kSkyLook;

/// Aerial perspective: the haze between the camera and the land.
struct HazeLook {
  float density = 0.03F;          ///< optical depth for each map width
  float outside_density = 0.16F;  ///< added for each map width beyond the map's edge
  float red = 0.75F;              ///< the optical depth for red, as a multiple of that for green
  float blue = 1.35F;             ///< the optical depth for blue, as a multiple of that for green
  float horizon = 7;              ///< map widths at which the haze is total, and rays end
  float horizon_start = 0.55F;    ///< the share of that distance from which the land fades out
};
constexpr HazeLook kHazeLook;

/// Sunlight, skylight and bounced light on land.
struct LandLook {
  float sun_width = 0.012F;         ///< radians; larger than life, for soft shadows
  float sky_on_wall = 0.55F;        ///< the share of the sky that a vertical face sees
  float sky_upward = 0.45F;         ///< added to that for level ground
  float bounce = 0.7F;              ///< the share of kBounce on a face that is side-on to the sun
  float bounce_facing = 0.55F;      ///< added for a face turned from the sun, which looks at sunlit land
  float bounce_occlusion = 0.8F;    ///< the share of bounced light that full ambient occlusion removes
  float terminator_start = -0.12F;  ///< the cosines to the sun over which sunlight fades in
  float terminator_end = 0.1F;
  float shadow_bias_cells = 0.1F;      ///< a shadow ray's offset from the surface, in cells
  float shadow_bias_distance = 1e-4F;  ///< added to that, as a share of the distance from the eye
};
constexpr LandLook kLandLook;

/// The sea and lakes.
struct WaterLook {
  float ripple_frequency_x = 0.5F;  ///< ripples for each cell, from west to east
  float ripple_frequency_z = 0.2F;  ///< ripples for each cell, from north to south
  float ripple_slope = 0.03F;       ///< rise over run
  float calm_start = 0.3F;          ///< the pixel widths, in cells, over which distant ripples fade
  float calm_end = 2;
  float calm = 0.85F;                ///< the share of the ripples that fades
  float reflectance = 0.04F;         ///< looking straight down, in Schlick's form of the Fresnel term
  float grazing_reflectance = 0.8F;  ///< added to that at a grazing angle
  float shaded_skylight = 1.5F;      ///< multiplies the skylight on water in shadow
  float low_sunlight = 0.3F;         ///< the share of sunlight that enters the water from the horizon
  float high_sunlight = 0.5F;        ///< added to that for a sun overhead
  float clear_depth = 0.0012F;       ///< the depth that has an optical depth of 1, in map widths
  float bed_share = 0.6F;            ///< the most that the bed contributes to the colour
  float bed_start = 0.02F;           ///< the optical depths over which the bed starts to show
  float bed_end = 0.05F;
};
constexpr WaterLook kWaterLook;

/// Running water. Depths are in metres, and slopes are rise over run.
struct StreamLook {
  float edge_start = 0.02F;  ///< the depths over which it appears
  float edge_end = 0.07F;
  float clear_depth = 0.55F;      ///< the depth that has an optical depth of 1
  float ripple_frequency = 1.3F;  ///< ripples to a metre
  float ripple_slope = 0.035F;
  float calm_start = 0.2F;  ///< the pixel widths, in metres, over which ripples and foam blur
  float calm_end = 2;
  float least_descent = 0.1F;  ///< a flatter ray is taken to meet the surface as one of this slope does
  float most_reflected = 0.5F;
  float rapids_start = 0.03F;  ///< the slopes over which it foams
  float rapids_end = 0.3F;
  float foam = 0.42F;  ///< the albedo of foam
};
constexpr StreamLook kStreamLook;

/// Returns the share of light that passes through an optical depth. It approximates exp(-depth) cheaply.
float transmittance(float depth) { return 1 / (1 + depth * (1 + depth * (0.5F + depth * 0.25F))); }

}  // namespace

Lighting::Lighting(const Scene& scene, const Tiles& tiles, Vec3 sun, float pixel)
    : scene_(scene),
      tiles_(tiles),
      sun_(sun),
      pixel_(pixel),
      cell_(static_cast<float>(scene.terrain().grid().widest_cell())) {}

Lighting::Lights Lighting::along(const Bundle<Ray>& rays, const std::array<Vec3, kBundle>& shifts) const {
  const Bundle<SurfacePoint> spots = scene_.look(rays, kHazeLook.horizon * scene_.extent());
  std::array<Vec3, kBundle> suns;
  Bundle<float> water_entries;
  for (std::size_t n = 0; n < kBundle; ++n) {
    suns[n] = sun_ + shifts[n] * kLandLook.sun_width;
    if (rays[n]) water_entries[n] = water_entry(*rays[n], spots[n]);
  }
  Lights lights = shade_land(rays, spots, suns);
  if (std::any_of(water_entries.begin(), water_entries.end(),
                  [](const auto& each) { return each.has_value(); }))
    shade_water(lights, rays, water_entries, spots, suns);
  shade_streams(lights, rays, water_entries, spots, suns);
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (water_entries[n] || spots[n]) {
      lights[n] = add_haze(lights[n], *rays[n], water_entries[n] ? *water_entries[n] : spots[n]->distance);
    } else if (rays[n]) {
      lights[n] = sky(rays[n]->direction);
    }
  }
  return lights;
}

Vec3 Lighting::haze_colour(Vec3 direction) const {
  const float glare = std::max(dot(direction, sun_), 0.0F);
  return kHorizon + kGlare * (glare * glare * glare);
}

Vec3 Lighting::sky(Vec3 direction) const {
  if (direction.y <= 0) return haze_colour(direction);
  const Vec3 clear = mix(kZenith, haze_colour(direction), transmittance(kSkyLook.haze_falloff * direction.y));
  const Vec3 overhead =
      direction * Vec3{1, 0, 1} * (kSkyLook.cloud_frequency / (direction.y + kSkyLook.cloud_curve));
  const float thickness = solid_fractal(overhead, kSkyLook.cloud_octaves, kSkyLook.cloud_gain, 11);
  const Vec3 cloud =
      mix(kThinCloud, kThickCloud, smoothstep(kSkyLook.dark_start, kSkyLook.dark_end, thickness));
  return mix(clear, cloud,
             kSkyLook.cloud_opacity * smoothstep(kSkyLook.cover_start, kSkyLook.cover_end, thickness) *
                 smoothstep(kSkyLook.horizon_start, kSkyLook.horizon_end, direction.y));
}

/// The map's mirror images get thicker haze, so that the map itself stands out.
Vec3 Lighting::add_haze(Vec3 light, const Ray& ray, float distance) const {
  const float maps = distance / scene_.extent();
  const float depth =
      kHazeLook.density * maps +
      kHazeLook.outside_density * std::min(scene_.beyond(ray.at(distance)) / scene_.extent(), maps);
  const Vec3 kept = Vec3{transmittance(kHazeLook.red * depth), transmittance(depth),
                         transmittance(kHazeLook.blue * depth)} *
                    (1 - smoothstep(kHazeLook.horizon_start * kHazeLook.horizon, kHazeLook.horizon, maps));
  return light * kept + haze_colour(ray.direction) * (Vec3{1, 1, 1} - kept);
}

std::optional<float> Lighting::water_entry(const Ray& ray, const std::optional<SurfacePoint>& spot) const {
  if (ray.direction.y >= 0) return std::nullopt;
  const auto down_to = [&](float level) { return (level - ray.origin.y) / ray.direction.y; };
  if (scene_.sea()) {
    const float distance = down_to(*scene_.sea());
    if (distance > 0 && distance < (spot ? spot->distance : kHazeLook.horizon * scene_.extent()) &&
        scene_.is_sea(ray.at(distance)))
      return distance;
  }
  const std::optional<float> lake = spot ? scene_.water_over(*spot) : std::nullopt;
  return lake && down_to(*lake) > 0 ? std::optional(down_to(*lake)) : std::nullopt;
}

Lighting::Lights Lighting::shade_land(const Bundle<Ray>& rays, const Bundle<SurfacePoint>& spots,
                                      const std::array<Vec3, kBundle>& suns) const {
  Lights lights;
  Lights direct;
  Bundle<Ray> to_sun;
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!spots[n]) continue;
    const SurfacePoint& spot = *spots[n];
    const Vec3 sun = suns[n];
    const DetailedSurface surface = add_grain(
        spot, tiles_, {rays[n]->direction * spot.mirror, sun * spot.mirror, cell_, spot.distance * pixel_});
    const Vec3 normal = surface.normal * spot.mirror;
    // Ambient occlusion hides part of the sky, and light bounced off the land takes its place.
    const float open_sky = (1 - spot.occlusion) * (kLandLook.sky_on_wall + kLandLook.sky_upward * normal.y);
    const float turned_from_sun =
        kLandLook.bounce - kLandLook.bounce_facing * dot(normal * Vec3{1, 0, 1}, sun);
    lights[n] = surface.colour *
                (kSkylight * open_sky + kBounce * ((1 - open_sky) * turned_from_sun *
                                                   (1 - kLandLook.bounce_occlusion * spot.occlusion)));
    const float facing =
        surface.sunlit * dot(normal, sun) *
        smoothstep(kLandLook.terminator_start, kLandLook.terminator_end, dot(spot.normal * spot.mirror, sun));
    if (facing <= 0) continue;
    direct[n] = surface.colour * kSunlight * facing;
    // The shadow ray starts clear of the triangle, or the flat face would shadow ground that its smooth
    // normal shows as lit.
    to_sun[n] = {rays[n]->at(spot.distance) + (spot.face + spot.normal) * spot.mirror *
                                                  (kLandLook.shadow_bias_cells * cell_ +
                                                   kLandLook.shadow_bias_distance * spot.distance),
                 sun};
  }
  const std::array shaded = scene_.blocked(to_sun);
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!shaded[n]) lights[n] += direct[n];
  }
  return lights;
}

void Lighting::shade_water(Lights& lights, const Bundle<Ray>& rays, const Bundle<float>& water_entries,
                           const Bundle<SurfacePoint>& beds, const std::array<Vec3, kBundle>& suns) const {
  Bundle<Ray> reflected;
  Bundle<Ray> to_sun;
  std::array<float, kBundle> reflectance{};
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!water_entries[n]) continue;
    const Vec3 here = rays[n]->at(*water_entries[n]);
    const Vec3 ripple =
        solid_noise(
            here * Vec3{kWaterLook.ripple_frequency_x / cell_, 0, kWaterLook.ripple_frequency_z / cell_}, 5)
            .gradient *
        Vec3{kWaterLook.ripple_slope, 0, kWaterLook.ripple_slope} *
        (1 - kWaterLook.calm * smoothstep(kWaterLook.calm_start * cell_, kWaterLook.calm_end * cell_,
                                          *water_entries[n] * pixel_));
    const Vec3 normal = unit(kUp + ripple);
    const float cosine = std::max(-dot(rays[n]->direction, normal), 0.0F);
    const Vec3 way = rays[n]->direction + normal * (2 * cosine);
    reflected[n] = {here, {way.x, std::abs(way.y), way.z}};
    to_sun[n] = {here, suns[n]};
    const float edge_on = (1 - cosine) * (1 - cosine);
    reflectance[n] =
        kWaterLook.reflectance + kWaterLook.grazing_reflectance * edge_on * edge_on * (1 - cosine);
  }
  const Bundle<SurfacePoint> seen = scene_.look(reflected, scene_.extent());
  const Lights mirrored = shade_land(reflected, seen, suns);
  const std::array shaded = scene_.blocked(to_sun);
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!water_entries[n]) continue;
    Vec3 body = kDeepWater * (shaded[n] ? kSkylight * kWaterLook.shaded_skylight
                                        : kSkylight + kSunlight * (kWaterLook.low_sunlight +
                                                                   kWaterLook.high_sunlight * suns[n].y));
    if (beds[n]) {
      const float depth = (beds[n]->distance - *water_entries[n]) * -rays[n]->direction.y /
                          (kWaterLook.clear_depth * scene_.extent());
      body =
          mix(body, lights[n] * kShallowsTint,
              kWaterLook.bed_share * transmittance(depth) *
                  smoothstep(kWaterLook.bed_start, kWaterLook.bed_end, depth) * scene_.bed_shown(*beds[n]));
    }
    lights[n] = mix(body, seen[n] ? mirrored[n] : sky(reflected[n]->direction), reflectance[n]);
  }
}

void Lighting::shade_streams(Lights& lights, const Bundle<Ray>& rays, const Bundle<float>& water_entries,
                             const Bundle<SurfacePoint>& beds, const std::array<Vec3, kBundle>& suns) const {
  constexpr StreamLook kLook = kStreamLook;
  Bundle<Ray> reflected;
  Bundle<Ray> to_sun;
  std::array<float, kBundle> depths{};
  std::array<float, kBundle> reflectance{};
  std::array<float, kBundle> foam{};
  bool any = false;
  for (std::size_t n = 0; n < kBundle; ++n) {
    const Scene::Stream stream =
        beds[n] && !water_entries[n] ? scene_.stream_over(*beds[n]) : Scene::Stream();
    depths[n] = stream.depth;
    if (depths[n] <= kLook.edge_start) continue;
    any = true;
    const SurfacePoint& bed = *beds[n];
    const float descent = -rays[n]->direction.y;
    const float through = std::min(depths[n] / std::max(descent, kLook.least_descent), 0.9F * bed.distance);
    const Vec3 here = rays[n]->at(bed.distance - through) +
                      kUp * (depths[n] - through * descent + kLandLook.shadow_bias_cells * cell_);
    const float near = 1 - smoothstep(kLook.calm_start, kLook.calm_end, bed.distance * pixel_);
    const Vec3 place = here * Vec3{kLook.ripple_frequency, 0, kLook.ripple_frequency};
    const Vec3 ripple = solid_noise(place, 5).gradient * Vec3{1, 0, 1} * (kLook.ripple_slope * near);
    const Vec3 normal = unit(kUp + ripple);
    const float cosine = std::max(-dot(rays[n]->direction, normal), 0.0F);
    const Vec3 way = rays[n]->direction + normal * (2 * cosine);
    reflected[n] = {here, {way.x, std::abs(way.y), way.z}};
    to_sun[n] = {here, suns[n]};
    const float edge_on = (1 - cosine) * (1 - cosine);
    reflectance[n] = kWaterLook.reflectance + kLook.most_reflected * edge_on * edge_on * (1 - cosine);
    const float rapids = smoothstep(kLook.rapids_start, kLook.rapids_end, stream.slope);
    foam[n] = math::mix(0.4F * rapids,
                        rapids > 0 ? smoothstep(0, 0.9F, rapids - 0.7F + solid_fractal(place, 5, 0.8F, 7)) *
                                         std::min(4 * rapids, 1.0F)
                                   : 0,
                        near);
  }
  if (!any) return;
  const Bundle<SurfacePoint> seen = scene_.look(reflected, scene_.extent());
  const Lights mirrored = shade_land(reflected, seen, suns);
  const std::array shaded = scene_.blocked(to_sun);
  for (std::size_t n = 0; n < kBundle; ++n) {
    if (!reflected[n]) continue;
    const Vec3 light = shaded[n] ? kSkylight : kSkylight + kSunlight * suns[n].y;
    const Vec3 body =
        mix(kDeepStream * light, lights[n] * kStreamTint, transmittance(depths[n] / kLook.clear_depth));
    const Vec3 water = mix(body, seen[n] ? mirrored[n] : sky(reflected[n]->direction), reflectance[n]);
    lights[n] = mix(lights[n], mix(water, light * kLook.foam, foam[n]),
                    smoothstep(kLook.edge_start, kLook.edge_end, depths[n]));
  }
}

}  // namespace hogback
