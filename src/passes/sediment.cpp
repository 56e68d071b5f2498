#include "framework/pass.h"
#include "landform/alluvial_fans.h"

namespace hogback {
namespace {

struct Sediment {
  static constexpr About kAbout{
      .kind = "sediment",
      .summary = "Rivers carry soil off the slopes, and lay it down as fans and floodplains.",
      .method =
          "A river needs a slope in proportion to the steepness of the land above it, times A^−0.45, to "
          "carry its load. Where its bed is gentler, as at the foot of a range, it fills toward that grade "
          "and spreads in a cone, no higher than the soil of its basin could build. Over the map, "
          "`eroded_m3` = `deposited_m3` + `carried_off_m3`; `deltas` lays down what is carried off.",
      .takes_work_size = true,
      .bytes_per_cell = 60};

  float soil;
  float grade;
  float floodplains;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Sediment::soil, {.name = "soil", .unit = "m", .initial = 15.0, .range = {0, 1e4}, .slider = {0, 60},
              .help = "How much a bare slope of the usual steepness gives up. With too little, the fans are thin."}),
      declare(&Sediment::grade, {.name = "grade", .initial = 0.5, .range = {0, 1}, .slider = {0.1, 0.9},
              .help = "The slope that a river needs, against that of the streams above it: more gives larger, steeper fans."}),
      declare(&Sediment::floodplains, {.name = "floodplains", .initial = 1.0, .range = {0, 10}, .slider = {0, 3},
              .help = "How deeply large rivers bury their valley floors besides."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    const FanVolumes volumes =
        build_fans(ground, {.soil = soil, .grade = grade, .floodplains = floodplains, .seed = context.seed},
                   context.progress);
    context.count("eroded_m3", volumes.eroded);
    context.count("deposited_m3", volumes.deposited);
    context.count("carried_off_m3", volumes.eroded - volumes.deposited);
  }
};

}  // namespace

Pass sediment_pass() { return define_pass<Sediment>(); }

}  // namespace hogback
