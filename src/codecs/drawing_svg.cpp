// Cairo can write SVG too, but with no layers and with text as outlines, which nobody could edit.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "codecs/drawing_files.h"
#include "codecs/font_lettering.h"
#include "render/polyline.h"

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

/// The text as XML character data. The two code points that XML forbids become U+FFFD.
std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += letter == '&'   ? "&amp;"
               : letter == '<' ? "&lt;"
               : letter == '>' ? "&gt;"
                               : std::string(1, letter);
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) escaped.back() = '\xBD';
  }
  return escaped;
}

std::string svg_font(const Label& label) {
  std::string families;
  for (const std::string_view family : font_families(label.font.face))
    families += fmt::format("'{}', ", family);
  std::string text = fmt::format(R"(font-size="{:.1f}" font-family="{}{}")", label.size, families,
                                 label.font.face == Font::Face::sans ? "sans-serif" : "serif");
  if (label.font.italic) text += R"( font-style="italic")";
  if (label.font.small_caps) text += R"( font-variant="small-caps")";
  if (label.font.spacing > 0)
    text += fmt::format(R"( letter-spacing="{:.2f}")", label.font.spacing * label.size);
  return text;
}

std::string svg_text(const Label& label, Anchor anchor, const std::string& place,
                     const std::string& content) {
  constexpr std::array kAnchors{"start", "middle", "end"};
  const auto text = [&](const std::string& paint) {
    return fmt::format(R"(<text {} {} text-anchor="{}" xml:space="preserve" {}>{}</text>)", place,
                       svg_font(label), kAnchors.at(static_cast<std::size_t>(anchor)), paint, content);
  };
  // Not every reader knows paint-order, so the halo is a copy underneath.
  const std::string halo = fmt::format(R"(fill="none" stroke="{}" stroke-width="{:.1f}" opacity="{:.2f}")",
                                       svg_colour(label.halo), label.size / 5, label.halo_opacity);
  return (label.halo ? text(halo) : "") + text(fmt::format(R"(fill="{}")", svg_colour(label.colour)));
}

struct SvgMarks {
  const JpegEncoder& as_jpeg;
  std::string id;  ///< the start of the ids of what the mark refers to

  std::string operator()(const Figure& figure) const {
    std::string paint = fmt::format(R"(fill="{}")", svg_colour(figure.fill));
    if (figure.stroke)
      paint += fmt::format(R"( stroke="{}" stroke-width="{:.2f}")", svg_colour(figure.stroke), figure.width);
    if (figure.opacity < 1) paint += fmt::format(R"( opacity="{:.2f}")", figure.opacity);
    if (figure.merged) paint += R"( fill-rule="nonzero")";
    return fmt::format(R"(<path {} d="{}"/>)", paint, svg_path(figure.lines));
  }

  std::string operator()(const Backdrop& backdrop) const {
    const bool window = !backdrop.window.empty();
    const Rect& place = backdrop.place;
    return fmt::format(
        R"({}<image x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" preserveAspectRatio="none"{} xlink:href="data:image/jpeg;base64,{}"/>)",
        window ? fmt::format(R"(<clipPath id="{}-window"><path clip-rule="evenodd" d="{}"/></clipPath>)", id,
                             svg_path(backdrop.window))
               : "",
        place.left, place.top, place.width(), place.height(),
        window ? fmt::format(" clip-path=\"url(#{}-window)\"", id) : "", as_jpeg(backdrop.picture));
  }

  std::string operator()(const Label& label) const {
    const Line& baseline = label.baseline;
    const Anchor anchor = baseline.empty() ? label.anchor : Anchor::middle;
    // Browsers also space the last letter, which pushes the text off centre, and librsvg does not. This is
    // halfway.
    const double shift = label.font.spacing * label.size * static_cast<int>(anchor) / 4;
    const std::string content = xml_text(label.text);
    if (baseline.empty())
      return svg_text(label, anchor, fmt::format(R"(x="{:.1f}" y="{:.1f}")", label.at.x + shift, label.at.y),
                      content);

    const Polyline line(baseline);
    const Point middle = line.at(line.length() / 2);
    const double chord = distance(baseline.front(), baseline.back());
    const Point along{(baseline.back().x - baseline.front().x) / chord,
                      (baseline.back().y - baseline.front().y) / chord};
    std::string straight = svg_text(
        label, anchor,
        fmt::format(R"svg(x="{:.1f}" transform="matrix({:.4f} {:.4f} {:.4f} {:.4f} {:.1f} {:.1f})")svg",
                    shift, along.x, along.y, -along.y, along.x, middle.x, middle.y),
        content);
    if (baseline.size() == 2) return straight;
    // librsvg draws no text on a path, and so takes the straight copy.
    return fmt::format(
        R"(<defs><path id="{}-line" d="{}"/></defs><switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Text">{}</g><g>{}</g></switch>)",
        id, svg_path({baseline}),
        svg_text(
            label, anchor, fmt::format(R"(dx="{:.1f}")", shift),
            fmt::format(R"(<textPath xlink:href="#{}-line" startOffset="50%">{}</textPath>)", id, content)),
        straight);
  }
};

void write_svg_layer(std::ostream& out, const DrawingLayer& layer, const JpegEncoder& as_jpeg) {
  std::string clip;
  if (layer.clip) {
    out << fmt::format("<clipPath id=\"{}-clip\"><path d=\"{}\"/></clipPath>\n", layer.name,
                       svg_path({layer.clip->ring()}));
    clip = fmt::format(" clip-path=\"url(#{}-clip)\"", layer.name);
  }
  out << fmt::format("<g id=\"{0}\" inkscape:groupmode=\"layer\" inkscape:label=\"{0}\"{1}>\n", layer.name,
                     clip);
  for (std::size_t n = 0; n < layer.marks.size(); ++n) {
    const std::string id = n == 0 ? layer.name : fmt::format("{}-{}", layer.name, n);
    out << std::visit(SvgMarks{as_jpeg, id}, layer.marks[n]) << "\n";
  }
  out << "</g>\n";
}

}  // namespace

void write_drawing_svg(const OutputFile& file, const Drawing& drawing, const JpegEncoder& as_jpeg) {
  const int width = drawing.size.width;
  const int height = drawing.size.height;
  const Point paper =
      drawing.millimetres.value_or(Point{width * 25.4 / drawing.dpi, height * 25.4 / drawing.dpi});
  file.write([&](std::ostream& out) {
    out << fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
     xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
     width="{:.3f}mm" height="{:.3f}mm" viewBox="0 0 {} {}" fill-rule="evenodd"
     stroke-linecap="round" stroke-linejoin="round">
)",
                       paper.x, paper.y, width, height);
    for (const DrawingLayer& layer : drawing.layers) write_svg_layer(out, layer, as_jpeg);
    out << "</svg>\n";
  });
}

}  // namespace hogback
