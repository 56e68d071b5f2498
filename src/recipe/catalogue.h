#pragma once

#include <span>
#include <string_view>

#include "framework/apply.h"

namespace hogback {

/// Every kind of pass, in the order of the reference.
std::span<const Pass> catalogue();

/// Throws an InputError that suggests the nearest kind.
const Pass& find_pass(std::string_view kind);

/// The kinds of pass that write this layer whatever their settings.
std::vector<std::string> passes_that_write(std::string_view layer);

}  // namespace hogback
