#include "render/maps.h"

#include "core/srgb.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "flow/surface.h"

namespace hogback {
namespace {

constexpr Colour kVoidColour{120, 96, 120};

constexpr std::array kLand{Colour{122, 152, 112}, Colour{148, 168, 120}, Colour{180, 182, 136},
                           Colour{197, 184, 146}, Colour{192, 173, 148}, Colour{204, 195, 184},
                           Colour{238, 237, 234}};
constexpr Colour kRiver{62, 116, 176};
constexpr std::array kSea{Colour{112, 158, 184}, Colour{52, 96, 140}};

/// Warm sun and cool sky on each cell; level open ground gets about 1.
class Light {
 public:
  explicit Light(const Terrain& terrain) : surface_(make_surface(terrain.grid(), terrain.height())) {
    Field slope = steepness(surface_.height, surface_.grid);
    for_cells(slope.cells(), [&](std::size_t i) {
      if (!is_ground(surface_.sites[i]) || slope[i] == 0) slope[i] = kVoid;
    });
    const float steep = quantile(slope, 0.9);
    exaggeration_ = steep > 0 ? std::clamp(steep, 0.6F, 1.6F) / std::max(steep, 1e-9F) : 1;
    slope = {};
    surroundings_ = blur(surface_.height, kSurroundings, Beyond::slope);
    for_cells(surroundings_.cells(), [&](std::size_t i) {
      if (is_void(terrain.height()[i]))
        surface_.height[i] = kVoid;  // a bridge must not tilt the land beside it
    });
  }

  [[nodiscard]] Site site(int x, int y) const { return surface_.sites(x, y); }

  [[nodiscard]] Colour at(int x, int y) const {
    const Gradient gradient = gradient_at(surface_.height, surface_.grid, x, y);
    const float east = gradient.x * exaggeration_;
    const float south = gradient.y * exaggeration_;
    const float up = 1 / std::sqrt(1 + east * east + south * south);
    const float facing = (0.58F * east + 0.5F * south + 0.643F) * up;
    const float sun = 0.5F * (facing + std::sqrt(facing * facing + 0.02F));  // a soft edge to the shade
    // A cell below its surroundings sees less sky.
    const auto reach = static_cast<float>(kSurroundings * surface_.grid.widest_cell());
    const float hollow = (surroundings_(x, y) - surface_.height(x, y)) * exaggeration_ / reach;
    const float sky = (0.45F + 0.55F * up) * (1 - 0.55F * hollow / (0.6F + std::abs(hollow)));
    return Colour{0.98F, 0.94F, 0.85F} * sun + Colour{0.37F, 0.40F, 0.47F} * sky;
  }

 private:
  static constexpr double kSurroundings = 4;  // cells

  Surface surface_;
  Field surroundings_;
  float exaggeration_ = 1;
};

float share_of(float value, float low, float high) {
  return high > low ? (value - low) / (high - low) : 0.5F;
}

/// How much of each pixel a river covers. Only a world with the layer `waters` shows its rivers.
Field river_ink(const Terrain& terrain) {
  const Field* flow = terrain.find(kFlow);
  if (flow == nullptr || terrain.find(kWaters) == nullptr) return {};
  const Field* drawn = terrain.find(kDrawn);
  const auto extent = static_cast<float>(terrain.grid().extent());
  const float pen = std::max(static_cast<float>(terrain.size().longer_side()) / 1024, 0.8F);
  const Field widths = map_cells(terrain.size(), [&](std::size_t i) {
    const float size = std::sqrt(std::sqrt(std::max((*flow)[i], 0.0F)) / extent);
    return pen * std::max(7.5F * (size - 0.125F), drawn != nullptr ? 1.1F * (*drawn)[i] : 0);
  });
  return blur(widths, 0.55 * pen);
}

}  // namespace

Picture shaded_relief(const Terrain& terrain) {
  const Field& height = terrain.height();
  const Statistics range = statistics(height);
  const float shore = std::max(terrain.grid().sea_level.value_or(range.min), range.min);
  const Light light(terrain);
  const Field* lakes = terrain.find(kWaterDepth);
  const std::array colour{terrain.find(kColour[0]), terrain.find(kColour[1]), terrain.find(kColour[2])};
  const bool coloured = std::find(colour.begin(), colour.end(), nullptr) == colour.end();
  // White would read as snow on wooded hills.
  const bool wooded = terrain.find(kVegetation) != nullptr && terrain.find(kSnowCover) == nullptr;
  const float top = wooded ? shore + 1.8F * (range.max - shore) : range.max;
  const Field rivers = river_ink(terrain);
  return map_points<Pixel>(terrain.size(), [&](int x, int y) {
    const float here = height(x, y);
    if (is_void(here)) return kVoidColour.pixel();
    if (light.site(x, y) == Site::sea) return ramp(kSea, 1 - share_of(here, range.min, shore)).pixel();
    if (lakes != nullptr && (*lakes)(x, y) > 0) return kSea.front().pixel();
    const auto own = [&](std::size_t channel) { return 290 * srgb_from_linear((*colour[channel])(x, y)); };
    const Colour tint = coloured ? Colour{own(0), own(1), own(2)} : ramp(kLand, share_of(here, shore, top));
    const Colour land = tint * light.at(x, y);
    return (rivers.empty() ? land : mix(land, kRiver, std::min(rivers(x, y), 1.0F))).pixel();
  });
}

Picture plain_height(const Terrain& terrain) {
  const Field& height = terrain.height();
  const Statistics range = statistics(height);
  return map_cells<Pixel>(terrain.size(), [&](std::size_t i) {
    if (is_void(height[i])) return kVoidColour.pixel();
    return (Colour{255, 255, 255} * share_of(height[i], range.min, range.max)).pixel();
  });
}

Picture sediment_moved(const Terrain& terrain) {
  constexpr std::array kMoved{Colour{24, 78, 160}, Colour{112, 170, 214}, Colour{244, 242, 236},
                              Colour{236, 156, 110}, Colour{170, 36, 36}};
  const Field* wear = terrain.find(kWear);
  const Field* deposit = terrain.find(kDeposit);
  const auto lost = [&](std::size_t i) {
    return (wear != nullptr ? (*wear)[i] : 0) - (deposit != nullptr ? (*deposit)[i] : 0);
  };
  // One scale for both colours, set by a quantile so that a few deep cuts do not fade the rest.
  const float full = quantile(
      map_cells(terrain.size(), [&](std::size_t i) { return lost(i) != 0 ? std::abs(lost(i)) : kVoid; }),
      0.98);
  const Light light(terrain);
  return map_points<Pixel>(terrain.size(), [&](int x, int y) {
    if (is_void(terrain.height()(x, y))) return kVoidColour.pixel();
    const float shade = 0.6F + 0.4F * light.at(x, y).g;
    return (ramp(kMoved, share_of(lost(terrain.height().index(x, y)), -full, full)) * shade).pixel();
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

}  // namespace hogback
