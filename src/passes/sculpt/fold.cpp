#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "filter/solid_noise.h"
#include "filter/voids.h"
#include "mesh/positions.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// Finds the cells that a fold spoils, whichever diagonal the mesh gives them.
class Inspector {
 public:
  Inspector(const Positions& positions, float cliff_cosine) : positions_(positions), cliff_cosine_(cliff_cosine) {}

  /// Whether a triangle of the cell is turned inside out, or faces down where there is no cliff.
  [[nodiscard]] bool spoilt(int x, int y) const {
    const std::array before{positions_.unfolded(x, y), positions_.unfolded(x, y + 1), positions_.unfolded(x + 1, y + 1), positions_.unfolded(x + 1, y)};
    const std::array after{positions_(x, y), positions_(x, y + 1), positions_(x + 1, y + 1), positions_(x + 1, y)};
    for (std::size_t k = 0; k < 4; ++k) {
      const auto facing = [&](const std::array<Vec3, 4>& corners) { return cross(corners[(k + 1) % 4] - corners[k], corners[(k + 2) % 4] - corners[k]); };
      const Vec3 was = facing(before);
      const Vec3 now = facing(after);
      const float area = length(was);
      if (dot(was, now) < 0.1F * area * area || (now.y < 0.02F * was.y && was.y > cliff_cosine_ * area)) return true;
    }
    return false;
  }

 private:
  const Positions& positions_;
  float cliff_cosine_;
};

struct Fold {
  static constexpr About kAbout{
      .kind = "fold",
      .summary = "Pushes cliffs outward in ledges and bulges, so that the mesh overhangs.",
      .method = "The heights do not change. The pass writes `fold_east` and `fold_south`, the metres by which each vertex "
                "moves in meshes and perspective pictures. Vertices move down the fall line, and the move is eased "
                "wherever it would turn a triangle inside out or make gentler ground face down. Put it after the last "
                "pass that changes the heights.",
      .writes = "fold_east|fold_south",
      .bytes_per_cell = 40};

  double angle;
  Varying reach;
  float ledges;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Fold::angle, {.name = "angle", .unit = "degrees", .initial = 45.0, .range = {20, 85}, .slider = {40, 70},
          .help = "Only ground steeper than this can overhang."}),
      declare(&Fold::reach, {.name = "reach", .unit = "m", .initial = 2.5, .range = {0, 1e4}, .slider = {0, 20},
          .help = "How far the boldest ledges stand out."}),
      declare(&Fold::ledges, {.name = "ledges", .unit = "m", .initial = 6.0, .range = {0.01, 1e5}, .slider = {1, 50},
          .help = "The height from one ledge to the next."})};
  // clang-format on

  /// From 0 to 1: each bed of rock is undercut sharply at its foot, and leans back above.
  [[nodiscard]] float bulge(Vec3 here, std::uint32_t seed) const {
    const Vec3 place = here * (1 / ledges);
    const float bed = place.y + 0.7F * solid_fractal(place * Vec3{0.3F, 0.8F, 0.3F}, 2, 0.4F, seed);
    const float number = std::floor(bed);
    const float within = bed - number;
    const float boldness = math::smoothstep(-0.7F, 0.6F, solid_fractal({place.x * 0.7F, number, place.z * 0.7F}, 2, 0.5F, seed + 5));
    return 0.3F + 0.7F * boldness * math::smoothstep(0, 0.3F, within) * (1 - math::smoothstep(0.35F, 1, within));
  }

  /// Eases the fold around spoilt cells until there are none. In the last rounds it is taken out there.
  void ease(const Terrain& terrain, Field& east, Field& south, const Progress& progress) const {
    const Positions positions(terrain.grid(), terrain.height(), &east, &south);
    const Inspector inspector(positions, static_cast<float>(math::cos_degrees(angle)));
    const Size size = terrain.size();
    auto moved = map_cells<std::uint8_t>(size, [&](std::size_t i) { return east[i] != 0 || south[i] != 0; });
    const auto any_of_four = [&](const Raster<std::uint8_t>& flags, int x, int y) {
      const auto flag = [&](int u, int v) { return flags.contains(u, v) && flags(u, v) != 0; };
      return flag(x, y) || flag(x + 1, y) || flag(x, y + 1) || flag(x + 1, y + 1);
    };
    for (int round = 0;; ++round) {
      progress.check();
      const auto spoilt = map_points<std::uint8_t>(size, [&](int x, int y) {
        return moved.contains(x + 1, y + 1) && any_of_four(moved, x, y) && inspector.spoilt(x, y);
      });
      if (std::find(spoilt.begin(), spoilt.end(), 1) == spoilt.end()) return;
      moved = map_points<std::uint8_t>(size, [&](int x, int y) { return any_of_four(spoilt, x - 1, y - 1); });
      const float kept = round < 12 ? 1 : round < 30 ? 0.8F : 0;
      for (Field* part : {&east, &south}) {
        const Field smooth = blur(*part, 0.9);
        for_cells(size.cells(), [&](std::size_t i) {
          if (moved[i] != 0 && (*part)[i] != 0) (*part)[i] = kept * smooth[i];
        });
      }
    }
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const double cell = std::max(grid.cell_x, grid.cell_y);
    const double sigma = std::clamp(ledges / 6 / cell, 1.0, 12.0);
    const Field land = bridge_voids(terrain.height());
    const Field smooth = blur(land, sigma, Beyond::slope);
    const auto start = static_cast<float>(math::tan_degrees(angle));
    Field cliff = steepness(land, grid);
    for_cells(cliff.cells(), [&](std::size_t i) { cliff[i] = math::smoothstep(start, 1.5F * start, cliff[i]); });
    cliff = blur(cliff, 0.7 * sigma);

    const Positions positions(grid, land);
    Field east(grid.size, 0.0F);
    Field south(grid.size, 0.0F);
    for_rows(grid.size.height, [&](int y) {
      for (int x = 0; x < grid.size.width; ++x) {
        const std::size_t i = land.index(x, y);
        // The map's outline stays straight, so that neighbouring tiles still meet.
        const int inside = std::min({x, y, grid.size.width - 1 - x, grid.size.height - 1 - y});
        const float share = math::smoothstep(0.15F, 0.8F, cliff[i]) * math::smoothstep(0, static_cast<float>(4 * sigma), static_cast<float>(inside));
        if (share == 0) continue;
        const Gradient up = gradient_at(smooth, grid, x, y);
        const float push = reach[i] * share * bulge(positions.unfolded(x, y), static_cast<std::uint32_t>(context.seed)) /
                           std::sqrt(up.x * up.x + up.y * up.y + 0.5F);
        east[i] = -up.x * push;
        south[i] = -up.y * push;
      }
    });
    ease(terrain, east, south, context.progress);
    terrain.set(kFoldEast, std::move(east));
    terrain.set(kFoldSouth, std::move(south));
  }
};

}  // namespace

Pass fold_pass() { return define_pass<Fold>(); }

}  // namespace hogback
