#pragma once

#include "render/scene.h"
#include "render/view.h"

namespace hogback {

class Camera {
 public:
  /// `zoom` is the tangent of half the angle of view across the picture's longer side.
  Camera(Vec3 eye, Vec3 forward, float zoom, Size size);

  /// Through a point of the picture, in pixels.
  [[nodiscard]] Ray ray(float x, float y) const;
  [[nodiscard]] Vec3 forward() const { return forward_; }
  /// The width of a pixel at a distance of 1.
  [[nodiscard]] float pixel() const { return pixel_; }

 private:
  Vec3 eye_;
  Vec3 forward_;
  Vec3 right_;
  Vec3 down_;
  float pixel_;
  Size size_;
};

/// Throws an InputError for a view from a path that the land lacks.
Camera place_camera(const Scene& scene, const View& view);

/// Toward the sun. Unless the view fixes it, it lights the picture from one side, and leaves some in shade.
Vec3 place_sun(const Scene& scene, const View& view, const Camera& camera);

}  // namespace hogback
