#include "core/terrain.h"

#include <fmt/format.h>

#include "core/error.h"

namespace hogback {

std::string_view layer_unit(std::string_view name) {
  for (const LayerInfo& layer : kKnownLayers) {
    if (layer.name == name) return layer.unit;
  }
  return {};
}

float absent_value(std::string_view name) {
  for (const LayerInfo& layer : kKnownLayers) {
    if (layer.name == name) return layer.absent;
  }
  return 0;
}

Terrain::Terrain(Grid grid, Field height) : grid_(std::move(grid)) {
  check_grid(grid_);
  set(kHeight, std::move(height));
}

const Terrain::Layer& Terrain::share(std::string_view name) const {
  const auto found = layers_.find(name);
  if (found == layers_.end()) {
    throw InputError(fmt::format("there is no layer '{}'; {}", name, suggest(name, layer_names())));
  }
  return found->second;
}

const Field* Terrain::find(std::string_view name) const {
  const auto found = layers_.find(name);
  return found == layers_.end() ? nullptr : found->second.get();
}

std::vector<std::string> Terrain::layer_names() const {
  std::vector<std::string> names;
  names.reserve(layers_.size());
  for (const auto& entry : layers_) names.push_back(entry.first);
  return names;
}

void Terrain::set(std::string_view name, Field values) {
  if (values.size() != size() || values.empty()) throw std::logic_error("a layer must have its grid's size");
  const Layer& layer = layers_[std::string(name)] = std::make_shared<const Field>(std::move(values));
  if (name == kHeight) height_ = layer;
}

}  // namespace hogback
