#pragma once

#include <string>
#include <string_view>

namespace hogback {

/// The layer that keeps the weight that one of kMaterials had before further materials were laid over it. A
/// material with no look of its own shows the grain of that ground. No recipe can name such a layer.
inline std::string beneath_layer(std::string_view material) { return std::string(material) + " beneath"; }

inline bool is_beneath_layer(std::string_view name) { return name.ends_with(beneath_layer("")); }

}  // namespace hogback
