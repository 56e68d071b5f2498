#include "core/terrain.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/error.h"
#include "core/text.h"

namespace hogback {

Terrain::Terrain(Grid grid, Field height) : grid_(std::move(grid)) {
  check_grid(grid_);
  set(kHeight, std::move(height));
}

Terrain::Terrain(Grid grid, const Layers& layers) : grid_(std::move(grid)) {
  check_grid(grid_);
  for (const auto& [name, layer] : layers) set_shared(name, layer);
}

Terrain Terrain::restricted_to(std::vector<std::string> names) const {
  Terrain part(grid_, Layers());
  for (const auto& [name, layer] : layers_) {
    if (is_among(name, names)) part.set_shared(name, layer);
  }
  part.features_ = features_;
  part.declared_ = std::make_shared<const std::vector<std::string>>(std::move(names));
  return part;
}

const Terrain::Layer& Terrain::share(std::string_view name) const {
  if (find(name) == nullptr)
    throw InputError(fmt::format("there is no layer '{}'; {}", name, suggest(name, layer_names())));
  return layers_.find(name)->second;
}

const Field* Terrain::find(std::string_view name) const {
  const auto found = layers_.find(name);
  if (found != layers_.end()) return found->second.get();
  if (declared_ != nullptr && !is_among(name, *declared_)) fail_as_undeclared(name);
  if (is_among(name, withheld_)) throw std::logic_error(fmt::format("the layer '{}' was not kept", name));
  return nullptr;
}

bool Terrain::has(std::string_view name) const { return is_among(name, withheld_) || find(name) != nullptr; }

std::vector<std::string> Terrain::layer_names() const {
  std::vector<std::string> names;
  names.reserve(layers_.size());
  for (const auto& entry : layers_) names.push_back(entry.first);
  return names;
}

void Terrain::set(std::string_view name, Field values) {
  set_shared(name, std::make_shared<const Field>(std::move(values)));
}

void Terrain::set_shared(std::string_view name, Layer layer) {
  if (layer->size() != size() || layer->empty()) throw std::logic_error("a layer must have its grid's size");
  if (name == kHeight) height_ = layer;
  layers_[std::string(name)] = std::move(layer);
}

void Terrain::fail_as_undeclared(std::string_view name) {
  throw std::logic_error(fmt::format("a pass reads the layer '{}' without declaring it", name));
}

}  // namespace hogback
