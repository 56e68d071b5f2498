// libFuzzer's way in. HOGBACK_FUZZ names the target.

#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  static const char* const chosen = std::getenv("HOGBACK_FUZZ");
  for (const hogback::fuzz::Target& target : hogback::fuzz::kTargets) {
    if (chosen == nullptr || target.name != chosen) continue;
    target.feed({reinterpret_cast<const char*>(bytes), count});
    return 0;
  }
  throw std::invalid_argument("set HOGBACK_FUZZ to the name of a folder in fuzz/seeds");
}
