#include "landform/uplifted_land.h"

#include "core/hash.h"
#include "core/statistics.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "landform/levels.h"
#include "landform/mirror_margin.h"
#include "landform/sketch_fit.h"

namespace hogback {
namespace {

/// The constants of `uplifted_heights`, chosen by eye on hillshades of the built-in recipes.
struct UpliftTuning {
  /// See LevelSchedule::snap_share.
  static constexpr double kSnapShare = 0.75;
  /// The map with its margin is about this many fifths as long as the map.
  static constexpr int kFifthsWithMargin = 7;
  /// `settle` needs at least this many samples along each side.
  static constexpr int kMinSide = 3;

  /// Levels under these sides, in samples, get more rounds: they lay out the valleys, and are cheap.
  static constexpr int kCoarseSide = 200;
  static constexpr int kMiddleSide = 400;
  static constexpr int kCoarseRounds = 36;
  static constexpr int kMiddleRounds = 14;
  static constexpr int kFineRounds = 6;
  /// See Settling::creep.
  static constexpr float kCreep = 0.3F;
  /// The cells by which the land is bent between levels.
  static constexpr float kBend = 2;

  /// The first level starts raised by one to two times its steepness in metres, with the steepness limited to
  /// this.
  static constexpr float kMaxFirstRise = 1e4F;
  /// The range of the noise added to each level, as a multiple of the rise across one cell.
  static constexpr float kJitter = 3;
  /// The slope that sets that rise is limited to the first, and the second is added so that flats get noise
  /// too.
  static constexpr float kMaxJitterSlope = 1;
  static constexpr float kFlatJitterSlope = 1e-4F;
  /// Metres above sea level that the lowest land keeps.
  static constexpr float kShoreHeight = 0.01F;
};

/// A place that keeps its height and takes water away. Its position is given as shares of the way across and
/// down the grid, so that it holds on every level.
struct BaseLevel {
  double x;
  double y;
  float height;
};

BaseLevel base_level_at(Size size, std::size_t cell, float height) {
  const auto [x, y] = place_of(size, cell);
  return {x / (size.width - 1.0), y / (size.height - 1.0), height};
}

/// Divides the edge into `count` equal stretches from a random start, and puts an outlet where `steepnesses`
/// is least in the first half of each. Using only half keeps the outlets apart.
std::vector<BaseLevel> edge_outlets(const Field& steepnesses, int count, float height, std::uint64_t seed) {
  std::vector<std::size_t> edge;
  const auto [width, rows] = steepnesses.size();
  edge.reserve(2 * static_cast<std::size_t>(width + rows));
  for (int x = 0; x < width - 1; ++x) edge.push_back(steepnesses.index(x, 0));
  for (int y = 0; y < rows - 1; ++y) edge.push_back(steepnesses.index(width - 1, y));
  for (int x = width - 1; x > 0; --x) edge.push_back(steepnesses.index(x, rows - 1));
  for (int y = rows - 1; y > 0; --y) edge.push_back(steepnesses.index(0, y));
  const auto start =
      static_cast<std::ptrdiff_t>(unit_float(hash(seed, "outlets")) * static_cast<float>(edge.size() - 1));
  std::rotate(edge.begin(), edge.begin() + start, edge.end());
  std::vector<BaseLevel> outlets;
  for (int n = 0; n < count; ++n) {
    const auto from = edge.begin() + static_cast<std::ptrdiff_t>(edge.size()) * n / count;
    const auto lowest =
        std::min_element(from, from + static_cast<std::ptrdiff_t>(edge.size()) / (2 * count),
                         [&](std::size_t a, std::size_t b) { return steepnesses[a] < steepnesses[b]; });
    outlets.push_back(base_level_at(steepnesses.size(), *lowest, height));
  }
  return outlets;
}

/// Makes a surface whose base levels are outlets at their own heights. It adds noise, without which a smooth
/// slope would erode into parallel grooves.
Surface pinned_surface(const Grid& grid, Field height, const std::vector<BaseLevel>& bases,
                       std::uint64_t seed) {
  const Field slope = steepness(height, grid);
  const auto cell = static_cast<float>(grid.widest_cell());
  for_cells(height.cells(), [&](std::size_t i) {
    height[i] += cell * (std::min(slope[i], UpliftTuning::kMaxJitterSlope) + UpliftTuning::kFlatJitterSlope) *
                 UpliftTuning::kJitter * (unit_float(hash(seed, i)) - 0.5F);
  });
  Raster<Site> sites = classify_sites(grid, height);
  for (const BaseLevel& base : bases) {
    const std::size_t i = height.index(static_cast<int>(std::lround(base.x * (grid.size.width - 1))),
                                       static_cast<int>(std::lround(base.y * (grid.size.height - 1))));
    check_cancelled_at(i);
    height[i] = sites[i] == Site::sea ? std::min(height[i], base.height) : base.height;
    sites[i] = Site::sea;
  }
  return {grid, std::move(height), std::move(sites)};
}

/// The seas, lakes and cells of `base`. Where there are none and no sketch, outlets on the margin's edge.
std::vector<BaseLevel> find_base_levels(const MirrorMargin& margin, const Surface& start,
                                        const Field& steepnesses, const UpliftSettings& settings) {
  const auto level = [&](std::size_t i) {
    return start.sites[i] == Site::sea || settings.base[i] >= 0.5F ? start.height[i] : kVoid;
  };
  const Field fixed = settings.sketch.empty() ? margin.around(level) : margin.extended(level);
  std::vector<BaseLevel> bases;
  for (std::size_t i = 0; i < fixed.cells(); ++i) {
    check_cancelled_at(i);
    if (!is_void(fixed[i])) bases.push_back(base_level_at(fixed.size(), i, fixed[i]));
  }
  return bases.empty() && settings.sketch.empty()
             ? edge_outlets(steepnesses, settings.outlets, statistics(start.height).min, settings.seed)
             : bases;
}

int uplift_rounds(int side) {
  if (side < UpliftTuning::kCoarseSide) return UpliftTuning::kCoarseRounds;
  return side < UpliftTuning::kMiddleSide ? UpliftTuning::kMiddleRounds : UpliftTuning::kFineRounds;
}

}  // namespace

Field uplifted_heights(const Terrain& terrain, const UpliftSettings& settings, const Progress& progress) {
  const Surface start = make_surface(terrain);
  const MirrorMargin margin(terrain.grid());
  const Grid& outer = margin.grid();
  if (std::min(outer.size.width, outer.size.height) < UpliftTuning::kMinSide)
    throw InputError("a map as long as this must be at least 3 samples wide");
  const auto rate = [&](std::size_t i) { return settings.rate * settings.pattern[i]; };
  const Field first_height = margin.around([&](std::size_t i) { return start.height[i]; });
  const Field rates = margin.around(rate);
  const Field steepnesses = margin.around([&](std::size_t i) { return rate(i) / settings.k[i]; });
  const Rock rock = Rock(terrain).simplified().changed(
      [&](const Field& layer) { return margin.around([&](std::size_t i) { return layer[i]; }); });
  const std::vector<BaseLevel> bases = find_base_levels(margin, start, steepnesses, settings);
  const std::vector<GridLevel> levels =
      plan_levels(outer, outer.size,
                  {.first_side = settings.coarsest * UpliftTuning::kFifthsWithMargin / 5,
                   .snap_share = UpliftTuning::kSnapShare,
                   .seed = settings.seed,
                   .min_side = UpliftTuning::kMinSide});

  const float shore = terrain.grid().sea_level.value_or(-kMaxHeight) + UpliftTuning::kShoreHeight;
  std::optional<SketchFit> fit;
  if (!settings.sketch.empty()) {
    // A mirror would turn each slope that leaves the map into a valley along its edge.
    const auto drawn = [&](std::size_t i) {
      return start.sites[i] == Site::sea ? start.height[i] : settings.sketch[i];
    };
    fit.emplace(outer, margin.extended(drawn), terrain.grid().extent(), settings.years.has_value(),
                settings.seed);
  }

  Surface land;
  for_levels(levels, progress, [&](const GridLevel& level, const Progress& part) {
    const Grid grid = outer.resized(level.size);
    const auto shrunk = [&](const Field& field) {
      return resample(field, outer, grid.size, Interpolation::linear);
    };
    const Field steep = shrunk(steepnesses);
    Field height = fit ? fit->shape(grid.size) : shrunk(first_height);
    const Rock level_rock = rock.resampled(outer, grid.size);
    Field ceiling;
    if (settings.years && !fit) {
      // The land can be no higher than it has been lifted, less the soft rock above its top hard bed.
      ceiling = shrunk(rates);
      for_cells(ceiling.cells(), [&](std::size_t i) {
        ceiling[i] = level_rock.stripped(i, static_cast<float>(height[i] + ceiling[i] * *settings.years));
      });
    }
    if (!land.height.empty()) {
      height = enlarge_and_bend(land.height, land.grid, grid.size, UpliftTuning::kBend, level.seed, progress);
    } else if (!fit) {
      // The first level starts higher where it will be steeper, so that its rivers run out of the ranges.
      for_cells(steep.cells(), [&](std::size_t i) {
        height[i] +=
            std::min(steep[i], float{UpliftTuning::kMaxFirstRise}) * (1 + unit_float(hash(level.seed, i)));
      });
    }
    land = pinned_surface(grid, std::move(height), bases, level.seed);
    const Settling settling{.steepness = steep,
                            .ceiling = ceiling,
                            .rock = level_rock,
                            .steepest = settings.steepest,
                            .hill_area = settings.hill_length * settings.hill_length,
                            .creep = UpliftTuning::kCreep,
                            .rounds = uplift_rounds(level.nominal_side),
                            .seed = level.seed,
                            .concavity = settings.concavity};
    if (!fit) return settle(land, settling, part);
    fit->settle_toward(land, settling, rim_cells(land), shore, part);
  });
  Field grown = margin.crop(land.height);
  if (fit) fit->keep_under_summit(grown, shore);
  return map_cells(terrain.size(), [&](std::size_t i) {
    return start.sites[i] == Site::sea ? terrain.height()[i] : std::max(grown[i], shore);
  });
}

}  // namespace hogback
