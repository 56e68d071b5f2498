#pragma once

// "Wide" loops are plain loops that the compiler vectorises. Each is compiled for the baseline, AVX2 and
// AVX-512, and one version is chosen at run time. The compiler may not reorder arithmetic, so all three give
// the same bytes. Use them only where a profile shows a gain, because they triple the code size.

#include "core/raster.h"
#include "core/varying.h"
#include "kernels/simd.h"

namespace hogback {

#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)

template <class Work>
#ifdef __clang__
[[gnu::target("avx512f,avx512dq,avx512bw,avx512vl"), clang::min_vector_width(512)]]
#else
[[gnu::target("avx512f,avx512dq,avx512bw,avx512vl,prefer-vector-width=512")]]
#endif
[[gnu::flatten]] auto
with_avx512(const Work work) {
  return work();
}

template <class Work>
[[gnu::target("avx2"), gnu::flatten]] auto with_avx2(const Work work) {
  return work();
}

#define HOGBACK_WIDE_LOOPS
#endif

// Goes before a loop in which no round reads or writes what another writes.
#if !defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__)
#define HOGBACK_INDEPENDENT_LOOP
#elif defined(__clang__)
#define HOGBACK_INDEPENDENT_LOOP _Pragma("clang loop vectorize(assume_safety) interleave_count(1)")
#else
#define HOGBACK_INDEPENDENT_LOOP _Pragma("GCC ivdep")
#endif

// Goes before the call of such a loop's body, which Clang would otherwise leave a call if it is long.
#if defined(HOGBACK_WIDE_LOOPS) && __has_cpp_attribute(clang::always_inline)
#define HOGBACK_INLINED [[clang::always_inline]]
#else
#define HOGBACK_INLINED
#endif

/// A layer or a single number, in a form that the compiler can vectorise. Capture it by value, as you should
/// plain numbers too: a load that happens on only one side of a condition keeps a loop scalar.
class Values {
 public:
  explicit Values(const Varying& varying) : Values(varying.field.get(), varying.uniform) {}
  /// `otherwise` stands in for a field that is null or empty.
  Values(const Field* field, float otherwise)
      : data_(field != nullptr && !field->empty() ? field->data() : nullptr), otherwise_(otherwise) {}

  float operator[](std::size_t i) const { return data_ != nullptr ? data_[i] : otherwise_; }

 private:
  const float* data_;
  float otherwise_;
};

/// Returns `work()`, with everything that it calls inlined and compiled for the instruction set in use.
template <class Work>
auto with_best_simd(const Work& work) {
#ifdef HOGBACK_WIDE_LOOPS
  const kernels::Vectors vectors = kernels::vectors_in_use();
  if (vectors == kernels::Vectors::avx512) return with_avx512(work);
  if (vectors == kernels::Vectors::avx2) return with_avx2(work);
#endif
  return work();
}

/// Calls `body(i)` from `begin` to `end`, on this thread. No call may read or write what another writes.
template <class Body>
void wide_loop(std::size_t begin, std::size_t end, const Body& body) {
  with_best_simd([=] {
    HOGBACK_INDEPENDENT_LOOP
    for (std::size_t i = begin; i < end; ++i) HOGBACK_INLINED body(i);
  });
}

/// Calls `body(i)` for every index below `count`, in parallel and vectorised. The rules of wide_loop apply.
template <class Body>
void for_cells_wide(std::size_t count, const Body& body) {
  for_blocks(count, kBlockCells, [&](std::size_t begin, std::size_t end) { wide_loop(begin, end, body); });
}

/// Whether `test(i)` holds for any index below `count`.
template <class Test>
bool any_cell(std::size_t count, const Test& test) {
  std::atomic<bool> any = false;
  for_blocks(count, kBlockCells, [&](std::size_t begin, std::size_t end) {
    const auto search = [=] {
      unsigned found = 0;
      for (std::size_t i = begin; i < end; ++i) found |= static_cast<unsigned>(test(i));
      return found != 0;
    };
    if (!any && with_best_simd(search)) any = true;
  });
  return any;
}

/// Returns a field of `value(i)` for every cell, computed in parallel and vectorised.
template <class Value>
Field map_cells_wide(Size size, const Value& value) {
  Field field(size);
  for_cells_wide(size.cells(), [value, out = field.data()](std::size_t i) { out[i] = value(i); });
  return field;
}

}  // namespace hogback
