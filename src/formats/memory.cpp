#include "formats/memory.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

#include "core/error.h"
#include "core/parallel.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hogback {
namespace {

/// What no estimate counts: the program and its libraries, and GDAL's cache.
constexpr double kOwnBytes = 150e6;

/// Address space for each thread's stack, in the engine's pool and in Embree's.
constexpr double kThreadBytes = 10e6;

double page_bytes() { return static_cast<double>(sysconf(_SC_PAGESIZE)); }

double soft_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  const bool set = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return set ? static_cast<double>(limit.rlim_cur) : INFINITY;
}

double mapped_bytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * page_bytes();
}

double usable_memory() {
  static const double installed =
      std::min(static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page_bytes(), container_limit("/"));
  static const double mapped_at_first = mapped_bytes();  // estimates include what has been read since
  const double stacks = kThreadBytes * thread_count();
  // Linux does not enforce RLIMIT_RSS, but batch systems state a job's share with it.
  return std::min({installed, soft_limit(RLIMIT_RSS), soft_limit(RLIMIT_DATA) - stacks,
                   soft_limit(RLIMIT_AS) - mapped_at_first - stacks}) -
         kOwnBytes;
}

}  // namespace

double container_limit(const Path& root) {
  double least = INFINITY;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool second_version = line.starts_with("0::/");
    if (!second_version && line.find(":memory:/") == std::string::npos) continue;
    Path group = root / (second_version ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
    for (const Path& part : "." / Path(line.substr(line.find('/') + 1))) {
      group /= part;
      double bytes = 0;
      if (std::ifstream(group / (second_version ? "memory.max" : "memory.limit_in_bytes")) >> bytes)
        least = std::min(least, bytes);
    }
  }
  return least;
}

void spare_address_space() {
#ifdef __GLIBC__
  if (std::isfinite(soft_limit(RLIMIT_AS))) mallopt(M_ARENA_MAX, 1);
#endif
}

void require_memory(double bytes, std::string_view job) {
  const double usable = usable_memory();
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
