#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "filter/solid_noise.h"
#include "filter/warp.h"
#include "flow/network.h"
#include "passes/pass.h"
#include "passes/rivers/world.h"

namespace hogback {
namespace {

/// How far each cell's land is to be fetched from, in cells.
struct Swing {
  Field east;
  Field south;
  Field weight;

  /// Pulls the land near a point of a river along with it.
  void add(RiverPoint at, Vec3 move, float reach) {
    check_stop();
    const Vec3 middle = Vec3{at.x, 0, at.y} + move;
    for (int y = static_cast<int>(middle.z - reach); y <= static_cast<int>(middle.z + reach); ++y) {
      for (int x = static_cast<int>(middle.x - reach); x <= static_cast<int>(middle.x + reach); ++x) {
        if (!weight.contains(x, y)) continue;
        const Vec3 off = (Vec3{static_cast<float>(x), 0, static_cast<float>(y)} - middle) * (1 / reach);
        const float near = std::max(1 - dot(off, off), 0.0F);
        // Sharply peaked, so that the next bend of the same river does not cancel this one.
        const float share = near * near / (1 + 150 * dot(off, off)) / (1 + 150 * dot(off, off)) / reach;
        east(x, y) -= share * move.x;
        south(x, y) -= share * move.z;
        weight(x, y) += share;
      }
    }
  }
};

struct Meanders {
  static constexpr About kAbout{
      .kind = "meanders",
      .summary = "Swings large, gentle rivers from side to side.",
      .method =
          "The land beside each such river is bent along a wave, whose length grows with the root of the "
          "drained area. This shapes the land and is not erosion; follow it with `breach`. Coasts, lakes and "
          "drawn rivers stay in place.",
      .writes = kHeight,
      .bytes_per_cell = 48,
  };

  float length;
  float swing;
  double max_slope;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Meanders::length, {.name = "length", .initial = 0.03, .range = {0.002, 0.3}, .slider = {0.01, 0.1},
              .help = "From bend to like bend on a river that drains a tenth of the map, as a share of its width."}),
      declare(&Meanders::swing, {.name = "swing", .initial = 0.22, .range = {0, 0.5}, .slider = {0, 0.35},
              .help = "How far a bend reaches out, as a share of that length."}),
      declare(&Meanders::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 0.6, .range = {0.001, 45}, .slider = {0.1, 3},
              .help = "Rivers that fall more steeply keep their line."})};
  // clang-format on

  void follow(const Reach& reach, const Grid& grid, float& phase, Swing& moves, std::uint32_t seed) const {
    const auto& points = reach.points;
    const auto cell = static_cast<float>(grid.widest_cell());
    const auto extent = static_cast<float>(grid.extent());
    const auto last = static_cast<int>(points.size()) - 1;
    for (int n = last; n > 0; --n) {
      const RiverPoint at = points[n - 1];
      const float size = std::sqrt(std::sqrt(at.area / (0.1F * extent * extent)));
      const float wave = length * extent / cell * size;
      if (size < 0.3F || wave < 6) return;
      const RiverPoint above = points[std::max(n - 1 - static_cast<int>(wave / 2), 0)];
      const RiverPoint below = points[std::min(n + static_cast<int>(wave / 2), last)];
      const Vec3 chord{below.x - above.x, 0, below.y - above.y};
      const float slope = (above.level - below.level) / (hogback::length(chord) * cell + 1e-9F);
      const Vec3 place = Vec3{at.x, 0, at.y} * (0.7F / wave);
      phase += 400 / wave * (1 + 0.6F * solid_noise(place, seed).value);
      const float gentle =
          1 - math::smoothstep(0.3F, 1, slope / static_cast<float>(math::tan_degrees(max_slope)));
      const float out = swing * wave * gentle * math::smoothstep(0.3F, 0.42F, size) *
                        (0.85F + 0.5F * solid_noise(place, seed + 1).value) *
                        static_cast<float>(math::sin_degrees(phase));
      moves.add(at, unit({-chord.z, 0, chord.x}) * out, 0.8F * wave);
    }
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Raster<Water> waters = read_waters(terrain);
    // On a finer grid the bends would cost more and be the same.
    const Terrain coarse =
        resample(Terrain(grid, terrain.height()), grid.size_for(std::min(grid.size.longer_side(), 1024)));
    const std::vector<Reach> reaches = trace_rivers(coarse, context.progress);
    Swing moves{Field(coarse.size(), 0.0F), Field(coarse.size(), 0.0F), Field(coarse.size(), 2e-4F)};
    std::vector<float> phases(reaches.size());  // at the top of each reach
    for (std::size_t n = 0; n < reaches.size(); ++n) {
      context.progress.check();
      phases[n] = reaches[n].downstream < 0 ? 0 : phases[reaches[n].downstream];
      follow(reaches[n], coarse.grid(), phases[n], moves, static_cast<std::uint32_t>(context.seed));
    }
    const Field from_water = proximity(mark_cells(grid.size, [&](std::size_t i) {
                               return waters[i] != Water::none || is_void(terrain.height()[i]);
                             })).distance;
    const float scale =
        static_cast<float>(grid.size.longer_side()) / static_cast<float>(coarse.size().longer_side());
    const float clear = 0.5F * length * static_cast<float>(grid.size.longer_side());
    const auto finished = [&](Field& move) {
      for_cells(move.cells(), [&](std::size_t i) { move[i] /= moves.weight[i]; });
      Field full = resample(blur(move, 0.8), coarse.grid(), grid.size, Interpolation::spline);
      for_cells(full.cells(),
                [&](std::size_t i) { full[i] *= math::smoothstep(1.5F, clear + 2, from_water[i]); });
      return full;
    };
    Field bent = warp(terrain.height(), finished(moves.east), finished(moves.south), scale);
    const float shore = grid.sea_level.value_or(-kMaxHeight);
    for_cells(bent.cells(),
              [&](std::size_t i) { bent[i] = bent[i] > shore ? bent[i] : terrain.height()[i]; });
    terrain.set(kHeight, std::move(bent));
  }
};

}  // namespace

Pass meanders_pass() { return define_pass<Meanders>(); }

}  // namespace hogback
