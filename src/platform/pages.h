#pragma once

#include <cstddef>

namespace hogback::platform {

/// Memory straight from the system, in huge pages where it has them. Returns null when there is none left.
void* map_pages(std::size_t bytes) noexcept;

void unmap_pages(void* memory, std::size_t bytes) noexcept;

}  // namespace hogback::platform
