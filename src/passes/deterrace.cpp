#include "flow/surface.h"
#include "framework/pass.h"
#include "landform/level_water.h"
#include "landform/terrace_removal.h"

namespace hogback {
namespace {

struct Deterrace {
  static constexpr About kAbout{
      .kind = "deterrace",
      .summary = "Removes the steps from heights that were rounded, as in an 8-bit picture.",
      .method =
          "The land is smoothed, but no sample moves by more than half a step, so real detail stays. "
          "Heights that show no sign of rounding are left as they are.",
      .writes = {kHeight},
      .wants_raw_input = true,
      .bytes_per_cell = 24};

  std::optional<float> step;
  bool keep_lakes;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Deterrace::step, {.name = "step", .unit = "m", .range = {0, 1e4}, .slider = {0, 20},
          .help = "The height of one step. When off, it is found from the heights."}),
      declare(&Deterrace::keep_lakes, {.name = "keep_lakes", .initial = false,
          .help = "Leaves level ground alone where it lies between banks, as a survey's lakes do."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Surface surface = make_surface(terrain.grid(), terrain.height());
    const float found = step ? *step : find_rounding_step(surface);
    context.count("step_m", found);
    if (found == 0) return;
    const Field smooth = remove_terraces(surface, found, context.progress);
    const Marks lakes = keep_lakes ? find_level_water(surface, found) : Marks();
    const Field& before = terrain.height();
    const auto& sea = surface.grid.sea_level;
    terrain.set(kHeight, map_cells(terrain.size(), [&](std::size_t i) {
                  if (keep_lakes && lakes[i] != 0) return before[i];
                  return is_ground(surface.sites[i]) && !sinks_into_sea(sea, before[i], smooth[i])
                             ? smooth[i]
                             : before[i];
                }));
  }
};

}  // namespace

Pass deterrace_pass() { return define_pass<Deterrace>(); }

}  // namespace hogback
