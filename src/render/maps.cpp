#include "render/maps.h"

#include "core/statistics.h"
#include "filter/blur.h"
#include "flow/surface.h"
#include "render/painted_row.h"

namespace hogback {
namespace {

constexpr Colour kVoidColour{120, 96, 120};

constexpr std::array kLand{Colour{122, 152, 112}, Colour{148, 168, 120}, Colour{180, 182, 136},
                           Colour{197, 184, 146}, Colour{192, 173, 148}, Colour{204, 195, 184},
                           Colour{238, 237, 234}};
constexpr Colour kRiver{62, 116, 176};
constexpr std::array kSea{Colour{112, 158, 184}, Colour{52, 96, 140}};

float or_zero(float value) { return is_void(value) ? 0 : value; }

/// Warm sun and cool sky on each cell; level open ground gets about 1.
class Light {
 public:
  explicit Light(const Terrain& terrain) : grid_(terrain.grid()), height_(&terrain.height()) {
    if (grid_.sea_level || statistics(*height_).voids > 0) {
      surface_ = make_surface(grid_, *height_);
      height_ = &surface_.height;
    }
    const float steep = steep_ground();
    exaggeration_ = steep > 0 ? std::clamp(steep, 0.6F, 1.6F) / std::max(steep, 1e-9F) : 1;
    surroundings_ = blur(*height_, kSurroundings, Beyond::slope);
    // A bridge must not tilt the land beside it.
    for_cells(surface_.height.cells(), [&](std::size_t i) {
      if (is_void(terrain.height()[i])) surface_.height[i] = kVoid;
    });
  }
  Light(const Light&) = delete;
  Light& operator=(const Light&) = delete;
  Light(Light&&) = delete;
  Light& operator=(Light&&) = delete;
  ~Light() = default;

  /// Empty where all is land.
  [[nodiscard]] const Raster<Site>& sites() const { return surface_.sites; }

  /// Gives each pixel `lit(colour, light)`.
  template <class Lit>
  void shine(PaintedRow& row, int y, const Lit& lit) const {
    const GradientRow gradient(*height_, grid_, y);
    row.coat([lit, rise_east = gradient.east.data(), rise_south = gradient.south.data(),
              height = height_->row(y), around = surroundings_.row(y), scale = exaggeration_,
              reach = static_cast<float>(kSurroundings * grid_.widest_cell())](std::size_t x, Colour under) {
      const float east = rise_east[x] * scale;
      const float south = rise_south[x] * scale;
      const float up = 1 / std::sqrt(1 + east * east + south * south);
      const float facing = (0.58F * east + 0.5F * south + 0.643F) * up;
      const float sun = 0.5F * (facing + std::sqrt(facing * facing + 0.02F));  // a soft edge to the shade
      // A cell below its surroundings sees less sky.
      const float hollow = or_zero(around[x] - height[x]) * (scale / reach);
      const float sky = (0.45F + 0.55F * up) * (1 - 0.55F * hollow / (0.6F + std::abs(hollow)));
      return lit(under, Colour{0.98F, 0.94F, 0.85F} * sun + Colour{0.37F, 0.40F, 0.47F} * sky);
    });
  }

 private:
  static constexpr double kSurroundings = 4;  // cells

  /// The slope that a tenth of the sloping ground exceeds.
  [[nodiscard]] float steep_ground() const {
    return spread_quantile(grid_.size, 0.9, [&](std::size_t i) {
      const Gradient rise = gradient_at(*height_, grid_, static_cast<int>(i % grid_.size.width),
                                        static_cast<int>(i / grid_.size.width));
      const float slope = std::sqrt(rise.x * rise.x + rise.y * rise.y);
      return slope > 0 && (sites().empty() || is_ground(sites()[i])) ? slope : kVoid;
    });
  }

  const Grid& grid_;
  Surface surface_;
  const Field* height_;
  Field surroundings_;
  float exaggeration_ = 1;
};

/// Where values lie from `low`, at 0, to `high`, at 1.
class Stretch {
 public:
  Stretch(float low, float high)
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

/// How much of each pixel a river covers. Only a world with the layer `waters` shows its rivers.
Field river_ink(const Terrain& terrain) {
  const Field* flow = terrain.find(kFlow);
  if (flow == nullptr || terrain.find(kWaters) == nullptr) return {};
  const Field* drawn = terrain.find(kDrawn);
  const auto extent = static_cast<float>(terrain.grid().extent());
  const float pen = std::max(static_cast<float>(terrain.size().longer_side()) / 1024, 0.8F);
  const Field widths =
      map_cells_wide(terrain.size(), [=, area = flow->data(), line = Values(drawn, 0)](std::size_t i) {
        const float size = std::sqrt(std::sqrt(std::max(area[i], 0.0F)) / extent);
        return pen * std::max(7.5F * (size - 0.125F), 1.1F * line[i]);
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
  return paint_rows(terrain.size(), [&](PaintedRow& row, int y) {
    const float* here = height.row(y);
    if (coloured) {
      row.coat([red = colour[0]->row(y), green = colour[1]->row(y), blue = colour[2]->row(y)](std::size_t x,
                                                                                              Colour) {
        return Colour{quick_srgb(red[x]), quick_srgb(green[x]), quick_srgb(blue[x])} * 290;
      });
    } else {
      row.coat(
          [here, scale = Stretch(shore, top)](std::size_t x, Colour) { return ramp(kLand, scale(here[x])); });
    }
    light.shine(row, y, [](Colour tint, Colour lit) { return tint * lit; });
    if (!rivers.empty())
      row.coat([ink = rivers.row(y)](std::size_t x, Colour land) {
        return mix(land, kRiver, std::min(ink[x], 1.0F));
      });
    if (lakes != nullptr)
      row.cover(kSea.front(), [depth = lakes->row(y)](std::size_t x) { return depth[x] > 0; });
    if (light.sites().empty()) return;
    row.coat(
        [here, sites = light.sites().row(y), scale = Stretch(range.min, shore)](std::size_t x, Colour land) {
          return mix(land, ramp(kSea, 1 - scale(here[x])), sites[x] == Site::sea ? 1.0F : 0.0F);
        });
    cover_voids(row, here);
  });
}

Grey grey_height(const Terrain& terrain) {
  const Statistics range = statistics(terrain.height());
  Grey grey(terrain.size());
  for_cells_wide(grey.cells(),
                 [out = grey.data(), height = terrain.height().data(), scale = Stretch(range.min, range.max)](
                     std::size_t i) { out[i] = to_byte(scale(height[i])); });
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
  // One scale for both colours, set by a quantile so that a few deep cuts do not fade the rest.
  const float full = spread_quantile(terrain.size(), 0.98,
                                     [&](std::size_t i) { return lost(i) != 0 ? std::abs(lost(i)) : kVoid; });
  const Light light(terrain);
  return paint_rows(terrain.size(), [&](PaintedRow& row, int y) {
    row.coat([lost, first = terrain.height().index(0, y), scale = Stretch(-full, full)](
                 std::size_t x, Colour) { return ramp(kMoved, scale(lost(first + x))); });
    light.shine(row, y, [](Colour tint, Colour lit) { return tint * (0.6F + 0.4F * lit.g); });
    if (!light.sites().empty()) cover_voids(row, terrain.height().row(y));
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
