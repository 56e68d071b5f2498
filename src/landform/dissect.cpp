#include "landform/dissect.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "flow/drain.h"
#include "kernels/rows.h"
#include "kernels/wide.h"
#include "landform/steady_state.h"

namespace hogback {
namespace {

/// The constants of `dissect`, chosen by eye on hillshades of the built-in recipes.
struct DissectTuning {
  /// Slopes that drain fewer cells than this are nearly straight.
  static constexpr float kHillslopeCells = 4;
  /// The share of its original height above `lowest` that a cell always keeps.
  static constexpr float kMinHeightKept = 0.15F;
  /// The range of the starting noise, as a share of the rise across one cell.
  static constexpr float kJitter = 0.15F;
  /// The slope that sets that rise is limited to this multiple of `steepest`.
  static constexpr float kJitterSlopeLimit = 2;

  /// The share of a broad change that is removed again.
  static constexpr float kBroadChangeRemoved = 0.8F;
  /// How fast land sinks around ridges that pass the ceiling, as a share of their excess.
  static constexpr float kSinkRate = 0.4F;
  /// The blur that finds broad changes is no wider than the longer side divided by this.
  static constexpr double kBroadBlursPerSide = 20;

  /// The sigma, in cells, of the smoothed surface that hillslopes creep toward.
  static constexpr double kCreepBlur = 0.7;
  /// Creep fades in channels that drain more cells than this.
  static constexpr float kCreepCells = 10;
  /// The creep that remains in the largest channels, out of SteadyState::kFullCreep.
  static constexpr float kChannelCreep = 51;

  /// A stream that enters the map drains 1 / (r² + this) cells, for a random r from 0 to 1.
  static constexpr float kInflowOffset = 0.01F;
  /// The limit of that area, which must fit in a byte.
  static constexpr float kMaxInflowCells = 100;
  /// The weight of a rim cell's diagonal neighbours, so small that they count only where it has no others.
  static constexpr float kDiagonalWeight = 0.02F;
};

/// A smooth limit: the result is close to `value` while that is well under 1, and approaches 1 beyond.
float soft_cap(float value) { return value / std::sqrt(1 + value * value); }

class Dissector {
 public:
  Dissector(Surface& surface, const Dissection& dissection, const Progress& progress)
      : surface_(surface),
        height_(surface.height),
        settings_(dissection),
        router_(surface, progress, SteadyState::kWander, dissection.seed),
        misfit_(surface.grid.size, 0.0F),
        creep_(surface.grid.size, 0),
        inflow_(surface.grid.size, 1) {
    for (const std::size_t cell : rim_cells(surface)) rim_.push_back(place_of(height_.size(), cell));
    // Streams enter from beyond the map. Without them, the whole rim would rise into a divide.
    for (const auto& [x, y] : rim_) {
      const int u = x == 0 ? 1 : x == height_.width() - 1 ? x - 1 : x;
      const int v = y == 0 ? 1 : y == height_.height() - 1 ? y - 1 : y;
      if (!height_.contains(u, v) || settings_.original(u, v) >= settings_.original(x, y)) continue;
      const float draw = unit_float(hash(settings_.seed + 1, height_.index(x, y)));
      inflow_(u, v) = static_cast<std::uint8_t>(
          std::min(1 / (draw * draw + DissectTuning::kInflowOffset), DissectTuning::kMaxInflowCells) + 1);
    }
  }

  /// Adds a little noise, without which a smooth slope would erode into parallel grooves.
  void roughen() {
    const auto rise = static_cast<float>(DissectTuning::kJitter * std::sqrt(surface_.grid.cell_area()));
    change_land([rise, steep = settings_.steepness.data(),
                 most = DissectTuning::kJitterSlopeLimit * settings_.steepest,
                 seed = settings_.seed](std::size_t i) {
      return rise * std::min(steep[i], most) * (unit_float(hash(seed, i)) - 0.5F);
    });
  }

  void round() {
    router_.route();
    router_.for_catchments([&](Catchment& river) { measure_misfit(river); });
    const float* height = height_.data();
    const float* misfit = misfit_.data();
    {
      const auto unwanted = [=, ceiling = settings_.ceiling.data(),
                             recovery_rate = settings_.recovery_rate](std::size_t i) {
        const float excess = height[i] - ceiling[i];
        return DissectTuning::kBroadChangeRemoved * misfit[i] +
               (excess > 0 ? float{DissectTuning::kSinkRate} : recovery_rate) * excess;
      };
      const Field broad = blur(
          map_cells_wide(height_.size(), unwanted),
          std::min(settings_.broad_cells, height_.size().longer_side() / DissectTuning::kBroadBlursPerSide));
      change_land([=, broad = broad.data()](std::size_t i) {
        return SteadyState::kRelaxation * (misfit[i] - broad[i]);
      });
    }
    const Field smooth = blur(height_, DissectTuning::kCreepBlur, EdgeMode::slope);
    change_land([=, smooth = smooth.data(), creep = creep_.data(),
                 rate = settings_.creep / SteadyState::kFullCreep](std::size_t i) {
      return (smooth[i] - height[i]) * static_cast<float>(creep[i]) * rate;
    });
    carry_rim_along();
    for_cells(settings_.mask.cells(), [&](std::size_t i) {
      // The pull back to the original acts in every round. It is cubed so that a cell whose mask is a half
      // still keeps about half of its change.
      const float held = 1 - settings_.mask[i];
      height_[i] = math::mix(height_[i], settings_.original[i], held * held * held);
    });
  }

 private:
  /// The lowest height to which a cell may be cut.
  static float floor_under(float original, float lowest) {
    return std::min(original, lowest + DissectTuning::kMinHeightKept * (original - lowest));
  }

  /// Adds `change(i)` to every cell that is not an outlet. The loop is vectorised, so capture by value.
  template <class Change>
  void change_land(const Change& change) {
    for_cells_wide(height_.cells(),
                   [change, height = height_.data(), sites = surface_.sites.data(),
                    original = settings_.original.data(), lowest = settings_.lowest](std::size_t i) {
                     const float changed = std::max(height[i] + change(i), floor_under(original[i], lowest));
                     height[i] = is_outlet(sites[i]) ? height[i] : changed;
                   });
  }

  /// Copies the catchment's heights to its `scratch(1)` and returns them, with any closed basins drained.
  float* gather_heights(Catchment& river) {
    if (router_.pits() > 0) return drain_catchment(surface_, router_, {settings_.silt}, river, height_);
    float* level = river.scratch(1);
    river.for_entries([&](std::size_t k) { level[k] = height_[river.cell(k)]; });
    return level;
  }

  /// Integrates the target slope upstream from each trunk river. Stores each cell's target height less its
  /// present height in `misfit_`, and its share of creep in `creep_`.
  void measure_misfit(Catchment& river) {
    float* target = gather_heights(river);  // holds each entry's height, and later its target height
    float* area = river.scratch(0);
    river.accumulate(area, [&](std::size_t cell) { return static_cast<float>(inflow_[cell]); });
    river.upstream_runs([&](std::size_t begin, std::size_t end) {
      struct {
        // `mobility` falls from 1 on hillslopes to 0 in trunk rivers, which keep their height.
        Catchment::Run steepness, rise, power, mobility, creep;
      } run;
      const std::size_t count = end - begin;
      const float* drained = area + begin;
      for (std::size_t n = 0; n < count; ++n) {
        run.steepness[n] = settings_.steepness[river.cell(begin + n)];
        __builtin_prefetch(&misfit_[river.cell(begin + n)], 1);
      }
      router_.distances(river, begin, end, run.rise.data());
      for (std::size_t n = 0; n < count; ++n) run.power[n] = 1 + drained[n] / DissectTuning::kHillslopeCells;
      kernels::raise_to_power(run.power.data(), count, -kRiverConcavity);
      wide_loop(0, count,
                [=, &run, gain = settings_.gain, steepest = settings_.steepest,
                 per_trunk = 1 / settings_.trunk_cells](std::size_t n) {
                  run.rise[n] *=
                      steepest * soft_cap(run.steepness[n] * soft_cap(gain * run.power[n]) / steepest);
                  const float trunk = drained[n] * per_trunk;
                  run.mobility[n] = 1 / (1 + trunk * trunk);
                  run.creep[n] = DissectTuning::kChannelCreep +
                                 (SteadyState::kFullCreep - DissectTuning::kChannelCreep) *
                                     DissectTuning::kCreepCells / (DissectTuning::kCreepCells + drained[n]);
                });
      const Values mask(&settings_.mask, 1);
      for (std::size_t k = begin; k < end; ++k) {
        const std::size_t n = k - begin;
        run.rise[n] =
            (target[river.receiver(k)] + run.rise[n] - target[k]) * run.mobility[n] * mask[river.cell(k)];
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

  /// Changes each rim cell as much as the land beside it. A fixed rim would become a wall or a ditch.
  void carry_rim_along() {
    for (const auto& [x, y] : rim_) {
      float sum = 0;
      float weights = 0;
      for (std::size_t k = 0; k < 8; ++k) {
        const int u = x + kernels::kStepX[k];
        const int v = y + kernels::kStepY[k];
        if (!height_.contains(u, v) || is_outlet(surface_.sites(u, v))) continue;
        const float weight = k % 2 == 0 ? 1 : DissectTuning::kDiagonalWeight;
        sum += weight * (height_(u, v) - settings_.original(u, v));
        weights += weight;
      }
      if (weights > 0)
        height_(x, y) = std::max(settings_.original(x, y) + sum / weights,
                                 floor_under(settings_.original(x, y), settings_.lowest));
    }
  }

  Surface& surface_;
  Field& height_;
  const Dissection& settings_;
  Router router_;
  Field misfit_;
  Raster<std::uint8_t> creep_;   // out of SteadyState::kFullCreep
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
