#include "landform/map_reading/lettering.h"

namespace hogback {
namespace {

/// What counts as a name. The values were chosen by eye.
struct Lettering {
  /// The least size of a letter in pixels, and the picture's width over the greatest.
  static constexpr int kSmallest = 5;
  static constexpr int kWidthPerLetter = 12;
  /// A row and a column together cross a dash or a blob twice, and most letters more often than this.
  static constexpr float kLetterCrossings = 2.5F;
  /// Letters that have run together are crossed this often, and cover this share of their box.
  static constexpr float kWordCrossings = 4.5F;
  static constexpr float kWordCover = 0.25F;
  /// Writing has more edges than this for each pixel of its length.
  static constexpr int kWritingEdges = 3;
  /// Neighbours in a name are at most this many heights apart, and differ in height by at most this factor.
  static constexpr float kSpacing = 1.5F;
  static constexpr float kHeightRatio = 2.2F;
  /// A name differs by this much from the paint this many pixels outside it. The gaps in a name do not.
  static constexpr float kContrast = 0.2F;
  static constexpr int kSurround = 3;
  /// More marks than this are a texture. The work grows with the square of their number.
  static constexpr std::size_t kMostMarks = 10000;
};

struct Glyph {
  Region cells;
  PixelBox box;
  float crossings;

  [[nodiscard]] bool is_word() const {
    return crossings > Lettering::kWordCrossings &&
           static_cast<float>(cells.size()) >
               Lettering::kWordCover * static_cast<float>(box.width() * box.height());
  }
};

std::vector<Glyph> find_glyphs(const Marks& lines) {
  const Size size = lines.size();
  const int tallest = size.longer_side() / Lettering::kWidthPerLetter;
  std::vector<Glyph> glyphs;
  for (Region& cells : find_regions(lines)) {
    const PixelBox box = box_round(cells, size);
    if (box.longer_side() < Lettering::kSmallest || std::min(box.width(), box.height()) > tallest) continue;
    float crossings = 0;
    for (const std::size_t cell : cells) {
      const auto [x, y] = place_of(size, cell);
      if (x == 0 || lines(x - 1, y) == 0) crossings += 1 / static_cast<float>(box.height());
      if (y == 0 || lines(x, y - 1) == 0) crossings += 1 / static_cast<float>(box.width());
    }
    Glyph glyph{std::move(cells), box, crossings};
    if (box.longer_side() <= tallest || glyph.is_word()) glyphs.push_back(std::move(glyph));
  }
  return glyphs;
}

bool are_neighbours(PixelBox a, PixelBox b) {
  const auto lower = static_cast<float>(std::min(a.height(), b.height()));
  const auto taller = static_cast<float>(std::max(a.height(), b.height()));
  const int gap = std::max({a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom});
  return taller <= Lettering::kHeightRatio * lower && static_cast<float>(gap) <= Lettering::kSpacing * taller;
}

bool stands_out(const Sheet& sheet, const Region& cells) {
  Vec3 ink;
  for (const std::size_t cell : cells) ink += sheet[cell] * (1 / static_cast<float>(cells.size()));
  const PixelBox box = box_round(cells, sheet.size());
  int differing = 0;
  for (const int y : {std::max(box.top - Lettering::kSurround, 0),
                      std::min(box.bottom + Lettering::kSurround, sheet.height() - 1)}) {
    for (int x = box.left; x <= box.right; ++x)
      differing += length(sheet(x, y) - ink) > Lettering::kContrast ? 1 : 0;
  }
  return 2 * differing > 3 * box.width();  // three quarters of the two rows
}

Marks find_names(const Sheet& sheet, Ink ink) {
  std::vector<Glyph> left = find_glyphs(find_lines(sheet, ink));
  Marks names(sheet.size(), 0);
  if (left.size() > Lettering::kMostMarks) return names;
  std::erase_if(left, [&](const Glyph& glyph) { return !stands_out(sheet, glyph.cells); });
  while (!left.empty()) {
    check_cancelled();
    std::vector<Glyph> row{std::move(left.back())};
    left.pop_back();
    for (std::size_t n = 0; n < row.size(); ++n) {
      const auto near = std::stable_partition(left.begin(), left.end(), [&](const Glyph& other) {
        return !are_neighbours(row[n].box, other.box);
      });
      std::move(near, left.end(), std::back_inserter(row));
      left.erase(near, left.end());
    }
    const auto letters =
        static_cast<std::size_t>(std::count_if(row.begin(), row.end(), [](const Glyph& glyph) {
          return glyph.crossings > Lettering::kLetterCrossings;
        }));
    const bool spelt = row.size() >= 3 && letters >= 2 && 3 * letters > row.size();
    if (!spelt && std::none_of(row.begin(), row.end(), [](const Glyph& glyph) { return glyph.is_word(); }))
      continue;
    for (const Glyph& glyph : row) {
      for (const std::size_t cell : glyph.cells) names[cell] = 1;
    }
  }
  return names;
}

}  // namespace

bool looks_like_writing(const Region& piece, const Marks& lines) {
  const PixelBox box = box_round(piece, lines.size());
  int edges = 0;
  for (const std::size_t cell : piece) {
    const auto [x, y] = place_of(lines.size(), cell);
    edges += (x == 0 || lines(x - 1, y) == 0 ? 1 : 0) + (y == 0 || lines(x, y - 1) == 0 ? 1 : 0);
  }
  return std::min(box.width(), box.height()) < lines.size().longer_side() / Lettering::kWidthPerLetter &&
         edges > Lettering::kWritingEdges * box.longer_side();
}

bool remove_lettering(Sheet& sheet) {
  bool found = false;
  for (const Ink ink : {Ink::dark, Ink::light, Ink::blue}) {
    const Marks names = find_names(sheet, ink);
    if (marked_cells(names).empty()) continue;
    paint_out(sheet, names);
    found = true;
  }
  return found;
}

}  // namespace hogback
