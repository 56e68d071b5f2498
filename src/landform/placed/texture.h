#pragma once

// Keeps the old land's fine texture on slopes that a feature has made, or they would look too smooth.

#include "landform/placed/patch.h"

namespace hogback {

/// Adds to `change` as much of the land's own texture as the new slopes lack. Steeper ones get more. It adds
/// none where the change is 0, and fades out toward `outlets`.
void restore_texture(const Patch& patch, const Marks& outlets, Field& change);

}  // namespace hogback
