#include "landform/path_floor.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/solid_noise.h"
#include "filter/voids.h"
#include "landform/nearest_on_course.h"

namespace hogback {
namespace {

/// How the floor swells and narrows at a `variation` of 1. Lengths are in half widths. The values were
/// chosen by eye.
struct PathEdge {
  /// The distances from the centre line over which the variation fades out.
  static constexpr float kFadeFrom = 2;
  static constexpr float kFadeTo = 6;
  /// The size of the regular swell, and the degrees of its phase for each unit of length.
  static constexpr float kSwell = 0.6F;
  static constexpr float kSwellDegrees = 27;
  /// The size and the length of the irregular swell.
  static constexpr float kSwellNoise = 0.3F;
  static constexpr float kSwellNoiseLength = 4;
  /// The size of the edge's raggedness, and its noise.
  static constexpr float kRagged = 0.4F;
  static constexpr float kRaggedFrequency = 0.5F;
  static constexpr int kRaggedOctaves = 3;
  static constexpr float kRaggedGain = 0.55F;
  /// The edge comes no nearer to the centre line than this.
  static constexpr float kNarrowest = 0.3F;
};

/// The channels in the floor at a `roughness` of 1. The values were chosen by eye.
struct PathBraids {
  /// Their spacing in half widths, and its least value in cells.
  static constexpr float kSpacing = 0.7F;
  static constexpr float kLeastSpacing = 4;
  /// Their length and depth, as multiples of the spacing.
  static constexpr float kStretch = 2.6F;
  static constexpr float kDepth = 0.06F;
  /// The sizes of the noise at which a channel's bed and its bank end, and that noise.
  static constexpr float kBed = 0.08F;
  static constexpr float kBank = 0.6F;
  static constexpr int kOctaves = 2;
  static constexpr float kGain = 0.3F;
};

/// The main channel of a dry river bed, chosen by eye. Lengths are in half widths of the floor.
struct PathChannel {
  /// The wavelength of its bends, how far they swing, and half the width of its level bed.
  static constexpr float kWavelength = 8;
  static constexpr float kSwing = 0.42F;
  static constexpr float kBed = 0.14F;
  /// The slope of the cut bank outside a bend, which can still be walked, and of the bar inside it.
  static constexpr float kCutBank = 0.21F;
  static constexpr float kBar = 0.07F;
};

/// The cross-section of the valley. The values were chosen by eye.
struct PathValley {
  /// The blur that hides seams, as a share of `valley`, and its limits as shares of the map's width.
  static constexpr double kBlur = 0.15;
  static constexpr double kLeastBlur = 0.002;
  static constexpr double kMostBlur = 0.25;
  /// The blur applies fully beyond this share of `valley`.
  static constexpr float kBlurredFrom = 0.4F;
  /// The weights of a straight side and of an S-shaped one. They add up to 1.
  static constexpr float kStraight = 0.55F;
  static constexpr float kCurved = 0.45F;
  /// The blur carries the valley a little beyond its width, so it is faded out from this share of a `reach`.
  static constexpr float kFadesFrom = 0.4F;
};

/// Interpolates the profile at `along` steps from the start of the course.
float height_along_path(const std::vector<float>& values, float along) {
  const std::size_t k = std::min(static_cast<std::size_t>(along), values.size() - 2);
  return math::mix(values[k], values[k + 1], along - static_cast<float>(k));
}

/// The length of a bend's inner edge as a share of that of its centre line, at step k. `half` is half the
/// width.
float inner_edge_share(const Course& course, std::size_t k, float half) {
  const Points& line = course.points;
  if (k + 1 >= line.size() || course.step == 0) return 1;
  const double x = line[k - 1].x - 2 * line[k].x + line[k + 1].x;
  const double y = line[k - 1].y - 2 * line[k].y + line[k + 1].y;
  return static_cast<float>(std::max(1 - half * std::sqrt(x * x + y * y) / (course.step * course.step), 0.0));
}

float path_half_width(const PathSettings& path, const Grid& grid) {
  return std::max(path.width / 2, static_cast<float>(grid.widest_cell()));
}

/// The floor's height at each step of the course.
std::vector<float> path_profile(const PathSettings& path, const Terrain& terrain, const Course& course,
                                const NearestOnCourse& nearest, const Field& distance) {
  const std::size_t count = course.points.size();
  std::vector<float> heights(count, kMaxHeight);
  if (path.level) {
    for (std::size_t k = 0; k < count; ++k) {
      heights[k] = *path.level + static_cast<float>(static_cast<double>(count - 1 - k) * course.step *
                                                    math::tan_degrees(path.fall));
    }
    return heights;
  }
  const Field land = bridge_voids(terrain.height());
  const float margin = floor_margin(terrain.grid());
  const float shore = terrain.grid().sea_level ? *terrain.grid().sea_level + kFloorAboveSea : -kMaxHeight;
  for (std::size_t i = 0; i < land.cells(); ++i) {
    if (distance[i] > margin) continue;
    const std::size_t k = std::min(static_cast<std::size_t>(nearest.along[i]), count - 2);
    for (const std::size_t end : {k, k + 1}) heights[end] = std::min(heights[end], std::max(land[i], shore));
  }
  if (*std::min_element(heights.begin(), heights.end()) == kMaxHeight)
    throw InputError("the path does not touch the map; move its points, or give `level`");
  // The inside of a bend is shorter than the middle, and so steeper.
  const auto rise = static_cast<float>(course.step * math::tan_degrees(path.max_slope));
  const auto rise_at = [&](std::size_t k) {
    return rise * inner_edge_share(course, k, path_half_width(path, terrain.grid()) * (1 + path.variation));
  };
  for (std::size_t k = 1; k < count; ++k) heights[k] = std::min(heights[k], heights[k - 1] + rise_at(k));
  for (std::size_t k = count - 1; k > 0; --k)
    heights[k - 1] = std::min(heights[k - 1], heights[k] + rise_at(k));
  return heights;
}

/// The metres from each cell to the floor's edge, negative on the floor.
Field path_edge_distances(const PathSettings& path, const Grid& grid, const Course& course,
                          const NearestOnCourse& nearest, std::uint32_t seed) {
  const float half = path_half_width(path, grid);
  const auto least = static_cast<float>(grid.widest_cell());
  return map_points(grid.size, [&](int x, int y) {
    const std::size_t i = nearest.along.index(x, y);
    const float across = std::abs(nearest.across[i]);
    const float near =
        path.variation * (1 - math::smoothstep(PathEdge::kFadeFrom * half, PathEdge::kFadeTo * half, across));
    if (near == 0) return across - half;
    const float along = nearest.along[i] * static_cast<float>(course.step) / half;
    const float swell =
        PathEdge::kSwell *
            static_cast<float>(math::sin_degrees(PathEdge::kSwellDegrees * along + seed % 360)) +
        PathEdge::kSwellNoise * solid_noise({along / PathEdge::kSwellNoiseLength, 0, 0}, seed).value;
    const Vec3 place{static_cast<float>(x * grid.cell_x), 0, static_cast<float>(y * grid.cell_y)};
    const float ragged =
        PathEdge::kRagged * solid_fractal(place * (PathEdge::kRaggedFrequency / half),
                                          PathEdge::kRaggedOctaves, PathEdge::kRaggedGain, seed + 1);
    return across - std::max({half * (1 + near * (swell + ragged)), PathEdge::kNarrowest * half, least});
  });
}

/// How far the main channel lies under the floor. `along` and `across` are in half widths.
float main_channel_depth(float depth, float half, float along, float across, std::uint32_t seed) {
  const float turns = along / PathChannel::kWavelength;
  const auto bend =
      static_cast<float>(math::sin_degrees(360 * (turns + 0.3F * solid_noise({turns, 0, 0}, seed).value)));
  const float beside = across - PathChannel::kSwing * bend;
  const float outside = 0.5F + 0.5F * (beside > 0 ? bend : -bend);
  const float slope = math::mix(PathChannel::kBar, PathChannel::kCutBank, outside);
  return std::max(depth - slope * half * std::max(std::abs(beside) - PathChannel::kBed, 0.0F), 0.0F);
}

/// Lowers the main channel, and others that part and join along the zero lines of a noise that is stretched
/// along the course.
void braid_path(const PathSettings& path, Floor& floor, const Grid& grid, const Course& course,
                const NearestOnCourse& nearest, std::uint32_t seed) {
  const float size = std::max(PathBraids::kSpacing * path_half_width(path, grid),
                              PathBraids::kLeastSpacing * static_cast<float>(grid.widest_cell()));
  for_cells(floor.height.cells(), [&](std::size_t i) {
    const float near = 1 - math::smoothstep(0, size, floor.distance[i]);
    if (near == 0) return;
    const Vec3 place{nearest.along[i] * static_cast<float>(course.step) / (PathBraids::kStretch * size), 0,
                     nearest.across[i] / size};
    const float channel =
        1 - math::smoothstep(PathBraids::kBed, PathBraids::kBank,
                             std::abs(solid_fractal(place, PathBraids::kOctaves, PathBraids::kGain, seed)));
    const float half = path_half_width(path, grid);
    const float main = path.channel == 0
                           ? 0
                           : main_channel_depth(path.channel, half,
                                                nearest.along[i] * static_cast<float>(course.step) / half,
                                                nearest.across[i] / half, seed + 1);
    floor.height[i] -= std::max(path.roughness * PathBraids::kDepth * size * channel, main) * near;
  });
}

/// Draws the land on both sides down toward the floor.
void sink_path_valley(const PathSettings& path, Terrain& terrain, const Floor& floor) {
  // Far from the path, its nearest point jumps from bend to bend. Blurring hides those seams.
  const double width_share = std::clamp(PathValley::kBlur * path.valley / terrain.grid().extent(),
                                        PathValley::kLeastBlur, PathValley::kMostBlur);
  const Field broad_floor = blur_broadly(floor.height, terrain.grid(), width_share);
  const Field broad_distance = blur_broadly(floor.distance, terrain.grid(), width_share / 2);
  const Field& land = terrain.height();
  terrain.set(
      kHeight, map_cells(terrain.size(), [&](std::size_t i) {
        const float far = math::smoothstep(0, PathValley::kBlurredFrom * path.valley, floor.distance[i]);
        const float t =
            std::clamp(math::mix(floor.distance[i], broad_distance[i], far) / path.valley, 0.0F, 1.0F);
        const float sunk = math::mix(math::mix(floor.height[i], broad_floor[i], far), land[i],
                                     PathValley::kStraight * t + PathValley::kCurved * t * t * (3 - 2 * t));
        if (!path.reach) return sunk;
        return math::mix(
            sunk, land[i],
            math::smoothstep(PathValley::kFadesFrom * *path.reach, *path.reach, floor.distance[i]));
      }));
}

}  // namespace

Floor shape_path(Terrain& terrain, const Course& course, const PathSettings& path, std::uint64_t seed,
                 const Progress& progress) {
  const Grid& grid = terrain.grid();
  const NearestOnCourse nearest = nearest_on_course(course, grid, progress);
  Floor floor{
      path_edge_distances(path, grid, course, nearest, static_cast<std::uint32_t>(hash(seed, "edges"))), {}};
  const std::vector<float> heights = path_profile(path, terrain, course, nearest, floor.distance);
  floor.height =
      map_cells(grid.size, [&](std::size_t i) { return height_along_path(heights, nearest.along[i]); });
  if (path.valley > 0) sink_path_valley(path, terrain, floor);
  if (path.roughness > 0 || path.channel > 0)
    braid_path(path, floor, grid, course, nearest, static_cast<std::uint32_t>(hash(seed, "braids")));
  return floor;
}

}  // namespace hogback
