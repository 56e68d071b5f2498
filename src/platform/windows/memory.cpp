#include "platform/memory.h"

#include <windows.h>

#include <cmath>

namespace hogback::platform {

double memory_limit(double /*stack_bytes*/) {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof(status);
  return GlobalMemoryStatusEx(&status) != 0 ? static_cast<double>(status.ullTotalPhys) : INFINITY;
}

// These three are for glibc's malloc.
void limit_malloc_arenas(int /*count*/) {}
void trim_heap() {}
void spare_address_space() {}

}  // namespace hogback::platform
