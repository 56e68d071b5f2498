#include "passes/erode/dissect.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "flow/drain.h"
#include "kernels/rows.h"
#include "kernels/wide.h"
#include "passes/geology/settle.h"

namespace hogback {
namespace {

constexpr float kHillslopeCells = 4;  // below this area, slopes are nearly straight
constexpr float kRate = 0.35F;        // the share of the way to the target that a round goes
constexpr float kWander = 0.85F;
constexpr float kJitter = 0.15F;     // in cells of rise; a smooth slope would be combed into parallel grooves
constexpr float kTakenBack = 0.8F;   // the share of a broad change that is taken back
constexpr float kSink = 0.4F;        // how fast land sinks around ridges that pass the ceiling
constexpr float kCreepCells = 10;    // creep fades in channels that drain more than this
constexpr float kLeastKept = 0.15F;  // of a cell's height above the lowest

/// Close to `value` while it is well under 1, and never 1.
float soft_cap(float value) { return value / std::sqrt(1 + value * value); }

class Dissector {
 public:
  Dissector(Surface& surface, const Dissection& dissection, const Progress& progress)
      : surface_(surface),
        height_(surface.height),
        plan_(dissection),
        router_(surface, progress, kWander, dissection.seed),
        misfit_(surface.grid.size, 0.0F),
        creep_(surface.grid.size, 0),
        inflow_(surface.grid.size, 1) {
    for (const std::size_t cell : marked_cells(
             mark_cells(height_.size(), [&](std::size_t i) { return surface.sites[i] == Site::rim; })))
      rim_.push_back(place_of(height_.size(), cell));
    // Streams enter from beyond the map. Without them, the whole rim would rise into a divide.
    for (const auto& [x, y] : rim_) {
      const int u = x == 0 ? 1 : x == height_.width() - 1 ? x - 1 : x;
      const int v = y == 0 ? 1 : y == height_.height() - 1 ? y - 1 : y;
      if (!height_.contains(u, v) || plan_.original(u, v) >= plan_.original(x, y)) continue;
      const float size = unit_float(hash(plan_.seed + 1, height_.index(x, y)));
      inflow_(u, v) = static_cast<std::uint8_t>(std::min(1 / (size * size + 0.01F), 100.0F) + 1);
    }
  }

  void roughen() {
    const auto rise = static_cast<float>(kJitter * std::sqrt(surface_.grid.cell_area()));
    change_land(
        [rise, steep = plan_.steepness.data(), most = 2 * plan_.steepest, seed = plan_.seed](std::size_t i) {
          return rise * std::min(steep[i], most) * (unit_float(hash(seed, i)) - 0.5F);
        });
  }

  void round() {
    router_.route();
    router_.for_catchments([&](Catchment& river) { measure_misfit(river); });
    const float* height = height_.data();
    const float* misfit = misfit_.data();
    {
      const auto unwanted = [=, ceiling = plan_.ceiling.data(), rebound = plan_.rebound](std::size_t i) {
        const float excess = height[i] - ceiling[i];
        return kTakenBack * misfit[i] + (excess > 0 ? kSink : rebound) * excess;
      };
      const Field broad = blur(map_cells_wide(height_.size(), unwanted),
                               std::min(plan_.broad_cells, height_.size().longer_side() / 20.0));
      change_land([=, broad = broad.data()](std::size_t i) { return kRate * (misfit[i] - broad[i]); });
    }
    const Field smooth = blur(height_, 0.7, Beyond::slope);
    change_land([=, smooth = smooth.data(), creep = creep_.data(), rate = plan_.creep / 255](std::size_t i) {
      return (smooth[i] - height[i]) * static_cast<float>(creep[i]) * rate;
    });
    carry_rim_along();
    for_cells(plan_.freedom.cells(), [&](std::size_t i) {
      // Cubed, so that a half-free cell, pulled back in every round, still keeps about half its change.
      const float held = 1 - plan_.freedom[i];
      height_[i] = math::mix(height_[i], plan_.original[i], held * held * held);
    });
  }

 private:
  static float floor_under(float original, float lowest) {
    return std::min(original, lowest + kLeastKept * (original - lowest));
  }

  template <class Change>
  void change_land(const Change& change) {
    for_cells_wide(height_.cells(), [change, height = height_.data(), sites = surface_.sites.data(),
                                     original = plan_.original.data(), lowest = plan_.lowest](std::size_t i) {
      const float changed = std::max(height[i] + change(i), floor_under(original[i], lowest));
      height[i] = is_outlet(sites[i]) ? height[i] : changed;
    });
  }

  /// The catchment's heights in its `scratch(1)`, with any closed basins drained.
  float* gather_heights(Catchment& river) {
    if (router_.pits() > 0) return drain_catchment(surface_, router_, {plan_.silt}, river, height_);
    float* level = river.scratch(1);
    river.for_entries([&](std::size_t k) { level[k] = height_[river.cell(k)]; });
    return level;
  }

  /// Builds each slope up from the trunk that it drains to, and notes how far the land is from that.
  void measure_misfit(Catchment& river) {
    float* target = gather_heights(river);  // each entry's height, and then the one that it asks for
    float* area = river.scratch(0);
    river.accumulate(area, [&](std::size_t cell) { return static_cast<float>(inflow_[cell]); });
    river.upstream_runs([&](std::size_t begin, std::size_t end) {
      struct {
        Catchment::Run steepness, rise, power, heed, creep;
      } run;
      const std::size_t count = end - begin;
      const float* drained = area + begin;
      for (std::size_t n = 0; n < count; ++n) {
        run.steepness[n] = plan_.steepness[river.cell(begin + n)];
        __builtin_prefetch(&misfit_[river.cell(begin + n)], 1);
      }
      router_.distances(river, begin, end, run.rise.data());
      for (std::size_t n = 0; n < count; ++n) run.power[n] = 1 + drained[n] / kHillslopeCells;
      kernels::raise_to_power(run.power.data(), count, -kRiverConcavity);
      wide_loop(0, count,
                [=, &run, gain = plan_.gain, steepest = plan_.steepest,
                 per_trunk = 1 / plan_.trunk_cells](std::size_t n) {
                  run.rise[n] *=
                      steepest * soft_cap(run.steepness[n] * soft_cap(gain * run.power[n]) / steepest);
                  const float trunk = drained[n] * per_trunk;
                  run.heed[n] = 1 / (1 + trunk * trunk);
                  run.creep[n] = 51 + 204 * kCreepCells / (kCreepCells + drained[n]);
                });
      const Values freedom(&plan_.freedom, 1);
      for (std::size_t k = begin; k < end; ++k) {
        const std::size_t n = k - begin;
        run.rise[n] =
            (target[river.receiver(k)] + run.rise[n] - target[k]) * run.heed[n] * freedom[river.cell(k)];
        target[k] += run.rise[n];
      }
      std::uint8_t* creep = creep_.data();
      for (std::size_t n = 0; n < count; ++n) {
        const std::size_t cell = river.cell(begin + n);
        misfit_[cell] = run.rise[n];
        creep[cell] = static_cast<std::uint8_t>(run.creep[n]);
      }
    });
  }

  /// The rim changes as the land beside it does. Held fixed, it would be a wall or a ditch round the map.
  void carry_rim_along() {
    for (const auto& [x, y] : rim_) {
      float sum = 0;
      float weights = 0;
      for (std::size_t k = 0; k < 8; ++k) {
        const int u = x + kernels::kStepX[k];
        const int v = y + kernels::kStepY[k];
        if (!height_.contains(u, v) || is_outlet(surface_.sites(u, v))) continue;
        const float weight = k % 2 == 0 ? 1 : 0.02F;  // a corner neighbour counts only where it is alone
        sum += weight * (height_(u, v) - plan_.original(u, v));
        weights += weight;
      }
      if (weights > 0)
        height_(x, y) =
            std::max(plan_.original(x, y) + sum / weights, floor_under(plan_.original(x, y), plan_.lowest));
    }
  }

  Surface& surface_;
  Field& height_;
  const Dissection& plan_;
  Router router_;
  Field misfit_;
  Raster<std::uint8_t> creep_;   // in 255ths
  Raster<std::uint8_t> inflow_;  // the water that each cell adds, in cells
  std::vector<Place> rim_;
};

}  // namespace

void dissect(Surface& surface, const Dissection& dissection, const Progress& progress) {
  Dissector dissector(surface, dissection, progress);
  dissector.roughen();
  for (int round = 0; round < dissection.rounds; ++round) {
    dissector.round();
    progress.report((round + 1.0) / dissection.rounds);
  }
}

}  // namespace hogback
