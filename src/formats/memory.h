#pragma once

#include <string_view>

#include "core/grid.h"
#include "formats/files.h"

namespace hogback {

/// The tightest limit on this process's control group and those above it, as the files under `root` tell it.
/// Infinite where there is none.
double container_limit(const Path& root);

/// Under `ulimit -v`, keeps malloc from reserving 64 MB for each thread. For a program to call at its start.
void spare_address_space();

/// Throws an InputError if `bytes` is more than the machine, its container or the process's limits allow.
/// `job` starts the message: "reading 900 x 900 samples".
void require_memory(double bytes, std::string_view job);

/// The same for a heightmap, before anything is allocated for the size that its header claims.
void require_reading_memory(Size size);

}  // namespace hogback
