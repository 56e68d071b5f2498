#include "codecs/shaper.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pango/pangocairo.h>

#include "codecs/font_lettering.h"

namespace hogback {
namespace {

template <class Object>
using GOwned = std::unique_ptr<Object, decltype(&g_object_unref)>;

}  // namespace

struct Shaper::Fonts {
  GOwned<PangoFontMap> fonts{pango_cairo_font_map_new(), g_object_unref};
  GOwned<PangoContext> context{pango_font_map_create_context(fonts.get()), g_object_unref};

  [[nodiscard]] GOwned<PangoLayout> shape(const std::string& text, const Font& font) const {
    GOwned<PangoLayout> layout(pango_layout_new(context.get()), g_object_unref);
    PangoAttrList* look = pango_attr_list_new();
    const auto add = [&](PangoAttribute* attribute) { pango_attr_list_insert(look, attribute); };
    add(pango_attr_family_new(fmt::format("{}", fmt::join(font_families(font.face), ",")).c_str()));
    add(pango_attr_size_new_absolute(pango_units_from_double(kShapingSize)));
    if (font.italic) add(pango_attr_style_new(PANGO_STYLE_ITALIC));
    if (font.small_caps) add(pango_attr_variant_new(PANGO_VARIANT_SMALL_CAPS));
    if (font.spacing > 0)
      add(pango_attr_letter_spacing_new(pango_units_from_double(font.spacing * kShapingSize)));
    pango_layout_set_attributes(layout.get(), look);
    pango_attr_list_unref(look);
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    pango_layout_set_text(layout.get(), text.c_str(), -1);
    return layout;
  }
};

Shaper::Shaper() : fonts_(std::make_shared<Fonts>()) {
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(fonts_->context.get(), options);
  cairo_font_options_destroy(options);
  // The user's locale must not choose other letter forms.
  pango_context_set_language(fonts_->context.get(), pango_language_from_string("en"));
}

bool Shaper::is_all_in(const std::string& text, std::initializer_list<std::string_view> scripts) {
  for (const char* letter = text.c_str(); *letter != 0; letter = g_utf8_next_char(letter)) {
    const GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(letter));
    const guint32 tag = g_unicode_script_to_iso15924(script);
    std::string code;
    for (const unsigned shift : {24U, 16U, 8U, 0U}) code += static_cast<char>(tag >> shift);
    if (script != G_UNICODE_SCRIPT_COMMON && script != G_UNICODE_SCRIPT_INHERITED &&
        std::find(scripts.begin(), scripts.end(), code) == scripts.end())
      return false;
  }
  return true;
}

std::string_view Shaper::remedy() { return "install a font for its script, such as Noto"; }

Typesetter::Extent Shaper::measure(const std::string& text, const Font& font) const {
  const GOwned<PangoLayout> layout = fonts_->shape(text, font);
  PangoRectangle ink{};
  PangoRectangle logical{};
  pango_layout_line_get_extents(pango_layout_get_line_readonly(layout.get(), 0), &ink, &logical);
  const auto share = [](int length) { return pango_units_to_double(length) / kShapingSize; };
  return {share(logical.width), share(-ink.y), share(ink.y + ink.height),

          pango_layout_get_unknown_glyphs_count(layout.get()) == 0};
}

bool Shaper::has_family_of(Font::Face face) const {
  const std::string family(font_families(face).front());
  const GOwned<PangoLayout> layout = fonts_->shape("a", {face});
  const auto* run =
      static_cast<const PangoGlyphItem*>(pango_layout_get_line_readonly(layout.get(), 0)->runs->data);
  if (run->item->analysis.font == nullptr) return false;
  const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> used(
      pango_font_describe(run->item->analysis.font), pango_font_description_free);
  // A family may go by a shorter name too, as EB Garamond 12 does.
  return family.starts_with(pango_font_description_get_family(used.get()));
}

std::vector<Line> Shaper::outlines(const std::string& text, const Font& font) const {
  const GOwned<PangoLayout> layout = fonts_->shape(text, font);
  PangoLayoutLine* line = pango_layout_get_line_readonly(layout.get(), 0);
  // A surface with no bounds, as Cairo drops the letters that lie far outside one.
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr), cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen(cairo_create(surface.get()), cairo_destroy);
  pango_cairo_layout_line_path(pen.get(), line);
  const std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)> path(cairo_copy_path_flat(pen.get()),
                                                                          cairo_path_destroy);

  std::vector<Line> rings;
  for (int n = 0; n < path->num_data; n += path->data[n].header.length) {
    const cairo_path_data_type_t step = path->data[n].header.type;
    if (step == CAIRO_PATH_CLOSE_PATH) {
      rings.back().push_back(rings.back().front());
      continue;
    }
    if (step == CAIRO_PATH_MOVE_TO) rings.emplace_back();
    const auto& point = path->data[n + 1].point;
    rings.back().push_back({point.x, point.y});
  }
  return rings;
}

}  // namespace hogback
