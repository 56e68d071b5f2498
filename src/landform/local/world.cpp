#include "landform/local/world.h"

#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/fractal.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "filter/warp.h"
#include "flow/water.h"
#include "landform/local/placed_lines.h"
#include "landform/ruggedness.h"

namespace hogback::local {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted. Lengths are
/// in cells, and blurs are sigmas.
struct WorldTuning {
  /// The blur that a cubic B-spline amounts to, and the rounds that undo it.
  static constexpr double kSplineBlur = 0.58;
  static constexpr int kSharpeningRounds = 2;
  static constexpr double kSlopeBlur = 1;
  /// The blur that `creep` blends the land toward.
  static constexpr double kCreepBlur = 1.5;
  /// With no `fidelity`, noise of this wavelength bends the land off the grid's lines by this much.
  static constexpr double kBendLength = 14;
  static constexpr float kBend = 0.8F;
  /// Water is routed over noise of this wavelength, as high as the slope rises in a cell, up to this slope.
  /// Rugged land, which has valleys to follow, loses this share of it.
  static constexpr double kDitherLength = 9;
  static constexpr float kSteepestDither = 0.5F;
  static constexpr float kRuggedDither = 0.85F;

  /// Measured ruggedness is multiplied by kPatchMean (1 + noise), in patches of this many hillslope lengths.
  static constexpr float kPatchMean = 0.85F;
  static constexpr double kPatchLength = 10;
  /// Creases are sharpened over this range of ruggedness. In smooth soil, hollows still get this share.
  static constexpr float kRoundRuggedness = 0.05F;
  static constexpr float kSharpRuggedness = 0.55F;
  static constexpr float kSoilHollows = 0.5F;
  /// A crest takes the slope of its flanks from within this blur, so that gullies bite into it.
  static constexpr double kFlankBlur = 3;
  static constexpr float kSteepestGully = 0.9F;

  /// The rise over run beyond `rock_angle` at which rock is wholly bare.
  static constexpr float kExposureRange = 0.3F;
  /// What is added to the exposure for each unit of convexity, of ruggedness over a half, and of hardness.
  static constexpr float kConvexExposure = 1.5F;
  static constexpr float kRuggedExposure = 0.5F;
  static constexpr float kHardExposure = 0.6F;
  /// Noise with this many metres for a wavelength adds up to this much, which parts crags from scree.
  static constexpr double kCragLength = 420;
  static constexpr float kCragExposure = 0.9F;
  /// Metres over which the supply of stones falls to about a third, and its blur.
  static constexpr double kTalusRun = 120;
  static constexpr double kTalusBlur = 1;

  /// The ground is calm within this distance of a road.
  static constexpr float kRoadside = 3;
  /// Valley floors have their full depth this far from protected ground.
  static constexpr float kHeldFade = 4;
  /// Metres of loose sand that hide all else.
  static constexpr float kHidingSand = 1;
  /// The same for ice, and the metres of lava that are all bare rock with no gullies.
  static constexpr float kHidingIce = 4;
  static constexpr float kBareLava = 3;
  /// Beds that dip by more than this, as rise over run, make no tiers of cliffs.
  static constexpr double kSteepestTiers = 0.1;
};

/// Steeper beds would tilt the scale of Rock::softened so far that gullies ran uphill.
bool beds_lie_level(const Terrain& terrain) {
  const Field* level = terrain.find(kBedLevel);
  return level != nullptr &&
         statistics(steepness(*level, terrain.grid())).mean <= WorldTuning::kSteepestTiers;
}

Field spline_through(const Field& height) {
  Field spline = height;
  for (int round = 0; round < WorldTuning::kSharpeningRounds; ++round) {
    const Field smooth = blur(spline, WorldTuning::kSplineBlur, EdgeMode::slope);
    for_cells(spline.cells(), [&](std::size_t i) { spline[i] += height[i] - smooth[i]; });
  }
  return spline;
}

void round_off(Field& height, float share, const Field& where) {
  const Field smooth = blur(height, WorldTuning::kCreepBlur, EdgeMode::slope);
  for_cells(height.cells(),
            [&](std::size_t i) { height[i] = math::mix(height[i], smooth[i], share * where[i]); });
}

class Surveyor {
 public:
  Surveyor(const Terrain& terrain, const GroundSettings& settings, Size final_size, const Progress& progress)
      : terrain_(terrain),
        settings_(settings),
        progress_(progress),
        grid_(terrain.grid()),
        size_(grid_.size),
        surface_(river_surface(terrain, progress)),
        water_(water_levels(terrain, surface_)),
        near_water_(dilated(
            mark_cells(size_, [level = water_.data()](std::size_t i) { return !is_void(level[i]); }))) {
    world_.grid = grid_;
    world_.keeps_size = final_size == terrain.size();
    world_.features = terrain.features();
    if (beds_lie_level(terrain)) world_.rock = Rock(terrain, kStrataLayers).simplified();
  }

  World survey() && {
    find_strength();
    calm_roadsides();
    find_held_ground();
    read_heights();
    const Field walls = world_.keeps_size ? Field() : shore_walls(height_, water_, grid_);
    if (!walls.empty()) round_off(soft_, 1, walls);
    world_.spline = world_.keeps_size ? soft_ : spline_through(soft_);
    world_.slope = blur(steepness(soft_, grid_), Tuning::kSlopeBlur);
    world_.water = standing_water(water_, height_, world_.slope, terrain_);
    if (!walls.empty()) smooth_outline(walls, world_.water);

    const Field convexity = convexity_of(soft_, grid_);
    const Field measured = measure_ruggedness(soft_, grid_);
    set_ruggedness(measured);
    find_gullied_slopes();
    find_exposure(convexity);
    bare_lava();
    dither(measured);
    end_drainage_at_placed_rivers();
    const Drainage drainage = find_drainage(surface_, progress_);
    shed_talus(drainage);
    world_.streams = trace_stream_lines(
        {world_, height_, convexity, drainage, terrain_.find(kFlow), crossings_, settings_});
    ford_streams(world_.streams, grid_, world_.features);
    return std::move(world_);
  }

 private:
  using Tuning = WorldTuning;

  [[nodiscard]] Field noise(double cells, int octaves, double gain, std::string_view salt) const {
    return fractal_field({.frequency = size_.longer_side() / cells,
                          .octaves = octaves,
                          .gain = gain,
                          .seed = hash(settings_.seed, salt)},
                         grid_, progress_);
  }

  void find_strength() {
    const Varying sand = layer_or_absent(terrain_, kLooseSand);
    const Varying ice = layer_or_absent(terrain_, kIce);
    const Varying held = layer_or_absent(terrain_, kProtect);
    world_.strength = map_cells(size_, [&](std::size_t i) {
      return is_void(water_[i]) ? (1 - math::smoothstep(0, Tuning::kHidingSand, sand[i])) *
                                      (1 - math::smoothstep(0, Tuning::kHidingIce, ice[i])) *
                                      (1 - std::clamp(held[i], 0.0F, 1.0F))
                                : 0;
    });
  }

  /// Gullies and crags would undercut a road, so they fade out beside it. Streams still cross it.
  void calm_roadsides() {
    const Field cells = cells_from_roads(world_.features, grid_, Tuning::kRoadside);
    if (cells.empty()) return;
    crossings_ =
        mark_cells(size_, [&](std::size_t i) { return cells[i] < Tuning::kRoadside && is_void(water_[i]); });
    for_cells(size_.cells(), [&](std::size_t i) {
      world_.strength[i] *= math::smoothstep(0.5F, Tuning::kRoadside, cells[i]);
    });
  }

  /// Roads and the beds of rivers are protected too, but are drawn again afterwards.
  void find_held_ground() {
    if (terrain_.find(kProtect) == nullptr) return;
    const Field& protect = terrain_.layer(kProtect);
    const Varying road = layer_or_absent(terrain_, kRoad);
    Marks held = mark_cells(size_, [&](std::size_t i) { return protect[i] >= 1 && road[i] <= 0; });
    for_river_cells(world_.features, grid_, [&](std::size_t i) { held[i] = 0; });
    if (std::find(held.begin(), held.end(), 1) == held.end()) return;
    world_.held = map_cells(size_, [cells = proximity(held).distance](std::size_t i) {
      return 1 - math::smoothstep(1.5F, Tuning::kHeldFade, cells[i]);
    });
  }

  /// A lake's outflow must not find a lower way along its shore.
  [[nodiscard]] bool may_reroute(std::size_t i) const {
    return is_ground(surface_.sites[i]) && near_water_[i] == 0;
  }

  /// Bridges their voids, and applies `creep` and the bending that `fidelity` allows.
  void read_heights() {
    const Field& given = terrain_.height();
    if (has_voids(given))
      world_.voids = map_cells(size_, [&](std::size_t i) { return is_void(given[i]) ? 1.0F : 0.0F; });
    height_ = bridge_voids(given);
    const Rock& rock = world_.rock;
    soft_ = map_cells(
        size_, [&](std::size_t i) { return rock.bedded() ? rock.softened(i, height_[i]) : height_[i]; });
    const bool bends = settings_.fidelity < 1 && !world_.keeps_size;
    if (settings_.creep == 0 && !bends) return;
    if (settings_.creep > 0) round_off(soft_, settings_.creep, world_.strength);
    if (bends) bend();
    for_cells(size_.cells(), [&](std::size_t i) {
      height_[i] = rock.bedded() ? rock.hardened(i, soft_[i]) : soft_[i];
      if (world_.strength[i] == 1 && may_reroute(i)) surface_.height[i] = height_[i];
    });
  }

  void bend() {
    // Linear sampling blurs, so it starts from sharpened heights.
    const Field bent =
        warp(spline_through(soft_), noise(Tuning::kBendLength, 2, 0.4, "east"),
             noise(Tuning::kBendLength, 2, 0.4, "south"), Tuning::kBend * (1 - settings_.fidelity));
    const Field free = blur(world_.strength, 2);
    for_cells(size_.cells(), [&](std::size_t i) {
      soft_[i] = math::mix(soft_[i], bent[i], world_.strength[i] * math::smoothstep(0.7F, 1, free[i]));
    });
  }

  void set_ruggedness(const Field& measured) {
    if (const std::optional<Varying>& given = settings_.ruggedness) {
      world_.ruggedness = map_cells(size_, [&values = *given](std::size_t i) { return values[i]; });
    } else {
      // Real ground changes from one hillside to the next, with its rock, its plants and its past.
      const Field patches =
          noise(std::max(Tuning::kPatchLength * settings_.hillslope_length / grid_.widest_cell(), 8.0), 2,
                0.7, "patches");
      world_.ruggedness = map_cells(size_, [&](std::size_t i) {
        return std::min(measured[i] * std::max(Tuning::kPatchMean * (1 + patches[i]), 0.1F), 1.0F);
      });
    }
    if (world_.keeps_size) return;
    const auto share = [&](float least) {
      return map_cells(size_, [&](std::size_t i) {
        const float sharp =
            math::smoothstep(Tuning::kRoundRuggedness, Tuning::kSharpRuggedness, world_.ruggedness[i]);
        return world_.strength[i] * math::mix(least, 1.0F, sharp);
      });
    };
    world_.creases =
        Creases(soft_, share(0), share(Tuning::kSoilHollows), grid_.widest_cell(), settings_.seed);
  }

  void find_gullied_slopes() {
    const Field flanks = blur(world_.slope, Tuning::kFlankBlur);
    const Field crests = convexity_of(soft_, grid_, Tuning::kFlankBlur);
    world_.gullies = map_cells(size_, [&](std::size_t i) {
      const float slope = std::max(world_.slope[i], 1.1F * flanks[i] * math::smoothstep(0, 0.15F, crests[i]));
      return settings_.gullies[i] * world_.strength[i] *
             std::min({1.8F * slope, 0.3F + 0.8F * slope, Tuning::kSteepestGully});
    });
  }

  void find_exposure(const Field& convexity) {
    // Beds that make no tiers still crop out.
    const Rock rock(terrain_, world_.rock.bedded() ? LayerList{kHardness} : kRockLayers);
    const Varying& angle = settings_.rock_angle;
    const auto usual_limit = static_cast<float>(math::tan_degrees(angle.uniform));
    const Field crags = noise(std::max(Tuning::kCragLength / grid_.widest_cell(), 8.0), 2, 0.6, "crags");
    world_.exposure = map_cells(size_, [&](std::size_t i) {
      const float limit = angle.field ? static_cast<float>(math::tan_degrees(angle[i])) : usual_limit;
      const float exposure = (world_.slope[i] - limit) / Tuning::kExposureRange +
                             Tuning::kConvexExposure * std::clamp(convexity[i], -0.4F, 0.4F) +
                             Tuning::kRuggedExposure * (world_.ruggedness[i] - 0.5F) +
                             Tuning::kCragExposure * (crags[i] - 0.3F) +
                             Tuning::kHardExposure * rock.hardness(i, height_[i]);
      return std::clamp(exposure, -3.0F, 2.0F);
    });
  }

  /// Fresh lava has no soil, and water sinks into it.
  void bare_lava() {
    const Field* lava = terrain_.find(kLava);
    if (lava == nullptr) return;
    for_cells(size_.cells(), [&](std::size_t i) {
      const float bare = math::smoothstep(0, Tuning::kBareLava, (*lava)[i]);
      world_.gullies[i] *= 1 - bare;
      world_.exposure[i] = math::mix(world_.exposure[i], 1.0F, bare);
    });
  }

  /// Water routed over a smooth slope runs along the grid's lines, and never gathers. This makes it wander.
  void dither(const Field& ruggedness) {
    const Field bumps = noise(Tuning::kDitherLength, 3, 0.6, "dither");
    const auto cell = static_cast<float>(grid_.widest_cell());
    for_cells(size_.cells(), [&](std::size_t i) {
      if (!may_reroute(i)) return;
      surface_.height[i] += cell * std::min(world_.slope[i], Tuning::kSteepestDither) *
                            (1 - Tuning::kRuggedDither * ruggedness[i]) * bumps[i];
    });
  }

  /// A placed river has its own bed, so its water must not be traced again as a stream beside it.
  void end_drainage_at_placed_rivers() {
    for_river_cells(world_.features, grid_, [&](std::size_t i) {
      if (is_ground(surface_.sites[i]) && is_void(water_[i])) surface_.sites[i] = Site::sea;
    });
  }

  void shed_talus(const Drainage& drainage) {
    const auto kept = static_cast<float>(math::exp(-std::sqrt(grid_.cell_area()) / Tuning::kTalusRun));
    Field supply = map_cells(size_, [&](std::size_t i) {
      const float cliff = 2 * world_.rock.bed_hardness(i, height_[i]) - 1;
      return std::clamp(std::max(world_.exposure[i], cliff) + 0.3F, 0.0F, 1.0F);
    });
    for (std::size_t n = drainage.order.size(); n-- > 0;) {
      check_cancelled_at(n);
      const std::uint32_t cell = drainage.order[n];
      float& below = supply[drainage.receiver[cell]];
      below = std::max(below, kept * supply[cell]);
    }
    world_.talus = blur(supply, Tuning::kTalusBlur);
    world_.apron = map_cells(size_, [&](std::size_t i) {
      return math::smoothstep(0.3F, 0.6F, world_.talus[i]) *
             (1 - math::smoothstep(-0.6F, 0.1F, world_.exposure[i])) *
             math::smoothstep(0.25F, 0.45F, world_.slope[i]);
    });
  }

  const Terrain& terrain_;
  const GroundSettings& settings_;
  const Progress& progress_;
  const Grid& grid_;
  Size size_;
  Surface surface_;  // what water is routed over
  Field water_;      // the level of standing water, or void
  Marks near_water_;
  Field height_;  // with no voids
  Field soft_;    // the same on the scale of Rock::softened
  Marks crossings_;
  World world_;
};

}  // namespace

std::size_t World::bytes() const {
  std::size_t cells = 0;
  for (const Field* field : {&spline, &slope, &ruggedness, &strength, &gullies, &exposure, &talus, &apron,
                             &voids, &held, &water.wetness, &water.level, &water.depth, &water.lake})
    cells += field->cells();
  return cells * sizeof(float) + creases.bytes() + streams.capacity() * sizeof(StreamNode);
}

World survey_world(const Terrain& terrain, const GroundSettings& settings, Size final_size,
                   const Progress& progress) {
  return Surveyor(terrain, settings, final_size, progress).survey();
}

}  // namespace hogback::local
