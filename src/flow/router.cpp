#include "flow/router.h"

#include <cstring>

#include "core/hash.h"

namespace hogback {

using kernels::kNoReceiver;

Router::Router(const Surface& surface, Progress progress, float wander, std::uint64_t seed)
    : surface_(surface),
      progress_(std::move(progress)),
      frame_(surface.grid.size.width + 1),
      framed_receivers_(surface.height.cells() + 2 * frame_),
      donors_(surface.grid.size) {
  const Grid& grid = surface.grid;
  std::fill(framed_receivers_.begin(), framed_receivers_.end(), kNoReceiver);
  descent_ = {kernels::neighbour_offsets(grid.size.width), {}, wander, static_cast<std::uint32_t>(seed)};
  for (std::size_t k = 0; k < 8; ++k) {
    const double x = kernels::kStepX[k] * grid.cell_x;
    const double y = kernels::kStepY[k] * grid.cell_y;
    distances_[k] = static_cast<float>(std::sqrt(x * x + y * y));
    descent_.inverse_distance[k] = 1 / distances_[k];
  }
  for (std::size_t mask = 0; mask < donor_table_.size(); ++mask) {
    std::size_t count = 0;
    for (std::size_t k = 0; k < 8; ++k) {
      if (((mask >> k) & 1U) != 0) donor_table_[mask][count++] = descent_.offsets[k];
    }
  }
  const auto touches_land = [&](int x, int y) {
    for (std::size_t k = 0; k < 8; ++k) {
      const int u = x + kernels::kStepX[k];
      const int v = y + kernels::kStepY[k];
      if (surface.sites.contains(u, v) && !is_outlet(surface.sites(u, v))) return true;
    }
    return false;
  };
  for (int y = 0; y < grid.size.height; ++y) {
    const Site* sites = surface.sites.row(y);
    for (int x = 0; x < grid.size.width; ++x) {
      if (!is_outlet(sites[x])) continue;
      inner_outlets_ |= x > 0 && y > 0 && x + 1 < grid.size.width && y + 1 < grid.size.height;
      if (sites[x] == Site::rim || touches_land(x, y)) {
        outlets_.push_back(static_cast<std::uint32_t>(surface.sites.index(x, y)));
      }
    }
  }
}

void Router::route() {
  const std::vector<std::uint32_t> pits = descend();
  find_donors();
  spills_.clear();
  if (pits.empty()) return;
  label_basins(pits);
  spills_ = find_spills(surface_.height, labels_, pits.size());
  progress_.check();
  for_blocks(pits.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t pit = begin; pit < end; ++pit) reverse_path(spills_[pit + 1]);
  });
  find_donors();
}

void Router::for_catchments(const std::function<void(Catchment&)>& visit) {
  trace(outlets_, [&](Catchment& catchment, std::size_t) { visit(catchment); });
}

/// Sets the receivers of steepest descent, and returns the cells that have none.
std::vector<std::uint32_t> Router::descend() {
  const Size size = surface_.grid.size;
  if (size.width < 3) return {};
  std::vector<std::vector<std::uint32_t>> pits_of_row(size.height);
  std::uint8_t* const first = receivers();
  for_rows(size.height, [&](int y) {
    if (y == 0 || y == size.height - 1) return;
    progress_.check();
    const std::size_t begin = donors_.index(1, y);
    const std::size_t end = donors_.index(size.width - 1, y);
    kernels::find_receivers(descent_, surface_.height.data(), begin, end, first);
    for (std::size_t cell = begin;; ++cell) {
      const void* found = std::memchr(first + cell, kNoReceiver, end - cell);
      if (found == nullptr) break;
      cell = static_cast<const std::uint8_t*>(found) - first;
      if (!is_outlet(surface_.sites[cell]) && !cross_level_ground(cell)) {
        pits_of_row[y].push_back(static_cast<std::uint32_t>(cell));
      }
    }
    if (!inner_outlets_) return;
    for (std::size_t cell = begin; cell < end; ++cell) {
      if (is_outlet(surface_.sites[cell])) first[cell] = kNoReceiver;
    }
  });
  std::vector<std::uint32_t> pits;
  for (const auto& row : pits_of_row) pits.insert(pits.end(), row.begin(), row.end());
  return pits;
}

/// Lets a cell with no way down drain to a level neighbour of lower random rank. Otherwise each cell of a
/// plain would be a basin of its own, at nine times the cost.
bool Router::cross_level_ground(std::size_t cell) {
  std::uint64_t lowest = hash(descent_.seed, cell);
  for (std::uint8_t k = 0; k < 8; ++k) {
    const std::size_t next = cell + descent_.offsets[k];
    if (surface_.height[next] != surface_.height[cell]) continue;
    const std::uint64_t rank = is_outlet(surface_.sites[next]) ? 0 : hash(descent_.seed, next);
    if (rank < lowest) {
      lowest = rank;
      receivers()[cell] = k;
    }
  }
  return receivers()[cell] != kNoReceiver;
}

void Router::find_donors() {
  for_blocks(donors_.cells(), 4 * kBlockCells, [&](std::size_t begin, std::size_t end) {
    kernels::find_donors(descent_.offsets, receivers(), begin, end, donors_.data());
  });
}

void Router::label_basins(const std::vector<std::uint32_t>& pits) {
  if (labels_.empty()) labels_ = Raster<std::uint32_t>(donors_.size());
  for_cells(labels_.cells(), [labels = labels_.data()](std::size_t i) { labels[i] = 0; });
  trace(pits, [&](Catchment& basins, std::size_t first_pit) {
    for (std::size_t k = 0; k < basins.outlets(); ++k) {
      labels_[basins.cell(k)] = static_cast<std::uint32_t>(first_pit + k + 1);
    }
    for (std::size_t k = basins.outlets(); k < basins.size(); ++k) {
      labels_[basins.cell(k)] = labels_[basins.cell(basins.receiver(k))];
    }
  });
}

/// Turns round the path from a basin's pass down to its pit.
void Router::reverse_path(const Spill& spill) {
  const kernels::Offsets& offsets = descent_.offsets;
  const auto step = static_cast<std::int32_t>(spill.beyond - spill.inside);
  auto direction =
      static_cast<std::uint8_t>(std::find(offsets.begin(), offsets.end(), step) - offsets.begin());
  for (std::size_t cell = spill.inside;;) {
    const std::uint8_t down = std::exchange(receivers()[cell], direction);
    if (down == kNoReceiver) return;
    cell += offsets[down];
    direction = down ^ 4U;
  }
}

/// Roots are taken a few at a time: enough to keep the processor busy, and few enough that their cells
/// stay in its cache. `visit` also gets the number of the first.
void Router::trace(std::span<const std::uint32_t> roots,
                   const std::function<void(Catchment&, std::size_t)>& visit) {
  for_blocks(roots.size(), 64, [&](std::size_t begin, std::size_t end) {
    progress_.check();
    std::unique_ptr<Catchment> catchment;
    if (const std::scoped_lock lock(spare_mutex_); !spare_.empty()) {
      catchment = std::move(spare_.back());
      spare_.pop_back();
    }
    if (!catchment) catchment = std::make_unique<Catchment>();
    catchment->trace(roots.subspan(begin, end - begin), donor_table_, donors_.data());
    visit(*catchment, begin);
    // With many threads, each would in time hold room for the largest river. Big ones give theirs back.
    if (catchment->size() > (std::size_t{1} << 21U)) return;
    const std::scoped_lock lock(spare_mutex_);
    spare_.push_back(std::move(catchment));
  });
}

}  // namespace hogback
