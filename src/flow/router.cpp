#include "flow/router.h"

#include "core/hash.h"
#include "kernels/wide.h"

namespace hogback {

using kernels::kNoReceiver;

/// Outlets are traced a few at a time: enough to keep the processor busy, and few enough that their cells
/// stay in its cache.
constexpr std::size_t kOutletsAtOnce = 64;

Router::Router(const Surface& surface, Progress progress, float wander, std::uint64_t seed)
    : surface_(surface),
      progress_(std::move(progress)),
      frame_(surface.grid.size.width + 1),
      framed_receivers_(surface.height.cells() + 2 * frame_),
      donors_(surface.grid.size) {
  const Grid& grid = surface.grid;
  for_blocks(framed_receivers_.size(), 4 * kBlockCells, [&](std::size_t begin, std::size_t end) {
    std::fill(framed_receivers_.data() + begin, framed_receivers_.data() + end, kNoReceiver);
  });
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
  find_outlets();
}

void Router::find_outlets() {
  const Raster<Site>& sites = surface_.sites;
  const Site* site = sites.data();
  const Marks near_land =
      dilated(mark_cells(sites.size(), [site](std::size_t i) { return !is_outlet(site[i]); }));
  outlets_ = marked_cells(mark_cells(sites.size(), [site, near = near_land.data()](std::size_t i) {
    const bool reached = near[i] != 0;
    return is_outlet(site[i]) && (reached || site[i] == Site::rim);
  }));
  std::atomic<bool> inner = false;
  for_rows(std::max(sites.height() - 2, 0), [&](int row) {
    const Site* line = sites.row(row + 1);
    unsigned found = 0;
    for (int x = 1; x < sites.width() - 1; ++x) found |= static_cast<unsigned>(is_outlet(line[x]));
    if (found != 0) inner = true;
  });
  inner_outlets_ = inner;
  group_cells_.resize(divide_up(outlets_.size(), kOutletsAtOnce));
}

void Router::route(Ties ties) {
  const std::vector<std::uint32_t> pits = descend();
  find_donors();
  spills_.clear();
  if (pits.empty()) return;
  label_basins(pits);
  spills_ = find_spills(surface_.height, labels_, pits.size(), ties);
  progress_.check();
  for_blocks(pits.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t pit = begin; pit < end; ++pit) reverse_path(spills_[pit + 1]);
  });
  find_donors();
}

void Router::for_catchments(const std::function<void(Catchment&)>& visit) {
  for_tasks(group_cells_.size(), [&](std::size_t group) {
    progress_.check();
    std::unique_ptr<Catchment> river;
    if (const std::scoped_lock lock(spare_mutex_); !spare_.empty()) {
      river = std::move(spare_.back());
      spare_.pop_back();
    }
    if (!river) river = std::make_unique<Catchment>();
    const std::span rest = std::span(outlets_).subspan(group * kOutletsAtOnce);
    river->trace(rest.first(std::min(kOutletsAtOnce, rest.size())), {donor_table_, donors_},
                 group_cells_[group]);
    group_cells_[group] = river->size();
    visit(*river);
    // A very large catchment is freed and not kept for reuse. Otherwise every thread would in time hold
    // enough memory for the largest river.
    if (river->size() > (std::size_t{1} << 21U)) return;
    const std::scoped_lock lock(spare_mutex_);
    spare_.push_back(std::move(river));
  });
}

void Router::distances(const Catchment& river, std::size_t begin, std::size_t end, float* out) const {
  // The direction is worked out from the difference of the two cell indices. Those are likely to be in the
  // cache, and the raster of receivers is not.
  const auto width = static_cast<std::int32_t>(donors_.width());
  wide_loop(begin, end,
            [=, &river, east = distances_[0], corner = distances_[1], south = distances_[2]](std::size_t k) {
              const std::int32_t step = std::abs(static_cast<std::int32_t>(
                  river.cell(k) - river.cell(static_cast<std::int32_t>(river.receiver(k)))));
              out[k - begin] = step == 1 ? east : step == width ? south : corner;
            });
}

std::vector<Region> Router::ponds() const {
  return find_regions(mark_cells(donors_.size(), [&](std::size_t i) {
    return surface_.sites[i] == Site::land && lake_level(i) > surface_.height[i];
  }));
}

float* Router::drained_cells(Catchment& river) const {
  float* cells = river.scratch(0);
  river.accumulate(cells, [&](std::size_t cell) { return surface_.sites[cell] < Site::sea ? 1.0F : 0.0F; });
  return cells;
}

/// Sets each cell's receiver by steepest descent, and returns the pits: the cells that are left without one.
std::vector<std::uint32_t> Router::descend() {
  const Size size = surface_.grid.size;
  if (size.width < 3) return {};
  std::vector<std::vector<std::uint32_t>> pits_of_row(size.height);
  std::uint8_t* const first = receivers();
  for_rows(size.height, [&](int y) {
    if (y == 0 || y == size.height - 1) return;
    const std::size_t begin = donors_.index(1, y);
    const std::size_t end = donors_.index(size.width - 1, y);
    kernels::find_receivers(descent_, surface_.height.data(), begin, end, first);
    const auto mark_outlets = [=, sites = surface_.sites.data()](std::uint8_t mark) {
      const std::size_t count = end - begin;
      const Site* site = sites + begin;
      std::uint8_t* receiver = first + begin;
      for (std::size_t k = 0; k < count; ++k) receiver[k] = is_outlet(site[k]) ? mark : receiver[k];
    };
    // Outlets get a dummy receiver during the search for pits, or it would stop at every cell of the sea.
    if (inner_outlets_) mark_outlets(0);
    for_bytes(first + begin, end - begin, kNoReceiver, [&](std::size_t k) {
      if (!cross_level_ground(begin + k)) pits_of_row[y].push_back(static_cast<std::uint32_t>(begin + k));
    });
    if (inner_outlets_) mark_outlets(kNoReceiver);
  });
  return joined(pits_of_row);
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
  label_upstream(pits, {donor_table_, donors_}, 1, labels_.data());
}

/// Reverses the flow along the path from a depression's saddle down to its pit, so that the pit drains out
/// over the saddle.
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

}  // namespace hogback
