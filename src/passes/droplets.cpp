#include <fmt/format.h>

#include "core/math.h"
#include "core/padded.h"
#include "core/statistics.h"
#include "filter/slope.h"
#include "framework/pass.h"
#include "landform/rainfall.h"

namespace hogback {
namespace {

/// The constants that turn the parameters into a DropLaw. The first was chosen by eye; the rest are not
/// tuned.
struct DropletScales {
  /// Droplet simulators usually measure the fall in one step on a map whose heights run from 0 to 1. This
  /// factor turns a true slope into such a fall, so that the usual `inertia` and `gravity` look the same at
  /// any scale.
  static constexpr double kClassicStep = 1.0 / 64;
  /// The least mean slope and the least width of the gate, as rise over run. Both prevent a division by zero.
  static constexpr double kMinMeanSlope = 1e-9;
  static constexpr double kMinGateWidth = 1e-6;
  /// The height of the padding around the map, far below any land.
  static constexpr float kFrameHeight = -1e30F;
};

struct Droplets {
  static constexpr About kAbout{
      .kind = "droplets",
      .summary = "Raindrops run downhill, pick up sediment where they speed up and leave it where they slow.",
      .method =
          "Beyer (2015). A drop moves one cell a step and can carry max(slope, `min_slope`) × speed × "
          "water × `capacity`. It never cuts below the point that it moves to, nor heaps above its own "
          "path. What it holds when it ends is counted as carried off, so that `eroded_m3` = "
          "`deposited_m3` + `carried_off_m3`. With a gate, no cell that starts gentler than `gate_start` "
          "loses anything.",
      .takes_work_size = true,
      .bytes_per_cell = 36};

  std::optional<std::int64_t> count;
  double density;
  int lifetime;
  float radius;
  float inertia;
  float erosion;
  float deposition;
  float evaporation;
  float capacity;
  double min_slope;
  double gravity;
  std::optional<double> gate_start;
  std::optional<double> gate_full;
  std::optional<double> mean_slope;
  Varying rain;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Droplets::count, {.name = "count", .unit = "drops", .scaling = Scaling::area, .range = {0, 1e11}, .slider = {0, 1e6},
          .help = "How many drops fall. It takes the place of `density`."}),
      declare(&Droplets::density, {.name = "density", .unit = "drops/cell", .initial = 1.0, .range = {0, 1000}, .slider = {0, 8},
          .help = "How many drops fall on each cell: more wears the land further."}),
      declare(&Droplets::lifetime, {.name = "lifetime", .unit = "steps", .scaling = Scaling::length, .initial = 40.0, .range = {1, 10000}, .slider = {10, 200},
          .help = "How far a drop may run: more gives longer channels."}),
      declare(&Droplets::radius, {.name = "radius", .unit = "cells", .scaling = Scaling::length, .initial = 2.0, .range = {0, kMaxBrushRadius}, .slider = {1, 6},
          .help = "How widely a drop wears: 1 or less scratches single cells, more gives soft valleys."}),
      declare(&Droplets::inertia, {.name = "inertia", .initial = 0.05, .range = {0, 1}, .slider = {0, 0.3},
          .help = "How well a drop keeps its heading: 0 gives jagged paths and 0.3 sweeping ones."}),
      declare(&Droplets::erosion, {.name = "erosion", .initial = 0.08, .range = {0, 1}, .slider = {0.01, 0.5},
          .help = "The share of its spare capacity that a drop takes in a step."}),
      declare(&Droplets::deposition, {.name = "deposition", .initial = 0.12, .range = {0, 1}, .slider = {0.01, 0.5},
          .help = "The share of its excess load that a drop leaves in a step."}),
      declare(&Droplets::evaporation, {.name = "evaporation", .initial = 0.02, .range = {0, 1}, .slider = {0.005, 0.1},
          .help = "The share of its water that a drop loses in a step: less carves longer channels."}),
      declare(&Droplets::capacity, {.name = "capacity", .initial = 4.0, .range = {0, 100}, .slider = {0.5, 16},
          .help = "How much a drop can carry: more cuts deeper."}),
      declare(&Droplets::min_slope, {.name = "min_slope", .unit = "m/m", .initial = 0.01, .range = {0, 10}, .slider = {0, 1},
          .help = "Gentler ground carries sediment as if it had this slope: more keeps valley floors from silting up."}),
      declare(&Droplets::gravity, {.name = "gravity", .initial = 4.0, .range = {0, 1000}, .slider = {0, 20},
          .help = "How quickly a drop gains speed downhill."}),
      declare(&Droplets::gate_start, {.name = "gate_start", .unit = "degrees", .range = {0, 89}, .slider = {0, 60},
          .help = "Gentler slopes are not worn; drops only cross them or leave sediment."}),
      declare(&Droplets::gate_full, {.name = "gate_full", .unit = "degrees", .range = {0, 89}, .slider = {0, 70},
          .help = "Steeper slopes are worn in full."}),
      declare(&Droplets::mean_slope, {.name = "mean_slope", .unit = "degrees", .range = {1, 80}, .slider = {5, 45},
          .help = "Drops run as if the land had this mean slope, so that one setting suits any relief. The gate still "
                  "reads true slopes."}),
      declare(&Droplets::rain, {.name = "rain", .initial = 1.0, .range = {0, 1000}, .slider = {0, 4},
          .help = "The water that a drop starts with."})};
  // clang-format on

  /// The factor on every slope that gives the land a mean slope of `mean_slope`.
  [[nodiscard]] double exaggeration(const Ground& ground) const {
    if (!mean_slope) return 1;
    return math::tan_degrees(*mean_slope) / std::max(mean_steepness(ground), DropletScales::kMinMeanSlope);
  }

  [[nodiscard]] kernels::DropLaw make_law(const Ground& ground) const {
    const double step = std::min(ground.grid.cell_x, ground.grid.cell_y);
    const double slope_per_metre = exaggeration(ground) / step;
    const double start = step * math::tan_degrees(gate_start.value_or(0));
    const double full = gate_full ? step * math::tan_degrees(*gate_full) : start;
    if (full < start) {
      throw InputError(
          fmt::format("gate_full is {}, but must be at least gate_start, {}", *gate_full, *gate_start));
    }
    return {
        .step_x = static_cast<float>(step / ground.grid.cell_x),
        .step_y = static_cast<float>(step / ground.grid.cell_y),
        .inertia = inertia,
        .pull = static_cast<float>((1 - inertia) * DropletScales::kClassicStep * slope_per_metre),
        .gravity = static_cast<float>(gravity * DropletScales::kClassicStep * slope_per_metre),
        .capacity = capacity,
        .min_fall = static_cast<float>(min_slope / slope_per_metre),
        .erosion = erosion,
        .deposition = deposition,
        .retention = 1 - evaporation,
        .lifetime = static_cast<float>(lifetime),
        .gated = gate_start || gate_full,
        .gate_start = static_cast<float>(start),
        .gate_scale = static_cast<float>(1 / std::max(full - start, DropletScales::kMinGateWidth * step))};
  }

  /// The factor on each cell's erosion. It is 0 below `gate_start`, because the brush of a drop on a cliff
  /// would otherwise erode the gentle ground beside it.
  [[nodiscard]] Field erodible_cells(const Ground& ground) const {
    Field share = steepness(ground.height, ground.grid);
    const auto least = static_cast<float>(math::tan_degrees(gate_start.value_or(0)));
    for_cells(share.cells(), [&](std::size_t i) {
      share[i] = share[i] < least ? 0 : ground.strength_at(i) * ground.erodibility_at(i);
    });
    return share;
  }

  void run(Ground& ground, PassContext& context) const {
    const Size size = ground.grid.size;
    const kernels::DropLaw law = make_law(ground);
    Padded height(ground.height, kDropFrame, DropletScales::kFrameHeight);
    kernels::DropGround view{height.row(0),
                             nullptr,
                             nullptr,
                             height.stride(),
                             {0, 0, static_cast<float>(size.width - 1), static_cast<float>(size.height - 1)}};
    Padded erodible;
    Padded settle;
    if (law.gated || !ground.strength.empty() || !ground.all_erodible()) {
      erodible = Padded(erodible_cells(ground), kDropFrame, 0);
      // A negative value ends any drop that reaches the cell.
      settle = Padded(
          map_cells(size,
                    [&](std::size_t i) { return ground.sites[i] >= Site::sea ? -1 : ground.strength_at(i); }),
          kDropFrame, 0);
      view.erodible = erodible.row(0);
      view.settle = settle.row(0);
    }
    const auto drops = static_cast<std::uint64_t>(
        count ? *count : std::llround(density * static_cast<double>(size.cells())));
    const kernels::DropLedger ledger = let_fall(
        {law, make_brush(radius, law), view, size, statistics(ground.height).min, rain, drops, context.seed},
        context.progress);
    height.copy_to(ground.height);

    context.count("drops", static_cast<double>(drops));
    context.count("steps", static_cast<double>(ledger.steps));
    context.count("eroded_m3", ledger.eroded * ground.grid.cell_area());
    context.count("deposited_m3", ledger.deposited * ground.grid.cell_area());
    context.count("carried_off_m3", ledger.carried_off * ground.grid.cell_area());
  }
};

}  // namespace

Pass droplets_pass() { return define_pass<Droplets>(); }

}  // namespace hogback
