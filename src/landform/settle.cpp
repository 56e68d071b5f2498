#include "landform/settle.h"

#include "core/math.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "flow/router.h"

namespace hogback {
namespace {

/// The constants of `settle`. The first four were chosen by eye; the rest are not tuned.
struct SettleTuning {
  /// The slope above the ceiling, as a share of the slope that the law gives.
  static constexpr float kUplandSlope = 0.05F;
  /// The sigma, in cells, of the smoothed surface that hillslopes creep toward.
  static constexpr double kCreepBlur = 0.8;
  /// Creep is divided by 1 + this x (drained area / a hillslope's area)², so that it does not fill channels.
  static constexpr float kCreepFade = 0.25F;
  /// A `floor` makes no slope steeper than this share of `steepest`.
  static constexpr float kFloorSlope = 0.7F;

  /// Areas are raised to their power in km², so that `concavity` leaves a stream of 1 km² unchanged.
  static constexpr float kSquareKilometresPerSquareMetre = 1e-6F;
  /// (10^6)^-0.45, which converts that power back to m².
  static constexpr float kSlopeAtSquareKilometre = 1.9953e-3F;
  /// Limits slope / `steepest`, so that its square cannot overflow.
  static constexpr float kMaxSlopeRatio = 1e6F;
};

class Settler {
 public:
  Settler(Surface& surface, const Settling& settings, const Progress& progress)
      : surface_(surface),
        height_(surface.height),
        settings_(settings),
        router_(surface, progress, SteadyState::kWander, settings.seed),
        creep_(surface.grid.size, 0),
        rim_(rim_cells(surface)),
        breached_(settings.floor != nullptr ? Field(surface.grid.size) : Field()) {}

  void round() {
    // The rim is a wall while water is routed, and then takes the height of the land inside it.
    for (const std::size_t cell : rim_) height_[cell] = kMaxHeight;
    router_.route();
    router_.for_catchments([&](Catchment& river) { move_toward_balance(river); });
    for (const std::size_t cell : rim_) {
      const auto [x, y] = place_of(height_.size(), cell);
      height_[cell] = height_(std::clamp(x, 1, height_.width() - 2), std::clamp(y, 1, height_.height() - 2));
    }
    const Field smooth = blur(height_, SettleTuning::kCreepBlur);
    for_cells(height_.cells(), [&](std::size_t i) {
      height_[i] += (smooth[i] - height_[i]) * static_cast<float>(creep_[i]) *
                    (settings_.creep / SteadyState::kFullCreep);
    });
  }

 private:
  void breach_floor(const Catchment& river) {
    river.for_entries([&](std::size_t k) { breached_[river.cell(k)] = (*settings_.floor)[river.cell(k)]; });
    river.downstream([&](std::size_t k) {
      float& below = breached_[river.cell(river.receiver(k))];
      below = std::min(below, breached_[river.cell(k)]);
    });
    for (std::size_t k = 0; settings_.open_edge && k < river.outlets(); ++k) {
      const std::size_t cell = river.cell(k);
      if (on_edge(height_.size(), cell)) height_[cell] = std::min(height_[cell], breached_[cell]);
    }
  }

  /// Integrates the target slope upstream from the outlets, and moves each cell toward the result.
  void move_toward_balance(Catchment& river) {
    float* area = river.scratch(0);
    float* target = river.scratch(1);  // holds each entry's power of area, and later its target height
    const auto cell_area = static_cast<float>(surface_.grid.cell_area());
    river.accumulate(area, [&](std::size_t) { return cell_area; });
    river.for_entries([&](std::size_t k) {
      target[k] = (area[k] + settings_.hill_area) * SettleTuning::kSquareKilometresPerSquareMetre;
    });
    river.raise_to_power(target, -settings_.concavity);
    if (const std::optional<float> trunk = settings_.trunk_area)
      river.for_entries([&](std::size_t k) { target[k] /= 1 + area[k] / *trunk; });
    if (!breached_.empty()) breach_floor(river);
    for (std::size_t k = 0; k < river.outlets(); ++k) target[k] = height_[river.cell(k)];
    const float hillslope_area = std::max(settings_.hill_area, 2 * cell_area);
    river.upstream([&](std::size_t k) {
      const std::size_t cell = river.cell(k);
      const float slope_ratio = std::min(
          settings_.steepness[cell] * SettleTuning::kSlopeAtSquareKilometre * target[k] / settings_.steepest,
          SettleTuning::kMaxSlopeRatio);
      const float rise = router_.distance(cell) * settings_.steepest * slope_ratio /
                         std::sqrt(1 + slope_ratio * slope_ratio);
      const float foot = target[river.receiver(k)];
      target[k] = settings_.rock.climb(cell, foot, rise);
      // The limit gives a gorge through the floor sloping sides.
      if (!breached_.empty())
        target[k] = std::max(target[k],
                             std::min(breached_[cell], foot + SettleTuning::kFloorSlope * settings_.steepest *
                                                                  router_.distance(cell)));
      if (!settings_.ceiling.empty())
        target[k] =
            std::min(target[k], std::max(settings_.ceiling[cell], foot) + SettleTuning::kUplandSlope * rise);
      height_[cell] += SteadyState::kRelaxation * (target[k] - height_[cell]);
      const float channel = area[k] / hillslope_area;
      const float soft =
          settings_.rock.all_soft() ? 1 : wear_rate(settings_.rock.hardness(cell, height_[cell]));
      creep_[cell] = static_cast<std::uint8_t>(SteadyState::kFullCreep * soft /
                                               (1 + SettleTuning::kCreepFade * channel * channel));
    });
  }

  const Surface& surface_;
  Field& height_;
  const Settling& settings_;
  Router router_;
  Raster<std::uint8_t> creep_;  // out of SteadyState::kFullCreep
  Region rim_;
  Field breached_;  // the lowest floor upstream of each cell; empty if there is no floor
};

}  // namespace

float hillside_steepness(const Settling& settling, const Grid& grid) {
  const double area = (settling.hill_area + grid.cell_area()) * SettleTuning::kSquareKilometresPerSquareMetre;
  return static_cast<float>(math::pow(area, settling.concavity) / SettleTuning::kSlopeAtSquareKilometre);
}

void settle(Surface& surface, const Settling& settling, const Progress& progress) {
  if (std::min(surface.grid.size.width, surface.grid.size.height) < 3) return;
  Settler settler(surface, settling, progress);
  for (int round = 0; round < settling.rounds; ++round) {
    settler.round();
    if (settling.after_round) settling.after_round();
    progress.report((round + 1.0) / settling.rounds);
  }
}

}  // namespace hogback
