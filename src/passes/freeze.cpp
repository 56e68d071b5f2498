#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/math.h"
#include "filter/regions.h"
#include "framework/placing.h"
#include "landform/placed/patch_drainage.h"

namespace hogback {
namespace {

struct FreezePass {
  /// Metres. The new land keeps its hollows that are deeper than this.
  static constexpr float kHollow = 0.5F;

  static constexpr About kAbout{
      .kind = "freeze",
      .summary = "Keeps an earlier run's land and layers outside an outline.",
      .method =
          "Outside the outline, the heights and every layer that the earlier run kept have that run's bytes. "
          "Inside, the new land fades in, and streams that it would dam cut a way through. The two grids "
          "must be the same, so put it last.",

      .writes = {kHeight},
      .edits_every_layer = true,
      .bytes_per_cell = 200};

  RunName file;
  Points outline;
  std::optional<double> soft;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&FreezePass::file, {.name = "file",
          .help = "The folder of the earlier run, or a name from the recipe's [inputs]."}),
      declare(&FreezePass::outline, {.name = "outline", .unit = "m", .range = {-1e8, 1e8},
          .help = "The corners of the area that takes the new land."}),
      declare(&FreezePass::soft, {.name = "soft", .unit = "m", .range = {0, 1e7}, .slider = {0, 2000},
          .help = "The width of the blend, inside the outline. When off, a sixth of the outline's own width."})};
  // clang-format on

  /// How far each cell of the patch takes the new land.
  [[nodiscard]] static Field new_share(const Field& outside, double width) {
    return map_cells(outside.size(), [&](std::size_t i) {
      return outside[i] < 0 ? math::smoothstep(0, static_cast<float>(width), -outside[i]) : 0;
    });
  }

  /// The change from the old heights. The gap between the two lands is closed over twice the width of the
  /// blend.
  [[nodiscard]] static Field height_change(const Patch& patch, const Terrain& fresh, const Terrain& old,
                                           const Field& outside, double width) {
    Field gap(patch.size(), 0.0F);
    patch.for_map_cells([&](std::size_t own, std::size_t map) {
      const float difference = fresh.height()[map] - old.height()[map];
      gap[own] = is_void(difference) ? 0 : difference;
    });
    const Field broad = patch.blurred(gap, std::max<double>(width / 2, patch.cell()));
    const Field share = new_share(outside, width);
    const Field slow = new_share(outside, 2 * width);
    const Field seam = patch.blurred(
        map_cells(patch.size(), [&](std::size_t i) { return share[i] < 1 ? std::abs(gap[i]) : 0; }),
        std::max<double>(width / 2, patch.cell()));
    return map_cells(patch.size(), [&](std::size_t i) {
      // Where the lands already agree along the outline, the new one is not bent.
      const float closed = std::clamp(broad[i], -2 * seam[i], 2 * seam[i]);
      return share[i] * (gap[i] - closed) + slow[i] * closed;
    });
  }

  /// Only natural streams can be made to join.
  static void note_break(std::string_view name, const Patch& patch, const Field& share, const Field& outside,
                         const Field& old, const Field& fresh, PassContext& context) {
    Marks broken(patch.size(), 0);
    patch.for_map_cells([&](std::size_t own, std::size_t map) {
      broken[own] = outside[own] < 0 && share[own] < 1 && std::abs(old[map] - fresh[map]) > kHollow ? 1 : 0;
    });
    const auto* const first = std::find(broken.data(), broken.data() + broken.cells(), 1);
    if (first == broken.data() + broken.cells()) return;
    const auto [x, y] = place_of(patch.size(), static_cast<std::size_t>(first - broken.data()));
    const Point at = patch.frame().at(x, y);
    context.notes.push_back(
        fmt::format("{} differs between the two runs at [{:.0f}, {:.0f}], where they are blended, so it is "
                    "broken there; draw the outline clear of it",
                    name == kRoad ? "a road" : "a lake", at.x, at.y));
  }

  void run(Terrain& terrain, PassContext& context) const {
    check_outline(outline);
    check_places(outline, terrain.grid(), context);
    const Terrain& given = find_input(context.inputs, file.name);
    const Grid& grid = terrain.grid();
    if (given.size() != grid.size || std::abs(given.grid().extent() / grid.extent() - 1) > 1e-4) {
      throw InputError(
          fmt::format("'{}' has {} x {} samples over {:g} m, and the land here has {} x {} over {:g} m; put "
                      "this pass last, and run at the same size",
                      file.name, given.size().width, given.size().height, given.grid().extent(),
                      grid.size.width, grid.size.height, grid.extent()));
    }
    const Terrain old(grid, given.height());
    const double across = std::sqrt(outline_area(outline));
    const double width = soft.value_or(across / 6);
    const Patch patch(old, outline, across / 2, context.seed, context.progress);
    const Field outside =
        outline_distance(patch.frame(), {0, 0, patch.size()}, outline, 2 * width + across + patch.cell());
    const Field share = new_share(outside, width);
    const Field change = height_change(patch, terrain, old, outside, width);
    // The new land's own hollows, such as the bed of a lake, stay.
    const Marks sinks = hollows_of(
        patch, Patch(Terrain(grid, terrain.height()), outline, across / 2, 0, context.progress).land(),
        kHollow);
    const Regraded joined = drain_change(
        patch, change, map_cells(patch.size(), [&](std::size_t i) { return -outside[i]; }), sinks);
    report_regrading(joined, 0, context);
    std::vector<std::string> missing;
    for (const auto& [name, layer] : Terrain::Layers(terrain.layers())) {
      const Field* kept = given.find(name);
      if (kept == nullptr) {
        missing.push_back(name);
        continue;
      }
      Field values = *kept;
      const bool whole = layer_kind(name) == LayerKind::categorical || name == kWaterDepth;
      if (name == kRoad || name == kWaterDepth)
        note_break(name, patch, share, outside, *kept, *layer, context);
      patch.for_map_cells(
          [&, &fresh = *layer, is_height = name == kHeight](std::size_t own, std::size_t map) {
            if (outside[own] >= 0) return;
            if (is_height && !is_void(values[map])) {
              values[map] += joined.change[own];
            } else {
              values[map] = whole || is_height ? (share[own] >= 0.5F ? fresh : *kept)[map]
                                               : math::mix(values[map], fresh[map], share[own]);
            }
          });
      terrain.set(name, std::move(values));
    }
    if (!missing.empty()) {
      context.notes.push_back(
          fmt::format("'{}' does not hold the layers `{}`, so they are the new run's everywhere", file.name,
                      fmt::join(missing, "`, `")));
    }
  }
};

}  // namespace

Pass freeze_pass() { return define_pass<FreezePass>(); }

}  // namespace hogback
