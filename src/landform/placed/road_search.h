#pragma once

// The rough course of a road: an A* search over position and heading, after Galin, Peytavie, Maréchal and
// Guérin (2010), "Procedural generation of roads". Each path also carries the road's height, which follows
// the ground as fast as the grade allows, so that cuttings and embankments have a price.

#include "landform/placed/road_site.h"

namespace hogback {

/// Straight lines whose every corner has room for an arc of `radius`.
struct RoadCourse {
  Points corners;
  std::vector<std::size_t> knots;  ///< the places among them of the given points, where it runs straight
  double radius;                   ///< a little over the least, so that smoothing cannot go under that
  double spacing;                  ///< of the coarsest lattice that was searched
};

/// Throws an InputError that names the leg for which there is no way.
RoadCourse find_road_course(const RoadSite& site, const RoadRules& rules, const Waypoints& points);

/// The start of such a message, for the leg from point number `leg`, counted from 0.
std::string no_way_text(const Waypoints& points, std::size_t leg);

}  // namespace hogback
