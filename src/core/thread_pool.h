#pragma once

// What core/parallel.cpp needs of a pool of threads: oneTBB's, or a plain one where there is no oneTBB.

#include <cstddef>
#include <functional>

namespace hogback::pool {

/// Runs `work` so that its loops use so many threads; 0 means one for each core.
void limit(int threads, const std::function<void()>& work);

/// The threads that a loop started here would use.
int size();

/// Either calls every task or throws.
void run(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace hogback::pool
