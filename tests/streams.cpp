#include "streams.h"

#include <complex>
#include <queue>

#include "support.h"

namespace hogback::test {
namespace {

using Arrow = std::complex<double>;

Arrow position(const Field& field, int cell) {
  const int row = cell / field.width();
  return {static_cast<double>(cell % field.width()), static_cast<double>(row)};
}

}  // namespace

Streams::Streams(const Field& height, const std::function<bool(std::size_t)>& outlets)
    : receiver(height.size(), -1), area(height.size(), 1.0F), ponded(height.size(), 0.0F) {
  using Front = std::tuple<float, int, int>;
  std::priority_queue<Front, std::vector<Front>, std::greater<>> queue;
  Raster<int> state(height.size(), 0);  // 1 when queued, 2 when done
  const int width = height.width();
  for (int cell = 0; cell < static_cast<int>(height.cells()); ++cell) {
    const bool edge =
        cell < width || cell % width == 0 || cell % width == width - 1 || cell / width == height.height() - 1;
    if (!edge && !(outlets && outlets(cell))) continue;
    state[cell] = 1;
    queue.emplace(height[cell], 0, cell);
  }
  std::vector<int> order;
  while (!queue.empty()) {
    const int cell = order.emplace_back(std::get<2>(queue.top()));
    queue.pop();
    double steepest = 0;
    for_neighbours(height, cell % width, cell / width, [&](int u, int v, double run) {
      const int next = v * width + u;
      if (state[next] == 0) {
        std::tie(state[next], receiver[next]) = std::pair(1, cell);
        ponded[next] = std::max(height[cell] + ponded[cell] - height[next], 0.0F);
        queue.emplace(height[next], order.size(), next);
      } else if (state[next] == 2 && receiver[cell] >= 0 && (height[cell] - height[next]) / run > steepest) {
        std::tie(steepest, receiver[cell]) = std::pair((height[cell] - height[next]) / run, next);
      }
    });
    state[cell] = 2;
  }
  std::reverse(order.begin(), order.end());
  for (const int cell : order) {
    if (receiver[cell] >= 0) area[receiver[cell]] += area[cell];
  }
}

int Streams::below(int cell, int steps) const {
  for (; steps > 0 && cell >= 0; --steps) cell = receiver[cell];
  return cell;
}

double Streams::parallelism() const {
  const auto heading = [&](int cell) {
    const int end = area[cell] >= kChannel ? below(cell, 8) : -1;
    const Arrow chord = end < 0 ? Arrow() : position(area, end) - position(area, cell);
    return end < 0 ? chord : chord / std::abs(chord);
  };
  double sum = 0;
  double pairs = 0;
  for (int cell = 0; cell < static_cast<int>(area.cells()); ++cell) {
    const Arrow own = heading(cell);
    for (int aside = -12; aside <= 12 && own != Arrow(); ++aside) {
      const Arrow at = position(area, cell) + own * Arrow(0, aside);
      const auto x = static_cast<int>(std::lround(at.real()));
      const auto y = static_cast<int>(std::lround(at.imag()));
      if (std::abs(aside) < 4 || !area.contains(x, y)) continue;
      const Arrow other = heading(y * area.width() + x);
      if (other == Arrow()) continue;
      sum += std::cos(2 * std::arg(other / own));
      ++pairs;
    }
  }
  return sum / pairs;
}

double Streams::sinuosity() const {
  double sum = 0;
  double paths = 0;
  for (int cell = 0; cell < static_cast<int>(area.cells()); ++cell) {
    if (area[cell] < kChannel || below(cell, 32) < 0) continue;
    double length = 0;
    for (int step = 0; step < 32; step += 4)
      length += std::abs(position(area, below(cell, step + 4)) - position(area, below(cell, step)));
    sum += length / std::abs(position(area, below(cell, 32)) - position(area, cell));
    ++paths;
  }
  return sum / paths;
}

int Streams::forks(float least, const std::function<bool(std::size_t)>& counts) const {
  Raster<int> donors(area.size(), 0);
  int count = 0;
  for (std::size_t cell = 0; cell < area.cells(); ++cell) {
    if (area[cell] >= least && receiver[cell] >= 0 && counts(cell) && ++donors[receiver[cell]] == 2) ++count;
  }
  return count;
}

}  // namespace hogback::test
