#include <fmt/format.h>

#include "framework/filtering.h"

namespace hogback {
namespace {

struct CurvePass {
  static constexpr About kAbout{
      .kind = "curve",
      .summary = "Maps a layer's values through a curve.",
      .method =
          "The smooth curve is a monotone cubic: between two points, it stays between their outputs. Beyond "
          "the first and the last point, their outputs hold.",
      .bytes_per_cell = 12};

  /// Inputs must differ by at least this, so that every slope is finite.
  static constexpr double kLeastStep = 1e-30;

  LayerName layer;
  Points points;
  bool smooth;
  std::optional<NewLayerName> into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&CurvePass::layer, kFilteredLayer),
      declare(&CurvePass::points, {.name = "points", .unit = "the layers' units", .range = {-1e15, 1e15},
          .help = "Two or more pairs of an input and its output, in rising order of input."}),
      declare(&CurvePass::smooth, {.name = "smooth", .initial = true,
          .help = "When false, straight lines join the points."}),
      declare(&CurvePass::into, kFilteredInto)};
  // clang-format on

  static int local_reach(const Grid& /*grid*/) { return 0; }

  void check_points() const {
    if (points.size() < 2) throw InputError("a curve needs two points or more, such as [[0, 0], [500, 1]]");
    for (std::size_t k = 0; k + 1 < points.size(); ++k) {
      if (run_after(k) >= kLeastStep) continue;
      throw InputError(
          fmt::format("the inputs of a curve must rise, but {} follows {}", points[k + 1].x, points[k].x));
    }
  }

  [[nodiscard]] double run_after(std::size_t k) const { return points[k + 1].x - points[k].x; }
  [[nodiscard]] double chord_after(std::size_t k) const {
    return (points[k + 1].y - points[k].y) / run_after(k);
  }

  /// The slope at each point. A weighted harmonic mean of the chords on each side is at most three times the
  /// lesser, which is what keeps a cubic from overshooting.
  [[nodiscard]] std::vector<double> tangents() const {
    std::vector<double> slopes{chord_after(0)};
    for (std::size_t k = 1; k + 1 < points.size(); ++k) {
      const double first = 2 * run_after(k) + run_after(k - 1);
      const double second = run_after(k) + 2 * run_after(k - 1);
      const bool turns = chord_after(k - 1) * chord_after(k) <= 0;
      slopes.push_back(turns ? 0 : (first + second) / (first / chord_after(k - 1) + second / chord_after(k)));
    }
    slopes.push_back(chord_after(points.size() - 2));
    return slopes;
  }

  [[nodiscard]] double output(double input, const std::vector<double>& slopes) const {
    if (input <= points.front().x) return points.front().y;
    if (input >= points.back().x) return points.back().y;
    const auto next =
        std::partition_point(points.begin(), points.end(), [&](Point point) { return point.x <= input; });
    const auto k = static_cast<std::size_t>(next - points.begin() - 1);
    const double t = (input - points[k].x) / run_after(k);
    const double rise = points[k + 1].y - points[k].y;
    const double bulge =
        (slopes[k] * run_after(k) - rise) * (1 - t) - (slopes[k + 1] * run_after(k) - rise) * t;
    return points[k].y + t * (rise + (smooth ? (1 - t) * bulge : 0));
  }

  void run(Terrain& terrain, PassContext& /*context*/) const {
    check_points();
    const std::vector<double> slopes = tangents();
    const Terrain::Layer values = read_layer(terrain, layer.name);
    store_filtered(terrain, layer, into, map_cells(terrain.size(), [&](std::size_t i) {
                     return is_void((*values)[i]) ? kVoid : static_cast<float>(output((*values)[i], slopes));
                   }));
  }
};

}  // namespace

Pass curve_pass() { return define_pass<CurvePass>(); }

}  // namespace hogback
