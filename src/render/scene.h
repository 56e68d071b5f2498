#pragma once

#include "render/tracer.h"

namespace hogback {

/// What a ray meets.
struct Spot {
  float distance;
  Vec3 position;  ///< within the map, even where the ray met its reflection
  Vec3 mirror;    ///< ±1 for each axis: turns a direction in the world into one in the map
  Vec3 normal;    ///< smooth
  Vec3 face;      ///< the triangle's own normal
  Vec3 colour;
  float occlusion;
  std::array<float, kMaterials.size()> materials;
};

/// The land in space. Beyond each edge stands its mirror image, so that a view has a horizon.
class Scene {
 public:
  explicit Scene(const Terrain& terrain);

  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  [[nodiscard]] Vec3 low() const { return low_; }
  [[nodiscard]] Vec3 high() const { return high_; }
  [[nodiscard]] float extent() const { return std::max(high_.x - low_.x, high_.z - low_.z); }
  /// The height of the sea's surface, where there is one.
  [[nodiscard]] std::optional<float> sea() const { return sea_; }

  /// How far a point is outside the map, in metres.
  [[nodiscard]] float beyond(Vec3 point) const;

  /// Whether the sea, and not dry low ground, is at a point of the world.
  [[nodiscard]] bool is_sea(Vec3 point) const;

  /// The level of the lake that covers a spot.
  [[nodiscard]] std::optional<float> water_over(const Spot& spot) const;

  [[nodiscard]] std::optional<Spot> look(const Ray& ray, float reach) const;
  [[nodiscard]] bool blocked(const Ray& ray) const;

 private:
  template <class Visit>
  void for_images(const Ray& ray, float reach, const Visit& visit) const;

  const Terrain& terrain_;
  Mesh mesh_;
  Tracer tracer_;
  Vec3 low_;
  Vec3 high_;
  std::optional<float> sea_;
  Raster<std::uint8_t> wet_;
  Field water_;  // empty without lakes
  bool mirrored_ = true;
  std::array<const Field*, kMaterials.size()> materials_{};
  const Field& occlusion_;
};

}  // namespace hogback
