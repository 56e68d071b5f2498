#pragma once

// Text in any script, measured and laid along its baseline.

#include <span>

#include "codecs/shaper.h"

namespace hogback {

/// The families of a face. Each letter comes from the first that holds it, or else from any installed font.
std::span<const std::string_view> font_families(Font::Face face);

/// One thread at a time may use it.
class FontLettering final : public Typesetter {
 public:
  [[nodiscard]] Font suited(const std::string& text, Font font) const override;
  [[nodiscard]] Extent measure(const std::string& text, const Font& font) const override;
  [[nodiscard]] std::optional<std::string> missing_family(Font::Face face) const override;
  [[nodiscard]] std::string_view remedy() const override { return Shaper::remedy(); }

  /// The label's letters in their place, as rings to fill by the nonzero rule. They bend with a curved
  /// baseline, so that joined scripts stay joined.
  [[nodiscard]] std::vector<Line> outlines(const Label& label) const;

 private:
  Shaper shaper_;
};

}  // namespace hogback
