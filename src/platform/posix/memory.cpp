#include "platform/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hogback::platform {
namespace {

using Path = std::filesystem::path;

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

}  // namespace

double memory_limit(double stack_bytes) {
  static const double installed =
      std::min(static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page_bytes(), container_limit("/"));
  static const double mapped_at_first = mapped_bytes();  // estimates include what has been read since
  // Linux does not enforce RLIMIT_RSS, but batch systems state a job's share with it.
  return std::min({installed, soft_limit(RLIMIT_RSS), soft_limit(RLIMIT_DATA) - stack_bytes,
                   soft_limit(RLIMIT_AS) - mapped_at_first - stack_bytes});
}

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

void limit_malloc_arenas([[maybe_unused]] int count) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, count);
#endif
}

void trim_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void spare_address_space() {
  if (std::isfinite(soft_limit(RLIMIT_AS))) limit_malloc_arenas(1);
}

}  // namespace hogback::platform
