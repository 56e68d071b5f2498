#pragma once

#include "server/frame.h"
#include "server/server.h"
#include "server/workspace.h"

namespace hogback::server {

/// All that the page builds its controls from. studio/src/engine/engine.ts has its type.
Json schema(const Workspace& workspace, const std::optional<FirstRecipe>& first);

}  // namespace hogback::server
