#include "framework/pass.h"
#include "landform/ledges.h"
#include "landform/untangle.h"

namespace hogback {
namespace {

struct Fold {
  static constexpr About kAbout{
      .kind = "fold",
      .summary = "Pushes cliffs outward in ledges and bulges, so that the mesh overhangs.",
      .method =
          "The heights do not change. The pass writes `fold_east` and `fold_south`, the metres by which each "
          "vertex moves in meshes and perspective pictures. Vertices move down the fall line, and the move "
          "is eased wherever it would turn a triangle inside out or make gentler ground face down. Put it "
          "after the last pass that changes the heights.",
      .reads = {kHeight},
      .writes = {kFoldEast, kFoldSouth},
      .bytes_per_cell = 44,
  };

  double angle;
  Varying reach;
  float ledges;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Fold::angle, {.name = "angle", .unit = "degrees", .initial = 45.0, .range = {20, 85}, .slider = {40, 70},
          .help = "Only ground steeper than this can overhang."}),
      declare(&Fold::reach, {.name = "reach", .unit = "m", .initial = 2.5, .range = {0, 1e4}, .slider = {0, 20},
          .help = "How far the boldest ledges stand out."}),
      declare(&Fold::ledges, {.name = "ledges", .unit = "m", .initial = 6.0, .range = {0.01, 1e5}, .slider = {1, 50},
          .help = "The height from one ledge to the next."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    auto [east, south] =
        push_out_ledges(terrain, {angle, reach, ledges}, static_cast<std::uint32_t>(context.seed));
    untangle_fold(terrain, east, south, angle, context.progress);
    terrain.set(kFoldEast, std::move(east));
    terrain.set(kFoldSouth, std::move(south));
  }
};

}  // namespace

Pass fold_pass() { return define_pass<Fold>(); }

}  // namespace hogback
