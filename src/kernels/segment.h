#pragma once

// Finds the samples of a small raster that lie near a line segment, and where they lie beside it.

#include <cstddef>
#include <cstdint>

namespace hogback::kernels {

/// Samples are taken in chunks of this many along a row.
inline constexpr int kChunkSamples = 8;

/// Sample (x, y) lies ((first_x + x) cell_x - start_x + warp_x, likewise for y) from the segment's start.
struct SegmentSearch {
  float first_x, first_y;
  float cell_x, cell_y;
  float start_x, start_y;
  const float* warp_x;  ///< for each sample
  const float* warp_y;
  int width;           ///< of the raster, which has at most 65,536 samples
  float run_x, run_y;  ///< from the segment's start to its end
  float reach;
  int west, chunks;  ///< the columns to search
  int north, south;  ///< the rows, up to but not including `south`
};

struct Chunk {
  std::uint16_t sample;  ///< the index of its first sample
  std::uint16_t place;   ///< where its values start in the arrays of NearChunks
};

/// Each array has room for all that is searched.
struct NearChunks {
  Chunk* chunks;
  float* beyond;  ///< the share of the way along the segment's line, which goes on past its ends
  float* distance;
  float* right;  ///< of that line, looking from the start to the end
};

/// Lists the chunks in which any sample is within reach, and returns their number.
std::size_t find_near_chunks(const SegmentSearch& search, const NearChunks& out);

}  // namespace hogback::kernels
