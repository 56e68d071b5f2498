#include "core/hash.h"
#include "core/math.h"
#include "core/vec3.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Boulders {
  static constexpr About kAbout{
      .kind = "boulders",
      .summary = "Scatters angular blocks over the ground, and marks them in the layer `boulders`.",
      .method =
          "Each has five steep sides and a tilted top, sunk into the ground. They lie in the same places at "
          "any size, but those under three cells wide are left out.",
      .writes = "height|boulders",
      .bytes_per_cell = 16,
  };

  float size;
  Varying density;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Boulders::size, {.name = "size", .unit = "m", .initial = 4.0, .range = {0.01, 1e4}, .slider = {1, 20},
          .help = "The width of the largest; most are half that or less."}),
      declare(&Boulders::density, {.name = "density", .initial = 0.1, .range = {0, 1}, .slider = {0, 1},
          .help = "The chance of a boulder in each square of that width."})};
  // clang-format on

  /// The top of the boulder in a square, or very low where there is none.
  [[nodiscard]] float top(const Terrain& terrain, std::int64_t column, std::int64_t row, Point here,
                          std::uint64_t seed) const {
    constexpr float kNone = -2 * kMaxHeight;
    const Grid& grid = terrain.grid();
    seed = hash(hash(seed, column), row);
    const float draw = unit_float(seed);
    const float radius = size * (0.19F + 0.31F * draw * draw * draw);
    const auto within = [&](unsigned shift) {
      return radius + (size - 2 * radius) * static_cast<float>((seed >> shift) & 255U) / 255;
    };
    const Point middle{static_cast<double>(column) * size + within(24),
                       static_cast<double>(row) * size + within(32)};
    const auto east = static_cast<float>(here.x - middle.x) / radius;
    const auto south = static_cast<float>(here.y - middle.y) / radius;
    if (east * east + south * south > 1 || radius < 1.5 * grid.widest_cell()) return kNone;
    const auto x = static_cast<int>(std::lround(middle.x / grid.cell_x));
    const auto y = static_cast<int>(std::lround(middle.y / grid.cell_y));
    const Field& land = terrain.height();
    if (!land.contains(x, y) || is_void(land(x, y)) || unit_float(seed >> 40U) >= density[land.index(x, y)])
      return kNone;
    const auto lean = [&](unsigned shift) { return unit_float(hash(seed, shift)) - 0.5F; };
    float rise = 0.62F + 0.4F * lean(0) + 0.8F * (east * lean(1) + south * lean(2));
    Vec3 facing = unit({lean(3), 0, lean(4)});
    for (unsigned side = 0; side < 5; ++side) {
      rise = std::min(rise, 3.5F * (0.72F + 0.3F * lean(5 + side) - east * facing.x - south * facing.z));
      facing = {0.309F * facing.x - 0.951F * facing.z, 0,
                0.951F * facing.x + 0.309F * facing.z};  // a fifth of a turn
    }
    return land(x, y) + radius * rise;
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Field& land = terrain.height();
    Field height = map_points(grid.size, [&](int x, int y) {
      const Point here{x * grid.cell_x, y * grid.cell_y};
      const float stone = top(terrain, static_cast<std::int64_t>(here.x / size),
                              static_cast<std::int64_t>(here.y / size), here, context.seed);
      return std::max(land(x, y), std::min(stone, land(x, y) + size / 2));
    });
    const Varying earlier = layer_or_absent(terrain, kBoulders);
    terrain.set(kBoulders, map_cells(grid.size, [&](std::size_t i) {
                  return std::max(earlier[i], math::smoothstep(0, 0.03F * size, height[i] - land[i]));
                }));
    terrain.set(kHeight, std::move(height));
  }
};

}  // namespace

Pass boulders_pass() { return define_pass<Boulders>(); }

}  // namespace hogback
