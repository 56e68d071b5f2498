#pragma once

// The values of keys that take points: Points, Waypoints and Polylines.

#include "core/parameter.h"

namespace hogback {

bool holds_points(const Value& value);

/// The same points in the form that the parameter takes, or unchanged if they do not fit it.
Value as_declared(const Parameter& parameter, Value value);

bool accepts_points(const Parameter& parameter, const Value& value);

/// What the parameter accepts, in words.
std::string accepted_points(const Parameter& parameter);

std::string points_text(const Value& value);

/// Reads "[[x, y], ...]", or "[x, y]" for one point. Pairs need no brackets.
std::optional<Value> parse_points(const Parameter& parameter, std::string_view text);

}  // namespace hogback
