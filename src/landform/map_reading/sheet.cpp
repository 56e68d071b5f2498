#include "landform/map_reading/sheet.h"

#include "core/statistics.h"

namespace hogback {
namespace {

/// Channels run from 0 to 1. Except for the weights of luma, the values were chosen by eye.
struct SheetColours {
  static constexpr Vec3 kLuma{0.3F, 0.59F, 0.11F};
  /// How far green may exceed blue in a colour that is still blue, and the blueness that makes it so.
  static constexpr float kTealAllowance = 0.22F;
  static constexpr float kBlue = 0.1F;
  /// Green leads red and blue by these. In pink and purple, red leads green and blue trails it by no more.
  static constexpr float kGreenOverRed = 0.02F;
  static constexpr float kGreenOverBlue = 0.07F;
  static constexpr float kPinkOverGreen = 0.1F;
  static constexpr float kPinkBlueLag = 0.03F;
  static constexpr float kBlack = 0.3F;
  /// A line stands out by this much, plus so many times the paper's grain.
  static constexpr float kLineContrast = 0.1F;
  static constexpr float kGrains = 2;
  /// The picture's width over the radius of the widest line, and the least radius.
  static constexpr int kWidthPerRadius = 150;
  static constexpr int kLeastRadius = 3;
  /// The soft edge of a mark, in pixels.
  static constexpr float kSoftEdge = 1.5F;
};

float blueness_of(Vec3 colour) {
  return std::min(colour.z - colour.x, colour.z - colour.y + SheetColours::kTealAllowance);
}

/// The greatest value in the square round each pixel, times `sign`. Each round triples the square's side.
Field signed_maximum(Field field, int radius, float sign) {
  const Size size = field.size();
  for (int reach = 0; reach < radius;) {
    const int step = std::min(2 * reach + 1, radius - reach);
    field = map_points(size, [&](int x, int y) {
      return std::max(
          {field(std::max(x - step, 0), y), field(x, y), field(std::min(x + step, size.width - 1), y)});
    });
    field = map_points(size, [&](int x, int y) {
      return std::max(
          {field(x, std::max(y - step, 0)), field(x, y), field(x, std::min(y + step, size.height - 1))});
    });
    reach += step;
  }
  for_cells(size.cells(), [&](std::size_t i) { field[i] *= sign; });
  return field;
}

}  // namespace

Hue hue_of(Vec3 colour) {
  const auto [red, green, blue] = colour;
  if (red > (1 + kClearPaint.x) / 2) return Hue::clear;
  if (red - green > SheetColours::kPinkOverGreen && green - blue < SheetColours::kPinkBlueLag)
    return Hue::pink;
  if (blueness_of(colour) > SheetColours::kBlue) return Hue::blue;
  if (green - red > SheetColours::kGreenOverRed && green - blue > SheetColours::kGreenOverBlue)
    return Hue::green;
  return std::max({red, green, blue}) < SheetColours::kBlack ? Hue::black : Hue::plain;
}

float luma_of(Vec3 colour) { return dot(colour, SheetColours::kLuma); }

Sheet sheet_of(const Terrain& painting) {
  const Field& opacity = painting.height();
  const Field& red = painting.layer(kColour[0]);
  const Field& green = painting.layer(kColour[1]);
  const Field& blue = painting.layer(kColour[2]);
  return map_cells<Vec3>(painting.size(), [&](std::size_t i) {
    return opacity[i] >= 0.5F ? Vec3{red[i], green[i], blue[i]} : kClearPaint;
  });
}

Terrain painting_of(const Sheet& sheet, const Grid& grid) {
  Terrain painting(
      grid, map_cells(grid.size, [&](std::size_t i) { return sheet[i] == kClearPaint ? 0.0F : 1.0F; }));
  const std::array channels{&Vec3::x, &Vec3::y, &Vec3::z};
  for (std::size_t n = 0; n < channels.size(); ++n)
    painting.set(kColour[n],
                 map_cells(grid.size, [&](std::size_t i) { return std::min(sheet[i].*channels[n], 1.0F); }));
  return painting;
}

int line_radius(Size size) {
  return std::max(size.longer_side() / SheetColours::kWidthPerRadius, SheetColours::kLeastRadius);
}

Marks find_lines(const Sheet& sheet, Ink ink) {
  const Size size = sheet.size();
  const Field paleness = map_cells(size, [&](std::size_t i) {
    if (ink == Ink::blue) return -std::max(blueness_of(sheet[i]), -SheetColours::kBlue);
    return ink == Ink::dark ? luma_of(sheet[i]) : -luma_of(sheet[i]);
  });
  const int radius = line_radius(size);
  const Field paper = signed_maximum(signed_maximum(paleness, radius, -1), radius, -1);
  const Field depth = map_cells(size, [&](std::size_t i) { return paper[i] - paleness[i]; });
  const float least = SheetColours::kLineContrast + SheetColours::kGrains * quantile(depth, 0.5);
  const Field deepest = signed_maximum(depth, 1, 1);
  return mark_cells(size, [&](std::size_t i) {
    const bool blue = -paleness[i] > SheetColours::kBlue / 3 && -paper[i] < SheetColours::kBlue;
    return depth[i] > least && 3 * depth[i] > deepest[i] && (ink != Ink::blue || blue);
  });
}

void paint_out(Sheet& sheet, const Marks& marks) {
  const Field distance = proximity(marks).distance;
  const Proximity paint = proximity(
      mark_cells(sheet.size(), [&](std::size_t i) { return distance[i] > SheetColours::kSoftEdge; }));
  sheet = map_cells<Vec3>(sheet.size(), [&](std::size_t i) { return sheet[paint.nearest[i]]; });
}

PixelBox box_round(const Region& region, Size size) {
  PixelBox box{size.width, size.height, 0, 0};
  for (const std::size_t cell : region) {
    const auto [x, y] = place_of(size, cell);
    box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), std::max(box.bottom, y)};
  }
  return box;
}

}  // namespace hogback
