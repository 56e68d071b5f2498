#include "landform/placed/high_ground.h"

#include "core/math.h"

namespace hogback {
namespace {

/// Chosen by eye. Lengths are shares of the radius.
struct SlideTuning {
  static constexpr double kFarthest = 0.32;
  static constexpr int kSearchSteps = 10;
  /// Ground is judged after a blur of this sigma.
  static constexpr double kBlur = 0.06;
  /// The farthest slide must gain this much height.
  static constexpr double kLeastGain = 0.035;
  /// Rounds of smoothing along a line, and the blur that hides where its nearest point jumps.
  static constexpr int kLineRounds = 10;
  static constexpr double kSeamBlur = 0.15;
  /// The slide fades out within this distance of held ground.
  static constexpr float kHeldFade = 1.2F;
  /// A top's slide fades out within this many times its own length.
  static constexpr double kTopFade = 4;
};

float cubic_at(const Field& field, double u, double v) {
  const auto weights = [](float t) {
    return std::array{((2 - t) * t - 1) * t / 2, ((3 * t - 5) * t * t + 2) / 2, ((4 - 3 * t) * t + 1) * t / 2,
                      (t - 1) * t * t / 2};
  };
  u = std::clamp(u, 0.0, field.width() - 1.0);
  v = std::clamp(v, 0.0, field.height() - 1.0);
  const int x = static_cast<int>(u);
  const int y = static_cast<int>(v);
  const std::array across = weights(static_cast<float>(u - x));
  const std::array down = weights(static_cast<float>(v - y));
  float sum = 0;  // of differences, so that level ground stays exactly level
  for (int row = 0; row < 4; ++row) {
    const float* values = field.row(std::clamp(y - 1 + row, 0, field.height() - 1));
    for (int column = 0; column < 4; ++column)
      sum += across[column] * down[row] *
             (values[std::clamp(x - 1 + column, 0, field.width() - 1)] - field(x, y));
  }
  return field(x, y) + sum;
}

/// From each point of the line to the ground that is to come under it.
Points best_offsets(const Patch& patch, const Points& line, const std::vector<float>& heights,
                    double radius) {
  using Tuning = SlideTuning;
  const Field land = patch.blurred(patch.land(), Tuning::kBlur * radius);
  Points offsets(line.size());
  for (std::size_t n = 0; n < line.size(); ++n) {
    // A line looks only to its sides, as a slide along it would gain nothing.
    const Point run = line[std::min(n + 1, line.size() - 1)] - line[n > 0 ? n - 1 : 0];
    const double length = distance({0, 0}, run);
    const Point ahead = length > 0 ? run * (1 / length) : Point{1, 0};
    const int steps_ahead = length > 0 ? 0 : Tuning::kSearchSteps;
    double best = -std::numeric_limits<double>::infinity();
    for (int a = -steps_ahead; a <= steps_ahead; ++a) {
      for (int b = -Tuning::kSearchSteps; b <= Tuning::kSearchSteps; ++b) {
        const double away =
            static_cast<double>(a * a + b * b) / (Tuning::kSearchSteps * Tuning::kSearchSteps);
        const Point offset =
            (ahead * a + Point{-ahead.y, ahead.x} * b) * (Tuning::kFarthest * radius / Tuning::kSearchSteps);
        const double score = -std::abs(heights[n] - value_at(land, patch.frame(), line[n] + offset)) -
                             Tuning::kLeastGain * radius * away;
        if (away <= 1 && score > best) std::tie(best, offsets[n]) = std::pair(score, offset);
      }
    }
  }
  smooth_line(offsets, Tuning::kLineRounds);
  return offsets;
}

}  // namespace

Field slid_to_high_ground(const Patch& patch, const Points& line, const std::vector<float>& heights,
                          const Nearest& near, const Field& free, double radius, double reach) {
  const Points offsets = best_offsets(patch, line, heights, radius);
  const auto spread = [&](double Point::*axis) {
    const Field part = map_cells(patch.size(), [&](std::size_t i) {
      return near.distance[i] < reach || line.size() == 1 ? value_along(offsets, near.along[i], axis) : 0;
    });
    return line.size() == 1 ? part : patch.blurred(part, SlideTuning::kSeamBlur * radius);
  };
  const Field east = spread(&Point::x);
  const Field south = spread(&Point::y);
  const Field from_held = proximity(patch.held()).distance;
  return map_points(patch.size(), [&](int x, int y) {
    const float share = free(x, y) *
                        (1 - math::smoothstep(0, static_cast<float>(reach), near.distance(x, y))) *
                        math::smoothstep(0, static_cast<float>(SlideTuning::kHeldFade * radius),
                                         (from_held(x, y) - 2) * patch.cell());
    if (share <= 0) return patch.land()(x, y);
    return cubic_at(patch.land(), x + share * east(x, y) / patch.grid().cell_x,
                    y + share * south(x, y) / patch.grid().cell_y);
  });
}

Field with_top_at(const Patch& patch, const Field& height, Point summit, double search) {
  const MapFrame& frame = patch.frame();
  const Window near = window_around(frame, patch.size(), {&summit, 1}, search);
  std::pair<float, Point> top{value_at(height, frame, summit), summit};
  for (int y = near.y; y < near.end_y(); ++y) {
    for (int x = near.x; x < near.end_x(); ++x) {
      if (height(x, y) > top.first && distance(frame.at(x, y), summit) < search)
        top = {height(x, y), frame.at(x, y)};
    }
  }
  const double fade = SlideTuning::kTopFade * distance(top.second, summit);
  const Window moved = window_around(frame, patch.size(), {&summit, 1}, fade);
  Field slid = height;
  for (int y = moved.y; fade > 0 && y < moved.end_y(); ++y) {
    for (int x = moved.x; x < moved.end_x(); ++x) {
      const float share =
          1 - math::smoothstep(0, 1, static_cast<float>(distance(frame.at(x, y), summit) / fade));
      const Point from = frame.at(x, y) + (top.second - summit) * share;
      if (share > 0) slid(x, y) = cubic_at(height, frame.column(from), frame.row(from));
    }
  }
  return slid;
}

}  // namespace hogback
