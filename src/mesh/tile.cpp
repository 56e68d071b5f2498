#include "mesh/tile.h"

namespace hogback {
namespace {

/// A coarser mipmap level is used while the blur is wider than this many texels. It is about the square root
/// of 2, which picks the level whose texels are nearest to the blur in size.
constexpr float kMostBlurTexels = 1.4F;

}  // namespace

Tile::Tile(const Terrain& photo, float width)
    : width_(width),
      height_(width * static_cast<float>(photo.size().height) / static_cast<float>(photo.size().width)) {
  const std::array channels{&photo.layer(kColour[0]), &photo.layer(kColour[1]), &photo.layer(kColour[2])};
  levels_.push_back(map_cells<Vec3>(photo.size(), [&](std::size_t i) {
    return Vec3{(*channels[0])[i], (*channels[1])[i], (*channels[2])[i]};
  }));
  while (levels_.back().cells() > 1) {
    const Raster<Vec3>& fine = levels_.back();
    levels_.push_back(map_points<Vec3>({(fine.width() + 1) / 2, (fine.height() + 1) / 2}, [&](int x, int y) {
      const int east = (2 * x + 1) % fine.width();
      const int south = (2 * y + 1) % fine.height();
      return (fine(2 * x, 2 * y) + fine(east, 2 * y) + fine(2 * x, south) + fine(east, south)) * 0.25F;
    }));
  }
}

Vec3 Tile::sample(std::size_t level, float u, float v) const {
  const Raster<Vec3>& image = levels_[level];
  struct Between {
    int first;
    int second;
    float share;
  };
  const auto locate = [](float repeats, int count) {
    const float place = (repeats - std::floor(repeats) + 1) * static_cast<float>(count) - 0.5F;
    const int first = static_cast<int>(place);
    return Between{first % count, (first + 1) % count, place - static_cast<float>(first)};
  };
  const Between x = locate(u / width_, image.width());
  const Between y = locate(v / height_, image.height());
  return mix(mix(image(x.first, y.first), image(x.second, y.first), x.share),
             mix(image(x.first, y.second), image(x.second, y.second), x.share), y.share);
}

Vec3 Tile::at(Vec3 position, Vec3 normal, float blur) const {
  std::size_t level = 0;
  while (level + 1 < levels_.size() &&
         kMostBlurTexels * width_ < blur * static_cast<float>(levels_[level].width()))
    ++level;
  const Vec3 weight = (normal * normal) * (normal * normal);
  return (sample(level, position.z, -position.y) * weight.x +
          sample(level, position.x, position.z) * weight.y +
          sample(level, position.x, -position.y) * weight.z) *
         (1 / (weight.x + weight.y + weight.z));
}

}  // namespace hogback
