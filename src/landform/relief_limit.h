#pragma once

// Keeps a sculpting pass, whose effect grows with one length, in proportion to the land.

#include <functional>
#include <string>
#include <vector>

#include "core/raster.h"

namespace hogback {

/// Returns `sculpt(length)`, unless that moves the land by more than its relief and more than a cell's width.
/// Then the relief takes the place of the length and limits every move, and a note names `key`.
Field sculpt_within_relief(const Field& height, const Grid& grid, std::string_view key, float length,
                           const std::function<Field(float)>& sculpt, std::vector<std::string>& notes);

}  // namespace hogback
