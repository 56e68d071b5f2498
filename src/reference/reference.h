#pragma once

// The declarations of the passes, for people and for programs.

#include <span>
#include <string>

#include "framework/effects.h"

namespace hogback {

/// Help for a terminal.
std::string pass_help(const Pass& pass);

/// A JSON list with an object for each pass.
std::string passes_json(std::span<const Pass> passes);

/// A JSON list with an object for each parameter, as in a pass.
std::string parameters_json(std::span<const Parameter> parameters);

/// The page docs/passes.md.
std::string passes_markdown(std::span<const Pass> passes);

}  // namespace hogback
