#include "landform/placed/brush_smooth.h"

#include "core/math.h"
#include "filter/voids.h"

namespace hogback {
namespace {

/// Three box filters with fractional ends (Gwosdek, Grewenig, Bruhn and Weickert 2011). They have exactly the
/// variance of a Gaussian however small it is, at a cost that does not grow with it.
class ExtendedBox {
 public:
  /// `sigma` is in cells.
  explicit ExtendedBox(double sigma) {
    const double variance = sigma * sigma / kRounds;
    const double whole = std::floor(std::sqrt(12 * variance + 1) / 2 - 0.5);
    half_ = static_cast<int>(whole);
    end_ =
        (2 * whole + 1) * (whole * (whole + 1) - 3 * variance) / (6 * (variance - (whole + 1) * (whole + 1)));
  }

  [[nodiscard]] int reach() const { return kRounds * (half_ + 1); }

  /// Blurs `count` values that lie `stride` apart. Beyond each end the slope continues.
  void blur(float* values, int count, std::size_t stride, std::vector<double>& line) const {
    const auto at = [&](int n) -> double { return values[std::clamp(n, 0, count - 1) * stride]; };
    line.resize(count + 2 * reach());
    for (int n = -reach(); n < count + reach(); ++n) {
      const int edge = std::clamp(n, 0, count - 1);
      line[n + reach()] = 2 * at(edge) - at(2 * edge - n);
    }
    const std::size_t span = 2 * half_ + 2;
    const double scale = 1 / (2 * half_ + 1 + 2 * end_);
    for (int round = 0; round < kRounds; ++round) {
      double sum = std::accumulate(line.begin() + 1, line.begin() + span, 0.0);
      for (std::size_t n = 0; n + span < line.size(); ++n) {
        line[n] = (sum + end_ * (line[n] + line[n + span])) * scale;
        sum += line[n + span] - line[n + 1];
      }
      line.resize(line.size() - span);
    }
    for (int n = 0; n < count; ++n) values[n * stride] = static_cast<float>(line[n]);
  }

 private:
  static constexpr int kRounds = 3;
  int half_;
  double end_;
};

}  // namespace

void smooth_stroke(const Waypoints& stroke, const BrushTip& tip, double sigma, float strength,
                   const MapFrame& frame, const Window& window, Field& field) {
  constexpr int kLeastTile = 32;
  const ExtendedBox across(std::min<double>(sigma / frame.cell_x, field.width()));
  const ExtendedBox down(std::min<double>(sigma / frame.cell_y, field.height()));
  const int margin = std::max(across.reach(), down.reach());
  const Footprint footprint(stroke, tip, frame, window, std::max(kLeastTile, 2 * margin));
  const std::vector<BrushTile>& tiles = footprint.tiles();
  std::vector<std::vector<float>> blurred(tiles.size());
  for_tasks(tiles.size(), [&](std::size_t t) {
    const Window& own = tiles[t].window;
    const Window read = Window{own.x - window.x, own.y - window.y, own.size}.grown(margin, field.size());
    Field patch(read.size);
    for (int y = 0; y < patch.height(); ++y)
      std::copy_n(&field(read.x, read.y + y), patch.width(), patch.row(y));
    if (has_voids(patch)) patch = bridge_voids(std::move(patch));
    std::vector<double> line;
    for (int y = 0; y < patch.height(); ++y) across.blur(patch.row(y), patch.width(), 1, line);
    check_cancelled();
    const int left = window.x + read.x;
    for (int x = own.x; x < own.end_x(); ++x)
      down.blur(&patch(x - left, 0), patch.height(), patch.width(), line);
    blurred[t].resize(own.size.cells());
    tiles[t].for_touched(
        [&](int x, int y, std::size_t i) { blurred[t][i] = patch(x - left, y - window.y - read.y); });
  });
  for_tasks(tiles.size(), [&](std::size_t t) {
    tiles[t].for_touched([&](int x, int y, std::size_t i) {
      float& value = field(x - window.x, y - window.y);
      if (!is_void(value)) value = math::mix(value, blurred[t][i], strength * tiles[t].weights[i]);
    });
  });
}

}  // namespace hogback
