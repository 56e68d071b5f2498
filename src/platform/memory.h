#pragma once

#include <filesystem>

namespace hogback::platform {

/// The bytes that this process may use: the least of the machine's memory, its container's limit and its own
/// limits. `stack_bytes` is address space that its threads will reserve.
double memory_limit(double stack_bytes);

/// The tightest limit on this process's control group and those above it, as the files under `root` state it.
/// Infinite where there is none.
double container_limit(const std::filesystem::path& root);

/// Makes all threads share this many of malloc's arenas, each of which keeps the memory that it has used.
void limit_malloc_arenas(int count);

/// Returns to the system the memory that malloc holds but does not use.
void trim_heap();

/// Under `ulimit -v`, keeps malloc from reserving 64 MB for each thread. Call it when a program starts.
void spare_address_space();

}  // namespace hogback::platform
