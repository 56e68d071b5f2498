#include "process/denudation.h"

#include "core/hash.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "flow/router.h"
#include "kernels/wide.h"
#include "landform/steady_state.h"
#include "process/held_ground.h"
#include "process/randomness.h"

namespace hogback {
namespace {

/// Chosen by eye, beside the surveys of 20 to 90 m.
struct DenudationTuning {
  static constexpr float kWander = 0.7F;
  /// Bare rock sheds gravel in full at this slope.
  static constexpr float kGravelSlope = 0.45F;
  /// The grade of a river with no gravel, as a share of that of one with all.
  static constexpr float kSandGrade = 0.04F;
  /// The grade goes as the fourth root of the drained area plus this, in km².
  static constexpr float kLeastBasin = 0.05F;
  /// A cell takes at most this share of the passing load, and fills this share of the way to its grade.
  static constexpr float kSettling = 0.06F;
  static constexpr float kFilling = 0.9F;
  /// The share of its excess that a slope loses in a step.
  static constexpr float kSliding = 0.3F;
  /// Debris flows keep a gully gentler than the limit: by this share at most, and by half of that where it
  /// drains this many cells.
  static constexpr float kGullyEasing = 0.4F;
  static constexpr float kHalfEasedCells = 14;
  /// Rock is never even. Noise of this many cells, with this gain, varies its erodibility and its limit on
  /// slope by e to these powers.
  static constexpr double kPatchCells = 48;
  static constexpr double kPatchGain = 0.8;
  static constexpr double kErodibilityPatches = 0.55;
  static constexpr double kSlopePatches = 0.17;
  /// The share of a river's cut or fill that goes to each of the four cells beside it. Without it, a diagonal
  /// channel would be a string of beads.
  static constexpr float kBankShare = 0.125F;
  /// The share of a difference in height that crosses the side of a cell in a round of creep: at most, and
  /// for sediment that a river has just laid.
  static constexpr float kMostCreep = 0.2F;
  static constexpr float kSpreading = 0.2F;
  static constexpr int kMostCreepRounds = 4;
  /// The share of fresh sediment that may cross a side in a step, and the share that is still fresh in the
  /// next.
  static constexpr float kFreshShare = 0.25F;
  static constexpr float kStaysFresh = 0.7F;
  /// The share by which a cell's rate of creep follows the streams of each step.
  static constexpr float kCreepFollows = 0.3F;
  /// A river that leaves the map keeps its level there if it drains much more than this share of it.
  static constexpr float kBaseLevelShare = 0.01F;
};

class Denuder {
 public:
  Denuder(Ground& ground, const DenudationSettings& settings, const Progress& progress)
      : ground_(ground),
        height_(ground.height),
        settings_(settings),
        progress_(progress),
        size_(ground.grid.size),
        cell_area_(static_cast<float>(ground.grid.cell_area())),
        cell_(std::sqrt(cell_area_)),
        dt_(static_cast<float>(settings.years / settings.steps)),
        grade_(static_cast<float>(math::tan_degrees(settings.fan_slope))),
        rim_(rim_cells(ground)),
        fresh_(size_, 0.0F),
        mobility_(size_, 0.0F),
        change_(size_, 0.0F),
        banks_(size_, 0.0F),
        outflow_(size_, 0.0F),
        rim_area_(size_, 0.0F),
        lowest_(statistics(ground.height).min),
        sea_(ground.grid.sea_level.value_or(-2 * kMaxHeight)) {
    vary_rock();
    if (ground.bedrock.empty()) ground.bedrock = ground.height;
    if (settings.rate.field || settings.rate.uniform != 0) ground.lift = Field(size_, 0.0F);
    const float creep = settings.creep.field ? statistics(*settings.creep.field).max : settings.creep.uniform;
    creep_rounds_ = static_cast<int>(std::clamp<float>(
        std::ceil(creep * dt_ / cell_area_ / Tuning::kMostCreep), 1, Tuning::kMostCreepRounds));
  }

  void step(int number) {
    const Field before = height_;
    lift();
    if (number % 8 == 0) find_gravel();
    Router router(ground_, progress_, Tuning::kWander, hash(settings_.seed, number));
    router.route();
    router.for_catchments([&](Catchment& river) { cut_and_fill(river, router); });
    const Field change = diffused(change_, banks_);
    for_cells(height_.cells(), [&](std::size_t i) {
      height_[i] += change[i];
      fresh_[i] = std::max(Tuning::kStaysFresh * fresh_[i] + change[i], 0.0F);
    });
    creep();
    move_rim(before);
    for_cells(height_.cells(),
              [&](std::size_t i) { ground_.bedrock[i] = std::min(ground_.bedrock[i], height_[i]); });
  }

  [[nodiscard]] double carried_off() const {
    return cell_area_ * sum_cells(outflow_.cells(), [&](std::size_t i) { return outflow_[i]; });
  }

 private:
  using Tuning = DenudationTuning;

  void vary_rock() {
    const NoiseSource noise{ground_.grid, settings_.seed, progress_};
    k_ = noise("erodibility", Tuning::kPatchCells * cell_, 5, Tuning::kPatchGain);
    steepest_ = noise("slopes", Tuning::kPatchCells * cell_, 5, Tuning::kPatchGain);
    const double usual = math::tan_degrees(settings_.max_slope.uniform);
    for_cells(k_.cells(), [&](std::size_t i) {
      const double limit = settings_.max_slope.field ? math::tan_degrees(settings_.max_slope[i]) : usual;
      steepest_[i] = static_cast<float>(limit * math::exp(Tuning::kSlopePatches * steepest_[i]));
      k_[i] = static_cast<float>(settings_.k[i] * dt_ * math::exp(Tuning::kErodibilityPatches * k_[i])) *
              ground_.strength_at(i) *
              (1 - Ground::kPlantProtection * std::clamp(ground_.plants[i], 0.0F, 1.0F));
    });
    open_ = map_cells(size_, [&](std::size_t i) {
      return ground_.sites[i] == Site::land && ground_.strength_at(i) > 0 ? 1.0F : 0.0F;
    });
  }

  void lift() {
    for_cells(ground_.lift.cells(), [&](std::size_t i) {
      const float metres = settings_.rate[i] * dt_ * ground_.strength_at(i);
      height_[i] += metres;
      ground_.bedrock[i] += metres;
      ground_.lift[i] += metres;
    });
  }

  void find_gravel() {
    gravel_ = steepness(height_, ground_.grid);
    for_cells(gravel_.cells(),
              [&](std::size_t i) { gravel_[i] = math::smoothstep(0, Tuning::kGravelSlope, gravel_[i]); });
  }

  /// The slope of the plane through a cell and its lower neighbours along each axis, from the drops to them.
  static float plane_slope(float east_drop, float south_drop, float cell_x, float cell_y) {
    const float east = std::max(east_drop, 0.0F) / cell_x;
    const float south = std::max(south_drop, 0.0F) / cell_y;
    return std::sqrt(east * east + south * south) + 1e-9F;
  }

  /// What the entries of a run need to settle, apart from the new levels of their receivers.
  struct CutRun {
    Catchment::Run height, rock, strength;
    Catchment::Run grade;      // the rise of a graded bed from the receiver
    Catchment::Run loose_cut;  // 1 plus the stiffness of the stream-power law, in sediment
    Catchment::Run rock_cut;   // and in rock
    Catchment::Run limit;      // the rise at which a slope slides
    Catchment::Run stable;     // the same, allowing for the angle at which the way to the receiver crosses it
  };

  /// For each entry of a catchment.
  struct Upstream {
    const float* cells;
    const float* gravel;
    const float* power;
  };

  /// Gathers from the rasters in one loop, and does the arithmetic in a vectorised one.
  void prepare(const Catchment& river, const Router& router, std::size_t begin, std::size_t end,
               Upstream from, CutRun& out) {
    struct {
      Catchment::Run run, steepest, hill_length, hardness, k, creep, mobility, banks, drop, east_drop,
          south_drop;
    } own;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const std::size_t count = end - begin;
    const std::size_t width = size_.width;
    router.distances(river, begin, end, own.run.data());
    for (std::size_t n = 0; n < count; ++n) {
      const std::size_t cell = river.cell(begin + n);
      const float height = out.height[n] = height_[cell];
      out.rock[n] = std::min(ground_.bedrock[cell], height);
      out.strength[n] = ground_.strength_at(cell);
      own.steepest[n] = steepest_[cell];
      own.hill_length[n] = settings_.hill_length[cell];
      own.k[n] = k_[cell];
      own.creep[n] = settings_.creep[cell];
      own.mobility[n] = mobility_[cell];
      own.drop[n] = height - height_[river.cell(river.receiver(begin + n))];
      own.east_drop[n] = height - std::min(height_[cell - 1], height_[cell + 1]);
      own.south_drop[n] = height - std::min(height_[cell - width], height_[cell + width]);
      own.hardness[n] = ground_.rock.hardness(cell, out.rock[n]);
    }
    wide_loop(0, count,
              [in = &own, to = &out, cells = from.cells + begin, gravel = from.gravel + begin,
               power = from.power + begin, cell_area = cell_area_, grade = grade_,
               cell_x = static_cast<float>(ground_.grid.cell_x),
               cell_y = static_cast<float>(ground_.grid.cell_y)](std::size_t n) {
                const float area = cells[n] * cell_area;
                const float run = in->run[n];
                const float steepest = in->steepest[n];
                to->grade[n] = run * std::min(grade * (Tuning::kSandGrade + gravel[n] / cells[n]) /
                                                  std::sqrt(std::sqrt(area * 1e-6F + Tuning::kLeastBasin)),
                                              steepest);
                const float hill = in->hill_length[n] * in->hill_length[n] / area;
                const float channel = 1 / (1 + std::min(hill * hill, 1e12F));
                const float hard_rate = wear_rate(in->hardness[n]);
                const float strength = to->strength[n];
                in->mobility[n] =
                    math::mix(in->mobility[n], strength * hard_rate * (1 - channel * channel) * in->creep[n],
                              Tuning::kCreepFollows);
                in->banks[n] = Tuning::kBankShare * strength *
                               std::sqrt(std::sqrt(to->height[n] > to->rock[n] ? 1 : hard_rate));
                const float cutting = in->k[n] * power[n] * channel / run;
                to->loose_cut[n] = 1 + cutting;
                to->rock_cut[n] = 1 + cutting * hard_rate;
                const float easing =
                    1 - Tuning::kGullyEasing * cells[n] / (cells[n] + Tuning::kHalfEasedCells);
                to->limit[n] = run * steepest * easing;
                const float share =
                    in->drop[n] / run / plane_slope(in->east_drop[n], in->south_drop[n], cell_x, cell_y);
                to->stable[n] = to->limit[n] * std::min(std::max(share, 0.5F), 1.0F);
              });
    for (std::size_t n = 0; n < count; ++n) {
      mobility_[river.cell(begin + n)] = own.mobility[n];
      banks_[river.cell(begin + n)] = own.banks[n];
    }
  }

  /// The new level of an entry whose receiver's is `foot`, and the metres that it would take or has lost.
  /// Both cases are worked out, as a branch between them would often be mispredicted.
  [[nodiscard]] std::pair<float, float> settle(const CutRun& run, std::size_t n, std::size_t cell,
                                               float foot) const {
    const float height = run.height[n];
    const float graded = foot + run.grade[n];
    const float fill = Tuning::kFilling * run.strength[n] * (graded - height);
    const float loose = graded + (height - graded) / run.loose_cut[n];
    const float rock = std::max(loose, graded + (run.rock[n] - graded) / run.rock_cut[n]);
    float level = std::array{loose, rock}[static_cast<std::size_t>(loose < run.rock[n])];
    const float slid = Tuning::kSliding * run.strength[n] *
                       std::max(level - ground_.rock.climb(cell, foot, run.stable[n]), 0.0F);
    level -= slid * static_cast<float>(level > foot + run.limit[n] / 2);
    level = std::min(height > sea_ ? std::max(level, sea_) : level, height);
    const auto fills = static_cast<std::size_t>(height <= graded);
    return {std::array{level, height + fill}[fills], std::array{level - height, fill}[fills]};
  }

  void cut_and_fill(Catchment& river, const Router& router) {
    float* cells = router.drained_cells(river);  // later, the metres that each entry would take, or has lost
    float* level = river.scratch(1);             // first the gravel, and last the load
    Buffer<float> power(river.size());
    river.for_entries([&](std::size_t k) {
      level[k] = gravel_[river.cell(k)];
      power[k] = cells[k] * cell_area_;
    });
    const float lasting = 1 / (1 + cell_ / settings_.fan_length);
    river.downstream([&](std::size_t k) { level[river.receiver(k)] += lasting * level[k]; });
    river.raise_to_power(power.data(), kRiverConcavity);
    for (std::size_t k = 0; k < river.outlets(); ++k) {
      level[k] = height_[river.cell(k)];
      rim_area_[river.cell(k)] = cells[k];
    }

    river.upstream_runs([&](std::size_t begin, std::size_t end) {
      CutRun run;
      prepare(river, router, begin, end, {cells, level, power.data()}, run);
      for (std::size_t k = begin; k < end; ++k)
        std::tie(level[k], cells[k]) = settle(run, k - begin, river.cell(k), level[river.receiver(k)]);
    });

    float* load = level;
    river.for_entries([&](std::size_t k) { load[k] = 0; });
    river.downstream([&](std::size_t k) {
      const std::size_t cell = river.cell(k);
      const float gain = change_[cell] = std::min(cells[k], Tuning::kSettling * std::max(load[k], 0.0F));
      load[river.receiver(k)] += load[k] - gain;
    });
    for (std::size_t k = 0; k < river.outlets(); ++k) outflow_[river.cell(k)] += load[k];
  }

  /// Evens out a field across the sides of cells, at the `rate` of the higher one, so that its sum is kept.
  [[nodiscard]] Field diffused(const Field& field, const Field& rate) const {
    Field next = field;
    for_rows(size_.height - 2, [&](int row) {
      const std::size_t first = field.index(0, row + 1);
      wide_loop(first + 1, first + size_.width - 1,
                [z = field.data(), rate = rate.data(), open = open_.data(), out = next.data(),
                 width = static_cast<std::size_t>(size_.width)](std::size_t i) {
                  const auto gain = [&](std::size_t j) {
                    const float rise = z[j] - z[i];
                    return open[j] * (std::max(rise, 0.0F) * rate[j] + std::min(rise, 0.0F) * rate[i]);
                  };
                  out[i] = z[i] + open[i] * (gain(i - 1) + gain(i + 1) + gain(i - width) + gain(i + width));
                });
    });
    return next;
  }

  void creep() {
    const float share = dt_ / cell_area_ / static_cast<float>(creep_rounds_);
    const auto width = static_cast<std::size_t>(size_.width);
    // The first and last rows never change.
    Field rate(size_, 0.0F);
    for_blocks(size_.cells() - 2 * width, kBlockCells, [&](std::size_t begin, std::size_t end) {
      wide_loop(begin + width, end + width,
                [share, width, out = rate.data(), z = height_.data(), fresh = fresh_.data(),
                 mobility = mobility_.data(), cell = cell_, rounds = static_cast<float>(creep_rounds_),
                 cell_x = static_cast<float>(ground_.grid.cell_x),
                 cell_y = static_cast<float>(ground_.grid.cell_y)](std::size_t i) {
                  const float slope =
                      plane_slope(z[i] - std::min(float{z[i - 1]}, float{z[i + 1]}),
                                  z[i] - std::min(float{z[i - width]}, float{z[i + width]}), cell_x, cell_y);
                  const float loose =
                      std::min(Tuning::kFreshShare * fresh[i] / (cell * slope), float{Tuning::kSpreading});
                  out[i] = std::min(share * mobility[i] + loose / rounds, float{Tuning::kMostCreep});
                });
    });
    for (int round = 0; round < creep_rounds_; ++round) height_ = diffused(height_, rate);
  }

  /// The land goes on beyond the map, so the rim follows the cells inside it, except at a large river.
  void move_rim(const Field& before) {
    for (const std::size_t cell : rim_) {
      const auto [x, y] = place_of(size_, cell);
      const std::size_t inner =
          height_.index(std::clamp(x, 1, size_.width - 2), std::clamp(y, 1, size_.height - 2));
      if (ground_.sites[inner] != Site::land || ground_.strength_at(cell) == 0) continue;
      const float river = rim_area_[cell] / (Tuning::kBaseLevelShare * static_cast<float>(size_.cells()));
      const float followed = before[cell] + (height_[inner] - before[inner]) / (1 + river * river);
      const float height = std::max(followed, std::min(lowest_, before[cell]));
      outflow_[cell] += height_[cell] - height;
      height_[cell] = height;
    }
  }

  Ground& ground_;
  Field& height_;
  const DenudationSettings& settings_;
  const Progress& progress_;
  Size size_;
  float cell_area_;
  float cell_;
  float dt_;
  float grade_;
  Region rim_;
  Field steepest_;  // rise over run
  Field k_;         // for one step, under the mask and the plants
  Field open_;      // 1 on land that may change
  Field gravel_;    // from 0 to 1: how much each cell sheds
  Field fresh_;     // metres that rivers have lately laid
  Field mobility_;  // the rate of creep, which fades in channels
  Field change_;    // what the rivers and slides of this step do
  Field banks_;     // the share of a neighbour's change that each cell takes
  Field outflow_;   // metres over one cell that have left by each outlet
  Field rim_area_;  // the cells that drain to each outlet
  float lowest_;
  float sea_;
  int creep_rounds_ = 1;
};

}  // namespace

double denude(Ground& ground, const DenudationSettings& settings, const Progress& progress) {
  if (settings.steps == 0 || settings.years == 0 ||
      std::min(ground.grid.size.width, ground.grid.size.height) < 3)
    return 0;
  spare_summits(ground);
  const Field first = ground.height;
  Denuder denuder(ground, settings, progress);
  for (int step = 0; step < settings.steps; ++step) {
    denuder.step(step);
    progress.report((step + 1.0) / settings.steps);
  }
  // The coast stays in place, so what was cut from under sea level was never carried off.
  const float sea = ground.grid.sea_level.value_or(-2 * kMaxHeight);
  const auto sunk = [&](std::size_t i) {
    return first[i] > sea ? std::max(sea - ground.height[i], 0.0F) : 0;
  };
  const double restored = ground.grid.cell_area() * sum_cells(first.cells(), sunk);
  for_cells(first.cells(), [&](std::size_t i) { ground.height[i] += sunk(i); });
  return denuder.carried_off() - restored;
}

}  // namespace hogback
