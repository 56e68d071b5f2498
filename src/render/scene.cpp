#include "render/scene.h"

#include "core/error.h"
#include "core/statistics.h"
#include "flow/surface.h"
#include "flow/water.h"
#include "mesh/positions.h"

namespace hogback {
namespace {

Mesh traceable_mesh(const Terrain& terrain) {
  Mesh mesh = land_mesh(terrain);
  if (mesh.triangles.empty())
    throw InputError("the land has no surface to draw: it needs at least 2 x 2 samples that are not void");
  mesh.positions.reserve(mesh.positions.size() + 1);
  return mesh;
}

}  // namespace

Scene::Scene(const Terrain& terrain)
    : terrain_(terrain),
      mesh_(traceable_mesh(terrain)),
      tracer_(mesh_),
      occlusion_(terrain.layer(kOcclusion)) {
  const Statistics heights = statistics(terrain.height());
  const Vec3 corner = Positions(terrain).unfolded(0, 0);
  low_ = {corner.x, heights.min, corner.z};
  high_ = {-corner.x, heights.max, -corner.z};
  for (std::size_t m = 0; m < materials_.size(); ++m) materials_[m] = &terrain.layer(kMaterials[m]);

  if (terrain.find(kWaterDepth) != nullptr) water_ = water_surface(terrain);
  const Raster<Site> sites = classify_sites(terrain.grid(), terrain.height());
  if (std::find(sites.begin(), sites.end(), Site::sea) == sites.end()) return;
  sea_ = *terrain.grid().sea_level + water_lift(terrain.grid());
  mirrored_ = std::find(sites.begin(), sites.end(), Site::rim) != sites.end();  // an island stands alone
  wet_ = map_points<std::uint8_t>(sites.size(), [&](int x, int y) {
    const auto sea_at = [&](int u, int v) { return sites.contains(u, v) && sites(u, v) >= Site::sea; };
    return sea_at(x, y) || sea_at(x + 1, y) || sea_at(x, y + 1) || sea_at(x + 1, y + 1);
  });
}

float Scene::beyond(Vec3 point) const {
  return length(
      {std::max(std::abs(point.x) - high_.x, 0.0F), 0, std::max(std::abs(point.z) - high_.z, 0.0F)});
}

bool Scene::is_sea(Vec3 point) const {
  if (!mirrored_ && beyond(point) > 0) return true;
  const auto sample = [](float place, float half, int count) {
    const float turns = (place + half) / (4 * half);
    return std::min(
        static_cast<int>((1 - std::abs(1 - 2 * (turns - std::floor(turns)))) * static_cast<float>(count - 1)),
        count - 1);
  };
  return wet_(sample(point.x, high_.x, wet_.width()), sample(point.z, high_.z, wet_.height())) != 0;
}

std::optional<float> Scene::water_over(const Spot& spot) const {
  if (water_.empty()) return std::nullopt;
  const auto sample = [](float place, float half, int count) {
    return std::clamp(static_cast<int>((place + half) / (2 * half) * static_cast<float>(count - 1)), 0,
                      count - 1);
  };
  const float level = water_in_cell(water_, sample(spot.position.x, high_.x, water_.width()),
                                    sample(spot.position.z, high_.z, water_.height()));
  return level > spot.position.y ? std::optional(level + water_lift(terrain_.grid())) : std::nullopt;
}

/// Follows a ray through the images of the map, nearest first. `visit(ray, mirror, from, to)` gets the ray
/// as that image sees it, and returns true to stop.
template <class Visit>
void Scene::for_images(const Ray& ray, float reach, const Visit& visit) const {
  if (!mirrored_) {
    visit(ray, Vec3{1, 1, 1}, 0.0F, reach);
    return;
  }
  const Vec3 d = ray.direction;
  float from = 0;
  if (ray.origin.y > high_.y) {
    if (d.y >= 0) return;
    from = 0.999F * (high_.y - ray.origin.y) / d.y;
  }
  if (d.y != 0)
    reach = std::min(reach, 1.001F * ((d.y > 0 ? high_.y : low_.y) - ray.origin.y) / d.y + 1e-3F * extent());
  if (from > reach) return;
  const Vec3 period = high_ - low_;
  float column = std::round(ray.at(from).x / period.x);
  float row = std::round(ray.at(from).z / period.z);
  for (int crossed = 0; from < reach && crossed < 64; ++crossed) {
    const auto leave = [](float image, float width, float origin, float direction) {
      return direction == 0 ? 1e30F : ((image + (direction > 0 ? 0.5F : -0.5F)) * width - origin) / direction;
    };
    const float leave_x = leave(column, period.x, ray.origin.x, d.x);
    const float leave_z = leave(row, period.z, ray.origin.z, d.z);
    const auto sign = [](float image) { return static_cast<int>(image) % 2 == 0 ? 1.0F : -1.0F; };
    const Vec3 mirror{sign(column), 1, sign(row)};
    const float to = std::min({leave_x, leave_z, reach});
    if (visit(Ray{(ray.origin - Vec3{column * period.x, 0, row * period.z}) * mirror, d * mirror}, mirror,
              from * 0.999F, to * 1.001F))
      return;
    from = std::max(from, to);
    (leave_x < leave_z ? column : row) += (leave_x < leave_z ? d.x : d.z) > 0 ? 1 : -1;
  }
}

std::optional<Spot> Scene::look(const Ray& ray, float reach) const {
  std::optional<Spot> spot;
  for_images(ray, reach, [&](const Ray& local, Vec3 mirror, float from, float to) {
    const std::optional<Hit> hit = tracer_.nearest(local, from, std::max(from, to));
    if (!hit) return false;
    const Triangle& corners = mesh_.triangles[hit->triangle];
    const auto blend = [&](const auto& values) {
      return values[corners[0]] * (1 - hit->u - hit->v) + values[corners[1]] * hit->u +
             values[corners[2]] * hit->v;
    };
    const Buffer<Vec3>& points = mesh_.positions;
    spot = Spot{hit->distance,
                blend(points),
                mirror,
                unit(blend(mesh_.normals)),
                unit(cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]])),
                blend(mesh_.colours),
                std::clamp(blend(occlusion_), 0.0F, 1.0F),
                {}};
    for (std::size_t m = 0; m < materials_.size(); ++m)
      spot->materials[m] = std::clamp(blend(*materials_[m]), 0.0F, 1.0F);
    return true;
  });
  return spot;
}

bool Scene::blocked(const Ray& ray) const {
  bool found = false;
  for_images(ray, 2 * extent(), [&](const Ray& local, Vec3, float from, float to) {
    return found = tracer_.blocked(local, from, std::max(from, to));
  });
  return found;
}

}  // namespace hogback
