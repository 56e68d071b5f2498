#include "framework/pass.h"
#include "landform/rill_streaks.h"

namespace hogback {
namespace {

struct Rills {
  static constexpr About kAbout{
      .kind = "rills",
      .summary = "Scratches fine channels down the slopes, in patches.",
      .method =
          "Noise is averaged along the fall line (Cabral and Leedom 1993), which leaves it fine across the "
          "slope and long down it, and its hollows are cut in. Their spacing is in cells, so a larger map "
          "has finer ones.",
      .bytes_per_cell = 48,
  };

  double spacing;
  int length;
  Varying depth;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Rills::spacing, {.name = "spacing", .unit = "cells", .scaling = Scaling::length, .initial = 6.0, .range = {2, 64}, .slider = {3, 16},
          .help = "From one rill to the next."}),
      declare(&Rills::length, {.name = "length", .initial = 4.0, .range = {1, 16}, .slider = {2, 8},
          .help = "How many times longer than that a rill runs."}),
      declare(&Rills::depth, {.name = "depth", .initial = 0.12, .range = {0, 1}, .slider = {0, 0.4},
          .help = "Their depth on a steep slope, as a share of their spacing."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    cut_rills(ground, {.spacing = spacing, .length = length, .depth = depth, .seed = context.seed},
              context.progress);
  }
};

}  // namespace

Pass rills_pass() { return define_pass<Rills>(); }

}  // namespace hogback
