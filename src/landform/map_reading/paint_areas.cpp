#include "landform/map_reading/paint_areas.h"

#include "core/statistics.h"
#include "filter/blur.h"

namespace hogback {
namespace {

/// The values were chosen by eye.
struct AreaFinding {
  /// The picture's width over the blur that evens out grain, which is at least a pixel.
  static constexpr double kWidthPerBlur = 900;
  /// An edge changes the blurred colour by this much, and by so many times the median change.
  static constexpr float kLeastEdge = 0.03F;
  static constexpr float kGrains = 3;
  /// The picture's width over half the widest gap that is closed, and the least such half in pixels.
  static constexpr float kWidthPerGap = 100;
  static constexpr float kLeastGap = 3;
  /// A border is inked within this many pixels of a line.
  static constexpr float kInkReach = 2;
};

constexpr std::uint32_t kNoArea = std::numeric_limits<std::uint32_t>::max();

Marks even_pixels(const Sheet& sheet, const Marks& ink) {
  const Size size = sheet.size();
  const double sigma = std::max(1.0, size.longer_side() / AreaFinding::kWidthPerBlur);
  const int step = static_cast<int>(std::lround(sigma));
  Field change(size, 0.0F);  // squared
  for (const auto channel : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const Field smooth = blur(map_cells(size, [&](std::size_t i) { return sheet[i].*channel; }), sigma);
    change = map_points(size, [&](int x, int y) {
      const float east = smooth(std::min(x + step, size.width - 1), y) - smooth(std::max(x - step, 0), y);
      const float south = smooth(x, std::min(y + step, size.height - 1)) - smooth(x, std::max(y - step, 0));
      return change(x, y) + east * east + south * south;
    });
  }
  const float least =
      std::max(AreaFinding::kLeastEdge, AreaFinding::kGrains * std::sqrt(quantile(change, 0.5)));
  return mark_cells(size, [&](std::size_t i) { return change[i] < least * least && ink[i] == 0; });
}

/// Spreads the labels breadth first over the pixels that pass a test.
template <class Test>
void spread_labels(Raster<std::uint32_t>& labels, const Test& passable) {
  const Size size = labels.size();
  Region front = marked_cells(mark_cells(size, [&](std::size_t i) {
    return labels[i] == kNoArea && passable(i) &&
           touches(size, i, [&](std::size_t next) { return labels[next] != kNoArea; });
  }));
  Marks queued(size, 0);
  for (const std::size_t cell : front) queued[cell] = 1;
  while (!front.empty()) {
    check_cancelled();
    Region taken(front.size(), kNoArea);
    Region further;
    for (std::size_t n = 0; n < front.size(); ++n) {
      for_neighbours(size, front[n], [&](std::size_t next, std::uint8_t k) {
        if (labels[next] != kNoArea) {
          if (taken[n] == kNoArea || k % 2 == 0) taken[n] = labels[next];
        } else if (queued[next] == 0 && passable(next)) {
          queued[next] = 1;
          further.push_back(static_cast<std::uint32_t>(next));
        }
      });
    }
    for (std::size_t n = 0; n < front.size(); ++n) labels[front[n]] = taken[n];
    front = std::move(further);
  }
}

void measure_areas(PaintAreas& found) {
  const Size size = found.labels.size();
  const Field from_ink = proximity(found.ink).distance;
  const double pixel = 1 / static_cast<double>(size.cells());
  const double edge_pixel = 1 / std::max(2.0 * (size.width + size.height - 2), 1.0);
  for (std::size_t i = 0; i < size.cells(); ++i) {
    check_cancelled_at(i);
    const std::uint32_t own = found.labels[i];
    found.areas[own].share += pixel;
    if (on_edge(size, i)) found.areas[own].edge_share += edge_pixel;
    const auto [x, y] = place_of(size, i);
    for (const std::uint32_t other :
         {found.labels(std::max(x - 1, 0), y), found.labels(x, std::max(y - 1, 0))}) {
      if (other == own) continue;
      for (AreaBorder* border : {&found.areas[own].borders[other], &found.areas[other].borders[own]}) {
        ++border->length;
        border->inked += from_ink[i] <= AreaFinding::kInkReach ? 1 : 0;
      }
    }
  }
}

}  // namespace

PaintAreas find_paint_areas(const Sheet& sheet) {
  const Size size = sheet.size();
  PaintAreas found{{}, Raster<std::uint32_t>(size, kNoArea), {}, find_lines(sheet, Ink::dark)};
  found.even = even_pixels(sheet, found.ink);
  const auto add_areas = [&](Marks seeds, float least_pixels) {
    for (const Region& region : find_regions(std::move(seeds))) {
      if (static_cast<float>(region.size()) < least_pixels) continue;
      std::array<double, 3> sum{};
      for (const std::size_t cell : region) {
        found.labels[cell] = static_cast<std::uint32_t>(found.areas.size());
        sum = {sum[0] + sheet[cell].x, sum[1] + sheet[cell].y, sum[2] + sheet[cell].z};
      }
      const auto mean = [&](std::size_t n) {
        return static_cast<float>(sum[n] / static_cast<double>(region.size()));
      };
      found.areas.push_back({{mean(0), mean(1), mean(2)}});
    }
  };
  const float gap =
      std::max(static_cast<float>(size.longer_side()) / AreaFinding::kWidthPerGap, AreaFinding::kLeastGap);
  const Field clearance =
      proximity(mark_cells(size, [&](std::size_t i) { return found.even[i] == 0; })).distance;
  add_areas(mark_cells(size, [&](std::size_t i) { return clearance[i] > gap; }), gap);
  spread_labels(found.labels, [&](std::size_t i) { return found.even[i] != 0; });
  // Islets and narrow bands have no place that far from an edge.
  add_areas(mark_cells(size, [&](std::size_t i) { return found.even[i] != 0 && found.labels[i] == kNoArea; }),
            gap * gap);
  if (found.areas.empty()) add_areas(Marks(size, 1), 0);
  for_cells(size.cells(),
            [&](std::size_t i) { found.even[i] = found.labels[i] == kNoArea ? 0 : found.even[i]; });
  spread_labels(found.labels, [](std::size_t) { return true; });
  measure_areas(found);
  return found;
}

}  // namespace hogback
