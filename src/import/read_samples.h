#pragma once

#include "codecs/samples.h"
#include "io/read_options.h"

namespace hogback {

/// Chooses the decoder for a file: by its name for raw samples, and by its content for the rest. The scale
/// and offset of the result give metres. Errors do not name the file.
Samples read_samples(const Path& path, const ReadOptions& options);

}  // namespace hogback
