#include "session/random_name.h"

#include <fmt/format.h>

#include <random>

namespace hogback::session {

std::string random_name() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

}  // namespace hogback::session
