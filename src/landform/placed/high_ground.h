#pragma once

// Slides the land sideways, so that a new crest stands on the high ground that was near it.
//
// The crest then needs less lift, the old spurs already lead up to it, and a river that ran under it is moved
// aside with its whole valley. A smooth slide keeps the land's texture and the way that it drains.

#include "landform/placed/patch.h"

namespace hogback {

/// The patch's land after the slide. It looks for ground up to `heights` along the line, within about a third
/// of `radius`. Nothing moves beyond `reach` or on held ground, and the slide is multiplied by `free`.
Field slid_to_high_ground(const Patch& patch, const Points& line, const std::vector<float>& heights,
                          const Nearest& near, const Field& free, double radius, double reach);

/// Slides `height` so that its highest point within `search` metres of the summit comes to lie there.
Field with_top_at(const Patch& patch, const Field& height, Point summit, double search);

}  // namespace hogback
