#pragma once

#include "framework/effects.h"

namespace hogback {

/// The terrain after a pass. Settings that are left out take their defaults. Throws InputError or Cancelled,
/// or std::logic_error where the pass does what it has not declared.
Terrain apply_pass(const Pass& pass, const Terrain& terrain, const Settings& settings, PassContext& context);

/// What a pass that changes the number of samples makes of a layer that it is not given.
Terrain::Layer carry_layer(std::string_view name, const Terrain::Layer& layer, const Grid& grid, Size size,
                           const std::optional<Window>& window = {});

}  // namespace hogback
