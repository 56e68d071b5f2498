#include "formats/memory.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include "core/error.h"

namespace hogback {
namespace {

/// The tightest limit on this process's control group and those above it, or `most`.
double container_limit(double most) {
  const auto lower_to = [&](const std::filesystem::path& file) {
    double bytes = 0;
    if (std::ifstream(file) >> bytes) most = std::min(most, bytes);
  };
  lower_to("/sys/fs/cgroup/memory/memory.limit_in_bytes");
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    std::filesystem::path group = "/sys/fs/cgroup";
    lower_to(group / "memory.max");
    for (const auto& part : std::filesystem::path(line.substr(4))) lower_to((group /= part) / "memory.max");
  }
  return most;
}

double usable_memory() {
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  double bytes = container_limit(static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page);
  double mapped_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages;
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur) - mapped_pages * page);
  }
  if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  return bytes;
}

}  // namespace

void require_memory(double bytes, std::string_view job) {
  const double usable = usable_memory();
  if (bytes <= usable) return;
  throw InputError(
      fmt::format("{} needs about {:.2f} GB of memory, and {:.2f} GB is available; use a smaller size", job,
                  bytes / 1e9, usable / 1e9));
}

void require_reading_memory(Size size) {
  require_memory(16.0 * static_cast<double>(size.cells()),
                 fmt::format("reading {} x {} samples", size.width, size.height));
}

}  // namespace hogback
