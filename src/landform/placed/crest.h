#pragma once

// Grows a mountain up to a summit, or a ridge up to a line: the solver of `peak` and `ridge`.

#include "landform/placed/regrade.h"

namespace hogback {

struct Crest {
  Points line;                     ///< one point for a peak
  std::vector<float> heights;      ///< at each of them
  std::vector<Station> summits;    ///< the points among them whose heights are met exactly
  double radius;                   ///< from the line to the foot
  double reach;                    ///< nothing changes farther from the line
  std::vector<Station> earlier{};  ///< summits that keep their heights, unless this one buries them
};

/// It also slides the patch's land. Near held ground, the crest is as high as there is room for.
Regraded grow_crest(Patch& patch, Crest crest);

}  // namespace hogback
