#include "export/targets/unreal_layout.h"

#include "core/math.h"

namespace hogback {
namespace {

constexpr int kMostComponents = 32;
/// Land over the largest recommended size needs World Partition, where the default limit is higher.
constexpr int kMostPartitionedComponents = 256;
constexpr std::array kRecommendedSides{127, 253, 505, 1009, 2017, 4033, 8129};

/// Those that Epic recommends come first.
constexpr std::array<LandscapeComponent, 12> kComponents{{{63, 2},
                                                          {127, 2},
                                                          {63, 1},
                                                          {127, 1},
                                                          {255, 2},
                                                          {255, 1},
                                                          {31, 2},
                                                          {31, 1},
                                                          {15, 2},
                                                          {15, 1},
                                                          {7, 2},
                                                          {7, 1}}};

std::vector<int> component_steps() {
  std::vector<int> steps(kComponents.size());
  std::transform(kComponents.begin(), kComponents.end(), steps.begin(),
                 [](LandscapeComponent each) { return each.step(); });
  return steps;
}

double unusual_size_penalty(const Frame& frame) {
  const int quads = component_of(frame).quads;
  if (quads != 63 && quads != 127) return 0.1;
  return std::count(kRecommendedSides.begin(), kRecommendedSides.end(), frame.size.longer_side()) * -0.2;
}

/// The square of the logarithm of their ratio.
double count_misfit(int count, int wanted) {
  const double apart = math::log(static_cast<double>(count) / wanted);
  return apart * apart;
}

/// The number of equal tiles along a side that is nearest to `wanted`.
int nearest_divisor(int side, int wanted) {
  int best = 1;
  for (int count = 2; count <= std::min(side, 2 * wanted); ++count) {
    if (side % count == 0 && count_misfit(count, wanted) < count_misfit(best, wanted)) best = count;
  }
  return best;
}

}  // namespace

LandscapeComponent component_of(const Frame& frame) {
  return *std::find_if(kComponents.begin(), kComponents.end(), [&](LandscapeComponent each) {
    return frame.step % each.step() == 0 && frame.step / each.step() <= kMostComponents;
  });
}

Frame whole_landscape(const Grid& grid) {
  return best_frame(grid, {component_steps(), 1, kMostComponents, unusual_size_penalty});
}

TiledLandscape abutting_tiles(const Grid& grid, int tile) {
  // The samples that the land would have with square cells.
  const double cell = std::min(grid.cell_x, grid.cell_y);
  const double width = grid.size.width * grid.cell_x / cell;
  const double depth = grid.size.height * grid.cell_y / cell;
  const double scale = grid.size.longer_side() / std::max(width, depth);
  const auto tiles_in = [&](double side) {
    return std::max(static_cast<int>(std::lround(side * scale / tile)), 1);
  };
  const Size wanted{tiles_in(width), tiles_in(depth)};
  const auto tiles_of = [&](const Frame& frame) {
    return Size{nearest_divisor(frame.size.width, wanted.width),
                nearest_divisor(frame.size.height, wanted.height)};
  };
  // Few sizes divide well. These weights accept a quarter more tiles rather than an eighth more samples a
  // side, and resample the land rather than give half or twice as many tiles.
  constexpr double kMisfitWeight = 7;
  constexpr double kGrowthWeight = 2;
  constexpr double kCrowdingWeight = 0.3;
  const auto penalty = [&](const Frame& frame) {
    const Size tiles = tiles_of(frame);
    const double growth = math::log(static_cast<double>(frame.size.longer_side()) / grid.size.longer_side());
    const double crowding = math::log(static_cast<double>(frame.blocks.longer_side()) / kMostComponents);
    return unusual_size_penalty(frame) + kCrowdingWeight * std::max(crowding, 0.0) +
           kGrowthWeight * (std::max(growth, 0.0) + frame.padding()) +
           kMisfitWeight *
               std::max(count_misfit(tiles.width, wanted.width), count_misfit(tiles.height, wanted.height));
  };
  const int most =
      grid.size.longer_side() > kRecommendedSides.back() ? kMostPartitionedComponents : kMostComponents;
  const Frame frame = best_frame(
      grid, {.steps = component_steps(), .shared = 1, .most = most, .penalty = penalty, .spare = 3});
  return {frame, tiles_of(frame)};
}

TiledLandscape overlapping_tiles(const Grid& grid, int tile) {
  const int step = whole_landscape({{tile, tile}}).size.width - 1;
  const Frame frame = best_frame(grid, {{step}, 1, kMaxSide, [](const Frame&) { return 0.0; }});
  return {frame, frame.blocks};
}

}  // namespace hogback
