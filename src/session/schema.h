#pragma once

#include "session/frame.h"
#include "session/options.h"
#include "session/workspace.h"

namespace hogback::session {

/// All that the page builds its controls from. studio/src/engine/engine.ts has its type.
Json schema(const Workspace& workspace, const std::optional<FirstRecipe>& first);

}  // namespace hogback::session
