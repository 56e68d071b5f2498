#include "export/large/summary.h"

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "run/embed.h"

namespace hogback {

LandSummary::LandSummary(const Terrain& part, const Window& window, Size map,
                         const std::vector<std::string>& layers) {
  const std::vector<std::size_t> cells = sampled_cells(map);
  for (const std::string& name : layers) {
    const Terrain::Layer values = name == kSlope ? layer_with_voids(part, name) : part.share(name);
    const Statistics found = statistics(*values);
    has_voids_ = has_voids_ || (name == kHeight && found.voids > 0);
    if (found.voids == values->cells()) continue;
    Layer& layer = layers_[name] = {found.min, found.max, {}};
    if (!is_among(name, kDepthLayers)) continue;
    for (const std::size_t cell : cells) {
      const int x = static_cast<int>(cell % map.width) - window.x;
      const int y = static_cast<int>(cell / map.width) - window.y;
      if (values->contains(x, y) && (*values)(x, y) > 0) layer.depths.push_back((*values)(x, y));
    }
  }
}

LandSummary LandSummary::parse(const std::string& text) {
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    LandSummary summary;
    summary.has_voids_ = json.at("voids");
    for (const auto& [name, layer] : json.at("layers").items())
      summary.layers_[name] = {layer.at(0), layer.at(1), layer.at(2)};
    return summary;
  } catch (const nlohmann::json::exception&) {
    throw std::runtime_error("it is damaged");
  }
}

std::string LandSummary::text() const {
  nlohmann::json layers = nlohmann::json::object();
  for (const auto& [name, layer] : layers_) layers[name] = {layer.least, layer.most, layer.depths};
  return nlohmann::json{{"voids", has_voids_}, {"layers", layers}}.dump();
}

void LandSummary::add(const LandSummary& other) {
  has_voids_ = has_voids_ || other.has_voids_;
  for (const auto& [name, more] : other.layers_) {
    const auto [found, is_new] = layers_.try_emplace(name, more);
    if (is_new) continue;
    Layer& layer = found->second;
    layer.least = std::min(layer.least, more.least);
    layer.most = std::max(layer.most, more.most);
    layer.depths.insert(layer.depths.end(), more.depths.begin(), more.depths.end());
  }
}

std::optional<Range> LandSummary::range(std::string_view layer) const {
  const auto found = layers_.find(layer);
  if (found == layers_.end()) return std::nullopt;
  return Range{found->second.least, found->second.most};
}

float LandSummary::great_depth(std::string_view layer) const {
  constexpr double kShare = 0.99;
  const auto found = layers_.find(layer);
  return found == layers_.end() ? 0 : quantile_of(found->second.depths, kShare);
}

}  // namespace hogback
