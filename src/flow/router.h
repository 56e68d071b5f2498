#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "core/progress.h"
#include "filter/regions.h"
#include "flow/basins.h"
#include "flow/catchment.h"
#include "flow/surface.h"

namespace hogback {

/// D8 flow routing. It gives every cell a path to an outlet: down the steepest of its eight slopes, and out
/// of each closed depression over its lowest saddle. Heights are not changed, so between a pit and its saddle
/// a receiver can be higher than its donor.
class Router {
 public:
  /// `surface` must outlive the router. `wander`, from 0 to under 1, scales each slope by a fixed random
  /// factor, which keeps rivers off the grid's eight directions.
  Router(const Surface& surface, Progress progress, float wander = 0, std::uint64_t seed = 0);

  /// Routes over the surface's present heights.
  void route(Ties ties = Ties::shuffled);

  /// Calls `visit` in parallel for catchments that together hold every cell of land once.
  /// It may write to its own cells of any raster, the surface's heights included.
  void for_catchments(const std::function<void(Catchment&)>& visit);

  /// Metres from a cell that is not an outlet to its receiver.
  [[nodiscard]] float distance(std::size_t cell) const { return distances_[receivers()[cell]]; }

  /// Writes that distance for each of a catchment's entries from `begin` to `end`, starting at out[0].
  void distances(const Catchment& river, std::size_t begin, std::size_t end, float* out) const;

  /// Returns the level at which the cell's depression overflows, as of the last call of `route`. It is not
  /// above the ground where the cell is dry.
  [[nodiscard]] float lake_level(std::size_t cell) const {
    return spills_.empty() ? -kMaxHeight * 2 : spills_[labels_[cell]].level;
  }

  /// The top of the water on a cell, or the ground where it is dry.
  [[nodiscard]] float water_level(std::size_t cell) const {
    return std::max(surface_.height[cell], lake_level(cell));
  }

  /// Returns the land that lies below its lake_level, as one connected region for each pond.
  [[nodiscard]] std::vector<Region> ponds() const;

  /// Returns the flow accumulation: for each entry of a catchment, how many cells of land drain through it.
  /// The result is stored in `river.scratch(0)`.
  float* drained_cells(Catchment& river) const;

  /// The number of closed depressions that the last call of `route` found.
  [[nodiscard]] std::size_t pits() const { return spills_.empty() ? 0 : spills_.size() - 1; }

 private:
  std::uint8_t* receivers() { return framed_receivers_.data() + frame_; }
  [[nodiscard]] const std::uint8_t* receivers() const { return framed_receivers_.data() + frame_; }

  void find_outlets();
  std::vector<std::uint32_t> descend();
  bool cross_level_ground(std::size_t cell);
  void find_donors();
  void label_basins(const std::vector<std::uint32_t>& pits);
  void reverse_path(const Spill& spill);

  const Surface& surface_;
  Progress progress_;
  kernels::Descent descent_{};
  std::array<float, 9> distances_{};
  kernels::DonorTable donor_table_{};
  std::vector<std::uint32_t> outlets_;    // only those that are on the rim or next to land
  bool inner_outlets_ = false;            // whether any outlet is away from the map's edge
  std::vector<std::size_t> group_cells_;  // the size of each group's catchment at its last trace

  std::size_t frame_;
  Buffer<std::uint8_t> framed_receivers_;
  Raster<std::uint8_t> donors_;
  Raster<std::uint32_t> labels_;
  std::vector<Spill> spills_;

  std::mutex spare_mutex_;
  std::vector<std::unique_ptr<Catchment>> spare_;  // kept between calls for their memory
};

}  // namespace hogback
