#include "render/atlas_marks.h"

#include <fmt/format.h>

namespace hogback {
namespace {

/// The grid and the summit marks. Lengths are in page units, which are thousandths of the page's longer side.
/// All were chosen by eye.
struct MarksLook {
  double largest_square = 260;  ///< a grid square is the largest round distance within this
  double grid_width = 0.4;
  double grid_opacity = 0.3;    ///< from 0 to 1
  double summit_block = 15;     ///< each block of this size offers its highest sample as a summit
  double summit_spacing = 70;   ///< a summit this near to a higher one is not marked
  double summit_margin = 22;    ///< a summit this near to the page's edge is not marked
  double lowest_summit = 0.25;  ///< a summit must be higher than this share of the land's relief
  double triangle_above = 3.4;  ///< from the summit to its triangle's tip
  double triangle_below = 1.8;  ///< from the summit to its triangle's base
  double triangle_half_width = 3;
  double triangle_outline = 0.6;
  double label_above = 6;  ///< from the summit to its label's baseline
  double label_size = 8.5;
};
constexpr MarksLook kMarksLook;

double square_pixels(double unit, double metres_per_pixel) {
  return round_below(kMarksLook.largest_square * unit * metres_per_pixel) / metres_per_pixel;
}

struct Summit {
  float height = -kMaxHeight;
  Point at{};
};

/// The highest sample in each block of the page.
Raster<Summit> block_summits(const Field& height, Size page, double block, Point scale) {
  Raster<Summit> summits(
      {static_cast<int>(page.width / block) + 2, static_cast<int>(page.height / block) + 2}, Summit());
  for (int y = 0; y < height.height(); ++y) {
    check_cancelled();
    for (int x = 0; x < height.width(); ++x) {
      const Point at{x * scale.x, y * scale.y};
      Summit& best = summits(static_cast<int>(at.x / block), static_cast<int>(at.y / block));
      if (height(x, y) > best.height) best = {height(x, y), at};
    }
  }
  return summits;
}

}  // namespace

DrawingLayer grid_layer(Size page, double unit, double metres_per_pixel) {
  const double square = square_pixels(unit, metres_per_pixel);
  const Point end{static_cast<double>(page.width), static_cast<double>(page.height)};
  Figure grid{.lines = {},
              .stroke = Colour{50, 80, 110},
              .width = kMarksLook.grid_width * unit,
              .opacity = kMarksLook.grid_opacity};
  for (int n = 1; n * square < end.x; ++n) grid.lines.push_back({{n * square, 0}, {n * square, end.y}});
  for (int n = 1; n * square < end.y; ++n)
    grid.lines.push_back({{0, end.y - n * square}, {end.x, end.y - n * square}});
  return {"grid", {std::move(grid)}};
}

DrawingLayer frame_layer(Size page, double unit, double metres_per_pixel) {
  const double step = square_pixels(unit, metres_per_pixel) / 5;
  const double band = std::min(4 * unit, std::min(page.width, page.height) / 40.0);
  const Line outer = box({0, 0}, page.width, page.height);
  const Line inner = box({band, band}, page.width - 2 * band, page.height - 2 * band);
  Figure chequers{.lines = {}, .fill = kInk};
  for (int n = 1; n * step < page.width - band; n += 2) {
    for (const double top : {0.0, page.height - band})
      chequers.lines.push_back(box({n * step, top}, std::min(step, page.width - band - n * step), band));
  }
  for (int n = 1; n * step < page.height - band; n += 2) {
    const double length = std::min(step, page.height - band - n * step);
    for (const double left : {0.0, page.width - band})
      chequers.lines.push_back(box({left, page.height - n * step - length}, band, length));
  }
  return {"frame",
          {Figure{{outer, inner}, kPaper}, std::move(chequers), Figure{{inner}, {}, kInk, band / 6},
           Figure{{outer}, {}, kInk, band / 2}}};
}

DrawingLayer summit_layer(const Terrain& terrain, Range land, Size page, double unit, Point scale) {
  constexpr std::size_t kMost = 12;
  const double reach = kMarksLook.summit_spacing * unit;
  const Raster<Summit> blocks = block_summits(terrain.height(), page, kMarksLook.summit_block * unit, scale);
  std::vector<Summit> summits(blocks.begin(), blocks.end());
  std::erase_if(summits, [&](const Summit& each) {
    return each.height <= (1 - kMarksLook.lowest_summit) * land.low + kMarksLook.lowest_summit * land.high;
  });
  std::stable_sort(summits.begin(), summits.end(),
                   [](const Summit& a, const Summit& b) { return a.height > b.height; });
  DrawingLayer layer{"summits"};
  for (auto summit = summits.begin(); summit != summits.end() && layer.marks.size() < 2 * kMost; ++summit) {
    const Point at = summit->at;
    const bool overlooked = std::any_of(summits.begin(), summit, [&](const Summit& higher) {
      return std::max(std::abs(higher.at.x - at.x), std::abs(higher.at.y - at.y)) < reach;
    });
    // A high point at the edge may only be a slope that continues off the map, and its label would be cut
    // off.
    if (overlooked ||
        std::min({at.x, at.y, page.width - at.x, page.height - at.y}) < kMarksLook.summit_margin * unit)
      continue;
    const Point top{at.x, at.y - kMarksLook.triangle_above * unit};
    const Line triangle{
        top,
        {at.x + kMarksLook.triangle_half_width * unit, at.y + kMarksLook.triangle_below * unit},
        {at.x - kMarksLook.triangle_half_width * unit, at.y + kMarksLook.triangle_below * unit},
        top};
    layer.marks.emplace_back(Figure{{triangle}, kInk, kPaper, kMarksLook.triangle_outline * unit});
    layer.marks.emplace_back(Label{fmt::format("{:.{}f}", summit->height, land.high - land.low < 20 ? 1 : 0),
                                   {at.x, at.y - kMarksLook.label_above * unit},
                                   kMarksLook.label_size * unit,
                                   kInk,
                                   Anchor::middle,
                                   kPaper});
  }
  return layer;
}

}  // namespace hogback
