#pragma once

// Ray queries. This is the only Embree code.

#include <memory>
#include <optional>

#include "mesh/mesh.h"

namespace hogback {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< of unit length

  [[nodiscard]] Vec3 at(float distance) const { return origin + direction * distance; }
};

/// Rays that run close together are traced this many at a time, which is several times as fast.
inline constexpr std::size_t kBundle = 16;

/// An optional value for each ray of a bundle.
template <class T>
using Bundle = std::array<std::optional<T>, kBundle>;

/// A stretch of a ray.
struct Segment {
  Ray ray;
  float from;
  float to;
};

struct Hit {
  float distance;
  Triangle corners;
  float u;  ///< the weight of the second corner
  float v;  ///< the weight of the third corner
};

class Tracer {
 public:
  /// There are `count` points, `stride` bytes apart, which must outlive the tracer. The stride is 16 or more.
  /// Throws where Hogback was built without Embree.
  Tracer(const Vec3* points, std::size_t stride, std::size_t count, Buffer<Quad> quads);

  [[nodiscard]] Bundle<Hit> nearest(const Bundle<Segment>& segments) const;
  [[nodiscard]] std::array<bool, kBundle> blocked(const Bundle<Segment>& segments) const;

 private:
  Buffer<Quad> quads_;
  std::shared_ptr<void> scene_;
};

}  // namespace hogback
