#pragma once

// A road on cells much wider than itself. A bench a whole cell wide would move far more earth than the road
// does, so it is drawn as a chain of samples beside its line, which keep their heights as far as the grade
// allows.

#include "landform/placed/road_site.h"

namespace hogback {

/// Sets `on_road` to 1 on a chain of samples that touch by a side or a corner, and brings `height` within the
/// grade along it. Both cover the site. Returns whether the heights that `points` give could be kept.
bool lay_road_samples(const RoadSite& site, const RoadRules& rules, const std::vector<Station>& line,
                      const std::vector<std::size_t>& knots_on_line, const Waypoints& points, Field& height,
                      Field& on_road);

}  // namespace hogback
