#include "render/camera.h"

#include <vector>

#include "core/error.h"
#include "core/math.h"
#include "mesh/positions.h"

namespace hogback {
namespace {

constexpr float kEyeHeight = 1.7F;

Vec3 toward(Direction direction) {
  const double level = math::cos_degrees(direction.elevation);
  return {static_cast<float>(level * math::sin_degrees(direction.bearing)),
          static_cast<float>(math::sin_degrees(direction.elevation)),
          static_cast<float>(-level * math::cos_degrees(direction.bearing))};
}

/// A stretch of the walkable floor that can be seen along.
struct Sightline {
  Vec3 ground;
  double bearing = 0;
  float score = -1;
};

/// How high the land towers in the picture from a place: the mean rise over run of its skyline, up to the
/// top of the frame.
float skyline(const Scene& scene, Vec3 ground, double bearing) {
  const Field& height = scene.terrain().height();
  const Vec3 span = scene.high() - scene.low();
  float sum = 0;
  for (const double turn : {-28, -14, 0, 14, 28}) {
    const Vec3 way = toward({bearing + turn, 0});
    float steepest = 0;
    for (int step = 2; step < 20; ++step) {
      const float run = 0.03F * scene.extent() * static_cast<float>(step);
      const Vec3 at = ground + way * run - scene.low();
      const auto x = static_cast<int>(at.x / span.x * static_cast<float>(height.width() - 1));
      const auto y = static_cast<int>(at.z / span.z * static_cast<float>(height.height() - 1));
      if (height.contains(x, y)) steepest = std::max(steepest, (height(x, y) - ground.y) / run);
    }
    sum += std::min(steepest, std::max(1.2F - steepest, 0.3F));
  }
  return sum / 5;
}

/// A long, straight run of floor toward high ground, from a place clear of the banks.
Sightline best_sightline(const Scene& scene, const Field& wash, std::optional<double> bearing) {
  const Grid& grid = scene.terrain().grid();
  const Positions positions(scene.terrain());
  const auto cell = static_cast<float>(grid.widest_cell());
  const auto run = [&](int x, int y, Vec3 way) {
    const Vec3 step{way.x * cell / static_cast<float>(grid.cell_x), 0,
                    way.z * cell / static_cast<float>(grid.cell_y)};
    Vec3 at{static_cast<float>(x), 0, static_cast<float>(y)};
    for (int cells = 0;; ++cells) {
      const auto u = static_cast<int>(std::floor(at.x + 0.5F));
      const auto v = static_cast<int>(std::floor(at.z + 0.5F));
      if (!wash.contains(u, v) || wash(u, v) < 0.5F) return static_cast<float>(cells) * cell;
      at += step;
    }
  };
  std::vector<std::size_t> floor;
  for (std::size_t i = 0; i < wash.cells(); ++i) {
    if (wash[i] >= 0.5F && !is_void(scene.terrain().height()[i])) floor.push_back(i);
  }
  Sightline best;
  for (std::size_t n = 0; n < floor.size(); n += floor.size() / 600 + 1) {
    const auto x = static_cast<int>(floor[n] % wash.width());
    const auto y = static_cast<int>(floor[n] / wash.width());
    for (int turn = 0; turn < (bearing ? 1 : 36); ++turn) {
      const double heading = bearing.value_or(10 * turn);
      const Vec3 way = toward({heading, 0});
      const float clear = std::min(run(x, y, {way.z, 0, -way.x}), run(x, y, {-way.z, 0, way.x}));
      const float ahead = run(x, y, way);
      // A view that ends near the map's edge would show mostly its reflection.
      const float outside = scene.beyond(positions(x, y) + way * (ahead + 0.3F * scene.extent()));
      const float open =
          std::clamp(ahead - outside, 0.01F * ahead, std::max(0.12F * scene.extent(), 0.01F * ahead)) *
          std::sqrt(std::min(clear, 0.008F * scene.extent()));
      if (open * 0.65F <= best.score) continue;
      const float score = open * (0.05F + skyline(scene, positions(x, y), heading));
      if (score > best.score) best = {positions(x, y), heading, score};
    }
  }
  return best;
}

/// Along the length of the floor, where it is long; otherwise a little east of north.
double aerial_bearing(const Scene& scene) {
  const Field* wash = scene.terrain().find(kWash);
  if (wash == nullptr) return 20;
  const auto wet_edge = [&](int x) {
    return sum_cells(wash->height(), [&](std::size_t y) { return (*wash)(x, static_cast<int>(y)); }) > 0;
  };
  return wet_edge(0) && wet_edge(wash->width() - 1) ? 282 : 12;
}

}  // namespace

Camera::Camera(Vec3 eye, Vec3 forward, float zoom, Size size)
    : eye_(eye),
      forward_(unit(forward)),
      right_(unit(cross(forward_, kUp))),
      down_(cross(forward_, right_)),
      pixel_(2 * zoom / static_cast<float>(size.longer_side())),
      size_(size) {}

Ray Camera::ray(float x, float y) const {
  return {eye_, unit(forward_ + right_ * ((x - static_cast<float>(size_.width) / 2) * pixel_) +
                     down_ * ((y - static_cast<float>(size_.height) / 2) * pixel_))};
}

Camera place_camera(const Scene& scene, const View& view) {
  if (view.viewpoint == Viewpoint::path) {
    const Field* wash = scene.terrain().find(kWash);
    const Sightline line = wash != nullptr ? best_sightline(scene, *wash, view.bearing) : Sightline{};
    if (line.score < 0)
      throw InputError("this land has no path to stand on; add a `path` pass, and keep its layer `wash`");
    return {line.ground + kUp * kEyeHeight, toward({line.bearing, 12}), 0.8F, view.size};
  }
  const double bearing = view.bearing.value_or(aerial_bearing(scene));
  const float lowest = std::max(scene.low().y, scene.sea().value_or(-kMaxHeight));
  const float relief = std::max(scene.high().y - lowest, 0.0F);
  const Vec3 way = toward({bearing, 0});
  const float depth = std::abs(way.x) * scene.high().x + std::abs(way.z) * scene.high().z;
  // Rugged land is seen from just above its peaks; gentle land needs more height to show its shapes.
  const Vec3 eye =
      way * (-1.15F * depth) + kUp * (lowest + std::max(1.1F * relief, 0.3F * depth + 0.7F * relief));
  return {eye, toward({bearing, -16}), 0.75F, view.size};
}

Vec3 place_sun(const Scene& scene, const View& view, const Camera& camera) {
  if (view.sun) return toward(*view.sun);
  std::vector<Ray> seen;  // points just off the land, with its normals
  for (int n = 0; n < 24 * 16; ++n) {
    const int row = n / 24;
    const Ray ray = camera.ray((static_cast<float>(n % 24) + 0.5F) / 24 * static_cast<float>(view.size.width),
                               (static_cast<float>(row) + 0.5F) / 16 * static_cast<float>(view.size.height));
    if (const auto spot = scene.look({ray}, 2 * scene.extent())[0])
      seen.push_back({ray.at(spot->distance * 0.998F), spot->normal * spot->mirror});
  }
  const Vec3 ahead = unit(camera.forward() * Vec3{1, 0, 1});
  Vec3 best = kUp;
  float least_fault = 1e9F;
  for (const double elevation : {16, 24, 32, 42}) {
    for (const double turn : {-120, -95, -70, 70, 95, 120}) {
      const Vec3 local = toward({turn, elevation});
      const Vec3 sun = ahead * -local.z + cross(ahead, kUp) * local.x + kUp * local.y;
      const auto lit = std::count_if(seen.begin(), seen.end(), [&](const Ray& point) {
        return dot(point.direction, sun) > 0.1F && !scene.blocked({Ray{point.origin, sun}})[0];
      });
      const float fault = std::abs(static_cast<float>(lit) / static_cast<float>(seen.size() + 1) - 0.62F) +
                          0.003F * static_cast<float>(elevation);
      if (fault < least_fault) std::tie(least_fault, best) = std::pair(fault, sun);
    }
  }
  return best;
}

}  // namespace hogback
