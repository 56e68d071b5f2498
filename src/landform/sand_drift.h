// Sand under a wind that blows down the rows, after Kroy, Sauermann and Herrmann (2002).
//
// The wind can carry more sand up a slope and over a crest, and drops it in the still air behind, where it
// slides to its angle of repose. The wind's speed comes from the local slope and height, and not from a
// solution of the airflow. Lengths are in cells, and heights in `kRise`. What leaves one edge comes back at
// the opposite one, so the volume is kept.
#pragma once

#include <vector>

#include "core/raster.h"

namespace hogback {

class SandDrift {
 public:
  /// The unit of height, in cells. It sets how low dunes are for their length.
  static constexpr float kRise = 0.6F;

  SandDrift(const Field& floor, Field sand);

  /// One gust, which also moves `aside` columns to the right for each row, from -1 to 1.
  void blow(float aside);
  /// Lets sand that is steeper than its angle of rest slide a little.
  void slump();
  /// Spreads the sand that is still in the air over the dunes, and returns the depths. Call it once, last.
  Field finish();

 private:
  [[nodiscard]] int row_before(int y) const { return y == 0 ? sand_.height() - 1 : y - 1; }
  [[nodiscard]] int row_after(int y) const { return y + 1 == sand_.height() ? 0 : y + 1; }

  Field sand_;
  Field floor_east_;  // the floor's rise to the next cell; 0 across an edge
  Field floor_south_;
  Field mean_depth_;  // the sand's depth, blurred
  Field east_;        // scratch
  Field south_;
  Field flux_east_;
  Field flux_south_;
  std::vector<float> airborne_;
  std::vector<float> shelter_;  // how far the still air behind a crest reaches above the ground
  int gusts_ = 0;
};

}  // namespace hogback
