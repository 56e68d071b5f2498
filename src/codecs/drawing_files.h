#pragma once

#include "io/sink.h"
#include "render/drawing.h"

namespace hogback {

void write_drawing_png(const OutputFile& file, const Drawing& drawing);

/// Returns a picture as a JPEG file in base 64.
using JpegEncoder = std::function<std::string(const Picture&)>;

/// Each layer is a named group, and text stays text. Backdrops are embedded as JPEG, because a PNG would be
/// ten times the size, which is past what some readers of SVG take.
void write_drawing_svg(const OutputFile& file, const Drawing& drawing, const JpegEncoder& as_jpeg);

}  // namespace hogback
