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

struct Hit {
  float distance;
  std::uint32_t triangle;
  float u;  ///< the weight of the triangle's second vertex
  float v;  ///< and of its third
};

class Tracer {
 public:
  /// The mesh must outlive the tracer, and have room for one more position than it holds.
  /// Throws where Hogback was built without Embree.
  explicit Tracer(const Mesh& mesh);

  [[nodiscard]] std::optional<Hit> nearest(const Ray& ray, float from, float to) const;
  [[nodiscard]] bool blocked(const Ray& ray, float from, float to) const;

 private:
  std::shared_ptr<void> scene_;
};

}  // namespace hogback
