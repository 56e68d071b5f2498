#pragma once

#include <span>
#include <string_view>

#include "passes/pass.h"

namespace hogback {

/// Every kind of pass, in the order of the reference.
std::span<const Pass> catalogue();

/// Throws an InputError that suggests the nearest kind.
const Pass& find_pass(std::string_view kind);

}  // namespace hogback
