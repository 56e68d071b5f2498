#pragma once

#include "render/picture.h"

namespace hogback {

/// A picture with one pixel a sample, squeezed along one side until its pixels are square on the ground. It
/// is returned as it is where they already are, to within 2%.
Picture in_true_shape(Picture picture, const Grid& grid);

}  // namespace hogback
