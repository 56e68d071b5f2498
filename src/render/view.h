#pragma once

// Perspective pictures, ray traced.

#include <memory>
#include <optional>

#include "core/progress.h"
#include "mesh/tile.h"
#include "render/picture.h"

namespace hogback {

/// The mesh and its search tree, at their peak.
inline constexpr double kSceneBytesPerCell = 240;
/// A picture while it is drawn.
inline constexpr double kViewBytesPerPixel = 19;

/// False where Hogback was built without Embree.
bool can_render();

enum class Viewpoint {
  aerial,
  path,  ///< at eye height on the layer `wash`
};

/// Degrees clockwise from north, and above the horizon.
struct Direction {
  double bearing;
  double elevation;
};

struct View {
  Viewpoint viewpoint = Viewpoint::aerial;
  Size size{1280, 720};
  int samples = 3;                  ///< rays in each pixel that shows detail; the rest get one
  std::optional<double> bearing{};  ///< that the camera looks along; chosen where not given
  std::optional<Direction> sun{};   ///< likewise
};

class Scene;

/// Draws one terrain, as often as needed.
class Renderer {
 public:
  /// `terrain` needs its colour, materials and occlusion. It and `tiles` must outlive the renderer.
  Renderer(const Terrain& terrain, const Tiles& tiles);
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  Renderer(Renderer&&) = delete;
  Renderer& operator=(Renderer&&) = delete;

  [[nodiscard]] Picture draw(const View& view, const Progress& progress = {}) const;

 private:
  const Tiles& tiles_;
  std::unique_ptr<Scene> scene_;
};

}  // namespace hogback
