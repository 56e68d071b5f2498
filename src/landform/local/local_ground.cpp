#include "landform/local/local_ground.h"

#include "filter/resample.h"
#include "landform/local/beds.h"
#include "landform/local/floors.h"
#include "landform/local/notches.h"
#include "landform/local/soil.h"

namespace hogback::local {
namespace {

/// Chosen by eye.
struct HillsideTuning {
  /// Gullies may take this share of the height above a stream, and spurs may add as much.
  static constexpr float kMostCut = 0.9F;
  /// On an apron, a gully gives way to a cone of talus with this share of its depth for a height.
  static constexpr float kConeHeight = 0.3F;
};

Lattice final_lattice(const Grid& world, Size size) {
  const Grid fine = world.resized(size);
  return {source_position(world, world.size.width, size.width, 0) * world.cell_x,
          source_position(world, world.size.height, size.height, 0) * world.cell_y, fine.cell_x, fine.cell_y};
}

class GroundBuilder {
 public:
  GroundBuilder(const World& world, const GroundSettings& settings, const Lattice& lattice,
                const Window& window)
      : world_(world),
        settings_(settings),
        spacings_(Gullies::spacings(world, settings, lattice.cell())),
        areas_(areas_of(box_of(lattice, window), spacings_)),
        streams_(world, settings, lattice.cell()),
        notches_(streams_, areas_.front()),
        floors_(streams_, areas_.back()),
        beds_(streams_, areas_.back()) {
    for (std::size_t n = 0; n < spacings_.size(); ++n) {
      Gullies next(world, settings, spacings_[n], areas_[n + 1], lattice.cell(), [&](const Tile& tile) {
        WarpedTile warp = streams_.warp(tile);
        return hillsides(tile, warp);
      });
      gullies_.push_back(std::move(next));
    }
  }

  void build(const Tile& tile, const Window& window, GroundLayers& layers) const {
    WarpedTile warp = streams_.warp(tile);
    Hillsides land = hillsides(tile, warp);
    Plane& height = land.height;
    RockCover rock = add_rock(tile, world_, settings_.seed, land);
    const Plane floor = floors_.lay(tile, warp, land.room, height);
    BedCover beds = cut_beds(tile, warp, height);
    wide_loop(0, kTileCells,
              [bare = rock.outcrop.data(), talus = rock.talus.data(), floor = floor.data(),
               flow = beds.flow.data(), gullies = land.flow.data()](std::size_t i) {
                const float gully = gullies[i];
                flow[i] = std::max(flow[i], floor[i] > 0.5F ? 0 : gully);
                bare[i] *= 1 - floor[i];
                talus[i] *= 1 - floor[i];
              });
    roughen(tile, world_, settings_, rock, floor, beds.gravel, height);
    store(tile, meet_shores(tile, world_, settings_, beds, height), window, layers.lake_depth);
    if (!world_.voids.empty()) {
      const Plane voids = tile.nearest(world_.voids);
      for (std::size_t i = 0; i < kTileCells; ++i) height[i] = voids[i] > 0 ? kVoid : height[i];
    }
    store(tile, height, window, layers.height);
    store(tile, beds.gravel, window, layers.river);
    store(tile, beds.water, window, layers.river_depth);
    store(tile, beds.flow, window, layers.flow);
    store(tile, rock.outcrop, window, layers.outcrop);
    store(tile, rock.talus, window, layers.talus);
  }

 private:
  /// What each size of gully needs the heights of, and then the window itself.
  static std::vector<Box> areas_of(const Box& window, const std::vector<double>& spacings) {
    std::vector<Box> areas(spacings.size() + 1, window);
    for (std::size_t n = spacings.size(); n-- > 0;)
      areas[n] = Gullies::surroundings(areas[n + 1], spacings[n]);
    return areas;
  }

  /// Also gives protected ground its height back: gradually from the floors, and at its very edge from the
  /// beds.
  BedCover cut_beds(const Tile& tile, WarpedTile& warp, Plane& height) const {
    if (world_.held.empty()) return beds_.cut(tile, warp, height);
    const Plane held = tile.spline(world_.held);
    const Plane smooth = world_.surface(tile, world_.spline);
    for (std::size_t i = 0; i < kTileCells; ++i)
      height[i] = math::mix(height[i], smooth[i], std::min(held[i], 1.0F));
    BedCover beds = beds_.cut(tile, warp, height);
    for (std::size_t i = 0; i < kTileCells; ++i) {
      const float share = math::smoothstep(0.5F, 0.98F, held[i]);
      const float rise = share * (smooth[i] - height[i]);
      height[i] += rise;
      beds.water[i] = std::max(beds.water[i] - std::max(rise, 0.0F), 0.0F);
      beds.gravel[i] *= 1 - share;
    }
    return beds;
  }

  /// With the gullies that have been found so far.
  [[nodiscard]] Hillsides hillsides(const Tile& tile, WarpedTile& warp) const {
    Hillsides land{world_.surface(tile, world_.spline), level_plane(0), level_plane(0), {}};
    land.room = notches_.cut(tile, warp, world_.creases.relief(tile), land.height);
    for (const Gullies& gullies : gullies_) gullies.add_cut(tile, land.cut, land.flow);
    const Plane apron = tile.spline(world_.apron);
    wide_loop(0, kTileCells,
              [z = land.height.data(), apron = apron.data(), cut = land.cut.data(),
               room = land.room.data()](std::size_t i) {
                cut[i] *= 1 - (1 + HillsideTuning::kConeHeight) * apron[i];
                const float share = cut[i] / (HillsideTuning::kMostCut * room[i] + 1e-9F);
                cut[i] /= std::sqrt(1 + share * share);
                z[i] -= cut[i];
                room[i] -= cut[i];
              });
    return land;
  }

  const World& world_;
  const GroundSettings& settings_;
  std::vector<double> spacings_;
  std::vector<Box> areas_;
  StreamStrokes streams_;
  Notches notches_;
  Floors floors_;
  Beds beds_;
  std::vector<Gullies> gullies_;
};

}  // namespace

void build_ground(const World& world, const GroundSettings& settings, Size final_size, const Window& window,
                  GroundLayers& layers, const Progress& progress) {
  const Lattice lattice = final_lattice(world.grid, final_size);
  const Size part = window.size;
  // Blocks bound the memory that strokes take. Each is built as a window of its own.
  constexpr int kBlockSide = 32 * kTileSide;
  const std::size_t across = divide_up(part.width, kBlockSide);
  const std::size_t blocks = across * divide_up(part.height, kBlockSide);
  for (std::size_t n = 0; n < blocks; ++n) {
    const int x = window.x + static_cast<int>(n % across) * kBlockSide;
    const int y = window.y + static_cast<int>(n / across) * kBlockSide;
    const Window block{
        x, y, {std::min(kBlockSide, window.end_x() - x), std::min(kBlockSide, window.end_y() - y)}};
    const GroundBuilder builder(world, settings, lattice, block);
    for_tiles(lattice, block, world.grid, [&](const Tile& tile) { builder.build(tile, window, layers); });
    progress.report(static_cast<double>(n + 1) / static_cast<double>(blocks));
  }
}

}  // namespace hogback::local
