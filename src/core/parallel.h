#pragma once

// Parallel loops. Work is cut into pieces that never depend on the number of threads.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

namespace hogback {

/// Runs `work` with that many threads under every loop in it; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

/// The number of threads that a loop started here would use.
int thread_count();

/// Calls `task(0)` to `task(count - 1)` in any order. An exception ends the loop and reaches the caller.
void for_tasks(std::size_t count, const std::function<void(std::size_t)>& task);

/// Runs `work` so that every loop in it throws Cancelled once `stop` is set. Null keeps the caller's flag.
void with_stop(const std::atomic<bool>* stop, const std::function<void()>& work);

/// Throws Cancelled if that flag is set. A long loop on one thread calls it now and then.
void check_stop();

inline constexpr std::size_t kBlockCells = 16384;

/// The same for a loop over cells, once in every block of them.
inline void check_stop_at(std::size_t cell) {
  if (cell % kBlockCells == 0) check_stop();
}

constexpr std::size_t divide_up(std::size_t count, std::size_t piece) { return (count + piece - 1) / piece; }

/// Calls `body(begin, end)` for consecutive pieces of 0 to `count`.
template <class Body>
void for_blocks(std::size_t count, std::size_t piece, const Body& body) {
  for_tasks(divide_up(count, piece),
            [&](std::size_t block) { body(block * piece, std::min(count, (block + 1) * piece)); });
}

/// Calls `body(i)` for every index below `count`.
template <class Body>
void for_cells(std::size_t count, const Body& body) {
  for_blocks(count, kBlockCells, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

/// Calls `body(y)` for every row below `rows`.
template <class Body>
void for_rows(int rows, const Body& body) {
  for_blocks(rows, 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) body(static_cast<int>(y));
  });
}

/// The sum of `term(i)` below `count`, added in a fixed order.
template <class Term>
double sum_cells(std::size_t count, const Term& term) {
  std::vector<double> sums(divide_up(count, kBlockCells));
  for_blocks(count, kBlockCells, [&](std::size_t begin, std::size_t end) {
    double sum = 0;
    for (std::size_t i = begin; i < end; ++i) sum += term(i);
    sums[begin / kBlockCells] = sum;
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace hogback
