#include "render/atlas.h"

#include <fmt/format.h>

#include "render/atlas_lines.h"
#include "render/atlas_marks.h"
#include "render/atlas_tints.h"

namespace hogback {
namespace {

constexpr Colour kRiverInk{58, 122, 176};
constexpr Colour kCoastInk{50, 98, 138};
constexpr Colour kLakeTint{176, 212, 230};

/// Which rivers the atlas shows, and how wide its lines are. Widths are in page units, which are thousandths
/// of the page's longer side. All were chosen by eye.
struct AtlasLook {
  /// A river is shown once it drains this share of the land.
  double least_basin = 1.0 / 1400;
  /// It must also drain the map's cells divided by `streams_per_map`, and `least_cells` cells. These keep the
  /// threshold from falling below that of trace_rivers on a small island or a small grid.
  double streams_per_map = 5000;
  double least_cells = 40.0;
  double river_pen = 0.52;      ///< the width that river_figures multiplies
  double narrowest_lake = 1.1;  ///< narrower lakes are left out
  double lake_outline = 0.5;
  double coast_outline = 0.65;
  double void_outline = 0.7;
  double legend_outline = 0.5;
  double legend_opacity = 0.88;  ///< of the panel behind the legend, from 0 to 1
};
constexpr AtlasLook kAtlasLook;

Point page_metres(const Grid& grid) {
  return {std::max(grid.size.width - 1, 1) * grid.cell_x, std::max(grid.size.height - 1, 1) * grid.cell_y};
}

/// The map's legend: a panel with the scale bar and the height tints. Its lengths are in multiples of `unit`
/// pixels.
class Legend {
 public:
  static constexpr double kWidth = 220;
  static constexpr double kHeight = 68;
  static constexpr double kMargin = 18;

  Legend(Point corner, double unit) : corner_(corner), unit_(unit) {
    layer_.marks.emplace_back(
        Figure{.lines = {area(0, 0, kWidth, kHeight)}, .fill = kPaper, .opacity = kAtlasLook.legend_opacity});
    outline(0, 0, kWidth, kHeight);
  }

  void add_scale_bar(double metres_per_unit) {
    const double metres = round_below(kBar * metres_per_unit);
    const double length = metres / metres_per_unit;
    const double left = (kWidth - length) / 2;
    const int parts = fmt::format("{:e}", metres).starts_with('5') ? 5 : 4;
    for (int part = 0; part < parts; ++part) {
      layer_.marks.emplace_back(
          Figure{{area(left + length * part / parts, 22, length / parts, 4)}, part % 2 == 0 ? kInk : kPaper});
    }
    outline(left, 22, length, 4);
    const bool far = metres >= 1000;
    label("0", left, 17);
    if (parts == 4) label(fmt::format("{:g}", metres / (far ? 2000 : 2)), left + length / 2, 17);
    label(fmt::format("{:g} {}", metres / (far ? 1000 : 1), far ? "km" : "m"), left + length, 17);
  }

  void add_tints(const LandTints& tints) {
    constexpr int kSwatches = 12;
    const double left = (kWidth - kBar) / 2;
    const float relief = tints.high() - tints.low();
    for (int n = 0; n < kSwatches; ++n) {
      // Each swatch runs to the end of the bar, under the later ones, so that no seam shows.
      const double from = kBar * n / kSwatches;
      layer_.marks.emplace_back(Figure{{area(left + from, 38, kBar - from, 7)},
                                       tints.at(tints.low() + relief * (n + 0.5F) / kSwatches)});
    }
    outline(left, 38, kBar, 7);
    const int decimals = relief < 20 ? 1 : 0;
    label(fmt::format("{:.{}f}", tints.low(), decimals), left, 57);
    label(fmt::format("{:.{}f}", tints.low() + relief / 2, decimals), left + kBar / 2, 57);
    label(fmt::format("{:.{}f} m", tints.high(), decimals), left + kBar, 57);
  }

  DrawingLayer take() { return std::move(layer_); }

 private:
  static constexpr double kBar = 170;

  [[nodiscard]] Point place(double x, double y) const {
    return {corner_.x + x * unit_, corner_.y + y * unit_};
  }
  [[nodiscard]] Line area(double x, double y, double width, double height) const {
    return box(place(x, y), width * unit_, height * unit_);
  }
  void outline(double x, double y, double width, double height) {
    layer_.marks.emplace_back(
        Figure{{area(x, y, width, height)}, {}, kInk, kAtlasLook.legend_outline * unit_});
  }
  void label(std::string text, double x, double y) {
    layer_.marks.emplace_back(Label{std::move(text), place(x, y), 9 * unit_, kInk});
  }

  Point corner_;
  double unit_;
  DrawingLayer layer_{"key"};
};

/// Picks the corner in which the legend hides the least land, judged on 40 x 10 points. The south-west corner
/// wins ties.
Point corner_for_legend(Size page, double unit, const Terrain& terrain, const Field& sea) {
  const double near = Legend::kMargin * unit;
  const double right = page.width - near - Legend::kWidth * unit;
  const double bottom = page.height - near - Legend::kHeight * unit;
  const auto land_under = [&](Point corner) {
    int land = 0;
    for (int n = 0; n < 400; ++n) {
      const int row = n / 40;
      const auto x = static_cast<int>((corner.x + Legend::kWidth * unit * (n % 40) / 39) / page.width *
                                      terrain.size().width);
      const auto y = static_cast<int>((corner.y + Legend::kHeight * unit * row / 9) / page.height *
                                      terrain.size().height);
      land += !is_void(terrain.height()(x, y)) && (sea.empty() || sea(x, y) <= 0) ? 1 : 0;
    }
    return land;
  };
  return std::min({Point{near, bottom}, Point{right, bottom}, Point{near, near}, Point{right, near}},
                  [&](Point a, Point b) { return land_under(a) < land_under(b); });
}

DrawingLayer river_layer(const Terrain& terrain, const AtlasLines& lines, const Field& sea, Point scale,
                         double unit) {
  const double cells = sum_cells(terrain.size().cells(), [&](std::size_t i) {
    return !is_void(terrain.height()[i]) && (sea.empty() || sea[i] <= 0);
  });
  const double least = std::max({cells * kAtlasLook.least_basin,
                                 static_cast<double>(terrain.size().cells()) / kAtlasLook.streams_per_map,
                                 kAtlasLook.least_cells});
  DrawingLayer layer{"rivers"};
  for (Figure& figure :
       river_figures(lines.rivers, scale, least * terrain.grid().cell_area(), kAtlasLook.river_pen * unit)) {
    figure.stroke = kRiverInk;
    layer.marks.emplace_back(std::move(figure));
  }
  return layer;
}

}  // namespace

double metres_per_pixel(const Grid& grid) {
  const int samples = grid.size.longer_side();
  const Point metres = page_metres(grid);
  return std::max(metres.x, metres.y) /
         std::clamp(std::max(std::min(2 * samples, 4096), samples), 2400, 8192);
}

Drawing draw_atlas(const Terrain& terrain, const AtlasLines& lines, const Field& sea) {
  const Grid& grid = terrain.grid();
  const double pixel = metres_per_pixel(grid);
  const auto pixels = [&](double metres) {
    return std::max(static_cast<int>(std::lround(metres / pixel)), 2);
  };
  const Size page{pixels(page_metres(grid).x), pixels(page_metres(grid).y)};
  const Point scale{grid.cell_x / pixel, grid.cell_y / pixel};
  const double unit = page.longer_side() / 1000.0;
  const LandTints tints(terrain, sea);

  Drawing drawing{page};
  const auto add = [&](const char* name, auto mark) {
    drawing.layers.emplace_back(DrawingLayer{name}).marks.emplace_back(std::move(mark));
  };
  add("relief", Backdrop{tinted_relief(terrain, tints, sea, page)});
  // Rivers are drawn first, so that lakes and the sea cover their ends cleanly.
  drawing.layers.push_back(river_layer(terrain, lines, sea, scale, unit));
  if (!lines.lakes.empty())
    add("lakes", Figure{wider_than(kAtlasLook.narrowest_lake * unit, smooth_rings(lines.lakes, scale)),
                        kLakeTint, kRiverInk, kAtlasLook.lake_outline * unit});
  if (!lines.sea.empty()) {
    const std::vector<Line> coast = smooth_rings(lines.sea, scale);
    add("sea", Backdrop{tinted_sea(terrain, sea, {page.width / 2 + 1, page.height / 2 + 1}), coast});
    add("coast", Figure{coast, {}, kCoastInk, kAtlasLook.coast_outline * unit});
  }
  if (!lines.voids.empty())
    add("voids", Figure{smooth_rings(lines.voids, scale), kPaper, kPaper, kAtlasLook.void_outline * unit});
  drawing.layers.push_back(grid_layer(page, unit, pixel));
  drawing.layers.push_back(summit_layer(terrain, {tints.low(), tints.high()}, page, unit, scale));
  drawing.layers.push_back(frame_layer(page, unit, pixel));

  const double legend_unit = std::min({unit, page.width / 400.0, page.height / 200.0});
  Legend legend(corner_for_legend(page, legend_unit, terrain, sea), legend_unit);
  legend.add_scale_bar(pixel * legend_unit);
  legend.add_tints(tints);
  drawing.layers.push_back(legend.take());
  return drawing;
}

}  // namespace hogback
