#include "platform/socket.h"

#include <fcntl.h>
#include <sys/socket.h>

namespace hogback::platform {

void prepare_listener(std::intptr_t socket) {
  const int yes = 1;
  setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC);
}

bool lengthen_backlog(std::intptr_t socket) { return listen(static_cast<int>(socket), SOMAXCONN) == 0; }

}  // namespace hogback::platform
