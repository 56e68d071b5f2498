#pragma once

// Droplet (hydraulic) erosion: raindrops that advance in lock step over one tile of the land.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hogback::kernels {

/// The number of drops that are simulated at once. It is fixed, so that results do not depend on the vector
/// width.
inline constexpr std::size_t kDropLanes = 32;

/// Brush rows are padded with zero weights to a multiple of this.
inline constexpr int kBrushChunk = 8;

struct Drop {
  float x = 0;  ///< in cells
  float y = 0;
  float heading_x = 0;
  float heading_y = 0;
  float speed = 1;
  float water = 1;
  float load = 0;         ///< sediment, as metres over one cell
  float behind = -1e30F;  ///< the height one step back
  float age = 0;          ///< steps taken
};

/// The constants of the drop law. Every length is in metres of height for one step.
struct DropLaw {
  float step_x;  ///< cells crossed by a step due east
  float step_y;
  float inertia;
  float pull;     ///< turns a fall into a push on the heading
  float gravity;  ///< turns a fall into a gain in speed squared
  float capacity;
  float min_fall;
  float erosion;
  float deposition;
  float retention;  ///< the share of water left after a step
  float lifetime;
  bool gated;
  float gate_start;
  float gate_scale;  ///< 1 / the width of the gate
};

struct Brush {
  int reach;                   ///< cells from the middle to the last row or column with weight
  int width;                   ///< of a padded row
  std::vector<float> weights;  ///< 2 x reach + 1 rows; they add up to 1
};

/// The positions x0 <= x < x1, y0 <= y < y1.
struct Box {
  float x0;
  float y0;
  float x1;
  float y1;
};

/// Sample (0, 0) of padded fields that share a stride. Heights in the frame are far below the land.
struct DropGround {
  float* height;
  const float* erodible;  ///< scales each cell's loss; null for 1 everywhere
  const float* settle;    ///< scales each cell's gain, and is negative where drops end; null with `erodible`
  std::ptrdiff_t stride;
  Box map;
};

/// Amounts are metres over one cell. Once every drop has ended, eroded = deposited + carried_off.
struct DropLedger {
  std::uint64_t steps = 0;
  double eroded = 0;
  double deposited = 0;
  double carried_off = 0;

  void add(const DropLedger& other) {
    steps += other.steps;
    eroded += other.eroded;
    deposited += other.deposited;
    carried_off += other.carried_off;
  }
};

/// Runs each drop until it ends or leaves `zone`. Drops must start inside both the zone and the map. Those
/// that leave are appended to `handed_on`, for the caller to continue in another zone. No cell further from
/// the zone than one step plus a padded brush is touched.
DropLedger run_drops(const DropLaw& law, const Brush& brush, const DropGround& ground, Box zone,
                     std::span<const Drop> drops, std::vector<Drop>& handed_on);

}  // namespace hogback::kernels
