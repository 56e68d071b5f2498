#include "landform/map_reading/rough_coast.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/fractal.h"

namespace hogback {
namespace {

/// The values were chosen by eye. Lengths are multiples of the amount.
struct CoastRoughness {
  /// The width of the largest coves, and the noise below that.
  static constexpr double kWavelength = 6;
  static constexpr int kOctaves = 8;
  static constexpr double kGain = 0.62;
  static constexpr double kWarp = 0.4;
  /// Land or water is wide where some of it lies this far from a shore. The change fades out as the way from
  /// the shore to such a place grows by the factor.
  static constexpr float kWide = 1.1F;
  static constexpr float kNarrowsFactor = 2.5F;
};

/// The marked pixels that are left once the other side has advanced by `advance(pixel)` times `amount`.
template <class Advance>
Marks worn_back(const Marks& own, float amount, const Advance& advance) {
  const Size size = own.size();
  const Field inward = proximity(mark_cells(size, [&](std::size_t i) { return own[i] == 0; })).distance;
  const float wide = CoastRoughness::kWide * amount + 1;
  const Field to_core = proximity(mark_cells(size, [&](std::size_t i) { return inward[i] > wide; })).distance;
  return mark_cells(size, [&](std::size_t i) {
    const float share =
        1 - math::smoothstep(wide, CoastRoughness::kNarrowsFactor * wide, inward[i] + to_core[i]);
    return own[i] != 0 && inward[i] - 0.5F > advance(i) * amount * share;
  });
}

/// Fills the small bodies of water that the change has cut off from the sea, and returns the large ones.
Marks fill_new_ponds(const Marks& open, float amount, Marks& rough) {
  const Size size = open.size();
  Marks lakes = open;
  flood_from_edge(lakes);
  const Field offshore = proximity(mark_cells(size, [&](std::size_t i) { return open[i] == 0; })).distance;
  Marks cut_off(size, 0);
  for (const Region& body : find_regions(rough)) {
    const auto any = [&](const auto& test) { return std::any_of(body.begin(), body.end(), test); };
    if (any([&](std::size_t i) { return on_edge(size, i) || lakes[i] == 1; })) continue;
    const bool large = any([&](std::size_t i) { return offshore[i] > amount; });
    for (const std::size_t i : body) (large ? cut_off : rough)[i] = large ? 1 : 0;
  }
  return cut_off;
}

}  // namespace

Marks roughen_shores(const Marks& open, float amount, const Progress& progress) {
  const Size size = open.size();
  const Field noise =
      fractal_field({.frequency = size.longer_side() / (CoastRoughness::kWavelength * std::max(amount, 1.0F)),
                     .octaves = CoastRoughness::kOctaves,
                     .gain = CoastRoughness::kGain,
                     .warp = CoastRoughness::kWarp,
                     .seed = hash(0, "coast")},
                    {size}, progress);
  const auto seaward = [&](std::size_t i) { return noise[i] / std::sqrt(0.5F + noise[i] * noise[i]); };
  const Marks water = worn_back(open, amount, seaward);
  const Marks land = worn_back(mark_cells(size, [&](std::size_t i) { return open[i] == 0; }), amount,
                               [&](std::size_t i) { return -seaward(i); });
  Marks rough = mark_cells(size, [&](std::size_t i) { return open[i] != 0 ? water[i] != 0 : land[i] == 0; });

  // Water that was cut off would be read as a lake, so a large body gets its painted shores back.
  for (int round = 0;; ++round) {
    const float reach = std::ldexp(2 * CoastRoughness::kNarrowsFactor * amount + 1, round);
    const Marks cut_off = fill_new_ponds(open, amount, rough);
    if (std::find(cut_off.begin(), cut_off.end(), 1) == cut_off.end()) return rough;
    if (reach > 4.0F * static_cast<float>(size.longer_side())) return open;
    const Field to_cut_off = proximity(cut_off).distance;
    for_cells(rough.cells(), [&](std::size_t i) {
      if (open[i] != 0 && to_cut_off[i] <= reach) rough[i] = 1;
    });
  }
}

}  // namespace hogback
