#pragma once

#include <optional>
#include <string_view>
#include "core/parameter.h"

namespace hogback {

inline constexpr Parameter kHeightUnit{
    .name = "height_unit",
    .choices = "m|ft|us-ft|dm|cm|mm|km",
    .help = "The unit of the file's heights, where it states none or a wrong one.",
    .type = ParameterType::choice};

/// The metres in a unit of length, by any of its usual names in any letter case. Nothing for an unknown name.
std::optional<double> metres_in(std::string_view unit);

}  // namespace hogback
