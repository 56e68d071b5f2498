#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "session/options.h"

namespace hogback::server {

/// Serves the studio on loopback until `stop` is set. A `port` of 0 means any that is free. `ready` is given
/// the address to open.
void serve(const session::Options& options, int port, const std::atomic<bool>& stop,
           const std::function<void(const std::string& address)>& ready);

}  // namespace hogback::server
