#pragma once

#include "server/guard.h"
#include "session/session.h"

namespace hogback::server {

/// Serves the page, and each of the session's requests as POST /api/NAME. `http` must stop before the other
/// arguments are destroyed.
void add_routes(httplib::Server& http, const Guard& guard, const session::Session& session,
                const std::atomic<bool>& closing);

}  // namespace hogback::server
