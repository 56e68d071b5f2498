#include "commands.h"

namespace hogback::cli {

void studio(const StudioArguments& /*arguments*/, const std::atomic<bool>& /*stop*/) {
  throw std::runtime_error("this Hogback was built without the studio");
}

}  // namespace hogback::cli
