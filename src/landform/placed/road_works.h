#pragma once

// Plans a road and builds it on the land of its site.

#include "landform/placed/road_site.h"

namespace hogback {

struct RoadWorks {
  Feature road;
  Field height;   ///< over the site's window; it holds only where the site is dry land
  Field on_road;  ///< likewise
  std::vector<std::pair<std::string, double>> counts{};
  std::vector<std::string> notes{};
  std::vector<std::size_t> dammed{};  ///< as in RoadSilt
  double flaw = 0;  ///< metres: the median depth on its samples, and more for a step where it meets itself
};

/// There are two points or more, on the site, and none is at the place of the one before. Throws an
/// InputError where there is no way. The site gains the streams that the road would otherwise dam.
RoadWorks build_road(RoadSite& site, const RoadRules& rules, const Waypoints& points,
                     const Progress& progress);

}  // namespace hogback
