#pragma once

#include <optional>
#include <vector>

#include "core/terrain.h"
#include "core/vec3.h"

namespace hogback {

/// A tiling texture: a photo of a material that repeats over the land.
class Tile {
 public:
  /// `photo` holds the layers of kColour. `width` is the metres that it covers from left to right.
  Tile(const Terrain& photo, float width);

  /// Samples the photo by triplanar mapping (projected along each axis and blended by the normal), so that no
  /// slope stretches it. Detail smaller than `blur` metres is averaged away.
  [[nodiscard]] Vec3 at(Vec3 position, Vec3 normal, float blur) const;

 private:
  [[nodiscard]] Vec3 sample(std::size_t level, float u, float v) const;

  std::vector<Raster<Vec3>> levels_;  // mipmap levels, each half the size of the previous one
  float width_;
  float height_;
};

/// Returns the blur, in metres, at which a photo is baked into the vertices of a grid with cells this wide.
inline float vertex_blur(double cell) { return static_cast<float>(1.5 * cell); }

/// The photo, if any, for each of kMaterials.
using Tiles = std::array<std::optional<Tile>, kMaterials.size()>;

}  // namespace hogback
