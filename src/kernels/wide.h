#pragma once

// Plain loops that the compiler vectorises, built once for each wide instruction set and chosen at run time.
// It may reorder no arithmetic, so all give the same bytes. Use them where a profile asks: each triples the
// code.

#include "core/raster.h"
#include "kernels/simd.h"

namespace hogback {

#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__clang__)

template <class Body>
[[gnu::target("avx512f,avx512dq,avx512bw,avx512vl,prefer-vector-width=512"), gnu::flatten]] void loop_avx512(
    std::size_t begin, std::size_t end, const Body body) {
#pragma GCC ivdep
  for (std::size_t i = begin; i < end; ++i) body(i);
}

template <class Body>
[[gnu::target("avx2"), gnu::flatten]] void loop_avx2(std::size_t begin, std::size_t end, const Body body) {
#pragma GCC ivdep
  for (std::size_t i = begin; i < end; ++i) body(i);
}

#define HOGBACK_WIDE_LOOPS
#endif

/// Calls `body(i)` from `begin` to `end`, on this thread. No call may read or write what another writes.
template <class Body>
void wide_loop(std::size_t begin, std::size_t end, const Body& body) {
#ifdef HOGBACK_WIDE_LOOPS
  const kernels::Vectors vectors = kernels::vectors_in_use();
  if (vectors == kernels::Vectors::avx512) return loop_avx512(begin, end, body);
  if (vectors == kernels::Vectors::avx2) return loop_avx2(begin, end, body);
#endif
  for (std::size_t i = begin; i < end; ++i) body(i);
}

/// As for_cells.
template <class Body>
void for_cells_wide(std::size_t count, const Body& body) {
  for_blocks(count, kBlockCells, [&](std::size_t begin, std::size_t end) { wide_loop(begin, end, body); });
}

/// As map_cells.
template <class Value>
Field map_cells_wide(Size size, const Value& value) {
  Field field(size);
  for_cells_wide(size.cells(), [value, out = field.data()](std::size_t i) { out[i] = value(i); });
  return field;
}

}  // namespace hogback
