#include "platform/socket.h"

#include <winsock2.h>

namespace hogback::platform {

// Here SO_REUSEADDR would take a port that is in use, and one that has just been closed is free without it.
void prepare_listener(std::intptr_t socket) {
  const BOOL yes = TRUE;
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes), sizeof(yes));
}

bool lengthen_backlog(std::intptr_t socket) { return listen(socket, SOMAXCONN) == 0; }

}  // namespace hogback::platform
