#pragma once

#include "core/terrain.h"

namespace hogback {

/// Signed fields from which outlines are traced. Each is positive inside its feature and negative outside,
/// and crosses 0 where the edge lies between two samples. A field is empty if the terrain has no such
/// feature.
struct Shores {
  Field sea;
  Field lakes;
  Field voids;
};

Shores find_shores(const Terrain& terrain);

}  // namespace hogback
