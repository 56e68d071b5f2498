#include "codecs/shaper.h"

#include <hb.h>

#include <array>
#include <span>

#include "codecs/portable/fonts.h"

namespace hogback {
namespace {

using HbBuffer = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;
using HbFont = std::shared_ptr<hb_font_t>;

/// HarfBuzz counts in whole numbers, so it is given so many to a pixel.
constexpr double kUnits = 64;

HbFont load_font(std::string_view name) {
  const std::string_view bytes = built_in_font(name);
  hb_blob_t* blob = hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, 0);
  HbFont font(hb_font_create(face), hb_font_destroy);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  hb_font_set_scale(font.get(), kShapingSize * kUnits, kShapingSize * kUnits);
  return font;
}

HbBuffer letters_of(const std::string& text) {
  HbBuffer buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), 0, -1);
  return buffer;
}

std::span<const hb_glyph_info_t> contents_of(const HbBuffer& buffer) {
  return {hb_buffer_get_glyph_infos(buffer.get(), nullptr), hb_buffer_get_length(buffer.get())};
}

struct GlyphRun {
  hb_font_t* font;
  std::vector<std::pair<hb_codepoint_t, Point>> glyphs{};  ///< in HarfBuzz's units, with y upward
  double width = 0;
  int missing = 0;
};

GlyphRun shape_in(hb_font_t* typeface, const std::string& text, const Font& font) {
  const HbBuffer buffer = letters_of(text);
  hb_buffer_set_language(buffer.get(), hb_language_from_string("en", -1));
  hb_buffer_guess_segment_properties(buffer.get());
  const auto feature = [](std::string_view tag, bool on) {
    return hb_feature_t{hb_tag_from_string(tag.data(), 4), on ? 1U : 0U, 0, HB_FEATURE_GLOBAL_END};
  };
  const std::array features{feature("smcp", font.small_caps), feature("liga", font.spacing == 0)};
  hb_shape(typeface, buffer.get(), features.data(), features.size());
  GlyphRun run{typeface};
  const hb_glyph_position_t* place = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  for (const hb_glyph_info_t& glyph : contents_of(buffer)) {
    if (!run.glyphs.empty() && place->x_advance != 0) run.width += font.spacing * kShapingSize * kUnits;
    run.glyphs.emplace_back(glyph.codepoint, Point{run.width + place->x_offset, 1.0 * place->y_offset});
    run.width += place++->x_advance;
    run.missing += glyph.codepoint == 0 ? 1 : 0;
  }
  return run;
}

struct GlyphPen {
  Point origin{};
  std::vector<Line> rings{};

  void add(double x, double y) {
    rings.back().push_back({(origin.x + x) / kUnits, -(origin.y + y) / kUnits});
  }
};

/// HarfBuzz closes each ring, and turns quadratic curves into cubic ones.
std::unique_ptr<hb_draw_funcs_t, decltype(&hb_draw_funcs_destroy)> pen_functions() {
  hb_draw_funcs_t* functions = hb_draw_funcs_create();
  const auto move = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x, float y, void*) {
    static_cast<GlyphPen*>(pen)->rings.emplace_back();
    static_cast<GlyphPen*>(pen)->add(x, y);
  };
  const auto line = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x, float y, void*) {
    static_cast<GlyphPen*>(pen)->add(x, y);
  };
  const auto curve = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t* from, float x1, float y1, float x2,
                        float y2, float x3, float y3, void*) {
    constexpr int kSteps = 12;
    for (int step = 1; step <= kSteps; ++step) {
      const double t = 1.0 * step / kSteps;
      const double u = 1 - t;
      const auto at = [&](double a, double b, double c, double d) {
        return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
      };
      static_cast<GlyphPen*>(pen)->add(at(from->current_x, x1, x2, x3), at(from->current_y, y1, y2, y3));
    }
  };
  hb_draw_funcs_set_move_to_func(functions, move, nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(functions, line, nullptr, nullptr);
  hb_draw_funcs_set_cubic_to_func(functions, curve, nullptr, nullptr);
  return {functions, hb_draw_funcs_destroy};
}

}  // namespace

struct Shaper::Fonts {
  HbFont plain = load_font("DejaVuSerif");
  std::array<HbFont, 2> serif{load_font("EBGaramond12-Regular"), load_font("EBGaramond12-Italic")};
  std::array<HbFont, 2> sans{load_font("Cabin-Regular"), load_font("Cabin-Italic")};

  /// The whole text is in one font: its own, or else the one that lacks the fewest letters.
  [[nodiscard]] GlyphRun shape(const std::string& text, const Font& font) const {
    const HbFont& own = font.face == Font::Face::plain
                            ? plain
                            : (font.face == Font::Face::serif ? serif : sans).at(font.italic ? 1 : 0);
    GlyphRun best = shape_in(own.get(), text, font);
    for (const HbFont& other : {serif[0], plain}) {
      if (best.missing == 0) break;
      if (GlyphRun run = shape_in(other.get(), text, font); run.missing < best.missing) best = std::move(run);
    }
    return best;
  }
};

Shaper::Shaper() : fonts_(std::make_shared<Fonts>()) {}

bool Shaper::is_all_in(const std::string& text, std::initializer_list<std::string_view> scripts) {
  const HbBuffer letters = letters_of(text);
  return std::ranges::all_of(contents_of(letters), [&](const hb_glyph_info_t& letter) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter.codepoint);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
           std::ranges::any_of(scripts, [&](std::string_view code) {
             return hb_script_from_string(code.data(), 4) == script;
           });
  });
}

std::string_view Shaper::remedy() {
  return "this build holds only Latin, Greek and Cyrillic fonts, but map.svg keeps the text";
}

Typesetter::Extent Shaper::measure(const std::string& text, const Font& font) const {
  constexpr double kSize = kShapingSize * kUnits;
  const GlyphRun run = fonts_->shape(text, font);
  Typesetter::Extent extent{run.width / kSize, 0, 0, run.missing == 0};
  for (const auto& [glyph, place] : run.glyphs) {
    hb_glyph_extents_t ink{};
    hb_font_get_glyph_extents(run.font, glyph, &ink);
    extent.above = std::max(extent.above, (place.y + ink.y_bearing) / kSize);
    extent.below = std::max(extent.below, -(place.y + ink.y_bearing + ink.height) / kSize);
  }
  return extent;
}

std::vector<Line> Shaper::outlines(const std::string& text, const Font& font) const {
  const GlyphRun run = fonts_->shape(text, font);
  const auto functions = pen_functions();
  GlyphPen pen;
  for (const auto& [glyph, place] : run.glyphs) {
    pen.origin = place;
    hb_font_get_glyph_shape(run.font, glyph, functions.get(), &pen);
  }
  return std::move(pen.rings);
}

bool Shaper::has_family_of(Font::Face /*face*/) const { return fonts_ != nullptr; }

}  // namespace hogback
