#pragma once

#include "formats/files.h"
#include "formats/levels.h"
#include "render/picture.h"

namespace hogback {

using Rgba = Raster<std::array<std::uint8_t, 4>>;

// None is tagged with a gamma or a profile, so that data stays data.
void write_picture(const Path& path, const Picture& picture);
void write_picture(const Path& path, const Grey& picture);
void write_picture(const Path& path, const Rgba& picture);
void write_picture(const Path& path, const Levels& picture);

/// 16-bit grey that is transparent where `height` is void.
void write_with_voids(const Path& path, const Levels& picture, const Field& height);

}  // namespace hogback
