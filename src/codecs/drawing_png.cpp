#include <cairo.h>

#include <memory>

#include "codecs/drawing_files.h"
#include "codecs/font_lettering.h"
#include "codecs/png_writer.h"
#include "io/failures.h"

namespace hogback {
namespace {

/// Cairo's pixels: 0x00RRGGBB.
using Canvas = Raster<std::uint32_t>;
using CairoSurface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

CairoSurface surface_over(Canvas& canvas) {
  return {
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(canvas.data()), CAIRO_FORMAT_RGB24,
                                          canvas.width(), canvas.height(), 4 * canvas.width()),
      cairo_surface_destroy};
}

class Painter {
 public:
  explicit Painter(Canvas& canvas)
      : surface_(surface_over(canvas)), owner_(cairo_create(surface_.get()), cairo_destroy) {
    cairo_set_line_cap(pen_, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pen_, CAIRO_LINE_JOIN_ROUND);
  }

  void paint(const DrawingLayer& layer) const {
    cairo_reset_clip(pen_);
    if (layer.clip) {
      // Whole pixels, which Cairo clips to many times as fast.
      const double left = std::round(layer.clip->left);
      const double top = std::round(layer.clip->top);
      cairo_new_path(pen_);
      cairo_rectangle(pen_, left, top, std::round(layer.clip->right) - left,
                      std::round(layer.clip->bottom) - top);
      cairo_clip(pen_);
    }
    for (const auto& mark : layer.marks) {
      check_cancelled();
      std::visit(*this, mark);
    }
  }

  void operator()(const Figure& figure) const {
    trace(figure.lines, figure.merged);
    if (figure.fill) {
      set_colour(*figure.fill, figure.opacity);
      cairo_fill_preserve(pen_);
    }
    if (figure.stroke) {
      set_colour(*figure.stroke, figure.opacity);
      cairo_set_line_width(pen_, figure.width);
      cairo_stroke(pen_);
    }
  }

  void operator()(const Backdrop& backdrop) const {
    const Picture& picture = backdrop.picture;
    Canvas pixels = map_cells<std::uint32_t>(picture.size(), [&](std::size_t i) {
      return 0xFF000000U | picture[i][0] << 16U | picture[i][1] << 8U | picture[i][2];
    });
    const CairoSurface source = surface_over(pixels);
    trace(backdrop.window.empty() ? std::vector<Line>{backdrop.place.ring()} : backdrop.window, false);
    cairo_save(pen_);
    cairo_translate(pen_, backdrop.place.left, backdrop.place.top);
    cairo_scale(pen_, backdrop.place.width() / picture.width(), backdrop.place.height() / picture.height());
    cairo_set_source_surface(pen_, source.get(), 0, 0);
    cairo_pattern_set_extend(cairo_get_source(pen_), CAIRO_EXTEND_PAD);
    cairo_fill(pen_);
    cairo_restore(pen_);
  }

  void operator()(const Label& label) const {
    trace(lettering_.outlines(label), true);
    if (label.halo) {
      set_colour(*label.halo, label.halo_opacity);
      cairo_set_line_width(pen_, label.size / 5);
      cairo_stroke_preserve(pen_);
    }
    set_colour(label.colour, 1);
    cairo_fill(pen_);
  }

  /// Null, or else why the drawing failed.
  [[nodiscard]] const char* finish() const {
    cairo_surface_flush(surface_.get());
    return cairo_status(pen_) == CAIRO_STATUS_SUCCESS ? nullptr : cairo_status_to_string(cairo_status(pen_));
  }

 private:
  void trace(const std::vector<Line>& lines, bool merged) const {
    cairo_set_fill_rule(pen_, merged ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD);
    cairo_new_path(pen_);
    for (const Line& line : lines) {
      cairo_new_sub_path(pen_);
      for (const Point point : line) cairo_line_to(pen_, point.x, point.y);
    }
  }

  void set_colour(Colour colour, double opacity) const {
    cairo_set_source_rgba(pen_, colour.r / 255, colour.g / 255, colour.b / 255, opacity);
  }

  FontLettering lettering_;
  CairoSurface surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> owner_;
  cairo_t* pen_ = owner_.get();
};

}  // namespace

void write_drawing_png(const OutputFile& file, const Drawing& drawing) {
  Canvas canvas(drawing.size, 0xFFFFFFFF);
  const Painter painter(canvas);
  for (const DrawingLayer& layer : drawing.layers) painter.paint(layer);
  if (const char* problem = painter.finish()) fail_to_write(file.name, problem);
  write_print(file,
              map_cells<Pixel>(canvas.size(),
                               [&](std::size_t i) {
                                 return Pixel{static_cast<std::uint8_t>(canvas[i] >> 16U),
                                              static_cast<std::uint8_t>(canvas[i] >> 8U),
                                              static_cast<std::uint8_t>(canvas[i])};
                               }),
              drawing.dpi);
}

}  // namespace hogback
