// Cairo can write SVG too, but with no layers and with text as outlines, which nobody could edit.

#include <fmt/format.h>

#include <utility>

#include "formats/drawing_files.h"
#include "formats/gdal_scope.h"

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

/// A PNG would be ten times the size, which is past what some readers of SVG take.
std::string jpeg_as_base64(const Picture& picture, const Path& path) {
  const GdalScope gdal;
  const auto [width, height] = picture.size();
  GDALDriverManager& drivers = *GetGDALDriverManager();
  const GDALDatasetUniquePtr pixels(
      drivers.GetDriverByName("MEM")->Create("", width, height, 3, GDT_Byte, nullptr));
  const std::string name = fmt::format("/vsimem/{}.jpg", fmt::ptr(&picture));
  auto* data = const_cast<Pixel*>(picture.data());  // NOLINT(*-const-cast): one call both reads and writes
  if (pixels && pixels->RasterIO(GF_Write, 0, 0, width, height, data, width, height, GDT_Byte, 3, nullptr, 3,
                                 3 * GSpacing{width}, 1) == CE_None) {
    CPLStringList options;
    options.SetNameValue("QUALITY", picture.cells() > 20'000'000 ? "75" : "92");
    GDALClose(drivers.GetDriverByName("JPEG")->CreateCopy(name.c_str(), pixels.get(), FALSE, options.List(),
                                                          nullptr, nullptr));
  }
  vsi_l_offset length = 0;
  const std::unique_ptr<GByte, decltype(&VSIFree)> jpeg(VSIGetMemFileBuffer(name.c_str(), &length, TRUE),
                                                        VSIFree);
  if (!jpeg || gdal.failure()) fail_to_write(path, gdal.failure().value_or("its picture cannot be encoded"));
  return std::unique_ptr<char, decltype(&VSIFree)>(CPLBase64Encode(static_cast<int>(length), jpeg.get()),
                                                   VSIFree)
      .get();
}

struct SvgMarks {
  const Path& path;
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
        jpeg_as_base64(backdrop.picture, path));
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

void write_drawing_svg(const Path& path, const Drawing& drawing) {
  const auto [width, height] = drawing.size;
  constexpr double kMillimetres = 25.4 / kPrintDpi;
  FileWriter file(path);
  file.add(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
     xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
     width="{:.3f}mm" height="{:.3f}mm" viewBox="0 0 {} {}" fill-rule="evenodd"
     stroke-linecap="round" stroke-linejoin="round" font-family="DejaVu Serif, Georgia, serif">
)",
                       width * kMillimetres, height * kMillimetres, width, height));
  for (const DrawingLayer& layer : drawing.layers) {
    file.add(fmt::format("<g id=\"{0}\" inkscape:groupmode=\"layer\" inkscape:label=\"{0}\">\n", layer.name));
    for (const auto& mark : layer.marks)
      file.add(std::visit(SvgMarks{path, drawing.size, layer.name}, mark) + "\n");
    file.add("</g>\n");
  }
  file.add("</svg>\n");
  file.close();
}

}  // namespace hogback
