#include "landform/local/gullies.h"

#include "core/hash.h"
#include "core/math.h"
#include "kernels/value_runs.h"

namespace hogback::local {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted. Lengths are
/// in spacings, and areas in points.
struct GullyTuning {
  /// The first spacing, in the world's cells, with no `fidelity` and with all of it, and its least share of
  /// the hillslope length.
  static constexpr float kFirstSpacing = 1;
  static constexpr float kFaithfulSpacing = 0.45F;
  static constexpr double kLeastFirstSpacing = 0.1;
  static constexpr double kSpacingRatio = 2.3;
  /// The last spacing is at least this many of the final cells, and this share of the hillslope length.
  static constexpr double kLeastCells = 1.3;
  static constexpr double kLeastSpacing = 0.025;
  /// Under this share of the hillslope length, valleys give way to ever sparser gullies.
  static constexpr double kValleySpacing = 0.3;

  /// A hillside is prone to gullies by this sum: the first value, and the others times its ruggedness, its
  /// patch, and the gullies' fineness.
  static constexpr float kProne = -0.25F;
  static constexpr float kRuggedProne = 1.1F;
  static constexpr float kPatchProne = 0.7F;
  static constexpr float kFineProne = -0.42F;
  static constexpr double kPatchLength = 38;
  /// Under this ruggedness, the sum loses up to this much, unless the slope is steep.
  static constexpr float kSmoothest = 0.15F;
  static constexpr float kSmoothestProne = 0.6F;
  /// The share of World::gullies that their sides have, on smooth and on rugged land.
  static constexpr float kSmoothSides = 0.2F;
  static constexpr float kRuggedSides = 0.46F;

  /// Bumps of this wavelength turn the water, with this height times the slope.
  static constexpr double kBumpLength = 4.5;
  static constexpr float kBumps = 0.75F;
  /// The root of the runoff varies by this share, with this wavelength.
  static constexpr float kRunoffRange = 0.9F;
  static constexpr double kRunoffLength = 13;

  /// The area at which a gully starts, where they are sparse and where they cover the land.
  static constexpr float kSparseHeadArea = 34;
  static constexpr float kHeadArea = 3.5F;
  /// Its half-width at its head, the growth of that with the root of the further area, and its limit.
  static constexpr float kHeadHalfWidth = 0.8F;
  static constexpr float kWidening = 0.36F;
  static constexpr float kWidest = 3.2F;
  /// It takes at most this share of the height above the stream that it drains to.
  static constexpr float kRoomShare = 0.5F;
  /// The steps over which it grades to its mouth, and the share of the ground's fall by which it may deepen
  /// upstream. Under 1, it always runs downhill.
  static constexpr int kGradeSteps = 5;
  static constexpr float kGradeShare = 0.7F;
  /// A shallower one is left out.
  static constexpr float kLeastDepth = 0.004F;
  /// Where gullies are sparse in soil, their bottoms are round over this share of their width.
  static constexpr float kSiltedWidth = 0.4F;
  /// The channel in its bottom has these shares of its depth and its width.
  static constexpr float kChannelDepth = 0.15F;
  static constexpr float kChannelWidth = 0.06F;

  /// Noise displaces the ground by this much, and has this wavelength.
  static constexpr float kWarp = 0.34F;
  static constexpr double kWarpLength = 3;
  /// The ground between gullies rises by this times the side slope, which about keeps its mean.
  static constexpr float kLift = 0.35F;
};

/// The points beyond an area that can change its gullies. The last term covers their width and their warp.
constexpr int kMarginPoints =
    GullyNetwork::kAreaSteps + GullyTuning::kGradeSteps + GullyNetwork::kSmoothingSteps + 10;

Window points_around(const Box& area, double spacing) {
  const auto index = [&](double metres) { return static_cast<int>(std::floor(metres / spacing)); };
  const int x = index(area.west) - kMarginPoints;
  const int y = index(area.north) - kMarginPoints;
  return {x, y, {index(area.east) + kMarginPoints + 2 - x, index(area.south) + kMarginPoints + 2 - y}};
}

}  // namespace

std::vector<double> Gullies::spacings(const World& world, const GroundSettings& settings, double cell) {
  using Tuning = GullyTuning;
  std::vector<double> all;
  const double least =
      std::max(Tuning::kLeastCells * cell, Tuning::kLeastSpacing * settings.hillslope_length);
  double spacing =
      std::max(math::mix(Tuning::kFirstSpacing, Tuning::kFaithfulSpacing, settings.fidelity) *
                   world.grid.widest_cell(),
               std::min(Tuning::kLeastFirstSpacing * settings.hillslope_length, world.grid.extent() / 16));
  while (spacing >= least) {
    all.push_back(spacing);
    spacing /= Tuning::kSpacingRatio;
  }
  return all;
}

Box Gullies::surroundings(const Box& area, double spacing) {
  return area.grown((kMarginPoints + 2) * spacing);
}

Gullies::Gullies(const World& world, const GroundSettings& settings, double spacing, const Box& area,
                 double cell, const std::function<Hillsides(const Tile&)>& surface)
    : world_(world),
      lattice_{0, 0, spacing, spacing},
      seed_(hash(settings.seed, std::bit_cast<std::uint64_t>(spacing))),
      fineness_(static_cast<float>(
          std::max(math::log(GullyTuning::kValleySpacing * settings.hillslope_length / spacing), 0.0))) {
  const Window window = points_around(area, spacing);
  const Points points = sample(window, surface);
  const GullyNetwork network =
      route_gullies(lattice_, window, points.height, points.bumps, points.runoff, seed_);
  const double slack = WarpedTile::kMost * GullyTuning::kWarp * spacing;
  gullies_ = {carve(network, points, area.grown(slack)), area, slack, cell};
  slips_ = {world, settings, lattice_, window, network, area, slack, cell};
}

Gullies::Proneness Gullies::proneness(const Tile& tile) const {
  using Tuning = GullyTuning;
  const Plane rugged = tile.spline(world_.ruggedness);
  Proneness land{tile.spline(world_.gullies),
                 tile.noise({Tuning::kPatchLength * lattice_.cell(), 2, 0.6, hash(seed_, "patches")})};
  wide_loop(0, kTileCells,
            [rugged = rugged.data(), sides = land.side_slope.data(), cover = land.cover.data(),
             least = Tuning::kProne + Tuning::kFineProne * fineness_](std::size_t i) {
              const float prone = least + Tuning::kRuggedProne * rugged[i] + Tuning::kPatchProne * cover[i] -
                                  Tuning::kSmoothestProne *
                                      (1 - branchless_smoothstep(0, Tuning::kSmoothest, rugged[i])) *
                                      (1 - branchless_smoothstep(0.55F, 0.8F, sides[i]));
              const float share = Ends{Tuning::kSmoothSides, Tuning::kRuggedSides}.at(rugged[i]);
              cover[i] = branchless_smoothstep(-0.3F, 0.8F, prone);
              sides[i] = std::max(sides[i] * share * branchless_smoothstep(-1, 0.2F, prone), 0.0F);
            });
  return land;
}

Gullies::Points Gullies::sample(const Window& window,
                                const std::function<Hillsides(const Tile&)>& surface) const {
  using Tuning = GullyTuning;
  const Size size = window.size;
  const float step = lattice_.cell();
  Points points{Field(size), Field(size), Field(size), Field(size), Field(size), Field(size), Field(size)};
  for_tiles(lattice_, window, world_.grid, [&](const Tile& tile) {
    const Hillsides land = surface(tile);
    const Proneness prone = proneness(tile);
    const Plane slope = tile.spline(world_.slope);
    Plane bumps = tile.noise({Tuning::kBumpLength * step, 2, 0.55, hash(seed_, "bumps")});
    Plane runoff = tile.noise({Tuning::kRunoffLength * step, 1, 1, hash(seed_, "runoff")});
    wide_loop(0, kTileCells,
              [step, slope = slope.data(), bumps = bumps.data(), runoff = runoff.data()](std::size_t i) {
                bumps[i] *= Tuning::kBumps * step * slope[i];
                const float root = std::max(1 + Tuning::kRunoffRange * runoff[i], 0.0F);
                runoff[i] = root * root;
              });
    store(tile, land.height, window, points.height);
    store(tile, land.room, window, points.room);
    store(tile, prone.side_slope, window, points.side_slope);
    store(tile, prone.cover, window, points.cover);
    store(tile, tile.linear(world_.ruggedness), window, points.ruggedness);
    store(tile, bumps, window, points.bumps);
    store(tile, runoff, window, points.runoff);
  });
  return points;
}

std::vector<std::vector<Gullies::Gully>> Gullies::carve(const GullyNetwork& network, const Points& points,
                                                        const Box& area) const {
  using Tuning = GullyTuning;
  const Size size = network.area.size();
  const float step = lattice_.cell();
  Field half_width(size);
  Field wanted(size);
  for_cells_wide(
      size.cells(), [step, drained = network.area.data(), receiver = network.receiver.data(),
                     cover = points.cover.data(), sides = points.side_slope.data(), room = points.room.data(),
                     widths = half_width.data(), depths = wanted.data()](std::size_t i) {
        const float grown =
            std::max(drained[i] - math::mix(Tuning::kSparseHeadArea, Tuning::kHeadArea, cover[i]), 0.0F);
        widths[i] = step * std::min(Tuning::kHeadHalfWidth + Tuning::kWidening * std::sqrt(grown),
                                    float{Tuning::kWidest});
        const float full = std::min(sides[i] * widths[i] * grown / (grown + 2), Tuning::kRoomShare * room[i]);
        depths[i] = receiver[i] == static_cast<std::uint32_t>(i) ? 0 : full;
      });
  const Field deepening = map_cells(size, [&](std::size_t i) {
    return Tuning::kGradeShare * (network.height[i] - network.height[network.receiver[i]]);
  });
  Field depth = wanted;
  for (int round = 0; round < Tuning::kGradeSteps; ++round) {
    depth = map_cells(size, [most = wanted.data(), last = depth.data(), below = network.receiver.data(),
                             more = deepening.data()](std::size_t i) {
      return std::min(most[i], last[below[i]] + more[i]);
    });
  }
  std::vector<std::vector<Gully>> gullies(divide_up(size.cells(), kBlockCells));
  for_cells(size.cells(), [&](std::size_t i) {
    const std::uint32_t below = network.receiver[i];
    if (std::max(depth[i], depth[below]) < Tuning::kLeastDepth * step) return;
    // A side gully keeps its own size down to the mouth.
    const Ends width{half_width[i], std::min(half_width[below], 1.3F * half_width[i])};
    const Gully gully{
        {{network.x[i], network.y[i]}, {network.x[below], network.y[below]}, width.most()},
        {depth[i], std::min(depth[below], 1.5F * depth[i] + 0.5F * points.side_slope[i] * step)},
        width,
        network.area[i] * step * step,
        1 - 0.95F * points.ruggedness[i],
        (1 - branchless_smoothstep(0.1F, 0.6F, points.cover[i])) *
            (1 - branchless_smoothstep(0.2F, 0.6F, points.ruggedness[i]))};
    if (gully.stroke.box().meets(area)) gullies[i / kBlockCells].push_back(gully);
  });
  return gullies;
}

void Gullies::add_cut(const Tile& tile, Plane& cut, Plane& flow) const {
  using Tuning = GullyTuning;
  const float step = lattice_.cell();
  WarpedTile warp(tile, Tuning::kWarp * step, {Tuning::kWarpLength * step, 3, 0.45, seed_});
  Plane deepest = level_plane(0);
  for (const Gully* gully : gullies_.on(tile)) {
    warp.draw(gully->stroke, [shape = *gully, deepest = deepest.data(), flow = flow.data(),
                              line = 0.7F * tile.lattice().cell()](std::size_t i, Beside at) {
      flow[i] = std::max(flow[i], at.distance < std::min(line, shape.stroke.reach) ? shape.area : 0);
      const float half_width = shape.half_width.at(at.along);
      const float away = at.distance / half_width;
      const float foot = std::max(Tuning::kSiltedWidth * shape.silting - away, 0.0F);
      const float rest = std::max(1 - away - foot * foot * (0.5F / Tuning::kSiltedWidth), 0.0F);
      const float channel =
          std::max(1 - at.distance / std::min(Tuning::kChannelWidth * half_width + line, half_width), 0.0F);
      const float share =
          rest * (1 - shape.rounding * (1 - rest)) + Tuning::kChannelDepth * (1 - shape.silting) * channel;
      deepest[i] = std::max(deepest[i], shape.depth.at(at.along) * share);
    });
  }
  slips_.add_cut(tile, warp, cut);
  const Proneness prone =
      tile.is_all(world_.gullies, 0) ? Proneness{level_plane(0), level_plane(0)} : proneness(tile);
  wide_loop(0, kTileCells,
            [cut = cut.data(), deepest = deepest.data(), sides = prone.side_slope.data(),
             cover = prone.cover.data(), lift = Tuning::kLift * step](std::size_t i) {
              cut[i] += deepest[i] - lift * sides[i] * cover[i];
            });
}

}  // namespace hogback::local
