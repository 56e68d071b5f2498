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

  /// How much of the bed shows at a spot. Round an island it fades out before it ends at the map's edge.
  [[nodiscard]] float bed_shown(const Spot& spot) const;

  /// The level of the lake that covers a spot.
  [[nodiscard]] std::optional<float> water_over(const Spot& spot) const;

  [[nodiscard]] Bundle<Spot> look(const Bundle<Ray>& rays, float reach) const;
  [[nodiscard]] std::array<bool, kBundle> blocked(const Bundle<Ray>& rays) const;

 private:
  /// All that a spot needs of a sample, in half a cache line. The integers span 0 to 1, or -1 to 1.
  struct Vertex {
    Vec3 position;
    std::array<std::int16_t, 3> normal;
    std::array<std::uint16_t, 3> colour;
    std::uint16_t occlusion;
    std::array<std::uint8_t, kMaterials.size()> materials;
  };

  static Buffer<Vertex> vertices_of(const Terrain& terrain);
  [[nodiscard]] Spot spot_at(const Hit& hit, Vec3 mirror) const;

  template <class Trace>
  void follow(const Bundle<Ray>& rays, float reach, const Trace& trace) const;

  const Terrain& terrain_;
  Buffer<Vertex> vertices_;
  Tracer tracer_;
  Vec3 low_;
  Vec3 high_;
  std::optional<float> sea_;
  Raster<std::uint8_t> wet_;
  Field water_;  // empty without lakes
  bool mirrored_ = true;
};

}  // namespace hogback
