#pragma once

// Steers `settle` so that its land has the large shapes and heights of a sketch.
//
// The rivers run on a smooth floor under the sketch, and the hillsides rise from them by the stream-power
// law. After each round, the floor is put as far under the sketch as the land stands over the floor on
// average, so the two agree once they are blurred. Where the sketch leaves no room for valleys so deep, as on
// its plains and near its summits, the law's steepness is lowered. A river cuts through the floor to drain a
// bowl.

#include "landform/settle.h"

namespace hogback {

class SketchFit {
 public:
  /// `sketch` has a finite height for each cell of `grid`. `map_extent` is in metres, without any margin.
  /// With `tableland`, the land between the valleys is an uncut upland.
  SketchFit(const Grid& grid, const Field& sketch, double map_extent, bool tableland, std::uint64_t seed);

  /// The smoothed sketch, on a grid of any size.
  [[nodiscard]] Field shape(Size size) const;

  /// As `settle`, but ignores the ceiling. It may be called for ever finer surfaces in turn. The cells of
  /// `open_rim` become outlets on the floor, and no floor lies under `lowest`.
  void settle_toward(Surface& surface, const Settling& settling, const Region& open_rim, float lowest,
                     const Progress& progress);

  /// Ridges stand above the mean height, and so above the sketch's summit. This squeezes the highest of them
  /// down to it, by a rising curve, so that all still drains. Nothing at or under `lowest` changes.
  void keep_under_summit(Field& height, float lowest) const;

 private:
  Grid grid_;
  double map_extent_;
  bool tableland_;
  Field shape_;
  Field summits_;  // the height of the nearest summit
  Field room_;     // the most metres by which the mean height may stand over the floor
  Field depth_;    // of the floor under the sketch; it has the size of the last surface
  float top_ = 0;
};

}  // namespace hogback
