#pragma once

#include <string>
#include <vector>

#include "framework/context.h"
#include "mesh/tile.h"

namespace hogback {

/// A photo that stands for a material.
struct MaterialPhoto {
  std::size_t material;  ///< its place in kMaterials
  std::string input;     ///< a file, or the name of an input
  float width;           ///< the metres that it covers from left to right
};

/// Throws an InputError where a photo is not among the inputs.
inline Tiles make_tiles(const std::vector<MaterialPhoto>& photos, const Inputs* inputs) {
  Tiles tiles;
  for (const MaterialPhoto& photo : photos)
    tiles.at(photo.material).emplace(find_input(inputs, photo.input), photo.width);
  return tiles;
}

}  // namespace hogback
