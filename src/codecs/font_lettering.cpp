#include "codecs/font_lettering.h"

#include "render/polyline.h"

namespace hogback {

std::span<const std::string_view> font_families(Font::Face face) {
  static constexpr auto kPlain = std::to_array<std::string_view>({"DejaVu Serif", "Georgia"});
  static constexpr auto kSerif =
      std::to_array<std::string_view>({"EB Garamond 12", "EB Garamond", "Noto Serif", "Noto Naskh Arabic",
                                       "Noto Serif Hebrew", "Noto Serif Devanagari", "Noto Serif CJK SC"});
  static constexpr auto kSans =
      std::to_array<std::string_view>({"Cabin", "Noto Sans", "Noto Sans Arabic", "Noto Sans Hebrew",
                                       "Noto Sans Devanagari", "Noto Sans CJK SC"});
  if (face == Font::Face::plain) return kPlain;
  if (face == Font::Face::serif) return kSerif;
  return kSans;
}

Font FontLettering::suited(const std::string& text, Font font) const {
  if (Shaper::is_all_in(text, {"Latn", "Grek", "Cyrl"})) return font;
  const bool separate = Shaper::is_all_in(text, {"Latn", "Hani", "Hira", "Kana", "Hang", "Hebr"});
  return {.face = font.face, .spacing = separate ? font.spacing : 0};
}

Typesetter::Extent FontLettering::measure(const std::string& text, const Font& font) const {
  constexpr std::size_t kLongestText = 2000;  // bytes: the widths would overflow, and no page could hold it
  if (text.size() > kLongestText) return {static_cast<double>(text.size()), 1, 0, true};
  return shaper_.measure(text, font);
}

std::optional<std::string> FontLettering::missing_family(Font::Face face) const {
  if (shaper_.has_family_of(face)) return std::nullopt;
  return std::string(font_families(face).front());
}

std::vector<Line> FontLettering::outlines(const Label& label) const {
  const double scale = label.size / kShapingSize;
  const double width = shaper_.measure(label.text, label.font).width * label.size;
  const bool level = label.baseline.empty();
  const Polyline baseline(level ? Line{label.at, {label.at.x + 1, label.at.y}} : label.baseline);
  const double start = level ? -width * static_cast<int>(label.anchor) / 2 : (baseline.length() - width) / 2;
  std::vector<Line> rings = shaper_.outlines(label.text, label.font);
  for (Line& ring : rings) {
    for (Point& point : ring) point = baseline.beside(start + point.x * scale, point.y * scale);
  }
  return rings;
}

}  // namespace hogback
