#include <queue>

#include "core/sort.h"
#include "filter/regions.h"
#include "flow/router.h"
#include "passes/generate/fractal.h"
#include "passes/pass.h"

namespace hogback {
namespace {

constexpr float kDeltaTop = 0.25F;    // metres above the water, at the mouth
constexpr float kDeltaFront = 0.03F;  // the slope under water
constexpr float kWidestDelta = 2;     // against the area that its river drains

struct Mouth {
  std::uint32_t cell;
  double load;    // metres over one cell
  float drained;  // cells
};

/// The cells of water at which rivers end, with what has gone missing from the land above each. The largest
/// is first.
std::vector<Mouth> find_mouths(const Terrain& terrain, const Surface& surface, const Progress& progress) {
  const Varying wear = layer_or_absent(terrain, kWear);
  const Varying deposit = layer_or_absent(terrain, kDeposit);
  Field loads(terrain.size(), 0.0F);
  Field areas(terrain.size());  // set at outlets only
  Router router(surface, progress);
  router.route();
  router.for_catchments([&](Catchment& river) {
    const float* area = router.drained_cells(river);
    float* load = river.scratch(1);
    river.accumulate(load, [&](std::size_t cell) { return wear[cell] - deposit[cell]; });
    for (std::size_t k = 0; k < river.outlets(); ++k) {
      loads[river.cell(k)] = load[k];
      areas[river.cell(k)] = area[k];
    }
  });
  std::vector<Mouth> mouths;
  for (const std::uint32_t cell :
       marked_cells(mark_cells(loads.size(), [&](std::size_t i) { return loads[i] > 0; }))) {
    if (surface.sites[cell] == Site::sea) mouths.push_back({cell, loads[cell], areas[cell]});
  }
  sort_by(mouths, [](Mouth mouth) { return -mouth.load; });
  return mouths;
}

/// Lays one mouth's load in the water in front of it, and returns how much found room. `seen` is
/// clear before and after.
double build_delta(const Surface& water, const Field& resistance, Mouth mouth, Field& bed, Marks& seen) {
  const float level = water.height[mouth.cell];
  const auto cell_width = static_cast<float>(water.grid.widest_cell());
  using Reached =
      std::pair<float, std::uint32_t>;  // metres from the mouth, with the resistance, and the cell
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue;
  std::vector<Reached> cells;
  double room = 0;
  for (queue.emplace(0, mouth.cell); !queue.empty() && room < 2 * mouth.load;) {
    // Without this limit, every gully on a silted coast would search the whole sea for room.
    if (static_cast<float>(cells.size()) > kWidestDelta * mouth.drained) {
      mouth.load = room / 2;
      break;
    }
    const Reached here = queue.top();
    queue.pop();
    if (std::exchange(seen[here.second], 1) != 0) continue;
    if (cells.size() % kBlockCells == 0) check_stop();
    cells.push_back(here);
    room += std::max(level - bed[here.second], 0.0F);
    for_neighbours(bed.size(), here.second, [&](std::size_t next, std::uint8_t direction) {
      if (water.sites[next] == Site::sea && seen[next] == 0)
        queue.emplace(here.first + cell_width * step_length(direction) * resistance[next], next);
    });
  }
  const auto gain = [&](Reached at, float radius) {
    const float top =
        at.first < radius ? kDeltaTop * (1 - at.first / radius) : kDeltaFront * (radius - at.first);
    return std::max(level + top - bed[at.second], 0.0F);
  };
  float low = std::min(bed[mouth.cell] - level, 0.0F) / kDeltaFront;
  float high = cells.back().first + cell_width;
  for (int round = 0; round < 20; ++round) {
    const float radius = (low + high) / 2;
    const double volume = sum_cells(cells.size(), [&](std::size_t n) { return gain(cells[n], radius); });
    (volume > mouth.load ? high : low) = radius;
  }
  double laid = 0;
  for (const Reached& at : cells) {
    laid += gain(at, low);
    bed[at.second] += gain(at, low);
    seen[at.second] = 0;
  }
  return laid;
}

struct Deltas {
  static constexpr About kAbout{
      .kind = "deltas",
      .summary = "Lays what earlier erosion carried off as deltas, where rivers meet the sea or a lake.",
      .method =
          "A river's load is the `wear` less the `deposit` of all the land that it drains. It builds level "
          "lobes just above the water, with a sloping front. This moves the coast. No delta is over twice "
          "the size of its basin. `arrived_m3` = "
          "`deposited_m3` + `carried_off_m3`, before any `mask`.",
      .writes = "height|deposit|water_depth",
      .bytes_per_cell = 56};

  double kept;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Deltas::kept, {.name = "kept", .initial = 0.1, .range = {0, 1}, .slider = {0, 1},
              .help = "The share of the load that stays at the mouth. Waves and currents take the rest."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Surface water = make_surface(terrain);
    Field resistance = fractal_field({.frequency = 45, .octaves = 4, .gain = 0.6, .seed = context.seed}, grid,
                                     context.progress);
    for_cells(resistance.cells(),
              [&](std::size_t i) { resistance[i] = 0.25F + 2.5F * std::abs(resistance[i]); });
    const Field& before = terrain.height();
    Marks seen(grid.size, 0);
    Field bed = before;
    double arrived = 0;
    double laid = 0;
    for (const Mouth mouth : find_mouths(terrain, water, context.progress)) {
      context.progress.check();
      arrived += mouth.load;
      // The load of a gully would not even reach the surface, and is lost to the waves.
      if (kept * mouth.load > 20 * kDeltaTop)
        laid += build_delta(water, resistance, {mouth.cell, kept * mouth.load, mouth.drained}, bed, seen);
    }
    const Varying deposit = layer_or_absent(terrain, kDeposit);
    const Varying depth = layer_or_absent(terrain, kWaterDepth);
    const auto gain = [&](std::size_t i) { return water.sites[i] == Site::sea ? bed[i] - before[i] : 0; };
    terrain.set(kDeposit, map_cells(grid.size, [&](std::size_t i) { return deposit[i] + gain(i); }));
    terrain.set(kWaterDepth,
                map_cells(grid.size, [&](std::size_t i) { return std::max(depth[i] - gain(i), 0.0F); }));
    terrain.set(kHeight, std::move(bed));
    context.count("arrived_m3", arrived * grid.cell_area());
    context.count("deposited_m3", laid * grid.cell_area());
    context.count("carried_off_m3", (arrived - laid) * grid.cell_area());
  }
};

}  // namespace

Pass deltas_pass() { return define_pass<Deltas>(); }

}  // namespace hogback
