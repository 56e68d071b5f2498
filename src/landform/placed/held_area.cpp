#include "landform/placed/held_area.h"

#include "core/math.h"
#include "core/varying.h"
#include "landform/placed/easing.h"

namespace hogback {
namespace {

/// Chosen by eye. Lengths are shares of the area's width.
struct AreaTuning {
  /// A fully ragged edge strays by up to this, in bays of this length.
  static constexpr float kStray = 0.22F;
  static constexpr double kBayLength = 0.55;
  /// The ground's own spurs and valleys, above a blur of this sigma, move the edge as on a slope of this.
  static constexpr double kSpurBlur = 0.15;
  static constexpr float kSpurSlope = 0.1F;
  /// The reach is this many times the run of the longest flank, and this more.
  static constexpr double kReachFlanks = 3.2;
  static constexpr double kLeastReach = 0.3;
  /// The steepness of the gullies in a flank, and the steepest of their heads, as multiples of its slope. The
  /// first varies by this share.
  static constexpr float kGullySteepness = 1.5F;
  static constexpr float kSteepestFlank = 2.2F;
  static constexpr float kRockContrast = 0.4F;
};

/// The outline with its corners rounded by `share`, in steps of at most `step`.
Points rounded_outline(const Points& outline, double share, double step) {
  Curve curve = curve_through(outline, step, true);
  for (std::size_t k = 1; k < curve.knots.size(); ++k) {
    for (std::size_t n = curve.knots[k - 1]; n < curve.knots[k]; ++n) {
      const double t = static_cast<double>(n - curve.knots[k - 1]) /
                       static_cast<double>(curve.knots[k] - curve.knots[k - 1]);
      curve.points[n] = between(between(outline[k - 1], outline[k % outline.size()], t * t * (3 - 2 * t)),
                                curve.points[n], share);
    }
  }
  return curve.points;
}

/// The root of the area, or a third of the perimeter's quarter where the outline is thin or crosses itself.
double area_width(const Points& outline) {
  return std::max(std::sqrt(outline_area(outline)),
                  (line_length(outline) + distance(outline.front(), outline.back())) / 12);
}

std::vector<float> heights_on(const Terrain& terrain, const Points& line) {
  std::vector<float> heights;
  for (const Point point : line) {
    const float height = value_at(terrain.height(), MapFrame::of(terrain.grid()), point);
    if (!is_void(height)) heights.push_back(height);
  }
  std::sort(heights.begin(), heights.end());
  if (heights.empty()) heights.push_back(0);
  return heights;
}

Field ragged_distance(const Patch& patch, const Points& edge, const AreaSettings& settings, double width,
                      double reach) {
  const auto stray = static_cast<float>(AreaTuning::kStray * settings.ragged * width);
  Field outside = outline_distance(patch.frame(), {0, 0, patch.size()}, edge, reach + width);
  if (!(stray > 0)) return outside;
  const Field bays = patch.noise(AreaTuning::kBayLength * width, 4, 0.55, "bays");
  const Field smooth = patch.blurred(patch.land(), AreaTuning::kSpurBlur * width);
  for_cells(outside.cells(), [&](std::size_t i) {
    const float shift =
        1.3F * bays[i] + settings.yields * (patch.land()[i] - smooth[i]) / (AreaTuning::kSpurSlope * stray);
    outside[i] += stray * shift / std::sqrt(1 + shift * shift) *
                  (1 - math::smoothstep(0.3F, 0.9F, outside[i] / static_cast<float>(reach)));
  });
  return outside;
}

/// Draws the edge back from held ground, far enough for a bank between the two. Returns the share that is
/// lost.
double give_way(const Terrain& terrain, const Patch& patch, float level, bool floods, Field& outside) {
  constexpr float kSameLevel = 0.01F;
  Marks kept = patch.held();
  const Varying water = layer_or_absent(terrain, kWaterDepth);
  if (floods) {
    patch.for_map_cells([&](std::size_t own, std::size_t map) {
      const float above = patch.land()[own] - level;
      if (above < kSameLevel && (water[map] <= 0 || above > -kSameLevel)) kept[own] = 0;
    });
  }
  if (std::find(kept.begin(), kept.end(), 1) == kept.end()) return 0;
  const auto count = [&] {
    return sum_cells(outside.cells(), [&](std::size_t i) { return outside[i] <= 0; });
  };
  const double whole = count();
  const Field room = patch.room_beside(kept);
  for_cells(outside.cells(), [&](std::size_t i) {
    const float lack = (std::abs(level - patch.land()[i]) - kSameLevel - room[i]) / kHeldSlope;
    outside[i] = std::max(outside[i], room[i] <= 0 && floods ? patch.cell() / 2 : lack);
  });
  return whole > 0 ? 1 - count() / whole : 0;
}

Regrading area_plan(const HeldArea& area, const AreaSettings& settings) {
  const Patch& patch = area.patch;
  const auto reach = static_cast<float>(area.reach);
  const float margin = 1.5F * patch.cell();
  const auto berm = static_cast<float>(settings.berm * area.width);
  const Field under = map_cells(
      patch.size(), [&](std::size_t i) { return area.level + settings.freeboard - patch.land()[i]; });
  const Field beyond = map_cells(
      patch.size(), [&](std::size_t i) { return area.outside[i] - (under[i] > 0 ? margin + berm : 0); });
  const Field eased = eased_change(patch, under, beyond,
                                   {settings.rising_slope, settings.falling_slope, reach - margin - berm});
  const Field rock = patch.noise(area.width, 2, 0.6, "rock");
  Regrading plan{
      eased, Field(patch.size()), eased, Field(patch.size()), Marks(patch.size()), Field(patch.size())};
  for_cells(patch.size().cells(), [&](std::size_t i) {
    const float outside = area.outside[i];
    plan.outlets[i] = outside <= 0 ? 1 : 0;
    plan.sinking[i] = std::min(eased[i], 0.0F);
    // No gully undercuts the edge.
    const float support = under[i] - AreaTuning::kSteepestFlank * settings.falling_slope *
                                         std::max(outside - margin - berm / 2, 0.0F);
    plan.least[i] = std::min(std::max(support, -std::max(reach - outside, 0.0F) / 2), eased[i]);
    plan.steepness[i] = AreaTuning::kGullySteepness *
                        (eased[i] > 0 ? settings.falling_slope : settings.rising_slope) *
                        std::max(1 + AreaTuning::kRockContrast * rock[i], 0.3F);
  });
  plan.steepest = 1.3F * std::max(settings.rising_slope, settings.falling_slope);
  plan.coarsest_cell = area.reach / 12;
  plan.finest_cell = area.reach / 90;
  return plan;
}

}  // namespace

HeldArea hold_area(const Terrain& terrain, const AreaSettings& settings, std::uint64_t seed,
                   const Progress& progress) {
  const double width = area_width(settings.outline);
  const Points edge = rounded_outline(settings.outline, std::min(2.0F * settings.ragged, 1.0F), width / 20);
  const std::vector<float> heights = heights_on(terrain, edge);
  float level = settings.level.value_or(
      heights[static_cast<std::size_t>(settings.level_quantile * static_cast<double>(heights.size() - 1))]);
  if (const std::optional<float>& sea = terrain.grid().sea_level; sea && !settings.level)
    level = std::max(level, *sea + 1);
  const double flank = std::max((level - heights.front()) / settings.falling_slope,
                                (heights.back() - level) / settings.rising_slope);
  const double reach =
      std::max(settings.reach.value_or(AreaTuning::kReachFlanks * flank + AreaTuning::kLeastReach * width),
               3 * terrain.grid().widest_cell());
  Patch patch(terrain, edge, reach, seed, progress);
  Field outside = ragged_distance(patch, edge, settings, width, reach);
  const double lost = give_way(terrain, patch, level, settings.floods, outside);
  HeldArea area{std::move(patch), std::move(outside), level, level - heights.front(), width, reach, lost, {}};
  area.ground = regrade(area.patch, area_plan(area, settings));
  return area;
}

Feature area_feature(std::string id, const Points& outline, float level) {
  Feature feature{Feature::Kind::area, std::move(id), {}};
  for (const Point corner : outline) feature.line.push_back({corner, level});
  return feature;
}

}  // namespace hogback
