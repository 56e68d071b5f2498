#include "render/maps.h"

#include "core/statistics.h"
#include "filter/blur.h"
#include "flow/water.h"
#include "render/canopy.h"
#include "render/hillshade.h"

namespace hogback {
namespace {

constexpr Colour kVoidColour{120, 96, 120};

constexpr std::array kLand{Colour{122, 152, 112}, Colour{148, 168, 120}, Colour{180, 182, 136},
                           Colour{197, 184, 146}, Colour{192, 173, 148}, Colour{204, 195, 184},
                           Colour{238, 237, 234}};
/// Metres. On finer cells, the water of streams shows by itself.
constexpr double kFinestInkedCell = 8;
constexpr Colour kRiver{62, 116, 176};
constexpr Colour kRoadInk{140, 62, 42};
constexpr std::array kSea{Colour{112, 158, 184}, Colour{52, 96, 140}};

/// What is drawn under and over the hillshade. The values were chosen by eye.
struct MapLook {
  float wooded_range = 1.8F;     ///< stretches kLand over this many times the relief on wooded land
  float colour_scale = 290;      ///< turns a terrain's own sRGB colour into bytes, a little brightened
  float samples_per_pen = 1024;  ///< the river pen is 1 pixel wide on a map with this many samples a side
  float least_pen = 0.8F;        ///< pixels
  float river_start = 0.125F;    ///< a river shows once the fourth root of its share of the map exceeds this
  float river_gain = 7.5F;       ///< pens of width for each unit by which it does
  float drawn_river = 1.1F;      ///< the least width of a river on the layer `drawn`, in pens
  double river_blur = 0.55;      ///< the sigma that spreads a river's ink, in pens
  double moved_quantile = 0.98;  ///< the quantile of erosion or deposition that gets the full colour
  float moved_ambient = 0.6F;    ///< the brightness of the sediment map in full shade
  float moved_shading = 0.4F;    ///< added to that on level ground
};
constexpr MapLook kMapLook;

/// Maps `low` to 0 and `high` to 1, linearly. If they are equal, every value maps to 0.5.
class ContrastStretch {
 public:
  ContrastStretch(float low, float high)
      : low_(low), step_(high - low > 1e-30F ? 1 / (high - low) : 0), base_(step_ > 0 ? 0 : 0.5F) {}
  float operator()(float value) const { return base_ + or_zero(value - low_) * step_; }

 private:
  float low_;
  float step_;
  float base_;
};

void cover_voids(PaintedRow& row, const float* height) {
  row.cover(kVoidColour, [height](std::size_t x) { return is_void(height[x]); });
}

bool inks_rivers(const Terrain& terrain) {
  return terrain.has(kFlow) && terrain.has(kWaters) &&
         !(has_ground_layers(terrain) && terrain.grid().widest_cell() < kFinestInkedCell);
}

/// Returns how much of each pixel a river covers, or nothing where rivers are not inked.
Field river_ink(const Terrain& terrain) {
  if (!inks_rivers(terrain)) return {};
  const Field* flow = terrain.find(kFlow);
  const Field* drawn = terrain.find(kDrawn);
  const auto extent = static_cast<float>(terrain.grid().map_extent());
  const float pen = std::max(static_cast<float>(terrain.size().longer_side()) / kMapLook.samples_per_pen,
                             float{kMapLook.least_pen});
  const Field widths =
      map_cells_wide(terrain.size(), [=, area = flow->data(), line = Values(drawn, 0)](std::size_t i) {
        const float size = std::sqrt(std::sqrt(std::max(area[i], 0.0F)) / extent);
        return pen *
               std::max(kMapLook.river_gain * (size - kMapLook.river_start), kMapLook.drawn_river * line[i]);
      });
  return blur(widths, kMapLook.river_blur * pen);
}

}  // namespace

std::vector<std::string> shaded_relief_layers(const Grid& grid, const std::vector<std::string>& made) {
  Terrain outline(grid, Terrain::Layers());
  outline.withhold(made);
  std::vector<std::string_view> names{kWaterDepth, kRiverDepth, kRoad, kColour[0], kColour[1], kColour[2]};
  if (inks_rivers(outline)) names.insert(names.end(), {kFlow, kDrawn});
  return {names.begin(), names.end()};
}

Picture shaded_relief(const Terrain& terrain) {
  const Field& height = terrain.height();
  const Statistics range = statistics(height);
  const float shore = std::max(terrain.grid().sea_level.value_or(range.min), range.min);
  const Hillshade hillshade(terrain);
  const std::array waters{terrain.find(kWaterDepth),
                          has_running_water(terrain) ? terrain.find(kRiverDepth) : nullptr};
  const std::array colour{terrain.find(kColour[0]), terrain.find(kColour[1]), terrain.find(kColour[2])};
  const bool coloured = std::find(colour.begin(), colour.end(), nullptr) == colour.end();
  // Wooded hills stop short of the ramp's white end, which would look like snow.
  const bool wooded = terrain.has(kVegetation) && !terrain.has(kSnowCover);
  const float top = wooded ? shore + kMapLook.wooded_range * (range.max - shore) : range.max;
  const Field rivers = river_ink(terrain);
  const Field* roads = has_feature(terrain.features(), Feature::Kind::road) ? terrain.find(kRoad) : nullptr;
  Picture picture = paint_rows(terrain.size(), [&](PaintedRow& row, int y) {
    const float* here = height.row(y);
    if (coloured) {
      row.coat([red = colour[0]->row(y), green = colour[1]->row(y), blue = colour[2]->row(y)](std::size_t x,
                                                                                              Colour) {
        return Colour{quick_srgb(red[x]), quick_srgb(green[x]), quick_srgb(blue[x])} * kMapLook.colour_scale;
      });
    } else {
      row.coat([here, scale = ContrastStretch(shore, top)](std::size_t x, Colour) {
        return ramp(kLand, scale(here[x]));
      });
    }
    hillshade.apply(row, y, [](Colour tint, Colour lit) { return tint * lit; });
    if (!rivers.empty())
      row.coat([ink = rivers.row(y)](std::size_t x, Colour land) {
        return mix(land, kRiver, std::min(ink[x], 1.0F));
      });
    for (const Field* water : waters) {
      if (water != nullptr)
        row.cover(kSea.front(), [depth = water->row(y)](std::size_t x) { return depth[x] > 0; });
    }
    if (roads != nullptr)
      row.cover(kRoadInk, [road = roads->row(y)](std::size_t x) { return road[x] >= 0.5F; });
    if (hillshade.sites().empty()) return;
    row.coat([here, sites = hillshade.sites().row(y), scale = ContrastStretch(range.min, shore)](
                 std::size_t x, Colour land) {
      return mix(land, ramp(kSea, 1 - scale(here[x])), sites[x] == Site::sea ? 1.0F : 0.0F);
    });
    cover_voids(row, here);
  });
  paint_scatters(picture, terrain);
  return picture;
}

Grey grey_height(const Terrain& terrain) {
  const Statistics range = statistics(terrain.height());
  Grey grey(terrain.size());
  for_cells_wide(grey.cells(), [out = grey.data(), height = terrain.height().data(),
                                scale = ContrastStretch(range.min, range.max)](std::size_t i) {
    out[i] = to_byte(scale(height[i]));
  });
  return grey;
}

Picture plain_height(const Terrain& terrain) {
  const Grey grey = grey_height(terrain);
  return map_cells<Pixel>(terrain.size(), [&](std::size_t i) {
    return is_void(terrain.height()[i]) ? kVoidColour.pixel() : Pixel{grey[i], grey[i], grey[i]};
  });
}

Picture sediment_moved(const Terrain& terrain) {
  static constexpr std::array kMoved{Colour{24, 78, 160}, Colour{112, 170, 214}, Colour{244, 242, 236},
                                     Colour{236, 156, 110}, Colour{170, 36, 36}};
  const auto lost = [wear = Values(terrain.find(kWear), 0), deposit = Values(terrain.find(kDeposit), 0)](
                        std::size_t i) { return wear[i] - deposit[i]; };
  // Erosion and deposition share one scale. A quantile sets it, so that a few deep cuts do not fade the rest.
  const float full = sampled_quantile(terrain.size(), kMapLook.moved_quantile, [&](std::size_t i) {
    return lost(i) != 0 ? std::abs(lost(i)) : kVoid;
  });
  const Hillshade hillshade(terrain);
  return paint_rows(terrain.size(), [&](PaintedRow& row, int y) {
    row.coat([lost, first = terrain.height().index(0, y), scale = ContrastStretch(-full, full)](
                 std::size_t x, Colour) { return ramp(kMoved, scale(lost(first + x))); });
    hillshade.apply(row, y, [](Colour tint, Colour lit) {
      return tint * (kMapLook.moved_ambient + kMapLook.moved_shading * lit.g);
    });
    if (!hillshade.sites().empty()) cover_voids(row, terrain.height().row(y));
  });
}

Picture understood(const Terrain& terrain) {
  constexpr std::array kGround{Colour{244, 239, 219}, Colour{160, 120, 78}};
  constexpr std::array kWater{Colour{}, Colour{0, 110, 255}, Colour{40, 180, 180}, Colour{22, 52, 104}};
  const Field& waters = terrain.layer(kWaters);
  const Field* highlands = terrain.find(kHighlands);
  return map_cells<Pixel>(terrain.size(), [&](std::size_t i) {
    const Water water = water_of(waters[i]);
    if (water != Water::none) return kWater[static_cast<std::size_t>(water)].pixel();
    return ramp(kGround, highlands != nullptr ? (*highlands)[i] : 0).pixel();
  });
}

Picture srgb_picture(const Terrain& terrain) {
  const std::array channels{&terrain.layer(kColour[0]), &terrain.layer(kColour[1]),
                            &terrain.layer(kColour[2])};
  Picture picture(terrain.size());
  for_cells(picture.cells(), [&](std::size_t i) {
    picture[i] = {srgb_byte((*channels[0])[i]), srgb_byte((*channels[1])[i]), srgb_byte((*channels[2])[i])};
  });
  return picture;
}

}  // namespace hogback
