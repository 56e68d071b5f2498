#include "landform/sketch_fit.h"

#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/even_blur.h"
#include "filter/fractal.h"
#include "filter/resample.h"
#include "filter/slope.h"

namespace hogback {
namespace {

/// The constants of SketchFit. They were chosen on hillshades of the built-in recipes, over blobs, ridges and
/// blurred surveys.
struct SketchTuning {
  /// Sigmas, as shares of the map: the first hides the steps of an 8-bit sketch, and the second separates the
  /// large shapes from the valleys.
  static constexpr double kSmoothing = 0.006;
  static constexpr double kLargeShapes = 0.03;
  /// A summit is the highest ground within this share of the map. It is found on a grid of this side.
  static constexpr double kSummitReach = 0.12;
  static constexpr int kSummitSide = 64;

  /// The room for valleys is the lesser of a share of the height over the lowest ground, and a share of the
  /// drop from the summit. Each gains a share of the whole relief.
  static constexpr float kRoomByHeight = 0.6F;
  static constexpr float kRoomOnPlains = 0.01F;
  static constexpr float kRoomByDrop = 0.7F;
  static constexpr float kRoomOnSummits = 0.1F;
  /// The floor goes no deeper than this many times the room.
  static constexpr float kDeepestFloor = 1.5F;
  /// A tableland stands this share of the way from the sketch to its summit.
  static constexpr float kTableRise = 0.8F;

  /// Smooth slopes would be combed into even grooves. So noise gives them spurs, of which about this many fit
  /// along the map, and whose height is this share of the room.
  static constexpr double kSpurs = 6;
  static constexpr int kSpurOctaves = 3;
  static constexpr float kSpurHeight = 0.45F;

  /// The recipe's own pattern would put plains on the sketch's ranges. So each steepness is drawn toward this
  /// quantile of them all, and is at least a share of it.
  static constexpr double kTypicalQuantile = 0.8;
  static constexpr float kLeastOfTypical = 0.9F;
  /// Hillsides that are no steeper than the sketch would leave it bare, so they get this multiple of its
  /// slope.
  static constexpr float kSidesOverSketch = 3.5F;
  /// The limit on slope is at least this many times the sketch's slope at that quantile.
  static constexpr float kLimitOverSketch = 2.2F;
  static constexpr double kSteepQuantile = 0.95;

  /// The share of the way to its new depth that the floor moves in a round. The land lags behind it, so more
  /// would make the two swing.
  static constexpr float kFloorGain = 0.5F;
  /// The floor gives the large rivers their fall, as by the law they could not get down to a basin's level. A
  /// river is large if it drains a square of this share of the map.
  static constexpr double kTrunkWidth = 0.06;
  /// Hillsides are no steeper than lets a stream of this share of the map's length fill the room. Its drained
  /// area is the second number times the square of its length.
  static constexpr double kStreamLength = 0.04;
  static constexpr double kAreaPerSquareLength = 0.3;
  /// On the sketch's flanks, they may be this many times steeper than that.
  static constexpr float kMostOverRoom = 3;
  /// To bring the highest ridge down to the sketch's summit, this many times its excess is squeezed.
  static constexpr float kSqueezedSpan = 3;
};

/// The height of the nearest summit, as a smooth field.
Field summit_heights(const Field& shape, const Grid& grid, double map_extent) {
  const Grid coarse =
      grid.resized(grid.size_for(std::min(SketchTuning::kSummitSide, grid.size.longer_side())));
  const Field heights = resample(shape, grid, coarse.size, Interpolation::linear);
  const double reach = SketchTuning::kSummitReach * map_extent;
  const auto across = static_cast<int>(std::min<double>(reach / coarse.cell_x, coarse.size.width));
  const auto down = static_cast<int>(std::min<double>(reach / coarse.cell_y, coarse.size.height));
  const Field highest = map_points(coarse.size, [&](int x, int y) {
    float top = heights(x, y);
    for (int v = -down; v <= down; ++v) {
      for (int u = -across; u <= across; ++u) {
        if (heights.contains(x + u, y + v) && distance({}, {u * coarse.cell_x, v * coarse.cell_y}) <= reach)
          top = std::max(top, heights(x + u, y + v));
      }
    }
    return top;
  });
  return resample(blur_in_metres(highest, coarse, SketchTuning::kLargeShapes * map_extent), coarse, grid.size,
                  Interpolation::spline);
}

/// The rise of a stream from a valley's floor to its divide, over the slope of its hillsides.
float valley_side_length(const Settling& law, const Grid& grid, double map_extent) {
  constexpr int kSteps = 64;
  const double step = SketchTuning::kStreamLength * map_extent / kSteps;
  double length = 0;
  for (int n = 0; n < kSteps; ++n) {
    const double area = SketchTuning::kAreaPerSquareLength * (n * step) * (n * step);
    length += step * math::pow(1 + area / (law.hill_area + grid.cell_area()), -law.concavity);
  }
  return static_cast<float>(length);
}

/// How many times higher a valley's side climbs in this rock than in soft rock, on average.
float mean_steepening(const Rock& rock, const Field& shape, const Field& room) {
  const double soft = sum_cells(shape.cells(), [&](std::size_t i) { return room[i]; });
  const double hard =
      sum_cells(shape.cells(), [&](std::size_t i) { return rock.climb(i, shape[i], room[i]) - shape[i]; });
  return soft > 0 ? static_cast<float>(std::max(hard / soft, 1.0)) : 1;
}

/// The sketch's beds, stripped as a young upland's are, with the mean height that they had before.
Field tableland_heights(const Grid& grid, const Field& shape, const Field& summits, const Rock& rock) {
  const auto top = [&](std::size_t i) {
    return math::mix(shape[i], std::max(summits[i], shape[i]), SketchTuning::kTableRise);
  };
  const auto lost = static_cast<float>(
      sum_cells(shape.cells(), [&](std::size_t i) { return top(i) - rock.stripped(i, top(i)); }) /
      static_cast<double>(shape.cells()));
  return map_cells(grid.size, [&](std::size_t i) { return rock.stripped(i, top(i) + lost); });
}

}  // namespace

SketchFit::SketchFit(const Grid& grid, const Field& sketch, double map_extent, bool tableland,
                     std::uint64_t seed)
    : grid_(grid),
      map_extent_(map_extent),
      tableland_(tableland),
      shape_(blur_in_metres(sketch, grid, SketchTuning::kSmoothing * map_extent)) {
  const Statistics range = statistics(shape_);
  const float relief = range.max - range.min;
  top_ = statistics(sketch).max;
  summits_ = summit_heights(shape_, grid, map_extent);
  room_ = map_cells(grid.size, [&](std::size_t i) {
    return std::min(
        SketchTuning::kRoomByHeight * (shape_[i] - range.min) + SketchTuning::kRoomOnPlains * relief,
        SketchTuning::kRoomByDrop * std::max(summits_[i] - shape_[i], 0.0F) +
            SketchTuning::kRoomOnSummits * relief);
  });
  const Field spurs = fractal_field({.frequency = SketchTuning::kSpurs * grid.extent() / map_extent,
                                     .octaves = SketchTuning::kSpurOctaves,
                                     .seed = hash(seed, "spurs")},
                                    grid, {});
  for_cells(spurs.cells(),
            [&](std::size_t i) { shape_[i] += SketchTuning::kSpurHeight * room_[i] * spurs[i]; });
}

Field SketchFit::shape(Size size) const { return resample(shape_, grid_, size, Interpolation::linear); }

void SketchFit::settle_toward(Surface& surface, const Settling& settling, const Region& open_rim,
                              float lowest, const Progress& progress) {
  const Grid& grid = surface.grid;
  const Size size = grid.size;
  const Field sketch = shape(size);
  const Field room = resample(room_, grid_, size, Interpolation::linear);
  const double sigma = SketchTuning::kLargeShapes * map_extent_;
  depth_ = depth_.empty() ? Field(size, 0.0F)
                          : resample(depth_, grid_.resized(depth_.size()), size, Interpolation::linear);
  // The blur carries a flank's slope over the crest, which would otherwise be left flat.
  const Field slope = blur_in_metres(steepness(sketch, grid), grid, sigma);
  const float typical = quantile(settling.steepness, SketchTuning::kTypicalQuantile);
  const float per_slope = hillside_steepness(settling, grid);
  const float hard = mean_steepening(settling.rock, sketch, room);
  // Hard beds still need steep soft ones between them, so only part of their effect is allowed for.
  const float side = valley_side_length(settling, grid, map_extent_) * std::sqrt(hard);
  const Field steep = map_cells(size, [&](std::size_t i) {
    const float own = std::max(std::sqrt(settling.steepness[i]) * std::sqrt(typical),
                               SketchTuning::kLeastOfTypical * typical);
    const float fitting = per_slope * room[i] / side;
    const float flank = per_slope * SketchTuning::kSidesOverSketch * slope[i];
    return std::max(std::min(own, fitting), std::min(flank, SketchTuning::kMostOverRoom * fitting));
  });
  const double trunk = SketchTuning::kTrunkWidth * map_extent_;
  const Field ceiling =
      tableland_ ? tableland_heights(grid, sketch, resample(summits_, grid_, size, Interpolation::linear),
                                     settling.rock)
                 : Field();

  Field floor(size);
  const auto steer = [&] {
    for_cells(size.cells(), [&](std::size_t i) { floor[i] = std::max(sketch[i] - depth_[i], lowest); });
    for (const std::size_t cell : open_rim)
      surface.height[cell] = math::mix(surface.height[cell], floor[cell], SteadyState::kRelaxation);
  };
  const auto measure = [&] {
    const Field needed = blur_in_metres(
        map_cells(size,
                  [&](std::size_t i) {
                    return surface.sites[i] == Site::sea ? kVoid : depth_[i] + surface.height[i] - sketch[i];
                  }),
        grid, sigma);
    for_cells(size.cells(), [&](std::size_t i) {
      if (is_void(needed[i])) return;
      depth_[i] = math::mix(depth_[i], std::clamp(needed[i], 0.0F, SketchTuning::kDeepestFloor * room[i]),
                            SketchTuning::kFloorGain);
    });
    steer();
  };

  for (const std::size_t cell : open_rim) surface.sites[cell] = Site::sea;
  steer();
  settle(surface,
         {.steepness = steep,
          .ceiling = ceiling,
          .rock = settling.rock,
          .steepest = std::max(settling.steepest, SketchTuning::kLimitOverSketch *
                                                      quantile(slope, SketchTuning::kSteepQuantile)),
          .hill_area = settling.hill_area,
          .creep = settling.creep,
          .rounds = settling.rounds,
          .seed = settling.seed,
          .concavity = settling.concavity,
          .trunk_area = static_cast<float>(trunk * trunk),
          .floor = &floor,
          .open_edge = !open_rim.empty(),
          .after_round = measure},
         progress);
}

void SketchFit::keep_under_summit(Field& height, float lowest) const {
  const Statistics range = statistics(height);
  const float knee =
      std::max({range.max - SketchTuning::kSqueezedSpan * (range.max - top_), range.min, lowest});
  const float span = range.max - knee;
  if (!(range.max > top_ && span > 0)) return;
  const float excess = std::min(range.max - top_, span / SketchTuning::kSqueezedSpan);
  for_cells(height.cells(), [&](std::size_t i) {
    const float share = std::max(height[i] - knee, 0.0F) / span;
    height[i] -= excess * share * share;
  });
}

}  // namespace hogback
