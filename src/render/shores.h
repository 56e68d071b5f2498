#pragma once

#include "core/terrain.h"

namespace hogback {

/// Fields that are positive inside something, negative outside it, and cross 0 at its edge, between the
/// samples. Each is empty where there is none of it.
struct Shores {
  Field sea;
  Field lakes;
  Field voids;
};

Shores find_shores(const Terrain& terrain);

}  // namespace hogback
