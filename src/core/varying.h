#pragma once

#include <memory>

#include "core/terrain.h"

namespace hogback {

/// A value for each cell: one number everywhere, or a layer.
struct Varying {
  float uniform = 0;
  std::shared_ptr<const Field> field{};

  float operator[](std::size_t cell) const { return field ? (*field)[cell] : uniform; }
};

/// The layer of that name, or else the value that stands for it where the terrain lacks it.
inline Varying layer_or_absent(const Terrain& terrain, std::string_view name) {
  return {absent_value(name), terrain.find(name) != nullptr ? terrain.share(name) : nullptr};
}

}  // namespace hogback
