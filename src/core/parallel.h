#pragma once

// Parallel loops and cancellation. Work is cut into pieces that never depend on the number of threads, so
// results do not depend on it either. Every loop checks for cancellation before each piece.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

namespace hogback {

/// Runs `work` so that every parallel loop in it uses `threads` threads; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

/// The number of threads that a loop started here would use.
int thread_count();

/// Calls `task(0)` to `task(count - 1)` in any order. An exception ends the loop and reaches the caller.
void for_tasks(std::size_t count, const std::function<void(std::size_t)>& task);

/// Makes `work` cancellable: once `*stop` is true, every parallel loop in it throws Cancelled. If `stop` is
/// null, the caller's cancellation flag stays in force.
void with_cancellation(const std::atomic<bool>* stop, const std::function<void()>& work);

/// Checks for cancellation: throws Cancelled if the flag given to the enclosing with_stop is set. A long
/// serial loop must call this now and then.
void check_cancelled();

/// Has this thread call `poll` before each such check, until it is null again. That is for where no other
/// thread can be started to set the flag.
void poll_at_checks(const std::function<void()>* poll);

/// The number of cells in one task of a parallel loop.
inline constexpr std::size_t kBlockCells = 16384;

/// Checks for cancellation once every kBlockCells cells. It is cheap enough to call for every cell.
inline void check_cancelled_at(std::size_t cell) {
  if (cell % kBlockCells == 0) check_cancelled();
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
