#pragma once

// Turns text into the outlines of its letters: by Pango in the fonts that are installed, or in a portable
// build by HarfBuzz in the few that it holds.

#include <memory>

#include "render/typesetter.h"

namespace hogback {

/// Text is shaped at this size in pixels, with no hinting, and then scaled.
inline constexpr double kShapingSize = 256;

class Shaper {
 public:
  Shaper();

  /// Whether each letter is of no script, or of one of these, by their codes in ISO 15924.
  static bool is_all_in(const std::string& text, std::initializer_list<std::string_view> scripts);

  /// What a user can do about letters that no font holds.
  static std::string_view remedy();

  [[nodiscard]] Typesetter::Extent measure(const std::string& text, const Font& font) const;
  /// Rings to fill by the nonzero rule, in pixels from the start of the baseline.
  [[nodiscard]] std::vector<Line> outlines(const std::string& text, const Font& font) const;
  [[nodiscard]] bool has_family_of(Font::Face face) const;

 private:
  struct Fonts;
  std::shared_ptr<Fonts> fonts_;
};

}  // namespace hogback
