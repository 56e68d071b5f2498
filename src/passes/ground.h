#pragma once

// What every eroding pass shares: voids, water, mask and protect, rock and plants, the work grid, wear and
// deposit.

#include <functional>

#include "core/terrain.h"
#include "flow/surface.h"
#include "passes/geology/rock.h"

namespace hogback {

/// The land as an eroding pass sees it. The pass changes `height`, and need not know where it came from.
struct Ground : Surface {
  /// How strongly to act on each cell: mask x (1 - protect), and 0 on voids and water.
  /// Empty where it is 1 everywhere. Whatever the pass does to a cell at 0 is undone.
  Field strength{};
  /// Metres of the change that are not erosion or sediment, such as uplift. Empty for none.
  Field lift{};
  Rock rock{};
  Varying plants{};  ///< the layer `vegetation`
  Field bedrock{};   ///< the height under the soil; empty where the rock is as soft as any soil

  /// Of what lies bare on a cell at its present height: 0 for soil.
  [[nodiscard]] float hardness_at(std::size_t cell) const {
    return bedrock.empty() || height[cell] > bedrock[cell] ? 0 : rock.hardness(cell, height[cell]);
  }
  /// How fast the cell wears, against soft, bare ground.
  [[nodiscard]] float erodibility_at(std::size_t cell) const {
    return wear_rate(hardness_at(cell)) * (1 - 0.8F * std::clamp(plants[cell], 0.0F, 1.0F));
  }
  /// Whether that is 1 everywhere.
  [[nodiscard]] bool all_erodible() const { return bedrock.empty() && !plants.field; }

  [[nodiscard]] float strength_at(std::size_t cell) const { return strength.empty() ? 1 : strength[cell]; }

  /// For a pass whose law has no rate to scale: moves each cell toward `target` by its strength.
  void blend_toward(const Field& target);
};

/// Runs `erode` on the terrain's ground at `work_size`, and adds the change to the terrain at its own
/// size. `mask` may be null.
Terrain erode_ground(Terrain terrain, const Field* mask, Size work_size,
                     const std::function<void(Ground&)>& erode);

}  // namespace hogback
