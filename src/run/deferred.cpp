#include "run/deferred.h"

#include "framework/apply.h"

namespace hogback {

Terrain::Layer DeferredLayer::values(std::string_view name, const std::optional<Window>& part) const {
  if (!part) return carry_layer(name, source, grid, size, window);
  const Window whole = window.value_or(Window{0, 0, size});
  return carry_layer(name, source, grid, size, Window{whole.x + part->x, whole.y + part->y, part->size});
}

Terrain with_deferred(Terrain terrain, const DeferredLayers& deferred,
                      const std::vector<std::string>& names) {
  for (const auto& [name, layer] : deferred) {
    if (is_among(name, names)) terrain.set_shared(name, layer.values(name));
  }
  return terrain;
}

}  // namespace hogback
