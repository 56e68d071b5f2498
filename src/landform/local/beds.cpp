#include "landform/local/beds.h"

#include "core/math.h"
#include "kernels/value_runs.h"
#include "landform/local/bends.h"

namespace hogback::local {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted.
struct BedTuning {
  /// The slope of a straight bank, and the share of that which a bar on the inside of a bend loses.
  static constexpr float kBankSlope = 0.8F;
  static constexpr float kBarFlattening = 0.85F;
  /// A bed and its banks reach at most this many depths plus this many half-widths.
  static constexpr float kReachDepths = 4;
  static constexpr float kReachHalfWidths = 3.5F;
  /// Here and there a bank has slumped back, by up to this share of the reach, down to this share of the
  /// depth.
  static constexpr float kSlumpReach = 0.95F;
  static constexpr float kSlumpDepth = 0.75F;
  /// The width varies by this share from bend to bend. The banks are ragged by this share of it, up to the
  /// limit in metres.
  static constexpr float kWidthRange = 0.3F;
  static constexpr float kRagged = 0.4F;
  static constexpr float kMostRagged = 0.6F;
  /// A bed that is narrower than this many cells each way is drawn wider and shallower, so that it does not
  /// break into dots.
  static constexpr float kLeastHalfWidth = 0.45F;
  /// A bed's middle is hollow by this share of its water's depth.
  static constexpr float kHollow = 0.6F;
  /// A side stream can lie above the bank or the bar that it crosses. Its water then has at most this
  /// multiple of its usual depth, and at least this many metres.
  static constexpr float kMostWater = 1.4F;
  static constexpr float kLeastWater = 0.1F;
  /// A bend is drawn with this many strokes.
  static constexpr double kStrokesPerBend = 14;

  /// An old course has these multiples of today's depth, width, swing and number of bends, and this slope of
  /// bank.
  static constexpr float kOldDepth = 0.7F;
  static constexpr float kOldWidth = 0.8F;
  static constexpr float kOldSwing = 1.15F;
  static constexpr double kOldBends = 0.8;
  static constexpr float kOldBankSlope = 0.3F;
};

struct BedSection {
  Point at;
  float level, depth, water, half_width, bend, left_slump, right_slump;
};

/// The bed at a share of the way from one node to the next.
BedSection bed_section(const StreamNode& from, const StreamNode& to, float share, bool old, float cell) {
  using Tuning = BedTuning;
  const auto value = [&](const auto& member) { return ends(from, to, member).at(share); };
  const int course = old ? 1 : 0;
  const double phase = (old ? Tuning::kOldBends : 1) * (from.phase + (to.phase - from.phase) * share);
  const float swing = (old ? Tuning::kOldSwing : 1) * value(&StreamNode::swing);
  const Point normal = between(from.normal, to.normal, share);
  const auto offset = [&](double ahead) { return bend_offset(phase + ahead, swing, normal, course); };

  float half_width = value(&StreamNode::half_width) * (1 + Tuning::kWidthRange * value(&StreamNode::winding) *
                                                               line_noise(2.7 * phase, 100 + course));
  float depth = value(&StreamNode::bed_depth);
  const float least = Tuning::kLeastHalfWidth * cell;
  if (old) {  // most of it has silted up
    half_width *= Tuning::kOldWidth;
    depth *= Tuning::kOldDepth * math::smoothstep(-0.2F, 0.3F, line_noise(0.45 * phase, 200)) *
             math::smoothstep(1, 1.6F, value(&StreamNode::floor_half_width) / StreamNode::kLeastOldFloor);
  }
  depth *= std::min(std::sqrt((half_width + depth) / least), 1.0F);
  half_width = std::max(half_width, least);
  const Point here = offset(0);
  const Point curve = old ? Point() : here * 2 - offset(0.08) - offset(-0.08);
  const auto slump = [&](std::uint64_t side) {
    const float noise = line_noise(0.6 * phase, 400 + side) + 0.6F * line_noise(2.3 * phase, 402 + side);
    return 0.1F + (Tuning::kSlumpReach - 0.1F) * math::smoothstep(-0.7F, 0.7F, noise);
  };
  return {between(from.at + from.shift, to.at + to.shift, share) + here,
          value(&StreamNode::floor_level) - depth,
          depth,
          value(&StreamNode::water_depth) * depth / (value(&StreamNode::bed_depth) + 1e-9F),
          half_width,
          std::clamp(6 * curve.dot(normal) / (swing + half_width), -1.0F, 1.0F),
          slump(0),
          slump(1)};
}

float bed_reach(float half_width, float depth, float cell) {
  return BedTuning::kReachHalfWidths * half_width + BedTuning::kReachDepths * depth + cell;
}

}  // namespace

Beds::Beds(const StreamStrokes& streams, const Box& area) : streams_(streams) {
  using Tuning = BedTuning;
  const float cell = streams.cell();
  beds_ = streams.gather<Bed>(area, [&](const StreamNode& from, const StreamNode& to, std::vector<Bed>& all) {
    const float half_width =
        (1 + Tuning::kWidthRange) * ends(from, to, &StreamNode::half_width).most() + cell;
    const float farthest = kMostSwing * Tuning::kOldSwing * std::max(from.swing, to.swing) +
                           std::max(from.shift.length(), to.shift.length()) +
                           bed_reach(half_width, ends(from, to, &StreamNode::bed_depth).most(), cell);
    if (!streams.meets({from.at, to.at, farthest}, area)) return;
    add_course(from, to, from.wet ? Course::wet : Course::dry, all);
    if (to.floor_half_width > std::max(StreamNode::kLeastOldFloor, 2 * cell))
      add_course(from, to, Course::old, all);
  });
}

void Beds::add_course(const StreamNode& from, const StreamNode& to, Course course,
                      std::vector<Bed>& all) const {
  constexpr double kMostStrokes = 4096;
  const float cell = streams_.cell();
  const bool old = course == Course::old;
  const bool winds = std::max(from.swing, to.swing) > 0.1F * cell;
  const double wanted = std::min(BedTuning::kStrokesPerBend * (from.phase - to.phase),
                                 (from.at - to.at).length() / (1.5 * cell));
  const int strokes = 1 + static_cast<int>(winds ? std::clamp(wanted, 0.0, kMostStrokes) : 0);
  BedSection upper = bed_section(from, to, 0, old, cell);
  for (int n = 1; n <= strokes; ++n) {
    const BedSection lower =
        bed_section(from, to, static_cast<float>(n) / static_cast<float>(strokes), old, cell);
    const Ends depth{upper.depth, lower.depth};
    const Ends half_width{upper.half_width, lower.half_width};
    if (depth.most() > 0 || !old) {
      all.push_back({{upper.at, lower.at, bed_reach(half_width.most(), depth.most(), cell)},
                     {upper.level, lower.level},
                     depth,
                     {upper.water, lower.water},
                     half_width,
                     {upper.bend, lower.bend},
                     {upper.left_slump, lower.left_slump},
                     {upper.right_slump, lower.right_slump},
                     from.flow,
                     course});
    }
    upper = lower;
  }
}

BedCover Beds::cut(const Tile& tile, WarpedTile& warp, Plane& height) const {
  using Tuning = BedTuning;
  BedCover cover{level_plane(0), level_plane(0), level_plane(0)};
  const std::vector<const Bed*> beds = beds_.on(tile);
  if (beds.empty()) return cover;
  const Plane ragged = tile.noise(streams_.noise(5, 3, 0.6, "banks"));
  Plane cut = level_plane(0);
  Plane surface = level_plane(-kMaxHeight);
  Plane highest = level_plane(-kMaxHeight);  // of the water of any bed
  Plane nearest = level_plane(0);  // metres beyond the edge of the bed that gives the water's surface
  for (const Bed* bed : beds) {
    const auto cut_at = [shape = *bed, z = height.data(), ragged = ragged.data(),
                         per_cell = 1 / streams_.cell(),
                         steepest = bed->course == Course::old ? Tuning::kOldBankSlope : Tuning::kBankSlope](
                            std::size_t i, Beside at) {
      const float usual = shape.half_width.at(at.along);
      const float half_width = usual + std::min(std::max(ragged[i], -1.0F), 1.0F) *
                                           std::min(Tuning::kRagged * usual, float{Tuning::kMostRagged});
      const float depth = shape.depth.at(at.along);
      const float inside = shape.bend.at(at.along) * at.right / (at.distance + 1e-6F);
      const float across = std::min(at.distance / half_width, 1.0F);
      // The level goes on rising upstream of the stroke, or its round end would cut a step. It must not go on
      // falling, which would dig a pit behind a short stroke.
      const float bottom = std::max(shape.level.at(std::min(at.beyond, 1.0F)), shape.level.at(at.along));
      // A bank that is narrower than a cell would break a shallow bed into dots.
      const float bank = std::min(steepest, depth * per_cell);
      const float level =
          bottom + Tuning::kHollow * shape.water.at(at.along) * across * across +
          bank * (1 - Tuning::kBarFlattening * inside) * std::max(at.distance - half_width, 0.0F);
      const float fade = 1 - branchless_smoothstep(0.6F, 1, at.distance / shape.stroke.reach);
      const float slump = Ends{shape.left_slump.at(at.along), shape.right_slump.at(at.along)}.at(
          0.5F + 0.5F * at.right / (at.distance + 1e-3F));
      const float rest = std::max(1 - at.distance / (slump * shape.stroke.reach), 0.0F);
      const float slumped =
          std::min(z[i] - bottom, depth) * Tuning::kSlumpDepth * rest * (0.3F + 0.7F * rest);
      return std::max(std::min(std::max(z[i] - level, 0.0F), Tuning::kReachDepths * depth) * fade, slumped);
    };
    if (bed->course == Course::old) {
      warp.draw(bed->stroke, [cut_at, cut = cut.data()](std::size_t i, Beside at) {
        cut[i] = std::max(cut[i], cut_at(i, at));
      });
      continue;
    }
    // Plants grow over much of a small, dry bed.
    const bool wet = bed->course == Course::wet;
    warp.draw(bed->stroke, [cut_at, shape = *bed, cell = streams_.cell(),
                            bare = wet ? 1.0F : std::min(0.25F * bed->half_width.from, 0.8F),
                            dryness = wet ? 0.0F : 2 * kMaxHeight, cut = cut.data(), nearest = nearest.data(),
                            ragged = ragged.data(), gravel = cover.gravel.data(), surface = surface.data(),
                            deepest = cover.water.data(), highest = highest.data(),
                            flow = cover.flow.data()](std::size_t i, Beside at) {
      cut[i] = std::max(cut[i], cut_at(i, at));
      flow[i] = std::max(flow[i], at.distance < 0.7F * cell ? shape.flow : 0);
      const float depth = shape.depth.at(at.along);
      const float bar = std::max(shape.bend.at(at.along) * at.right / (at.distance + 1e-6F), 0.0F);
      const float half_width = shape.half_width.at(at.along);
      const float beyond = at.distance - half_width * (1 + 1.5F * bar) - 0.4F * depth;
      const float stony = std::min(std::max(bare * (1 + 2 * (1 - bare) * ragged[i]), 0.0F), 1.0F);
      gravel[i] = std::max(gravel[i], stony * std::min(std::max(0.5F - beyond / cell, 0.0F),
                                                       std::min(2 * depth / cell, 1.0F)));
      const float usual = shape.water.at(at.along);
      const float water = shape.level.at(at.along) + usual - dryness;
      surface[i] = beyond < nearest[i] ? water : surface[i];
      deepest[i] = beyond < nearest[i] ? Tuning::kMostWater * usual : deepest[i];
      nearest[i] = std::min(nearest[i], beyond);
      // A narrow stream can pass between samples, so it wets those beside its line.
      const float wetted = at.distance < 0.6F * cell ? water + 0.5F * cell : water;
      highest[i] = std::max(highest[i], at.distance < half_width + 0.15F * cell ? wetted : -kMaxHeight);
    });
  }
  wide_loop(0, kTileCells,
            [z = height.data(), cut = cut.data(), surface = surface.data(), highest = highest.data(),
             water = cover.water.data()](std::size_t i) {
              z[i] -= cut[i];
              const float least = std::min(std::max(highest[i] - z[i], 0.0F), float{Tuning::kLeastWater});
              // Water never stands above the floor that its bed was cut in.
              water[i] = std::max(std::min(std::min(surface[i] - z[i], water[i]), cut[i]), least);
            });
  return cover;
}

}  // namespace hogback::local
