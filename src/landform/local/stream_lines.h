#pragma once

// The world's streams as smooth lines, each with the floor and the bed that suit its flow.
//
// A channel starts where area and slope pass a threshold (Montgomery and Dietrich 1988).

#include <numbers>
#include <vector>

#include "core/math.h"
#include "filter/regions.h"
#include "landform/local/drainage.h"
#include "landform/local/strokes.h"

namespace hogback::local {

struct World;
struct GroundSettings;

/// From this many m² on, a stream counts as a river.
inline constexpr float kRiverArea = 1 << 18;

/// Rounds a river's drained area to a power of two. Its bed and floor then stay as they are when an edit far
/// upstream moves a divide, except near the places where it steps.
inline float sizing_area(float area) {
  if (area <= kRiverArea) return area;
  return std::ldexp(1.0F, std::ilogb(area * std::numbers::sqrt2_v<float>));
}

/// A point on the middle line of a valley. Lengths are in metres.
struct StreamNode {
  Point at;
  std::int32_t below =
      -1;  ///< the next node downstream, which comes earlier in the list; -1 at the end, or if passed over
  float soft_level = 0;   ///< of the valley's bottom, on the scale of Rock::softened
  float notch = 0;        ///< how far that lies under the smooth land
  float floor_level = 0;  ///< the top of the sediment, which never rises downstream
  float floor_half_width = 0;
  float spread = 0;       ///< how far from the line the land lies under the floor
  float fill = 0;         ///< the thickness of that sediment
  float bed_level = 0;    ///< it never rises downstream either
  float water_depth = 0;  ///< so that the surface falls too
  float half_width = 0;
  float fan_radius = 0;  ///< of the fan whose apex is here, or 0
  float fan_fall = 0;
  float area = 0;  ///< drained, in m², as `sizing_area` rounds it
  bool wet = true;
  float flow = 0;     ///< the value of the layer `flow`
  float swing = 0;    ///< how far the bed's bends stray from the line
  float winding = 1;  ///< multiplies all that varies with `phase`, and is 0 where that jumps
  double phase = 0;   ///< counts the bends from the mouth
  Point normal;       ///< of unit length, to the left of the line looking downstream
  Point shift;        ///< from the line to the middle of the belt in which the bed winds

  /// A notch reaches this many of the world's cells to each side. It was chosen by eye.
  static constexpr float kNotchCells = 1.5F;
  /// Its share of its depth at this share of that reach.
  static float notch_section(float away) { return (1 - away) * (1 - away) * (1 - away); }

  /// The fan of a side stream has its apex this many of the floor's half-widths from the main stream.
  static constexpr float kFanApex = 1.3F;

  /// A stream with this much floor on each side has left terraces and an older course on it.
  static constexpr float kLeastOldFloor = 7;

  /// Of the bluff at the edge of such a floor, for a bed of this depth.
  static float bluff_height(float depth) { return std::min(2.5F * depth, 2 + 0.5F * depth); }

  [[nodiscard]] float bed_depth() const { return std::max(floor_level - bed_level, 0.0F); }
  /// The same where the floor is wide enough for terraces, and 0 where it is not.
  [[nodiscard]] float terraced_depth() const {
    return bed_depth() * math::smoothstep(1, 2.5F, floor_half_width / kLeastOldFloor);
  }
};

struct StreamSurvey {
  const World& world;  ///< all but its streams
  const Field& height;
  const Field& convexity;
  const Drainage& drainage;
  const Field* flow;
  const Marks& crossings;  ///< held ground that streams may cross, as they do a road; empty for none
  const GroundSettings& settings;
};

std::vector<StreamNode> trace_stream_lines(const StreamSurvey& survey);

}  // namespace hogback::local
