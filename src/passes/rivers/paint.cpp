#include "passes/rivers/paint.h"

#include "core/math.h"
#include "core/statistics.h"
#include "core/vec3.h"
#include "filter/blur.h"
#include "filter/voids.h"

namespace hogback {
namespace {

class Paint {
 public:
  explicit Paint(const Terrain& painting)
      : opacity_(painting.height()),
        red_(painting.layer(kColour[0])),
        green_(painting.layer(kColour[1])),
        blue_(painting.layer(kColour[2])) {}

  [[nodiscard]] Size size() const { return opacity_.size(); }
  [[nodiscard]] float opacity(std::size_t i) const { return opacity_[i]; }
  [[nodiscard]] bool opaque(std::size_t i) const { return opacity_[i] >= 0.5F; }
  [[nodiscard]] float brightness(std::size_t i) const { return std::max({red_[i], green_[i], blue_[i]}); }
  [[nodiscard]] float lightness(std::size_t i) const {
    return 0.3F * red_[i] + 0.59F * green_[i] + 0.11F * blue_[i];
  }
  [[nodiscard]] float chroma(std::size_t i) const {
    return brightness(i) - std::min({red_[i], green_[i], blue_[i]});
  }
  /// Positive from teal to navy.
  [[nodiscard]] float blueness(std::size_t i) const {
    return std::min(blue_[i] - red_[i], blue_[i] - green_[i] + 0.22F);
  }
  [[nodiscard]] float greenness(std::size_t i) const {
    return math::smoothstep(-0.02F, 0.05F, green_[i] - red_[i]) *
           math::smoothstep(0.04F, 0.1F, green_[i] - blue_[i]);
  }

  /// The share of all pixels that are opaque and pass a test.
  template <class Test>
  [[nodiscard]] double share(const Test& test) const {
    return sum_cells(size().cells(), [&](std::size_t i) { return opaque(i) && test(i); }) /
           static_cast<double>(size().cells());
  }

  /// The value that `part` of the opaque pixels which pass a test lie below.
  template <class Value, class Test>
  [[nodiscard]] float typical(double part, const Value& value, const Test& test) const {
    return quantile(map_cells(size(), [&](std::size_t i) { return opaque(i) && test(i) ? value(i) : kVoid; }),
                    part);
  }

 private:
  const Field& opacity_;
  const Field& red_;
  const Field& green_;
  const Field& blue_;
};

/// Each of these is 0 on land, 1 on water, and a half at the shore.
Field wetness_by_blue(const Paint& paint) {
  const auto blueness = [&](std::size_t i) { return paint.blueness(i); };
  // A slate grey is not taken for water beside a true blue, and a pale sea still is.
  const float full = std::clamp(
      paint.typical(0.5, blueness, [&](std::size_t i) { return blueness(i) > 0.09F; }), 0.12F, 0.36F);
  const auto black = [&](std::size_t i) { return paint.brightness(i) < 0.1F; };
  const bool black_sea = paint.share(black) > 0.1;  // less than that is ink
  return map_cells(paint.size(),
                   [&](std::size_t i) { return black_sea && black(i) ? 1 : blueness(i) / full; });
}

Field wetness_by_shade(const Paint& paint, bool dark) {
  const Field dryness = map_cells(paint.size(), [&](std::size_t i) {
    return !paint.opaque(i) ? kVoid : dark ? paint.brightness(i) : 1 - paint.lightness(i);
  });
  const Statistics range = statistics(dryness);
  // Over a transparent sea, only what is nearly black can be a river.
  const float wettest = range.voids > 0 || range.max - range.min < 0.2F ? 0 : std::min(range.min, 0.4F);
  const float driest = std::max(quantile(dryness, 0.98), wettest + 0.3F);
  Field wetness = map_cells(paint.size(), [&](std::size_t i) {
    return is_void(dryness[i]) ? 1 : (driest - dryness[i]) / (driest - wettest);
  });
  // Broad areas of an even dark grey are mountains, where a soft brush would have left a slope.
  const Field smooth = blur(wetness, 3);
  const auto width = static_cast<std::size_t>(paint.size().width);
  const double grey = paint.share([&](std::size_t i) {
    return i > width && wetness[i] > 0.45F && wetness[i] < 0.8F &&
           std::abs(smooth[i] - smooth[i - 1]) + std::abs(smooth[i] - smooth[i - width]) +
                   0.1F * std::abs(smooth[i] - wetness[i]) <
               0.004F;
  });
  if (grey > 0.002) for_cells(wetness.cells(), [&](std::size_t i) { wetness[i] *= 0.6F; });
  return wetness;
}

Field highlands_by_colour(const Paint& paint, const Marks& land) {
  const auto is_land = [&](std::size_t i) { return land[i] != 0; };
  const auto lightness = [&](std::size_t i) { return paint.lightness(i); };
  // Beside green lowlands, grey and white are peaks, as in an atlas. Otherwise they are bare paper.
  const double green = paint.share([&](std::size_t i) { return is_land(i) && paint.greenness(i) > 0.5F; });
  const bool atlas = green > 0.3 * paint.share(is_land);
  const float paper = atlas ? 0.85F : paint.typical(0.8, lightness, is_land);
  return bridge_voids(map_cells(paint.size(), [&](std::size_t i) {
    if (!is_land(i) || !paint.opaque(i)) return kVoid;
    const float dark = std::clamp((paper - lightness(i) - 0.03F) / 0.5F, 0.0F, 1.0F);
    const float peak = atlas ? 1 - math::smoothstep(0.08F, 0.16F, paint.chroma(i)) : 0;
    return std::max(dark * (atlas ? 0.85F : 1), peak) * (1 - paint.greenness(i));
  }));
}

}  // namespace

WetPixels find_wet_pixels(const Terrain& painting, WaterPaint water) {
  const Paint paint(painting);
  const bool automatic = water == WaterPaint::automatic;
  const bool blue =
      water == WaterPaint::blue ||
      (automatic && paint.share([&](std::size_t i) { return paint.blueness(i) > 0.1F; }) > 2e-4);
  Field wetness = blue ? wetness_by_blue(paint) : wetness_by_shade(paint, water != WaterPaint::light);
  for_cells(wetness.cells(), [&](std::size_t i) {
    wetness[i] = math::mix(1, std::clamp(wetness[i], -0.3F, 1.0F), paint.opacity(i));
  });
  // A thin line is never at full strength once it is smoothed or compressed, but it stands out from its
  // sides.
  const Field around = blur(wetness, 2);
  return {mark_cells(paint.size(),
                     [&](std::size_t i) {
                       return wetness[i] > 0.5F || (wetness[i] > 0.22F && wetness[i] - around[i] > 0.14F);
                     }),
          automatic && !blue && paint.share([](std::size_t) { return true; }) == 1};
}

Field highlands_on_map(const Terrain& painting, const Marks& wet) {
  // Soft edges and ink outlines beside the water are not mountains.
  const Field distance = proximity(wet).distance;
  const float clear = 3 + static_cast<float>(wet.size().longer_side()) / 128;
  const Paint paint(painting);
  const Marks land = mark_cells(wet.size(), [&](std::size_t i) { return distance[i] > clear; });
  Field highlands = highlands_by_colour(paint, land);
  const double high = paint.share([&](std::size_t i) { return land[i] != 0 && highlands[i] > 0.15F; });
  return high > 0.004 * paint.share([&](std::size_t i) { return land[i] != 0; }) ? highlands : Field();
}

Field highlands_in_picture(const Terrain& painting, std::vector<std::string>& notes) {
  const Paint paint(painting);
  Field highlands;
  if (paint.share([&](std::size_t i) { return paint.chroma(i) > 0.12F; }) > 0.01) {
    highlands = highlands_by_colour(paint, mark_cells(paint.size(), [](std::size_t) { return true; }));
    for_cells(highlands.cells(),
              [&](std::size_t i) { highlands[i] *= paint.blueness(i) > 0.1F ? 0 : paint.opacity(i); });
    return highlands;
  }
  const auto pale = [&](std::size_t i) { return paint.lightness(i) > 0.95F; };
  const bool on_white = paint.share(pale) > 0.4 && paint.share(pale) < 1;
  const bool ink = paint.share([&](std::size_t i) { return paint.lightness(i) > 0.2F; }) == 0 &&
                   paint.share([](std::size_t) { return true; }) < 1;
  if (on_white) notes.emplace_back("the heights are mostly white, so they are taken as darker for higher");
  return map_cells(paint.size(), [&](std::size_t i) {
    return paint.opacity(i) * (on_white || ink ? 1 - paint.lightness(i) : paint.lightness(i));
  });
}

}  // namespace hogback
