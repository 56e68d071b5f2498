#pragma once

#include <string>

#include "render/picture.h"

namespace hogback {

inline int jpeg_quality(const Picture& picture) { return picture.cells() > 20'000'000 ? 75 : 92; }

/// The picture as a JPEG file, in base 64.
std::string jpeg_as_base64(const Picture& picture);

}  // namespace hogback
