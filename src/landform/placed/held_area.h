#pragma once

// Holds an area at a level, and grades the land around to meet it: the solver of `plateau` and `lake`.

#include "landform/placed/regrade.h"

namespace hogback {

struct AreaSettings {
  Points outline;
  std::optional<float> level;
  double level_quantile;  ///< without a level, this share of the ground on the outline lies under it
  float ragged;
  /// 1 where the edge gives way to high ground, as a shore does, and -1 where it gives way to low ground.
  float yields;
  float rising_slope;   ///< rise over run of the land that stands above the area
  float falling_slope;  ///< and of that below it
  float berm;           ///< the land stays at the level for this share of the area's width beyond its edge
  float freeboard;      ///< metres by which the land at the edge stands above the level
  bool floods;          ///< it covers held ground that lies under its level, and does not give way to it
  std::optional<double> reach;
};

struct HeldArea {
  Patch patch;
  Field outside;  ///< metres outside the area's edge; negative within it
  float level;
  float raised;  ///< the most that the ground on the outline lay under the level
  double width;  ///< the root of its area
  double reach;
  double given_way;  ///< the share of it that is left out, to keep clear of held ground
  Regraded ground;
};

HeldArea hold_area(const Terrain& terrain, const AreaSettings& settings, std::uint64_t seed,
                   const Progress& progress);

/// The feature that stands for an area at a level.
Feature area_feature(std::string id, const Points& outline, float level);

}  // namespace hogback
