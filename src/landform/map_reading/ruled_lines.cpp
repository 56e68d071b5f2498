#include "landform/map_reading/ruled_lines.h"

#include <optional>

namespace hogback {
namespace {

/// Shares are of the picture's side. The values were chosen by eye.
struct RuledLines {
  /// Colours are averaged over this many pixels along a line, which evens out grain and dashes.
  static constexpr int kStretch = 8;
  /// A frame's edge has this contrast along this share of its middle, and lies within this share of the side.
  static constexpr float kFrameContrast = 0.06F;
  static constexpr double kFrameShare = 0.85;
  static constexpr double kWidestMargin = 0.2;
  /// An edge is looked for in this many lines, and runs past a corner if it does so for this many pixels.
  static constexpr int kEdgeLines = 4;
  static constexpr int kLeastOverrun = 16;
  /// A line of a graticule has this contrast along this share of the side, between ends this far apart.
  static constexpr float kGraticuleContrast = 0.045F;
  static constexpr double kGraticuleShare = 0.35;
  static constexpr double kGraticuleSpan = 0.85;
  /// Its sides are sampled at least this many pixels off.
  static constexpr int kGraticuleSides = 3;
  /// Ink is darker than this share of the luma beside it.
  static constexpr float kInkLuma = 0.75F;
  /// Another line lies on a graticule's where its luma is this much lower than usual.
  static constexpr float kDarkerInk = 0.2F;
  /// It is kept if its luma is below this.
  static constexpr float kPalestCoast = 0.4F;
};

float median_at(const std::vector<float>& all, const std::vector<int>& places) {
  if (places.empty()) return 0;
  std::vector<float> values(places.size());
  std::transform(places.begin(), places.end(), values.begin(), [&](int place) { return all[place]; });
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

/// The rows of a sheet, or its columns.
class Rulings {
 public:
  Rulings(Sheet& sheet, bool rows) : sheet_(sheet), rows_(rows) {}

  [[nodiscard]] int count() const { return rows_ ? sheet_.height() : sheet_.width(); }
  [[nodiscard]] int extent() const { return rows_ ? sheet_.width() : sheet_.height(); }
  [[nodiscard]] Vec3& at(int line, int along) const {
    line = std::clamp(line, 0, count() - 1);
    along = std::min(along, extent() - 1);
    return rows_ ? sheet_(along, line) : sheet_(line, along);
  }
  [[nodiscard]] Vec3 stretch(int line, int along) const {
    Vec3 sum;
    for (int n = 0; n < RuledLines::kStretch; ++n) sum += at(line, along + n);
    return sum * (1.0F / RuledLines::kStretch);
  }

  /// Whether the colour changes across the line, nearly all the way between two places on it.
  [[nodiscard]] bool is_edge(int line, int from, int to) const {
    int stretches = 0;
    int edges = 0;
    for (int along = from; along + RuledLines::kStretch <= to; along += RuledLines::kStretch, ++stretches)
      edges +=
          length(stretch(line - 1, along) - stretch(line + 1, along)) > RuledLines::kFrameContrast ? 1 : 0;
    return edges > RuledLines::kFrameShare * stretches;
  }

  /// The inner side of the first long edge that is met on going inward from a line.
  [[nodiscard]] std::optional<int> next_edge(int from, int step) const {
    const int skipped = static_cast<int>(RuledLines::kWidestMargin * extent());
    const auto edge = [&](int line) {
      return std::min(line, count() - 1 - line) < RuledLines::kWidestMargin * count() &&
             is_edge(line, skipped, extent() - skipped);
    };
    for (int line = from; std::min(line, count() - 1 - line) < RuledLines::kWidestMargin * count();
         line += step) {
      if (!edge(line)) continue;
      while (edge(line + step) || edge(line + 2 * step)) line += step;
      return line + step;
    }
    return std::nullopt;
  }

  /// At how many of its two ends an edge runs on from a corner to the outer limit. The edge lies within a few
  /// lines of `line`, toward `outward`. A strip as narrow as a frame's own lines shows nothing.
  [[nodiscard]] int overruns(int line, int outward, int outer_from, int from, int to, int outer_to) const {
    const auto runs_on = [&](int begin, int end) {
      bool found = false;
      for (int n = 1; n <= RuledLines::kEdgeLines; ++n)
        found = found || is_edge(line + n * outward, begin, end);
      return found && end - begin >= RuledLines::kLeastOverrun ? 1 : 0;
    };
    return runs_on(outer_from, from - RuledLines::kStretch) + runs_on(to + RuledLines::kStretch, outer_to);
  }

  /// The first and last line of each band that stands out from both its sides, across the whole sheet.
  [[nodiscard]] std::vector<std::pair<int, int>> graticule() const {
    const int side = std::max(RuledLines::kGraticuleSides, line_radius(sheet_.size()) / 2);
    std::vector<std::pair<int, int>> bands;
    for (int line = side; line + side < count(); ++line) {
      check_cancelled();
      std::vector<int> hits;
      for (int along = 0; along < extent(); along += RuledLines::kStretch) {
        const Vec3 middle = stretch(line, along);
        const Vec3 before = middle - stretch(line - side, along);
        const Vec3 after = middle - stretch(line + side, along);
        if (dot(before, after) > 0 &&
            std::min(length(before), length(after)) > RuledLines::kGraticuleContrast)
          hits.push_back(along);
      }
      if (static_cast<double>(hits.size()) * RuledLines::kStretch < RuledLines::kGraticuleShare * extent() ||
          hits.back() - hits.front() + RuledLines::kStretch < RuledLines::kGraticuleSpan * extent())
        continue;
      if (bands.empty() || bands.back().second < line - 2) bands.emplace_back(line, line);
      bands.back().second = line;
    }
    return bands;
  }

  /// Covers a band and its soft edges. So that a coast stays closed, ink on either side is carried across,
  /// and the band is left where it is thicker or darker than usual.
  void cover(int first, int last) const {
    std::vector<float> darkest;
    std::vector<float> thickness;
    std::vector<int> inked;  // where the band is darker than the paper, unlike on a black sea
    for (int along = 0; along < extent(); ++along) {
      std::vector<float> lumas;
      for (int line = first - 2; line <= last + 2; ++line) lumas.push_back(luma_of(at(line, along)));
      const float low = *std::min_element(lumas.begin(), lumas.end());
      const float middle = (low + std::max(lumas.front(), lumas.back())) / 2;
      darkest.push_back(low);
      if (middle - low > RuledLines::kGraticuleContrast) inked.push_back(along);
      thickness.push_back(static_cast<float>(
          std::count_if(lumas.begin(), lumas.end(), [&](float luma) { return luma < middle; })));
    }
    const float usual_luma = median_at(darkest, inked);
    const float usual_thickness = median_at(thickness, inked);
    for (int along = 0; along < extent(); ++along) {
      const bool other_line =
          thickness[along] > usual_thickness || darkest[along] < usual_luma - RuledLines::kDarkerInk;
      if (other_line && darkest[along] < RuledLines::kPalestCoast &&
          std::binary_search(inked.begin(), inked.end(), along))
        continue;
      Vec3 before = at(first - 2, along);
      Vec3 after = at(last + 2, along);
      if (luma_of(before) < RuledLines::kInkLuma * luma_of(after)) after = before;
      if (luma_of(after) < RuledLines::kInkLuma * luma_of(before)) before = after;
      for (int line = first - 1; line <= last + 1; ++line)
        at(line, along) = 2 * line <= first + last ? before : after;
    }
  }

 private:
  Sheet& sheet_;
  bool rows_;
};

/// The next rectangle that is drawn inside `outer`. Its sides end at its corners, unlike a graticule's lines.
std::optional<PixelBox> next_rectangle(const Rulings& rows, const Rulings& columns, PixelBox outer) {
  const auto left = columns.next_edge(outer.left, 1);
  const auto top = rows.next_edge(outer.top, 1);
  const auto right = columns.next_edge(outer.right, -1);
  const auto bottom = rows.next_edge(outer.bottom, -1);
  if (!left || !top || !right || !bottom) return std::nullopt;
  const int overruns = rows.overruns(*top, -1, outer.left, *left, *right, outer.right) +
                       rows.overruns(*bottom, 1, outer.left, *left, *right, outer.right) +
                       columns.overruns(*left, -1, outer.top, *top, *bottom, outer.bottom) +
                       columns.overruns(*right, 1, outer.top, *top, *bottom, outer.bottom);
  if (overruns >= 2) return std::nullopt;
  return PixelBox{*left, *top, *right, *bottom};
}

/// Whether what surrounds the rectangle is broad water, so that the rectangle is an island.
bool lies_in_water(const Sheet& sheet, PixelBox box) {
  if (std::min(box.left, box.top) <= 2 * line_radius(sheet.size())) return false;
  const Hue margin = hue_of(sheet(box.left / 2, sheet.height() / 2));
  for (const int x : {0, box.left / 4, 3 * box.left / 4}) {
    if (hue_of(sheet(x, sheet.height() / 2)) != margin) return false;
  }
  if (margin != Hue::black) return margin == Hue::blue || margin == Hue::clear;
  return sum_cells(sheet.cells(), [&](std::size_t i) { return hue_of(sheet[i]) == Hue::blue; }) == 0;
}

}  // namespace

bool remove_frame(Sheet& sheet) {
  const Rulings rows(sheet, true);
  const Rulings columns(sheet, false);
  std::optional<PixelBox> inner =
      next_rectangle(rows, columns, {0, 0, sheet.width() - 1, sheet.height() - 1});
  if (!inner || lies_in_water(sheet, *inner)) return false;
  PixelBox map = *inner;
  while ((inner = next_rectangle(rows, columns, map))) map = *inner;
  // One more pixel clears the frame's soft edge.
  sheet = map_points<Vec3>(sheet.size(), [&](int x, int y) {
    return sheet(std::min(std::max(x, map.left + 1), map.right - 1),
                 std::min(std::max(y, map.top + 1), map.bottom - 1));
  });
  return true;
}

bool remove_graticule(Sheet& sheet) {
  const Rulings rows(sheet, true);
  const Rulings columns(sheet, false);
  const auto parallels = rows.graticule();
  if (parallels.empty()) return false;
  const auto meridians = columns.graticule();
  if (meridians.empty()) return false;
  for (const auto& [first, last] : parallels) rows.cover(first, last);
  for (const auto& [first, last] : meridians) columns.cover(first, last);
  return true;
}

}  // namespace hogback
