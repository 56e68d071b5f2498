#include "landform/map_reading/strokes.h"

#include "core/math.h"
#include "filter/solid_noise.h"

namespace hogback {
namespace {

/// What counts as a river. Lengths are in pixels unless stated. The values were chosen by eye, and the maps
/// in tests/maps check them.
struct StrokeSorting {
  /// Open water reaches this far beyond the discs that fit in it, to take in its rough edge.
  static constexpr float kOpenMargin = 1.5F;
  /// A river is longer than this many times the widest river. A detached one is also this many times longer
  /// than its own half width.
  static constexpr float kShortestRiver = 1.5F;
  static constexpr float kLeastElongation = 6;
  /// A detached blob with this half width is a pond, and a smaller one is a speck.
  static constexpr float kSmallestPond = 2.5F;
  /// The features of the wiggle for each pixel, and the distances from open water or the edge over which it
  /// fades in.
  static constexpr float kWiggleFrequency = 0.2F;
  static constexpr float kWiggleFrom = 2;
  static constexpr float kWiggleFull = 9;
};

/// Bit k is set where the neighbour in direction k is water. Beyond the map counts as land.
unsigned wet_neighbours(const Marks& line, const Marks& open, std::size_t cell) {
  return neighbour_bits(line.size(), cell, [&](std::size_t next) { return (line[next] | open[next]) != 0; });
}

/// Whether a pixel can go without parting its neighbours or opening a hole (Yokoi's connectivity number).
bool is_removable(unsigned bits) {
  const auto dry = [&](unsigned k) { return ((bits >> (k % 8)) & 1U) == 0; };
  int parts = 0;
  for (unsigned k = 0; k < 8; k += 2) parts += dry(k) && !(dry(k + 1) && dry(k + 2)) ? 1 : 0;
  return parts == 1;
}

/// Thins the strokes from each side in turn, down to lines of one pixel that keep their ends.
Marks thin_to_lines(const Strokes& strokes) {
  Marks line = strokes.thin;
  Region cells = marked_cells(line);
  for (std::size_t before = 0; before != cells.size();) {
    before = cells.size();
    for (const unsigned side : {0U, 4U, 2U, 6U}) {
      check_cancelled();
      Region exposed;
      for (const std::uint32_t cell : cells) {
        if (((wet_neighbours(line, strokes.open, cell) >> side) & 1U) == 0) exposed.push_back(cell);
      }
      for (const std::size_t cell : exposed) {
        const unsigned bits = wet_neighbours(line, strokes.open, cell);
        if (std::popcount(bits) > 1 && is_removable(bits)) line[cell] = 0;
      }
      std::erase_if(cells, [&](std::size_t cell) { return line[cell] == 0; });
    }
  }
  return line;
}

/// Removes the spurs, of up to `longest` pixels, that thinning leaves at bumps on a stroke's side.
void prune_spurs(Marks& line, const Marks& open, std::size_t longest) {
  Region ends = marked_cells(line);
  std::erase_if(ends, [&](std::size_t cell) { return std::popcount(wet_neighbours(line, open, cell)) != 1; });
  for (std::size_t cell : ends) {
    std::vector<std::size_t> spur;
    while (spur.size() <= longest && line[cell] != 0 &&
           std::popcount(wet_neighbours(line, open, cell)) == 1) {
      line[spur.emplace_back(cell)] = 0;
      for_neighbours(line.size(), spur.back(),
                     [&](std::size_t next, std::uint8_t) { cell = line[next] != 0 ? next : cell; });
    }
    if (spur.size() <= longest) continue;
    for (const std::size_t kept : spur) line[kept] = 1;
  }
}

/// The length of the diagonal of the box round a region.
float span_of(const Region& region, Size size) {
  Place low{size.width, size.height};
  Place high{0, 0};
  for (const std::size_t cell : region) {
    const auto [x, y] = place_of(size, cell);
    low = {std::min(low.x, x), std::min(low.y, y)};
    high = {std::max(high.x, x), std::max(high.y, y)};
  }
  const auto east = static_cast<float>(high.x - low.x + 1);
  const auto south = static_cast<float>(high.y - low.y + 1);
  return std::sqrt(east * east + south * south);
}

}  // namespace

Strokes sort_strokes(const Marks& wet, float widest) {
  const Size size = wet.size();
  const float radius = widest / 2;
  const Field depth = proximity(mark_cells(size, [&](std::size_t i) { return wet[i] == 0; })).distance;
  const Field from_core =
      proximity(mark_cells(size, [&](std::size_t i) { return depth[i] > radius + 0.5F; })).distance;
  Strokes strokes{mark_cells(size,
                             [&](std::size_t i) {
                               return wet[i] != 0 && from_core[i] <= radius + StrokeSorting::kOpenMargin;
                             }),
                  {}};
  strokes.thin = mark_cells(size, [&](std::size_t i) { return wet[i] != 0 && strokes.open[i] == 0; });
  for (const Region& stroke : find_regions(strokes.thin)) {
    float reach = 0;
    float deepest = 0;
    bool attached = false;
    for (const std::size_t cell : stroke) {
      reach = std::max(reach, from_core[cell] - radius);
      deepest = std::max(deepest, depth[cell]);
      attached = attached || touches(size, cell, [&](std::size_t next) {
                   return wet[next] != 0 && from_core[next] <= radius + StrokeSorting::kOpenMargin;
                 });
    }
    if (attached ? reach > StrokeSorting::kShortestRiver * widest
                 : span_of(stroke, size) > std::max(StrokeSorting::kShortestRiver * widest,
                                                    StrokeSorting::kLeastElongation * deepest))
      continue;
    const bool pond = deepest >= StrokeSorting::kSmallestPond;
    for (const std::size_t cell : stroke)
      std::tie(strokes.thin[cell], strokes.open[cell]) = std::pair(0, attached || pond);
  }
  return strokes;
}

void draw_line(Marks& marks, float x0, float y0, float x1, float y1) {
  const int steps = static_cast<int>(std::max(std::abs(x1 - x0), std::abs(y1 - y0))) + 1;
  for (int n = 0; n <= steps; ++n) {
    const float t = static_cast<float>(n) / static_cast<float>(steps);
    marks(std::clamp(static_cast<int>(std::lround(x0 + (x1 - x0) * t)), 0, marks.width() - 1),
          std::clamp(static_cast<int>(std::lround(y0 + (y1 - y0) * t)), 0, marks.height() - 1)) = 1;
  }
}

Marks centre_lines(const Strokes& strokes, float widest, Size size, float wiggle) {
  Marks line = thin_to_lines(strokes);
  prune_spurs(line, strokes.open, static_cast<std::size_t>(widest));
  const Size from = line.size();
  const Field from_open = proximity(mark_cells(from, [&](std::size_t i) {
                            return strokes.open[i] != 0 || on_edge(from, i);
                          })).distance;
  // Each pixel is drawn between its neighbours, so that an enlarged line has no stairs.
  const auto position = [&](std::size_t cell) {
    std::array sum{0.0F, 0.0F, 0.0F};
    const auto add = [&](std::size_t each) {
      const auto [x, y] = place_of(from, each);
      sum = {sum[0] + static_cast<float>(x), sum[1] + static_cast<float>(y), sum[2] + 1};
    };
    add(cell);
    if (size.width > from.width) {
      for_neighbours(from, cell, [&](std::size_t next, std::uint8_t) {
        if (line[next] != 0) add(next);
      });
    }
    // The noise has no seed, so that each reading of a map gives the same line. Mouths stay where they are.
    const Vec3 place = Vec3{sum[0], 0, sum[1]} * (StrokeSorting::kWiggleFrequency / sum[2]);
    for (const std::uint32_t axis : {0U, 1U})
      sum[axis] += sum[2] * wiggle *
                   math::smoothstep(StrokeSorting::kWiggleFrom, StrokeSorting::kWiggleFull, from_open[cell]) *
                   solid_noise(place, axis).value;
    const auto scale = [](int to, int old) {
      return static_cast<float>(to - 1) / static_cast<float>(std::max(old - 1, 1));
    };
    return std::pair(sum[0] / sum[2] * scale(size.width, from.width),
                     sum[1] / sum[2] * scale(size.height, from.height));
  };
  Marks lines(size, 0);
  for (const std::size_t cell : marked_cells(line)) {
    for_neighbours(from, cell, [&](std::size_t next, std::uint8_t) {
      if (line[next] == 0 || next < cell) return;
      const auto [x0, y0] = position(cell);
      const auto [x1, y1] = position(next);
      draw_line(lines, x0, y0, x1, y1);
    });
  }
  return lines;
}

}  // namespace hogback
