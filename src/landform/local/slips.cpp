#include "landform/local/slips.h"

#include "core/hash.h"
#include "filter/regions.h"
#include "kernels/value_runs.h"

namespace hogback::local {
namespace {

/// Chosen by eye.
struct SlipTuning {
  /// Only networks with a spacing between these metres have slips.
  static constexpr double kLeastSpacing = 3.5;
  static constexpr double kMostSpacing = 30;
  /// At most this share of the points start one, on slopes that rise through these two, in patches that are
  /// this many hillslope lengths wide.
  static constexpr float kShare = 0.008F;
  static constexpr float kLeastSlope = 0.3F;
  static constexpr float kFullSlope = 0.55F;
  static constexpr double kPatchLength = 9;
  /// Their radius is between these many spacings, and their depth is this share of it.
  static constexpr float kLeastRadius = 0.7F;
  static constexpr float kMostRadius = 2.3F;
  static constexpr float kDepth = 0.13F;
  /// The lobe's height at the toe, as a share of that depth.
  static constexpr float kLobe = 0.7F;
};

Field chance_of_slips(const World& world, const GroundSettings& settings, const Lattice& lattice,
                      const Window& window) {
  using Tuning = SlipTuning;
  Field chance(window.size);
  for_tiles(lattice, window, world.grid, [&](const Tile& tile) {
    const Plane patches =
        tile.noise({Tuning::kPatchLength * settings.hillslope_length, 2, 0.6, hash(settings.seed, "slips")});
    const Plane slope = tile.spline(world.slope);
    const Plane gullies = tile.spline(world.gullies);
    store(tile,
          map_tile([patches = patches.data(), slope = slope.data(), gullies = gullies.data()](std::size_t i) {
            return Tuning::kShare * branchless_smoothstep(0, 0.8F, patches[i]) *
                   branchless_smoothstep(Tuning::kLeastSlope, Tuning::kFullSlope,
                                         std::min(slope[i], gullies[i]));
          }),
          window, chance);
  });
  return chance;
}

}  // namespace

Slips::Slips(const World& world, const GroundSettings& settings, const Lattice& lattice, const Window& window,
             const GullyNetwork& network, const Box& area, double slack, double cell) {
  using Tuning = SlipTuning;
  if (lattice.cell() < Tuning::kLeastSpacing || lattice.cell() > Tuning::kMostSpacing) return;
  const std::uint64_t seed = hash(hash(settings.seed, "slips"), std::bit_cast<std::uint32_t>(lattice.cell()));
  hummocks_ = {1.1 * lattice.cell(), 3, 0.55, seed};
  const Field chance = chance_of_slips(world, settings, lattice, window);
  std::vector<Slip> slips;
  for (std::size_t i = 0; i < chance.cells(); ++i) {
    if (chance[i] <= 0) continue;
    const Place place = place_of(window.size, i);
    const std::uint64_t bits = hash(hash(seed, window.y + place.y), window.x + place.x);
    if (unit_float(bits) >= chance[i]) continue;
    std::size_t toe = i;
    for (int step = 0; step < 2 + static_cast<int>(bits & 3U); ++step) toe = network.receiver[toe];
    const float size = unit_float(hash(bits, "size"));
    const float radius =
        lattice.cell() * (Tuning::kLeastRadius + (Tuning::kMostRadius - Tuning::kLeastRadius) * size * size);
    const Stroke stroke{{network.x[i], network.y[i]}, {network.x[toe], network.y[toe]}, radius};
    if (toe != i && stroke.box().grown(slack).meets(area)) slips.push_back({stroke});
  }
  slips_ = {{std::move(slips)}, area, slack, cell};
}

void Slips::add_cut(const Tile& tile, WarpedTile& warp, Plane& cut) const {
  const std::vector<const Slip*> slips = slips_.on(tile);
  if (slips.empty()) return;
  const Plane hummocks = tile.noise(hummocks_);
  for (const Slip* slip : slips) {
    warp.draw(slip->stroke, [radius = slip->stroke.reach, cut = cut.data(), hummocks = hummocks.data()](
                                std::size_t i, Beside at) {
      const float away = at.distance / radius + 0.16F * std::min(std::max(hummocks[i] + 0.7F, 0.0F), 1.7F);
      const float rim = 0.78F * std::max(1 - 1.6F * at.along, 0.0F);
      cut[i] += SlipTuning::kDepth * radius * (1 - branchless_smoothstep(rim, 0.95F, away)) *
                (1 - at.along * (1 + SlipTuning::kLobe - 0.3F * hummocks[i]));
    });
  }
}

}  // namespace hogback::local
