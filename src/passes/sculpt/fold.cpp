#include <cstring>
#include <vector>

#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "filter/solid_noise.h"
#include "filter/voids.h"
#include "mesh/positions.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// Eases a fold wherever it spoils the mesh, whichever diagonal the mesh gives each cell.
class Mender {
 public:
  Mender(const Terrain& terrain, Field& east, Field& south, double cliff_angle)
      : east_(east),
        south_(south),
        positions_(terrain.grid(), terrain.height(), &east, &south),
        slope_(steepness(terrain.height(), terrain.grid())),
        cliff_slope_(static_cast<float>(math::tan_degrees(cliff_angle))) {}

  /// Each round smooths the moves at the corners of spoilt cells. Later rounds shrink them too, and the
  /// last take them out, so that it ends.
  void mend(const Progress& progress) {
    Raster<std::uint8_t> suspect(east_.size(), 1);
    for (int round = 0;; ++round) {
      progress.check();
      std::vector<std::vector<int>> spoilt(east_.height());
      for_rows(east_.height() - 1, [&](int y) {
        std::uint8_t* const row = suspect.row(y);
        std::uint8_t* const end = row + east_.width() - 1;
        for (std::uint8_t* cell = row;
             (cell = static_cast<std::uint8_t*>(std::memchr(cell, 1, end - cell))) != nullptr;) {
          *cell = 0;
          if (is_spoilt(static_cast<int>(cell - row), y)) spoilt[y].push_back(static_cast<int>(cell - row));
        }
      });
      bool found = false;
      for (int y = 0; y < east_.height(); ++y) {
        for (const int x : spoilt[y]) {
          found = true;
          for (int corner = 0; corner < 4; ++corner)
            relax(x + corner % 2, y + corner / 2, round < 8 ? 1 : round < 24 ? 0.85F : 0, suspect);
        }
      }
      if (!found) return;
    }
  }

 private:
  [[nodiscard]] bool moves(int x, int y) const { return east_(x, y) != 0 || south_(x, y) != 0; }

  /// Whether a triangle of the cell is turned inside out, or faces down where there is no cliff.
  [[nodiscard]] bool is_spoilt(int x, int y) const {
    if (!moves(x, y) && !moves(x + 1, y) && !moves(x, y + 1) && !moves(x + 1, y + 1)) return false;
    const std::array before{positions_.unfolded(x, y), positions_.unfolded(x, y + 1),
                            positions_.unfolded(x + 1, y + 1), positions_.unfolded(x + 1, y)};
    const std::array after{positions_(x, y), positions_(x, y + 1), positions_(x + 1, y + 1),
                           positions_(x + 1, y)};
    // A step one cell wide is steep, but is no cliff.
    const bool gentle =
        std::min({slope_(x, y), slope_(x + 1, y), slope_(x, y + 1), slope_(x + 1, y + 1)}) < cliff_slope_;
    for (std::size_t k = 0; k < 4; ++k) {
      const auto facing = [&](const std::array<Vec3, 4>& corners) {
        return cross(corners[(k + 1) % 4] - corners[k], corners[(k + 2) % 4] - corners[k]);
      };
      const Vec3 was = facing(before);
      const Vec3 now = facing(after);
      const float square = dot(was, was);
      if (dot(was, now) < 0.1F * square ||
          (now.y < 0.02F * was.y && (gentle || was.y * was.y * (1 + cliff_slope_ * cliff_slope_) > square)))
        return true;
    }
    return false;
  }

  void relax(int x, int y, float kept, Raster<std::uint8_t>& suspect) {
    if (!moves(x, y)) return;  // which is true of the whole edge
    for (Field* part : {&east_, &south_}) {
      Field& move = *part;
      move(x, y) = kept * 0.25F * ((move(x - 1, y) + move(x + 1, y)) + (move(x, y - 1) + move(x, y + 1)));
    }
    suspect(x - 1, y - 1) = suspect(x, y - 1) = suspect(x - 1, y) = suspect(x, y) = 1;
  }

  Field& east_;
  Field& south_;
  Positions positions_;
  Field slope_;
  float cliff_slope_;
};

struct Fold {
  static constexpr About kAbout{
      .kind = "fold",
      .summary = "Pushes cliffs outward in ledges and bulges, so that the mesh overhangs.",
      .method =
          "The heights do not change. The pass writes `fold_east` and `fold_south`, the metres by which each "
          "vertex moves in meshes and perspective pictures. Vertices move down the fall line, and the move "
          "is eased wherever it would turn a triangle inside out or make gentler ground face down. Put it "
          "after the last pass that changes the heights.",
      .writes = "fold_east|fold_south",
      .bytes_per_cell = 44,
  };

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

  /// About 0 to 1: each bed of rock is undercut sharply at its foot and leans back above, and its blocks jut.
  [[nodiscard]] float bulge(Vec3 here, std::uint32_t seed) const {
    const Vec3 place = here * (1 / ledges);
    const float bed = place.y + 0.55F * solid_fractal(place * Vec3{0.2F, 0.8F, 0.2F}, 2, 0.4F, seed);
    const float number = std::floor(bed);
    const float within = bed - number;
    const float boldness = math::smoothstep(
        -0.7F, 0.6F, solid_fractal({place.x * 0.5F, number, place.z * 0.5F}, 2, 0.5F, seed + 5));
    const VoronoiSample block = solid_voronoi(place * Vec3{1.2F, 0.9F, 1.2F}, seed + 9);
    const float jut = (0.2F * block.character.x + 0.3F * dot(block.offset, block.character)) *
                      math::smoothstep(0, 0.1F, block.border);
    return 0.25F + jut + 0.6F * boldness * std::min(within / 0.18F, (1 - within) / 0.82F);
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const double cell = grid.widest_cell();
    const double sigma = std::clamp(ledges / 6 / cell, 1.0, 12.0);
    const Field land = bridge_voids(terrain.height());
    const Field smooth = blur(land, sigma, Beyond::slope);
    const auto start = static_cast<float>(math::tan_degrees(angle));
    Field cliff = steepness(land, grid);
    for_cells(cliff.cells(),
              [&](std::size_t i) { cliff[i] = math::smoothstep(start, 1.5F * start, cliff[i]); });
    cliff = blur(cliff, 0.7 * sigma);

    const Positions positions(grid, land);
    Field east(grid.size, 0.0F);
    Field south(grid.size, 0.0F);
    for_rows(grid.size.height, [&](int y) {
      for (int x = 0; x < grid.size.width; ++x) {
        const std::size_t i = land.index(x, y);
        // The map's outline stays straight, so that neighbouring tiles still meet.
        const int inside = std::min({x, y, grid.size.width - 1 - x, grid.size.height - 1 - y});
        const float share = math::smoothstep(0.15F, 0.8F, cliff[i]) *
                            math::smoothstep(0, static_cast<float>(4 * sigma), static_cast<float>(inside));
        if (share == 0) continue;
        const Gradient up = gradient_at(smooth, grid, x, y);
        const float push = reach[i] * share *
                           bulge(positions.unfolded(x, y), static_cast<std::uint32_t>(context.seed)) /
                           std::sqrt(up.x * up.x + up.y * up.y + 0.5F);
        east[i] = -up.x * push;
        south[i] = -up.y * push;
      }
    });
    Mender(terrain, east, south, angle).mend(context.progress);
    terrain.set(kFoldEast, std::move(east));
    terrain.set(kFoldSouth, std::move(south));
  }
};

}  // namespace

Pass fold_pass() { return define_pass<Fold>(); }

}  // namespace hogback
