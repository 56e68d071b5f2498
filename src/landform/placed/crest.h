#pragma once

// Grows a mountain up to a summit, or a ridge up to a line: the solver of `peak` and `ridge`.

#include "landform/placed/regrade.h"

namespace hogback {

struct Crest {
  Points line;                   ///< one point for a peak
  std::vector<float> heights;    ///< at each of them
  std::vector<Station> summits;  ///< the points among them whose heights are met exactly
  double radius;                 ///< from the line to the foot
  double reach;                  ///< nothing changes farther from the line
};

/// The line of a ridge through the points, which zigzags and has saddles between them. Points with no height
/// stand `lift` above the land.
Crest ridge_crest(const Patch& patch, const Waypoints& points, float lift, double radius);

/// It also slides the patch's land.
Regraded grow_crest(Patch& patch, const Crest& crest);

/// Gives the sample nearest to a summit its height, and keeps those within `reach` metres near to that. With
/// `highest`, they are all lower. `height` covers `window` of the samples of `frame`, and a sample's result
/// depends only on its place and its own height.
void hold_summit(const Station& summit, double reach, bool highest, const MapFrame& frame,
                 const Window& window, Field& height);

}  // namespace hogback
