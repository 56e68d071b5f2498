#pragma once

// The inner loops of D8 flow routing. A cell's receiver is the neighbour that it drains to, and its donors
// are the neighbours that drain to it. Rasters are dense, so a neighbour is a fixed offset away.

#include <array>
#include <cstddef>
#include <cstdint>

namespace hogback::kernels {

// The eight directions, clockwise from east. The opposite of k is k ^ 4.
inline constexpr std::array<int, 8> kStepX{1, 1, 0, -1, -1, -1, 0, 1};
inline constexpr std::array<int, 8> kStepY{0, 1, 1, 1, 0, -1, -1, -1};
inline constexpr std::uint8_t kNoReceiver = 8;

using Offsets = std::array<std::int32_t, 8>;

constexpr Offsets neighbour_offsets(int width) {
  Offsets offsets{};
  for (std::size_t k = 0; k < 8; ++k) offsets[k] = kStepY[k] * width + kStepX[k];
  return offsets;
}

struct Descent {
  Offsets offsets;
  std::array<float, 8> inverse_distance;
  float wander;  ///< each slope is scaled by a fixed random factor within 1 ± wander
  std::uint32_t seed;
};

/// Writes the direction of steepest descent for cells `begin` to `end`, or kNoReceiver where no neighbour is
/// lower. Each of these cells must have all eight neighbours.
void find_receivers(const Descent& descent, const float* height, std::size_t begin, std::size_t end,
                    std::uint8_t* receivers);

/// Sets bit k of a cell's donors where its neighbour in direction k drains into it. `receivers` must be
/// readable a row and a cell beyond both ends.
void find_donors(const Offsets& offsets, const std::uint8_t* receivers, std::size_t begin, std::size_t end,
                 std::uint8_t* donors);

/// For each donor mask, the offsets of the donors, packed to the front.
using DonorTable = std::array<std::array<std::uint32_t, 8>, 256>;

inline constexpr std::size_t kWalkBatch = 64;

/// A breadth-first walk upstream. Cells before `head` have had their donors appended.
struct Walk {
  std::uint32_t* cells;    ///< with room for `limit` + 8 x kWalkBatch
  std::uint32_t* parents;  ///< the position in `cells` of each cell's receiver
  std::size_t limit;
  std::size_t head;
  std::size_t tail;
  bool labelling;  ///< if true, `parents` holds labels instead, and each cell copies its receiver's label
};

/// Continues the walk until it is complete (`head` equals `tail`) or `tail` reaches `limit`.
void walk_upstream(const DonorTable& table, const std::uint8_t* donors, Walk& walk);

/// Finds drainage divides: lists in `found` the cells from `begin` to `end` whose label differs from that of
/// the cell `offset` further on, and returns their number. `found` needs room for them all and 64 more.
std::size_t find_divides(const std::uint32_t* labels, std::size_t begin, std::size_t end, std::size_t offset,
                         std::uint32_t* found);

}  // namespace hogback::kernels
