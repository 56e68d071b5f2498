#include "core/hash.h"
#include "core/statistics.h"
#include "framework/placing.h"
#include "landform/placed/stamping.h"

namespace hogback {
namespace {

struct StampPass {
  static constexpr About kAbout{
      .kind = "stamp",
      .summary = "Sets any heightmap into the land, at a given place, size and angle.",
      .method =
          "It takes the place of the land under it, and is lifted and tilted so that its edge meets the land "
          "around. It fades in along a ragged line. Streams that it would dam cut a way past, but its own "
          "deep hollows stay. Nothing changes farther from its middle than `width`.",
      .reads_if_present = {kHeldLayers},
      .writes = {kHeight},
      .bytes_per_cell = 200};

  FileName file;
  Points at;
  double width;
  double angle;
  std::optional<float> relief;
  std::optional<float> height;
  float soft;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&StampPass::file, {.name = "file",
          .help = "A path from the recipe's folder, or a name from the recipe's [inputs]."}),
      declare(&StampPass::at, {.name = "at", .unit = "m", .range = {-1e8, 1e8},
          .help = "The middle of each copy, east and south of the north-west corner."}),
      declare(&StampPass::width, {.name = "width", .unit = "m", .initial = 2000.0, .range = {0, 1e7}, .slider = {100, 10000},
          .help = "Of the heightmap's longer side."}),
      declare(&StampPass::angle, {.name = "angle", .unit = "degrees", .initial = 0.0, .range = {-360, 360}, .slider = {0, 360},
          .help = "Turns it clockwise."}),
      declare(&StampPass::relief, {.name = "relief", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "From its lowest point to its highest. When off, the file's own, scaled with its width."}),
      declare(&StampPass::height, {.name = "height", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "Of its highest point. When off, it lies as low as lets its valleys drain; any that cannot are filled."}),
      declare(&StampPass::soft, {.name = "soft", .initial = 0.4, .range = {0.01, 1}, .slider = {0.05, 1},
          .help = "The share of the way from its edge to its middle over which it fades in."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    check_places(at, terrain.grid(), context);
    const Terrain& stamp = find_input(context.inputs, file.name);
    const Statistics range = statistics(stamp.height());
    if (!relief && range.min >= 0 && range.max <= 1)
      context.notes.push_back("the values of '" + file.name +
                              "' lie between 0 and 1, as a picture's do; `relief` gives it a height");
    check_feature_size(width, terrain.grid(), context);
    const double side = std::max(width, 2 * terrain.grid().widest_cell());
    for (std::size_t n = 0; n < at.size(); ++n) {
      const Patch patch(terrain, {&at[n], 1}, kStampReach * side, hash(context.seed, n), context.progress);
      const Regraded stamped = set_stamp(patch, stamp, {at[n], side, angle, relief, height, soft});
      Field heights = terrain.height();
      patch.add(stamped.change, heights);
      terrain.set(kHeight, std::move(heights));
      report_regrading(stamped, kStampReach * side, context);
    }
  }
};

}  // namespace

Pass stamp_pass() { return define_pass<StampPass>(); }

}  // namespace hogback
