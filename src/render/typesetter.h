#pragma once

#include "render/drawing.h"

namespace hogback {

/// Measures text, in the fonts that will draw it.
class Typesetter {
 public:
  Typesetter() = default;
  Typesetter(const Typesetter&) = delete;
  Typesetter(Typesetter&&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;
  Typesetter& operator=(Typesetter&&) = delete;
  virtual ~Typesetter() = default;

  struct Extent {
    double width;  ///< as a share of the size, like the next two
    double above;  ///< how far the ink rises above the baseline
    double below;

    bool complete;  ///< whether an installed font holds every letter
  };

  /// The font less what the text's script has no use for: joined letters are not spaced, and only Latin,
  /// Greek and Cyrillic have italics and small capitals.
  [[nodiscard]] virtual Font suited(const std::string& text, Font font) const = 0;
  [[nodiscard]] virtual Extent measure(const std::string& text, const Font& font) const = 0;
  /// The name of the face's own family if that is not installed, and otherwise nothing.
  [[nodiscard]] virtual std::optional<std::string> missing_family(Font::Face face) const = 0;

  /// What a user can do where a text is not complete.
  [[nodiscard]] virtual std::string_view remedy() const = 0;
};

}  // namespace hogback
