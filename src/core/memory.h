#pragma once

#include <string_view>

#include "core/grid.h"

namespace hogback {

/// Throws an InputError if `bytes` is more than the machine, its container or the process's limits allow.
/// `job` starts the message: "reading 900 x 900 samples".
void require_memory(double bytes, std::string_view job);

/// Whether that would not throw.
bool fits_in_memory(double bytes);

/// The same for a heightmap, before anything is allocated for the size that its header claims.
void require_reading_memory(Size size);

}  // namespace hogback
