#include "core/layers.h"

namespace hogback {
namespace {

LayerInfo info_of(std::string_view name) {
  for (const LayerInfo& layer : kKnownLayers) {
    if (layer.name == name) return layer;
  }
  return {name, name == kSlope ? LayerKind::derived : LayerKind::continuous, "", ""};
}

}  // namespace

LayerKind layer_kind(std::string_view name) { return info_of(name).kind; }

std::string_view kind_name(LayerKind kind) {
  constexpr std::array<std::string_view, 3> kNames{"continuous", "categorical", "derived"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view layer_unit(std::string_view name) { return info_of(name).unit; }

float absent_value(std::string_view name) { return info_of(name).absent; }

}  // namespace hogback
