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

/// Gives every cell a way to an outlet: down the steepest of its eight slopes, and out of each closed
/// basin over its lowest pass. On the way from a pit to its pass, receivers lie higher than their donors.
class Router {
 public:
  /// `surface` must outlive the router. `wander`, from 0 to under 1, scales each slope by a fixed random
  /// factor, which keeps rivers off the grid's eight directions.
  Router(const Surface& surface, Progress progress, float wander = 0, std::uint64_t seed = 0);

  /// Routes over the surface's present heights.
  void route();

  /// Calls `visit` in parallel for catchments that together hold every cell of land once.
  /// It may write to its own cells of any raster, the surface's heights included.
  void for_catchments(const std::function<void(Catchment&)>& visit);

  /// Metres from a cell that is not an outlet to its receiver.
  [[nodiscard]] float distance(std::size_t cell) const { return distances_[receivers()[cell]]; }

  /// The same for a run of a catchment's entries.
  void distances(const Catchment& river, std::size_t begin, std::size_t end, float* out) const;

  /// The level at which water stood on a cell when it was routed; below the ground where it is dry.
  [[nodiscard]] float lake_level(std::size_t cell) const {
    return spills_.empty() ? -kMaxHeight * 2 : spills_[labels_[cell]].level;
  }

  /// The top of the water on a cell, or the ground where it is dry.
  [[nodiscard]] float water_level(std::size_t cell) const {
    return std::max(surface_.height[cell], lake_level(cell));
  }

  /// The land that lies under that water, as a region for each pond.
  [[nodiscard]] std::vector<Region> ponds() const;

  /// For each entry of a catchment, how many cells of land drain through it. It takes `scratch(0)`.
  float* drained_cells(Catchment& river) const;

  /// The number of closed basins that the last routing met.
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
  std::vector<std::uint32_t> outlets_;  // those that are ground or touch it
  bool inner_outlets_ = false;
  std::vector<std::size_t> group_cells_;  // what each group of them drained when it was last traced

  std::size_t frame_;
  Buffer<std::uint8_t> framed_receivers_;
  Raster<std::uint8_t> donors_;
  Raster<std::uint32_t> labels_;
  std::vector<Spill> spills_;

  std::mutex spare_mutex_;
  std::vector<std::unique_ptr<Catchment>> spare_;  // kept between calls for their memory
};

}  // namespace hogback
