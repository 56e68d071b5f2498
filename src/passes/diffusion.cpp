#include "core/statistics.h"
#include "framework/pass.h"
#include "kernels/hillslope.h"

namespace hogback {
namespace {

// These are not fitted to anything: two divide the work among threads, and one is a numerical limit.
constexpr std::size_t kTransposeBlockRows = 16;
constexpr std::size_t kSweepBlockColumns = 64;
/// Limits diffusivity x time / cell², so that the solver's floats stay finite.
constexpr double kMaxDiffusionRate = 1e15;

void transpose(const Field& field, Field& out) {
  for_blocks(out.height(), kTransposeBlockRows, [&](std::size_t begin, std::size_t end) {
    for (int x = 0; x < out.width(); ++x) {
      for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) out(x, y) = field(y, x);
    }
  });
}

/// One implicit step of diffusion along the columns of a field. Rows are diffused by transposing first.
class Sweep {
 public:
  /// `rate` is diffusivity x time / cell² for a whole step.
  explicit Sweep(Field rate) : rate_(std::move(rate)) {
    // An implicit share of a half (Crank-Nicolson) is the most accurate, but oscillates at rates above 1.
    // This is the smallest share that does not.
    implicit_share_ = std::max(0.5F, 1 - 0.5F / std::max(statistics(rate_).max, 1.0F));
    for_cells(rate_.cells(), [&](std::size_t i) { rate_[i] *= implicit_share_; });
  }

  void run(Field& height) const {
    const std::size_t rows = height.height();
    for_blocks(height.width(), kSweepBlockColumns, [&](std::size_t begin, std::size_t end) {
      Buffer<float> scratch(2 * (end - begin) * rows);
      kernels::creep_columns(
          {height.data() + begin, rate_.data() + begin, static_cast<std::size_t>(height.width()), end - begin,
           rows, 1 / implicit_share_},
          scratch.data());
    });
  }

 private:
  Field rate_;
  float implicit_share_;
};

struct Diffusion {
  static constexpr About kAbout{
      .kind = "diffusion",
      .summary = "Soil creeps downhill, which rounds ridges and softens gullies.",
      .method =
          "dh/dt = ∇·(diffusivity ∇h), solved implicitly along each axis in turn, so that any time step "
          "is stable. It blurs the land over √(2 · diffusivity · dt · steps) metres. Soil passes freely "
          "over the edges, so a tilted plane stays as it is.",
      .bytes_per_cell = 32};

  Varying diffusivity;
  double dt;
  int steps;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Diffusion::diffusivity, {.name = "diffusivity", .unit = "m²/yr", .initial = 0.01, .range = {0, 1e6}, .slider = {0, 0.1},
          .help = "How fast soil creeps: more is smoother."}),
      declare(&Diffusion::dt, {.name = "dt", .unit = "yr", .initial = 1000.0, .range = {0, 1e12}, .slider = {0, 50000},
          .help = "The length of a step."}),
      declare(&Diffusion::steps, {.name = "steps", .initial = 10.0, .range = {0, 100000}, .slider = {1, 100},
          .help = "More steps smooth further; for one span of time, more are also more exact."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    const Size size = ground.grid.size;
    const auto rate = [&](std::size_t i, double cell) {
      return static_cast<float>(
          std::min(diffusivity[i] * ground.strength_at(i) * ground.erodibility_at(i) * dt / (cell * cell),
                   kMaxDiffusionRate));
    };
    Field transposed({size.height, size.width});
    const Sweep down(map_cells(size, [&](std::size_t i) { return rate(i, ground.grid.cell_y); }));
    const Sweep across(map_points(transposed.size(), [&](int y, int x) {
      return rate(ground.height.index(x, y), ground.grid.cell_x);
    }));
    for (int step = 0; step < steps; ++step) {
      down.run(ground.height);
      transpose(ground.height, transposed);
      across.run(transposed);
      transpose(transposed, ground.height);
      context.progress.report((step + 1.0) / steps);
    }
  }
};

}  // namespace

Pass diffusion_pass() { return define_pass<Diffusion>(); }

}  // namespace hogback
