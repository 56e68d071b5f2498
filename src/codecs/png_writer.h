#pragma once

#include "codecs/levels.h"
#include "io/sink.h"
#include "render/picture.h"

namespace hogback {

using Rgba = Raster<std::array<std::uint8_t, 4>>;

// None is tagged with a gamma or a profile, so that data stays data.
void write_picture(const OutputFile& file, const Picture& picture);
void write_picture(const OutputFile& file, const Grey& picture);
void write_picture(const OutputFile& file, const Rgba& picture);
void write_picture(const OutputFile& file, const Levels& picture);

/// Larger, and several times as quick to write.
void write_unpacked(const OutputFile& file, const Picture& picture);

/// A picture that states its size on paper.
void write_print(const OutputFile& file, const Picture& picture, int dpi);

/// 16-bit grey that is transparent where `height` is void.
void write_with_voids(const OutputFile& file, const Levels& picture, const Field& height);

}  // namespace hogback
