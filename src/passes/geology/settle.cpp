#include "passes/geology/settle.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "filter/warp.h"
#include "flow/router.h"
#include "passes/generate/fractal.h"

namespace hogback {
namespace {

constexpr float kSettleRate = 0.35F;                   // the share of the way that a round goes
constexpr float kUplandSlope = 0.05F;                  // against the slopes below the ceiling
constexpr float kSlopeAtSquareKilometre = 1.9953e-3F;  // 10^6 to the power -0.45

class Settler {
 public:
  Settler(Surface& surface, const Settling& plan, const Progress& progress)
      : surface_(surface),
        height_(surface.height),
        plan_(plan),
        router_(surface, progress, 0.85F, plan.seed),
        creep_(surface.grid.size, 0),
        rim_(marked_cells(
            mark_cells(height_.size(), [&](std::size_t i) { return surface.sites[i] == Site::rim; }))) {}

  void round() {
    for (const std::size_t cell : rim_) height_[cell] = kMaxHeight;
    router_.route();
    router_.for_catchments([&](Catchment& river) { move_toward_balance(river); });
    for (const std::size_t cell : rim_) {
      const auto [x, y] = place_of(height_.size(), cell);
      height_[cell] = height_(std::clamp(x, 1, height_.width() - 2), std::clamp(y, 1, height_.height() - 2));
    }
    const Field smooth = blur(height_, 0.8);
    for_cells(height_.cells(), [&](std::size_t i) {
      height_[i] += (smooth[i] - height_[i]) * static_cast<float>(creep_[i]) * (plan_.creep / 255);
    });
  }

 private:
  void move_toward_balance(Catchment& river) {
    float* area = river.scratch(0);
    float* target = river.scratch(1);  // each entry's power of area, and then its height
    const auto cell_area = static_cast<float>(surface_.grid.cell_area());
    river.accumulate(area, [&](std::size_t) { return cell_area; });
    river.for_entries([&](std::size_t k) { target[k] = (area[k] + plan_.hill_area) * 1e-6F; });
    river.raise_to_power(target, -plan_.concavity);
    for (std::size_t k = 0; k < river.outlets(); ++k) target[k] = height_[river.cell(k)];
    const float hillside = std::max(plan_.hill_area, 2 * cell_area);
    river.upstream([&](std::size_t k) {
      const std::size_t cell = river.cell(k);
      const float wanted =
          std::min(plan_.steepness[cell] * kSlopeAtSquareKilometre * target[k] / plan_.steepest, 1e6F);
      const float rise = router_.distance(cell) * plan_.steepest * wanted / std::sqrt(1 + wanted * wanted);
      const float foot = target[river.receiver(k)];
      target[k] = plan_.rock.climb(cell, foot, rise);
      if (!plan_.ceiling.empty())
        target[k] = std::min(target[k], std::max(plan_.ceiling[cell], foot) + kUplandSlope * rise);
      height_[cell] += kSettleRate * (target[k] - height_[cell]);
      const float channel = area[k] / hillside;
      const float soft = plan_.rock.all_soft() ? 1 : wear_rate(plan_.rock.hardness(cell, height_[cell]));
      creep_[cell] = static_cast<std::uint8_t>(255 * soft / (1 + 0.25F * channel * channel));
    });
  }

  const Surface& surface_;
  Field& height_;
  const Settling& plan_;
  Router router_;
  Raster<std::uint8_t> creep_;  // in 255ths
  Region rim_;
};

}  // namespace

void settle(Surface& surface, const Settling& settling, const Progress& progress) {
  if (std::min(surface.grid.size.width, surface.grid.size.height) < 3) return;
  Settler settler(surface, settling, progress);
  for (int round = 0; round < settling.rounds; ++round) {
    settler.round();
    progress.report((round + 1.0) / settling.rounds);
  }
}

Field enlarge_and_bend(const Field& height, const Grid& grid, Size size, float bend, std::uint64_t seed,
                       const Progress& progress) {
  const auto bends = [&](std::string_view axis) {
    return fractal_field({.frequency = size.longer_side() / 12.0, .octaves = 2, .seed = hash(seed, axis)},
                         grid.resized(size), progress);
  };
  return warp(resample(height, grid, size, Interpolation::cubic), bends("x"), bends("y"), bend);
}

}  // namespace hogback
