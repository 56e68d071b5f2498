#include "render/view.h"

#include "render/camera.h"
#include "render/lighting.h"

namespace hogback {
namespace {

/// A pixel that differs from a neighbour by more than this, out of 255 and over the number of samples, gets
/// all its rays. The rest keep their first.
constexpr int kDetail = 42;

/// Rolls the highlights off as film does.
Pixel develop(Vec3 light) {
  const auto channel = [](float value) {
    const float x = std::max(value, 0.0F);
    return srgb_byte(x * (1.5F * x + 0.16F) / (x * (1.42F * x + 0.6F) + 0.26F));
  };
  return {channel(light.x), channel(light.y), channel(light.z)};
}

int contrast_at(const Picture& picture, int x, int y) {
  int most = 0;
  for (const auto& [u, v] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
    if (picture.contains(u, v)) most = std::max(most, std::abs(picture(u, v)[1] - picture(x, y)[1]));
  }
  return most;
}

/// Adds up the light in each pixel.
class Film {
 public:
  Film(const View& view, const Camera& camera, const Lighting& lighting, const Progress& progress)
      : view_(view), camera_(camera), lighting_(lighting), progress_(progress), sums_(view.size, {}) {}

  /// Takes the samples from `first` up to `last` in each pixel where `wanted(x, y)`.
  template <class Wanted>
  void expose(int first, int last, const Wanted& wanted) {
    constexpr int kSide = 4;  // of the squares that fill a bundle
    for_blocks(view_.size.height, kSide, [&](std::size_t top, std::size_t bottom) {
      Shots shots;
      for (int x = 0; x < view_.size.width; ++x) {
        for (auto y = static_cast<int>(top); y < static_cast<int>(bottom); ++y) {
          if (!wanted(x, y)) continue;
          for (int n = first; n < last; ++n) add(shots, x, y, n);
        }
      }
      fire(shots);
    });
  }

  [[nodiscard]] Vec3 sum(int x, int y) const { return sums_(x, y); }

 private:
  struct Shots {
    std::size_t count = 0;
    Bundle<Ray> rays;
    std::array<Vec3, kBundle> shifts;
    std::array<std::size_t, kBundle> pixels{};
  };

  /// Steps by irrational shares spread any number of samples evenly.
  static float spread(int n, float start, float step) {
    const float place = start + step * static_cast<float>(n);
    return place - std::floor(place);
  }

  void add(Shots& shots, int x, int y, int n) {
    shots.rays[shots.count] = camera_.ray(static_cast<float>(x) + spread(n, 0.25F, 0.754878F),
                                          static_cast<float>(y) + spread(n, 0.3F, 0.569840F));
    // All pixels take the same points of the sun, as random ones would stipple the edges of shadows.
    // Neighbours start on different ones, so that such an edge shows as contrast.
    const int point = (n + x + 2 * y) % view_.samples;
    shots.shifts[shots.count] =
        Vec3{spread(point, 0.5F, 0.819173F), spread(point, 0.5F, 0.671044F), spread(point, 0.5F, 0.549700F)} -
        Vec3{0.5F, 0.5F, 0.5F};
    shots.pixels[shots.count] = sums_.index(x, y);
    if (++shots.count == kBundle) fire(shots);
  }

  void fire(Shots& shots) {
    progress_.check();
    std::fill(shots.rays.begin() + static_cast<std::ptrdiff_t>(shots.count), shots.rays.end(), std::nullopt);
    const Lighting::Lights lights = lighting_.along(shots.rays, shots.shifts);
    for (std::size_t n = 0; n < shots.count; ++n) sums_[shots.pixels[n]] += lights[n];
    shots.count = 0;
  }

  const View& view_;
  const Camera& camera_;
  const Lighting& lighting_;
  const Progress& progress_;
  Raster<Vec3> sums_;
};

}  // namespace

Renderer::Renderer(const Terrain& terrain, const Tiles& tiles)
    : tiles_(tiles), scene_(std::make_unique<Scene>(terrain)) {}
Renderer::~Renderer() = default;

Picture Renderer::draw(const View& view, const Progress& progress) const {
  const Camera camera = place_camera(*scene_, view);
  const Lighting lighting(*scene_, tiles_, place_sun(*scene_, view, camera), camera.pixel());
  Film film(view, camera, lighting, progress);
  film.expose(0, 1, [](int, int) { return true; });
  const Picture rough = map_points<Pixel>(view.size, [&](int x, int y) { return develop(film.sum(x, y)); });
  const Raster<std::uint8_t> detailed = map_points<std::uint8_t>(
      view.size, [&](int x, int y) { return contrast_at(rough, x, y) * view.samples > kDetail; });
  film.expose(1, view.samples, [&](int x, int y) { return detailed(x, y) != 0; });
  return map_points<Pixel>(view.size, [&](int x, int y) {
    return detailed(x, y) != 0 ? develop(film.sum(x, y) * (1 / static_cast<float>(view.samples)))
                               : rough(x, y);
  });
}

}  // namespace hogback
