#pragma once

// What a pass will do with some settings, known from its declaration before it runs. With no settings, these
// give what it always does.

#include "framework/pass.h"

namespace hogback {

/// The layer that the settings name as the mask, or null.
const std::string* mask_of(const Settings& settings);

/// The layers that the pass cannot do without. `slope` may be among them.
std::vector<std::string> layers_read(const Pass& pass, const Settings& settings);

/// The other layers that can change its result.
std::vector<std::string> layers_read_if_present(const Pass& pass, const Settings& settings);

/// Both of those, with `height` in the place of `slope`: every stored layer that the pass is given.
std::vector<std::string> layers_given(const Pass& pass, const Settings& settings);

/// A pass that changes the number of samples also resamples every other layer.
std::vector<std::string> layers_written(const Pass& pass, const Settings& settings);

/// The number of samples that the pass works on.
Size work_size_of(const Pass& pass, const Grid& grid, const Settings& settings,
                  std::optional<Size> final_size);

Grid grid_after(const Pass& pass, const Grid& grid, const Settings& settings, std::optional<Size> final_size);

/// The reach in cells of a local pass, with that of the layers that its settings name. Nothing if it is not
/// local.
std::optional<int> reach_of(const Pass& pass, const Grid& grid, const Settings& settings);

/// Whether the pass changes the number of samples to the size that the user asks for, having none of its own.
bool follows_final_size(const Pass& pass, const Settings& settings);

}  // namespace hogback
