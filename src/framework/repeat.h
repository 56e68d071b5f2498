#pragma once

#include <string_view>

namespace hogback {

/// A pass that declares a flag of this name can take its settings from an earlier step of its kind.
/// recipe/repeats.h gives the rule.
inline constexpr std::string_view kRepeatName = "repeat";

}  // namespace hogback
