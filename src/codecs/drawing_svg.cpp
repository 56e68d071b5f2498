// Cairo can write SVG too, but with no layers and with text as outlines, which nobody could edit.

#include <fmt/format.h>

#include <utility>

#include "codecs/drawing_files.h"

namespace hogback {
namespace {

std::string svg_colour(const std::optional<Colour>& colour) {
  return colour ? fmt::format("#{:02x}", fmt::join(colour->pixel(), "")) : "none";
}

std::string svg_path(const std::vector<Line>& lines) {
  std::string text;
  for (const Line& line : lines) {
    char command = 'M';
    for (const Point point : line)
      fmt::format_to(std::back_inserter(text), "{}{:.1f},{:.1f}", std::exchange(command, ' '), point.x,
                     point.y);
    text += line.size() > 2 && line.front() == line.back() ? "Z\n" : "\n";
  }
  return text;
}

struct SvgMarks {
  const JpegEncoder& as_jpeg;
  Size size;
  const std::string& layer;

  std::string operator()(const Figure& figure) const {
    return fmt::format(R"(<path fill="{}" stroke="{}" stroke-width="{:.2f}" opacity="{}" d="{}"/>)",
                       svg_colour(figure.fill), svg_colour(figure.stroke), figure.width, figure.opacity,
                       svg_path(figure.lines));
  }

  std::string operator()(const Backdrop& backdrop) const {
    const bool window = !backdrop.window.empty();
    return fmt::format(
        R"({}<image width="{}" height="{}" preserveAspectRatio="none"{} xlink:href="data:image/jpeg;base64,{}"/>)",
        window ? fmt::format(R"(<clipPath id="{}-window"><path clip-rule="evenodd" d="{}"/></clipPath>)",
                             layer, svg_path(backdrop.window))
               : "",
        size.width, size.height, window ? fmt::format(" clip-path=\"url(#{}-window)\"", layer) : "",
        as_jpeg(backdrop.picture));
  }

  std::string operator()(const Label& label) const {
    constexpr std::array kAnchors{"start", "middle", "end"};
    const auto text = [&](const std::string& paint) {
      return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" text-anchor="{}" {}>{}</text>)",
                         label.at.x, label.at.y, label.size,
                         kAnchors.at(static_cast<std::size_t>(label.anchor)), paint, label.text);
    };
    // Not every reader knows paint-order, so the halo is a copy underneath.
    const std::string halo =
        fmt::format(R"(stroke="{}" stroke-width="{:.1f}")", svg_colour(label.halo), label.size / 5);
    return (label.halo ? text(halo) : "") + text(fmt::format(R"(fill="{}")", svg_colour(label.colour)));
  }
};

}  // namespace

void write_drawing_svg(const OutputFile& file, const Drawing& drawing, const JpegEncoder& as_jpeg) {
  const int width = drawing.size.width;
  const int height = drawing.size.height;
  constexpr double kMillimetres = 25.4 / kPrintDpi;
  file.write([&](std::ostream& out) {
    out << fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
     xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
     width="{:.3f}mm" height="{:.3f}mm" viewBox="0 0 {} {}" fill-rule="evenodd"
     stroke-linecap="round" stroke-linejoin="round" font-family="DejaVu Serif, Georgia, serif">
)",
                       width * kMillimetres, height * kMillimetres, width, height);
    for (const DrawingLayer& layer : drawing.layers) {
      out << fmt::format("<g id=\"{0}\" inkscape:groupmode=\"layer\" inkscape:label=\"{0}\">\n", layer.name);
      for (const auto& mark : layer.marks)
        out << std::visit(SvgMarks{as_jpeg, drawing.size, layer.name}, mark) << "\n";
      out << "</g>\n";
    }
    out << "</svg>\n";
  });
}

}  // namespace hogback
