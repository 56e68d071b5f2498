#pragma once

// Hillslope processes: talus sliding (thermal erosion) and soil creep (diffusion).

#include <cstddef>

namespace hogback::kernels {

/// One row of fields that share a stride, each readable one cell beyond the row on all sides.
struct TalusRow {
  const float* height;
  const float* talus;     ///< the steepest stable slope, as rise over run
  const float* mobility;  ///< from 0 to 1; nothing enters or leaves a cell at 0
  const float* bedrock;   ///< only what lies above it moves; null where anything may
  std::ptrdiff_t stride;
  std::size_t width;
  float cell_x;
  float cell_y;
};

/// Writes the row's heights after one step of sliding, and returns whether any changed.
bool slide_row(const TalusRow& row, float* out);

/// A strip of columns in two fields that share a stride.
struct CreepColumns {
  float* height;
  const float* rate;  ///< diffusivity x time / cell², for the implicit share of the step
  std::size_t stride;
  std::size_t width;
  std::size_t rows;
  float overshoot;  ///< 1 / the implicit share: 2 is Crank-Nicolson and 1 is backward Euler
};

/// Takes one diffusion step along each column, keeping the first and last rows fixed. `scratch` must have
/// room for 2 x width x rows floats.
void creep_columns(const CreepColumns& columns, float* scratch);

}  // namespace hogback::kernels
