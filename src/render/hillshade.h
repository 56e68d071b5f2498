#pragma once

#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/voids.h"
#include "flow/surface.h"
#include "render/painted_row.h"

namespace hogback {

/// The hillshade: a warm sun in the north-west, and a cool sky. The values were chosen by eye.
struct HillshadeLook {
  double steep_quantile = 0.9;  ///< the quantile of slopes that counts as steep
  float least_steep = 0.6F;     ///< rise over run; slopes are scaled until "steep" is in this range
  float most_steep = 1.6F;
  float sun_west = 0.58F;  ///< the unit vector toward the sun, which is 40 degrees high
  float sun_north = 0.5F;
  float sun_up = 0.643F;
  float softness = 0.02F;      ///< rounds off the edge of the shade
  float sky_on_wall = 0.45F;   ///< the share of the sky that a vertical face sees
  float sky_upward = 0.55F;    ///< added to that for level ground
  double surroundings = 4;     ///< the sigma of the blur that hollows are measured against, in cells
  float hollow_shade = 0.55F;  ///< the most skylight that a hollow loses, or a ridge gains
  float half_hollow = 0.6F;    ///< the depth that loses half of that, as a share of `surroundings`
};
inline constexpr HillshadeLook kHillshadeLook;

inline float or_zero(float value) { return is_void(value) ? 0 : value; }

/// Computes a hillshade: the light that the sun and the sky cast on each cell. Level, open ground gets
/// about 1.
class Hillshade {
 public:
  explicit Hillshade(const Terrain& terrain) : grid_(terrain.grid()), height_(&terrain.height()) {
    if (grid_.sea_level || has_voids(*height_)) {
      surface_ = make_surface(grid_, *height_);
      height_ = &surface_.height;
    }
    const float steep = steep_ground();
    exaggeration_ =
        steep > 0 ? std::clamp(steep, float{kHillshadeLook.least_steep}, float{kHillshadeLook.most_steep}) /
                        std::max(steep, 1e-9F)
                  : 1;
    surroundings_ = blur(*height_, kHillshadeLook.surroundings, EdgeMode::slope);
    // The filled voids are made void again, so that they do not affect the slope of the land beside them.
    for_cells_wide(surface_.height.cells(),
                   [filled = surface_.height.data(), given = terrain.height().data()](std::size_t i) {
                     const float own = filled[i];
                     filled[i] = is_void(given[i]) ? kVoid : own;
                   });
  }
  Hillshade(const Hillshade&) = delete;
  Hillshade& operator=(const Hillshade&) = delete;
  Hillshade(Hillshade&&) = delete;
  Hillshade& operator=(Hillshade&&) = delete;
  ~Hillshade() = default;

  /// Returns each cell's site. It is empty if the terrain has neither a sea level nor voids.
  [[nodiscard]] const Raster<Site>& sites() const { return surface_.sites; }

  /// Replaces each pixel of row `y` with `lit(colour, light)`, given its present colour and the light on it.
  template <class Lit>
  void apply(PaintedRow& row, int y, const Lit& lit) const {
    const GradientRow gradient(*height_, grid_, y);
    row.coat([lit, rise_east = gradient.east.data(), rise_south = gradient.south.data(),
              height = height_->row(y), around = surroundings_.row(y), scale = exaggeration_,
              reach = static_cast<float>(kHillshadeLook.surroundings * grid_.widest_cell())](std::size_t x,
                                                                                             Colour under) {
      const float east = rise_east[x] * scale;
      const float south = rise_south[x] * scale;
      const float up = 1 / std::sqrt(1 + east * east + south * south);
      const float facing =
          (kHillshadeLook.sun_west * east + kHillshadeLook.sun_north * south + kHillshadeLook.sun_up) * up;
      const float sun = 0.5F * (facing + std::sqrt(facing * facing + kHillshadeLook.softness));
      // A cell below its surroundings sees less sky. This is a cheap stand-in for ambient occlusion.
      const float hollow = or_zero(around[x] - height[x]) * (scale / reach);
      const float sky =
          (kHillshadeLook.sky_on_wall + kHillshadeLook.sky_upward * up) *
          (1 - kHillshadeLook.hollow_shade * hollow / (kHillshadeLook.half_hollow + std::abs(hollow)));
      return lit(under, Colour{0.98F, 0.94F, 0.85F} * sun + Colour{0.37F, 0.40F, 0.47F} * sky);
    });
  }

 private:
  /// Returns the slope that counts as steep on this land, leaving out level ground and the sea.
  [[nodiscard]] float steep_ground() const {
    return sampled_quantile(grid_.size, kHillshadeLook.steep_quantile, [&](std::size_t i) {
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

}  // namespace hogback
