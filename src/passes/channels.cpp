#include "core/math.h"
#include "filter/blur.h"
#include "flow/router.h"
#include "framework/pass.h"

namespace hogback {
namespace {

/// The cross-section of a channel, chosen by eye. A river's size is the fourth root of its drained area, and
/// is 1 for the river that `depth` describes. Blurs are sigmas in cells.
struct ChannelTuning {
  /// That river drains the map's area divided by this.
  static constexpr double kBasinsPerMap = 10;
  /// The Router's `wander`.
  static constexpr float kWander = 0.85F;
  /// Channels fade in between these drained areas, in cells.
  static constexpr float kStartCells = 3;
  static constexpr float kFullCells = 40;
  /// The depth of the one-cell slot, as a share of `depth` x size.
  static constexpr float kSlotDepth = 0.12F;
  /// The same for the bed, which is the size after this blur.
  static constexpr float kBedDepth = 0.9F;
  static constexpr double kBedBlur = 0.9;
  /// The depth of the largest rivers' wide outer bed, as a share of `depth`.
  static constexpr float kTerraceDepth = 0.45F;
  /// That bed lies where the cube of the size, after this blur, passes from the start to the full value.
  static constexpr double kTerraceBlur = 2;
  static constexpr float kTerraceStart = 0.008F;
  static constexpr float kTerraceFull = 0.025F;
};

struct Channels {
  static constexpr About kAbout{
      .kind = "channels",
      .summary = "Sinks rivers into their plains and fans, between banks.",
      .method =
          "Each stream is cut down by the fourth root of the area that it drains, whatever its slope, which "
          "is what `stream_power` cannot do on a plain. The largest also get a wider, shallower bed, which "
          "leaves terraces. Follow it with `breach` or `refine`.",
      .takes_work_size = true,
      .bytes_per_cell = 44};

  Varying depth;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Channels::depth, {.name = "depth", .unit = "m", .initial = 10.0, .range = {0, 1e4}, .slider = {0, 40},
              .help = "Of a river that drains a tenth of the map."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    Router router(ground, context.progress, ChannelTuning::kWander, context.seed);
    router.route();
    const auto share = static_cast<float>(ChannelTuning::kBasinsPerMap * ground.grid.cell_area() /
                                          (ground.grid.extent() * ground.grid.extent()));
    Field size(ground.grid.size, 0.0F);
    router.for_catchments([&](Catchment& river) {
      float* cells = river.scratch(0);
      river.accumulate(cells, [](std::size_t) { return 1.0F; });
      river.for_entries([&](std::size_t k) {
        size[river.cell(k)] =
            std::sqrt(std::sqrt(cells[k] * share)) *
            math::smoothstep(ChannelTuning::kStartCells, ChannelTuning::kFullCells, cells[k]);
      });
    });
    const Field bed = blur(size, ChannelTuning::kBedBlur);
    const Field terrace =
        blur(map_cells(size.size(), [&](std::size_t i) { return size[i] * size[i] * size[i]; }),
             ChannelTuning::kTerraceBlur);
    for_cells(size.cells(), [&](std::size_t i) {
      const float cut =
          ChannelTuning::kSlotDepth * size[i] + ChannelTuning::kBedDepth * bed[i] +
          ChannelTuning::kTerraceDepth *
              math::smoothstep(ChannelTuning::kTerraceStart, ChannelTuning::kTerraceFull, terrace[i]);
      ground.height[i] -= depth[i] * cut * ground.strength_at(i) * ground.erodibility_at(i);
    });
  }
};

}  // namespace

Pass channels_pass() { return define_pass<Channels>(); }

}  // namespace hogback
