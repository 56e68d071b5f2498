#pragma once

#include <cstdint>

namespace hogback::platform {

/// Lets a listening socket take a port that has just been closed but not one that is in use, and keeps it
/// from child processes.
void prepare_listener(std::intptr_t socket);

/// Gives a listening socket the longest queue of connections that the system allows. Returns false on
/// failure.
bool lengthen_backlog(std::intptr_t socket);

}  // namespace hogback::platform
