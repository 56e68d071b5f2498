#include "framework/pass.h"

#include <cmath>

#include "filter/slope.h"

namespace hogback {

Terrain::Layer read_layer(const Terrain& terrain, std::string_view name) {
  if (name != kSlope) return terrain.share(name);
  return std::make_shared<const Field>(slope_degrees(terrain.height(), terrain.grid()));
}

Size chosen_size(const Grid& grid, std::optional<int> size, std::optional<double> scale,
                 std::optional<Size> final_size) {
  if (!size && !scale && final_size) return *final_size;
  return grid.size_for(
      size ? *size : std::max<std::int64_t>(std::llround(grid.size.longer_side() * scale.value_or(2)), 2));
}

}  // namespace hogback
