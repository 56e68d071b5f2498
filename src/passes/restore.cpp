#include "core/math.h"
#include "framework/pass.h"
#include "landform/floor.h"

namespace hogback {
namespace {

struct Restore {
  static constexpr About kAbout{
      .kind = "restore",
      .summary = "Puts the floors of earlier paths and pads back, after erosion or resampling.",
      .method =
          "Each floor returns to `wash_height`. Within `reach` of it, the banks are cut back to "
          "`bank_angle`, and gullies that were cut below the floor are filled to it.",
      .reads = {kWashDistance, kWashHeight},
      .writes = {kHeight, kWash},
      .bytes_per_cell = 16};

  float reach;
  double bank_angle;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Restore::reach, {.name = "reach", .unit = "m", .initial = 6.0, .range = {0, 1e6}, .slider = {0, 50},
          .help = "How far from a floor the land is eased toward it."}),
      declare(&Restore::bank_angle, {.name = "bank_angle", .unit = "degrees", .initial = 60.0, .range = {1, 89}, .slider = {20, 85},
          .help = "The steepest bank that is left beside a floor."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& /*context*/) const {
    const Field& distance = terrain.layer(kWashDistance);
    const Field& floor = terrain.layer(kWashHeight);
    const Field& land = terrain.height();
    const float margin = floor_margin(terrain.grid());
    const auto steepest = static_cast<float>(math::tan_degrees(bank_angle));
    terrain.set(kWash, wash_from(distance, land));
    terrain.set(kHeight, map_cells(terrain.size(), [&](std::size_t i) {
                  const float outside = distance[i] - margin;
                  if (outside <= 0) return floor[i];
                  if (outside >= reach) return land[i];
                  const float eased_bank = std::clamp(land[i], floor[i], floor[i] + outside * steepest);
                  return math::mix(eased_bank, land[i], math::smoothstep(reach / 2, reach, outside));
                }));
  }
};

}  // namespace

Pass restore_pass() { return define_pass<Restore>(); }

}  // namespace hogback
