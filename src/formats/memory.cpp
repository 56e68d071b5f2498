#include "formats/memory.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

#include "core/error.h"

namespace hogback {
namespace {

double usable_memory() {
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  static const double installed =
      std::min(static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page, container_limit("/"));
  double bytes = installed;
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    double mapped_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages;
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur) - mapped_pages * page);
  }
  // Linux does not enforce the second, but batch systems state a job's share with it.
  for (const auto resource : {RLIMIT_DATA, RLIMIT_RSS}) {
    if (getrlimit(resource, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  return bytes;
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

void require_memory(double bytes, std::string_view job) {
  const double usable = usable_memory();
  if (bytes <= usable) return;
  throw InputError(
      fmt::format("{} needs about {:.2f} GB of memory, and {:.2f} GB is available; use a smaller size", job,
                  bytes / 1e9, std::max(usable, 0.0) / 1e9));
}

void require_reading_memory(Size size) {
  require_memory(16.0 * static_cast<double>(size.cells()),
                 fmt::format("reading {} x {} samples", size.width, size.height));
}

}  // namespace hogback
