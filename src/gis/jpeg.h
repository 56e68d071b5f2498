#pragma once

#include <string>

#include "render/picture.h"

namespace hogback {

/// The picture as a JPEG file, in base 64.
std::string jpeg_as_base64(const Picture& picture);

}  // namespace hogback
