#include "landform/map_reading/paint_colours.h"

#include "core/math.h"
#include "core/statistics.h"
#include "core/vec3.h"
#include "filter/blur.h"
#include "filter/voids.h"

namespace hogback {
namespace {

/// How colours are classed. Channels run from 0 to 1. Except for the weights of luma, the values were chosen
/// by eye.
struct PaintHue {
  /// The usual weights of luma.
  static constexpr float kLumaRed = 0.3F;
  static constexpr float kLumaGreen = 0.59F;
  static constexpr float kLumaBlue = 0.11F;
  /// How far green may exceed blue in a colour that is still blue.
  static constexpr float kTealAllowance = 0.22F;
  /// The ranges over which green's lead over red and over blue makes a colour green.
  static constexpr float kOverRedFrom = -0.02F;
  static constexpr float kOverRedFull = 0.05F;
  static constexpr float kOverBlueFrom = 0.04F;
  static constexpr float kOverBlueFull = 0.1F;
  /// The blueness above which a pixel is blue.
  static constexpr float kBlue = 0.1F;
};

/// Which pixels are water. Shares are of the whole picture. The values were chosen by eye, and the maps in
/// tests/maps check them.
struct PaintedWater {
  /// With more blue than this, water is taken to be blue.
  static constexpr double kLeastBlueShare = 2e-4;
  /// Full wetness is the median blueness of the pixels above the first, held between the other two.
  static constexpr float kFaintBlue = 0.09F;
  static constexpr float kPalestWater = 0.12F;
  static constexpr float kDeepestWater = 0.36F;
  /// The brightness below which a pixel is black, and the share above which black is sea and not ink.
  static constexpr float kBlack = 0.1F;
  static constexpr double kBlackSeaShare = 0.1;
  /// The darkest shade is fully wet if the picture has this much contrast, but no shade lighter than the
  /// second is.
  static constexpr float kLeastContrast = 0.2F;
  static constexpr float kLightestWater = 0.4F;
  /// The quantile of shade that is fully dry, and its least difference from fully wet.
  static constexpr double kLandQuantile = 0.98;
  static constexpr float kLeastLandContrast = 0.3F;
  /// The range of wetness that may be grey mountains.
  static constexpr float kGreyFrom = 0.45F;
  static constexpr float kGreyTo = 0.8F;
  /// Such grey is even where its gradient after a blur of so many pixels, plus a share of its grain, is
  /// under the limit.
  static constexpr double kGreyBlur = 3;
  static constexpr float kGreyGrain = 0.1F;
  static constexpr float kGreyEvenness = 0.004F;
  /// With more even grey than this, all wetness is multiplied by the factor, which makes the grey land.
  static constexpr double kLeastGreyShare = 0.002;
  static constexpr float kGreyDrying = 0.6F;
  /// Land is no drier than this, so that a strong colour does not outweigh a line beside it.
  static constexpr float kLeastWetness = -0.3F;
  /// A pixel is on a thin line if, against a blur of so many pixels, it is this wet and this much wetter
  /// than its surroundings.
  static constexpr double kLineBlur = 2;
  static constexpr float kLineWetness = 0.22F;
  static constexpr float kLineContrast = 0.14F;
};

/// Which land is high. The values were chosen by eye, and the maps in tests/maps check them.
struct PaintedHighlands {
  /// A map is coloured as an atlas if more than this share of its land is green.
  static constexpr double kAtlasGreenShare = 0.3;
  /// The lightness of the lowlands in an atlas, and its quantile on any other map.
  static constexpr float kAtlasPaper = 0.85F;
  static constexpr double kPaperQuantile = 0.8;
  /// Land starts to rise this much darker than the lowlands, and reaches the top over this range.
  static constexpr float kPaperTolerance = 0.03F;
  static constexpr float kDarknessRange = 0.5F;
  /// In an atlas, the height of the darkest brown, and the range of chroma from a grey peak to coloured
  /// land.
  static constexpr float kAtlasBrown = 0.85F;
  static constexpr float kPeakChroma = 0.08F;
  static constexpr float kSlopeChroma = 0.16F;
  /// Land is ignored within so many pixels of water, plus the picture's width over the second.
  static constexpr float kShorePixels = 3;
  static constexpr float kWidthPerShore = 128;
  /// A map has mountains if land above the first value is more than this share of all its land.
  static constexpr float kHigh = 0.15F;
  static constexpr double kLeastHighShare = 0.004;
  /// A picture of heights is read by colour if pixels above this chroma are more than this share of it.
  static constexpr float kColoured = 0.12F;
  static constexpr double kLeastColouredShare = 0.01;
  /// It is on white paper if pixels above this lightness are more than this share of it.
  static constexpr float kWhite = 0.95F;
  static constexpr double kWhitePaperShare = 0.4;
  /// It is ink on a transparent sheet if no pixel is lighter than this.
  static constexpr float kLightestInk = 0.2F;
};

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
    return PaintHue::kLumaRed * red_[i] + PaintHue::kLumaGreen * green_[i] + PaintHue::kLumaBlue * blue_[i];
  }
  [[nodiscard]] float chroma(std::size_t i) const {
    return brightness(i) - std::min({red_[i], green_[i], blue_[i]});
  }
  /// Positive from teal to navy.
  [[nodiscard]] float blueness(std::size_t i) const {
    return std::min(blue_[i] - red_[i], blue_[i] - green_[i] + PaintHue::kTealAllowance);
  }
  [[nodiscard]] float greenness(std::size_t i) const {
    return math::smoothstep(PaintHue::kOverRedFrom, PaintHue::kOverRedFull, green_[i] - red_[i]) *
           math::smoothstep(PaintHue::kOverBlueFrom, PaintHue::kOverBlueFull, green_[i] - blue_[i]);
  }

  /// The share of all pixels that are opaque and pass a test.
  template <class Test>
  [[nodiscard]] double share(const Test& test) const {
    return sum_cells(size().cells(), [&](std::size_t i) { return opaque(i) && test(i); }) /
           static_cast<double>(size().cells());
  }

  /// The value that `part` of the opaque pixels which pass a test lie below.
  template <class Value, class Test>
  [[nodiscard]] float quantile_where(double part, const Value& value, const Test& test) const {
    return quantile(map_cells(size(), [&](std::size_t i) { return opaque(i) && test(i) ? value(i) : kVoid; }),
                    part);
  }

 private:
  const Field& opacity_;
  const Field& red_;
  const Field& green_;
  const Field& blue_;
};

/// Wetness is 0 on land, 1 on water, and a half at the shore.
Field wetness_by_blue(const Paint& paint) {
  const auto blueness = [&](std::size_t i) { return paint.blueness(i); };
  // A slate grey is not taken for water beside a true blue, and a pale sea still is.
  const float full =
      std::clamp(paint.quantile_where(0.5, blueness,
                                      [&](std::size_t i) { return blueness(i) > PaintedWater::kFaintBlue; }),
                 PaintedWater::kPalestWater, PaintedWater::kDeepestWater);
  const auto black = [&](std::size_t i) { return paint.brightness(i) < PaintedWater::kBlack; };
  const bool black_sea = paint.share(black) > PaintedWater::kBlackSeaShare;
  return map_cells(paint.size(),
                   [&](std::size_t i) { return black_sea && black(i) ? 1 : blueness(i) / full; });
}

/// The same from brightness alone, where water is either `dark` or light.
Field wetness_by_shade(const Paint& paint, bool dark) {
  const Field dryness = map_cells(paint.size(), [&](std::size_t i) {
    return !paint.opaque(i) ? kVoid : dark ? paint.brightness(i) : 1 - paint.lightness(i);
  });
  const Statistics range = statistics(dryness);
  // Over a transparent sea, only what is nearly black can be a river.
  const float wettest = range.voids > 0 || range.max - range.min < PaintedWater::kLeastContrast
                            ? 0
                            : std::min(range.min, PaintedWater::kLightestWater);
  const float driest =
      std::max(quantile(dryness, PaintedWater::kLandQuantile), wettest + PaintedWater::kLeastLandContrast);
  Field wetness = map_cells(paint.size(), [&](std::size_t i) {
    return is_void(dryness[i]) ? 1 : (driest - dryness[i]) / (driest - wettest);
  });
  // Broad areas of an even dark grey are taken for mountains, since the soft edge of painted water would
  // show a gradient.
  const Field smooth = blur(wetness, PaintedWater::kGreyBlur);
  const auto width = static_cast<std::size_t>(paint.size().width);
  const double grey = paint.share([&](std::size_t i) {
    return i > width && wetness[i] > PaintedWater::kGreyFrom && wetness[i] < PaintedWater::kGreyTo &&
           std::abs(smooth[i] - smooth[i - 1]) + std::abs(smooth[i] - smooth[i - width]) +
                   PaintedWater::kGreyGrain * std::abs(smooth[i] - wetness[i]) <
               PaintedWater::kGreyEvenness;
  });
  if (grey > PaintedWater::kLeastGreyShare)
    for_cells(wetness.cells(), [&](std::size_t i) { wetness[i] *= PaintedWater::kGreyDrying; });
  return wetness;
}

Field highlands_by_colour(const Paint& paint, const Marks& land) {
  const auto is_land = [&](std::size_t i) { return land[i] != 0; };
  const auto lightness = [&](std::size_t i) { return paint.lightness(i); };
  // Beside green lowlands, grey and white are peaks, as in an atlas. Otherwise they are bare paper.
  const double green = paint.share([&](std::size_t i) { return is_land(i) && paint.greenness(i) > 0.5F; });
  const bool atlas = green > PaintedHighlands::kAtlasGreenShare * paint.share(is_land);
  const float paper = atlas ? PaintedHighlands::kAtlasPaper
                            : paint.quantile_where(PaintedHighlands::kPaperQuantile, lightness, is_land);
  return bridge_voids(map_cells(paint.size(), [&](std::size_t i) {
    if (!is_land(i) || !paint.opaque(i)) return kVoid;
    const float dark = std::clamp(
        (paper - lightness(i) - PaintedHighlands::kPaperTolerance) / PaintedHighlands::kDarknessRange, 0.0F,
        1.0F);
    const float peak = atlas ? 1 - math::smoothstep(PaintedHighlands::kPeakChroma,
                                                    PaintedHighlands::kSlopeChroma, paint.chroma(i))
                             : 0;
    return std::max(dark * (atlas ? PaintedHighlands::kAtlasBrown : 1), peak) * (1 - paint.greenness(i));
  }));
}

}  // namespace

WetPixels find_wet_pixels(const Terrain& painting, WaterPaint water) {
  const Paint paint(painting);
  const bool automatic = water == WaterPaint::automatic;
  const bool blue = water == WaterPaint::blue || (automatic && paint.share([&](std::size_t i) {
                      return paint.blueness(i) > PaintHue::kBlue;
                    }) > PaintedWater::kLeastBlueShare);
  Field wetness = blue ? wetness_by_blue(paint) : wetness_by_shade(paint, water != WaterPaint::light);
  for_cells(wetness.cells(), [&](std::size_t i) {
    wetness[i] = math::mix(1, std::clamp(wetness[i], PaintedWater::kLeastWetness, 1.0F), paint.opacity(i));
  });
  // A thin line is never at full strength once it is smoothed or compressed, but it stands out from its
  // sides.
  const Field around = blur(wetness, PaintedWater::kLineBlur);
  return {mark_cells(paint.size(),
                     [&](std::size_t i) {
                       return wetness[i] > 0.5F || (wetness[i] > PaintedWater::kLineWetness &&
                                                    wetness[i] - around[i] > PaintedWater::kLineContrast);
                     }),
          automatic && !blue && paint.share([](std::size_t) { return true; }) == 1};
}

Field highlands_on_map(const Terrain& painting, const Marks& wet) {
  // Soft edges and ink outlines beside the water are not mountains.
  const Field distance = proximity(wet).distance;
  const float clear = PaintedHighlands::kShorePixels +
                      static_cast<float>(wet.size().longer_side()) / PaintedHighlands::kWidthPerShore;
  const Paint paint(painting);
  const Marks land = mark_cells(wet.size(), [&](std::size_t i) { return distance[i] > clear; });
  Field highlands = highlands_by_colour(paint, land);
  const double high =
      paint.share([&](std::size_t i) { return land[i] != 0 && highlands[i] > PaintedHighlands::kHigh; });
  return high > PaintedHighlands::kLeastHighShare * paint.share([&](std::size_t i) { return land[i] != 0; })
             ? highlands
             : Field();
}

Field highlands_in_picture(const Terrain& painting, std::vector<std::string>& notes) {
  const Paint paint(painting);
  Field highlands;
  if (paint.share([&](std::size_t i) { return paint.chroma(i) > PaintedHighlands::kColoured; }) >
      PaintedHighlands::kLeastColouredShare) {
    highlands = highlands_by_colour(paint, mark_cells(paint.size(), [](std::size_t) { return true; }));
    for_cells(highlands.cells(), [&](std::size_t i) {
      highlands[i] *= paint.blueness(i) > PaintHue::kBlue ? 0 : paint.opacity(i);
    });
    return highlands;
  }
  const auto pale = [&](std::size_t i) { return paint.lightness(i) > PaintedHighlands::kWhite; };
  const bool on_white = paint.share(pale) > PaintedHighlands::kWhitePaperShare && paint.share(pale) < 1;
  const bool ink = paint.share([&](std::size_t i) {
    return paint.lightness(i) > PaintedHighlands::kLightestInk;
  }) == 0 && paint.share([](std::size_t) { return true; }) < 1;
  if (on_white) notes.emplace_back("the heights are mostly white, so they are taken as darker for higher");
  return map_cells(paint.size(), [&](std::size_t i) {
    return paint.opacity(i) * (on_white || ink ? 1 - paint.lightness(i) : paint.lightness(i));
  });
}

}  // namespace hogback
