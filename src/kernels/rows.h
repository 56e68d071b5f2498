#pragma once

// Arithmetic on runs of floats.

#include <cstddef>
#include <span>

namespace hogback::kernels {

/// out[i] = the sum over k of weights[k] * rows[k][i]. `out` overlaps no row.
void weigh_rows(std::span<const float* const> rows, const float* weights, std::size_t count, float* out);

/// values[i] = values[i] ^ exponent, to about 1 part in a million; 0 where the value is not positive.
/// The exponents 0.5 and 1 are exact.
void raise_to_power(float* values, std::size_t count, float exponent);

}  // namespace hogback::kernels
