#pragma once

// Arithmetic on runs of floats.

#include <cstddef>
#include <optional>
#include <span>

namespace hogback::kernels {

/// out[i] = the sum over k of weights[k] * rows[k][i]. `out` overlaps no row.
void weigh_rows(std::span<const float* const> rows, const float* weights, std::size_t count, float* out);

/// The weights that turn a row into one of `length` samples.
struct RowTaps {
  const int* first;      ///< for each new sample, the first old one that it weighs. It never falls.
  const float* weights;  ///< of every new sample's first tap, then of every one's second, and so on
  int count;             ///< the taps of each
  std::size_t length;
  /// Sums start from the value under this tap, so that their rounding follows the relief and not the
  /// altitude. The weights must then add up to 1.
  std::optional<int> base{};
};

/// It is vectorised where the new samples are no further apart than the old.
void resample_row(std::span<const float> row, const RowTaps& taps, float* out);

/// values[i] = values[i] ^ exponent, to about 1 part in a million; 0 where the value is not positive.
/// The exponents 0.5 and 1 are exact.
void raise_to_power(float* values, std::size_t count, float exponent);

}  // namespace hogback::kernels
