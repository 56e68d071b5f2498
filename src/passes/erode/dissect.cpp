#include "passes/erode/dissect.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "flow/drain.h"
#include "kernels/rows.h"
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
    for (int y = 0; y < height_.height(); ++y) {
      for (int x = 0; x < height_.width(); ++x) {
        if (surface.sites(x, y) == Site::rim) rim_.emplace_back(x, y);
      }
    }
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
    change_land([&](std::size_t i) {
      return rise * std::min(plan_.steepness[i], 2 * plan_.steepest) *
             (unit_float(hash(plan_.seed, i)) - 0.5F);
    });
  }

  void round() {
    router_.route();
    if (router_.pits() > 0) height_ = drained_heights(surface_, router_, {plan_.silt});
    router_.for_catchments([&](Catchment& river) { measure_misfit(river); });
    {
      const Field broad =
          blur(map_cells(height_.size(),
                         [&](std::size_t i) {
                           const float excess = height_[i] - plan_.ceiling[i];
                           return kTakenBack * misfit_[i] + (excess > 0 ? kSink : plan_.rebound) * excess;
                         }),
               std::min(plan_.broad_cells, height_.size().longer_side() / 20.0));
      change_land([&](std::size_t i) { return kRate * (misfit_[i] - broad[i]); });
    }
    const Field smooth = blur(height_, 0.7, Beyond::slope);
    change_land([&](std::size_t i) {
      return (smooth[i] - height_[i]) * static_cast<float>(creep_[i]) * (plan_.creep / 255);
    });
    carry_rim_along();
    for_cells(plan_.freedom.cells(), [&](std::size_t i) {
      // Cubed, so that a half-free cell, pulled back in every round, still keeps about half its change.
      const float held = 1 - plan_.freedom[i];
      height_[i] = math::mix(height_[i], plan_.original[i], held * held * held);
    });
  }

 private:
  [[nodiscard]] float floor_at(std::size_t i) const {
    return std::min(plan_.original[i], plan_.lowest + kLeastKept * (plan_.original[i] - plan_.lowest));
  }

  template <class Change>
  void change_land(const Change& change) {
    for_cells(height_.cells(), [&](std::size_t i) {
      const float changed = std::max(height_[i] + change(i), floor_at(i));
      height_[i] = is_outlet(surface_.sites[i]) ? height_[i] : changed;
    });
  }

  /// Builds each slope up from the trunk that it drains to, and notes how far the land is from that.
  void measure_misfit(Catchment& river) {
    float* area = river.scratch(0);
    float* target = river.scratch(1);  // each entry's slope, and then its height
    river.accumulate(area, [&](std::size_t cell) { return static_cast<float>(inflow_[cell]); });
    for (std::size_t k = 0; k < river.size(); ++k) target[k] = 1 + area[k] / kHillslopeCells;
    kernels::raise_to_power(target, river.size(), -kRiverConcavity);
    for (std::size_t k = 0; k < river.size(); ++k) {
      const float slope = plan_.steepness[river.cell(k)] * soft_cap(plan_.gain * target[k]);
      target[k] = plan_.steepest * soft_cap(slope / plan_.steepest);
    }
    for (std::size_t k = 0; k < river.outlets(); ++k) target[k] = height_[river.cell(k)];
    const float per_trunk = 1 / plan_.trunk_cells;
    for (std::size_t k = river.outlets(); k < river.size(); ++k) {
      const std::size_t cell = river.cell(k);
      const float rise = router_.distance(cell) * target[k];
      const float trunk = area[k] * per_trunk;
      misfit_[cell] = (target[river.receiver(k)] + rise - height_[cell]) * (1 / (1 + trunk * trunk));
      if (!plan_.freedom.empty()) misfit_[cell] *= plan_.freedom[cell];
      target[k] = height_[cell] + misfit_[cell];
      creep_[cell] = static_cast<std::uint8_t>(51 + 204 * kCreepCells / (kCreepCells + area[k]));
    }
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
        height_(x, y) = std::max(plan_.original(x, y) + sum / weights, floor_at(height_.index(x, y)));
    }
  }

  Surface& surface_;
  Field& height_;
  const Dissection& plan_;
  Router router_;
  Field misfit_;
  Raster<std::uint8_t> creep_;   // in 255ths
  Raster<std::uint8_t> inflow_;  // the water that each cell adds, in cells
  std::vector<std::pair<int, int>> rim_;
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
