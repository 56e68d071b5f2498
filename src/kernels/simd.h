#pragma once

// The choice of instruction set. Every choice gives the same bytes; only the speed differs.

#include <string>
#include <string_view>
#include <vector>

namespace hogback::kernels {

/// The instruction sets that were built and that this processor runs, from the fastest to "scalar".
std::vector<std::string> simd_targets();

/// Selects one of those, or "best", for the whole process. Call it while no kernel is running.
void use_simd(std::string_view name);

/// Returns the name of the instruction set that kernels currently use.
std::string simd_in_use();

/// The instruction set in use, reduced to the three cases that kernels/wide.h compiles loops for.
enum class Vectors { plain, avx2, avx512 };
Vectors vectors_in_use();

}  // namespace hogback::kernels
