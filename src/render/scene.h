#pragma once

#include "render/tracer.h"

namespace hogback {

/// The point of the land that a ray hits.
struct SurfacePoint {
  float distance;
  Vec3 position;  ///< within the map, even if the ray hit a mirror image
  Vec3 mirror;    ///< ±1 for each axis: turns a direction in the world into one in the map
  Vec3 normal;    ///< interpolated from the vertices
  Vec3 face;      ///< the triangle's own normal
  Vec3 colour;
  float occlusion;  ///< ambient occlusion, from 0 in the open to 1
  std::array<float, kMaterials.size()> materials;
};

/// The land as geometry for the ray tracer. The map is mirrored beyond each edge, so that a view has a
/// horizon.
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

  /// Returns how much of the sea bed is visible at a spot, from 0 to 1. Around an island the bed fades out,
  /// so that the map's edge does not show through the water.
  [[nodiscard]] float bed_shown(const SurfacePoint& spot) const;

  /// Returns the level of the lake that covers a spot, if one does.
  [[nodiscard]] std::optional<float> water_over(const SurfacePoint& spot) const;
  struct Stream {
    float depth = 0;
    float slope = 0;  ///< of its surface, as rise over run
  };
  [[nodiscard]] Stream stream_over(const SurfacePoint& spot) const;

  /// Returns the first land that each ray hits within `reach` metres.
  [[nodiscard]] Bundle<SurfacePoint> look(const Bundle<Ray>& rays, float reach) const;
  /// Returns whether each ray hits any land, as a test for shadows.
  [[nodiscard]] std::array<bool, kBundle> blocked(const Bundle<Ray>& rays) const;

 private:
  /// One sample's shading data, packed into half a cache line. Unsigned integers stand for 0 to 1, and signed
  /// ones for -1 to 1.
  struct Vertex {
    Vec3 position;
    std::array<std::int16_t, 3> normal;
    std::array<std::uint16_t, 3> colour;
    std::uint16_t occlusion;
    std::array<std::uint8_t, kMaterials.size()> materials;
  };

  static Buffer<Vertex> vertices_of(const Terrain& terrain);
  [[nodiscard]] SurfacePoint spot_at(const Hit& hit, Vec3 mirror) const;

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
  Terrain::Layer streams_;
  bool mirrored_ = true;
};

}  // namespace hogback
