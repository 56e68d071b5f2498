#include <cairo.h>

#include <memory>

#include "codecs/drawing_files.h"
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
      : size_(canvas.size()),
        surface_(surface_over(canvas)),
        owner_(cairo_create(surface_.get()), cairo_destroy) {
    cairo_set_fill_rule(pen_, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_line_cap(pen_, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pen_, CAIRO_LINE_JOIN_ROUND);
    cairo_select_font_face(pen_, "DejaVu Serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  }

  void operator()(const Figure& figure) const {
    trace(figure.lines);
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
    trace(backdrop.window);
    cairo_save(pen_);
    cairo_scale(pen_, static_cast<double>(size_.width) / picture.width(),
                static_cast<double>(size_.height) / picture.height());
    cairo_set_source_surface(pen_, source.get(), 0, 0);
    cairo_pattern_set_extend(cairo_get_source(pen_), CAIRO_EXTEND_PAD);
    backdrop.window.empty() ? cairo_paint(pen_) : cairo_fill(pen_);
    cairo_restore(pen_);
  }

  void operator()(const Label& label) const {
    cairo_new_path(pen_);
    cairo_set_font_size(pen_, label.size);
    cairo_text_extents_t extents{};
    cairo_text_extents(pen_, label.text.c_str(), &extents);
    cairo_move_to(pen_, label.at.x - extents.x_advance * static_cast<int>(label.anchor) / 2, label.at.y);
    cairo_text_path(pen_, label.text.c_str());  // as outlines, so that no screen's hinting colours it
    if (label.halo) {
      set_colour(*label.halo, 1);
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
  void trace(const std::vector<Line>& lines) const {
    cairo_new_path(pen_);
    for (const Line& line : lines) {
      cairo_new_sub_path(pen_);
      for (const Point point : line) cairo_line_to(pen_, point.x, point.y);
    }
  }

  void set_colour(Colour colour, double opacity) const {
    cairo_set_source_rgba(pen_, colour.r / 255, colour.g / 255, colour.b / 255, opacity);
  }

  Size size_;
  CairoSurface surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> owner_;
  cairo_t* pen_ = owner_.get();
};

}  // namespace

void write_drawing_png(const OutputFile& file, const Drawing& drawing) {
  Canvas canvas(drawing.size, 0xFFFFFFFF);
  const Painter painter(canvas);
  for (const DrawingLayer& layer : drawing.layers) {
    for (const auto& mark : layer.marks) std::visit(painter, mark);
  }
  if (const char* problem = painter.finish()) fail_to_write(file.name, problem);
  write_picture(file, map_cells<Pixel>(canvas.size(), [&](std::size_t i) {
                  return Pixel{static_cast<std::uint8_t>(canvas[i] >> 16U),
                               static_cast<std::uint8_t>(canvas[i] >> 8U),
                               static_cast<std::uint8_t>(canvas[i])};
                }));
}

}  // namespace hogback
