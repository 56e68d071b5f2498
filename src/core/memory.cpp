#include "core/memory.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/parallel.h"
#include "platform/memory.h"

namespace hogback {
namespace {

/// What no estimate counts: the program and its libraries, and GDAL's cache.
constexpr double kOwnBytes = 150e6;

/// Address space for each thread's stack, in the engine's pool and in Embree's.
constexpr double kThreadBytes = 10e6;

double usable_bytes() { return platform::memory_limit(kThreadBytes * thread_count()) - kOwnBytes; }

}  // namespace

bool fits_in_memory(double bytes) { return bytes <= usable_bytes(); }

void require_memory(double bytes, std::string_view job) {
  const double usable = usable_bytes();
  if (bytes <= usable) return;
  if (usable <= 0)
    throw InputError("the limit on memory leaves no room for any land; raise it, or use fewer threads");
  throw InputError(
      fmt::format("{} needs about {:.2f} GB of memory, and {:.2f} GB is available; use a smaller size", job,
                  bytes / 1e9, usable / 1e9));
}

void require_reading_memory(Size size) {
  require_memory(16.0 * static_cast<double>(size.cells()),
                 fmt::format("reading {} x {} samples", size.width, size.height));
}

}  // namespace hogback
