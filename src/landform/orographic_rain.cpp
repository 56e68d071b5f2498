#include "landform/orographic_rain.h"

#include "core/math.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "flow/surface.h"

namespace hogback {
namespace {

/// The scale of the model. The values were chosen by eye.
struct RainShadow {
  /// The samples along the working grid's longer side. Air responds only to the large shapes of the land.
  static constexpr int kSide = 128;
  /// Blurs of the heights and of the result, in cells of that grid.
  static constexpr double kLandBlur = 1.5;
  static constexpr double kRainBlur = 2.5;
  /// The share of the rain that falls even in the deepest shadow.
  static constexpr double kDriestShare = 0.02;
};

}  // namespace

Field orographic_rain(const Terrain& terrain, const RainSettings& settings) {
  const Surface land = resample(make_surface(terrain), terrain.grid().size_for(RainShadow::kSide));
  const Grid& grid = land.grid;
  const Field height = blur(land.height, RainShadow::kLandBlur);
  const double step = grid.extent() / RainShadow::kSide;
  const double east = math::sin_degrees(settings.wind) * step / grid.cell_x;
  const double south = -math::cos_degrees(settings.wind) * step / grid.cell_y;
  const auto fade = static_cast<float>(math::exp(-step / settings.reach));
  std::vector<Place> upwind;
  const auto cells = [](double far) {
    return static_cast<int>(std::lround(std::clamp<double>(far, -RainShadow::kSide, RainShadow::kSide)));
  };
  for (int n = 1; n < 2 * RainShadow::kSide; ++n) upwind.push_back({cells(n * east), cells(n * south)});
  Field rain = map_points(grid.size, [&](int x, int y) {
    float climbed = 0;
    float descended = 0;
    float influence = 1;
    for (const Place offset : upwind) {
      const int u = std::clamp(x + offset.x, 0, grid.size.width - 1);
      const int v = std::clamp(y + offset.y, 0, grid.size.height - 1);
      influence *= fade;
      climbed = std::max(climbed, (height(x, y) - height(u, v)) * influence);
      descended = std::max(descended, (height(u, v) - height(x, y)) * influence);
    }
    return static_cast<float>((1 + settings.lift * climbed / 1000) *
                              (RainShadow::kDriestShare + math::exp(-settings.shadow * descended / 1000)));
  });
  rain = blur(rain, RainShadow::kRainBlur);
  const auto mean = static_cast<float>(sum_cells(rain.cells(), [&](std::size_t i) { return rain[i]; }) /
                                       static_cast<double>(rain.cells()));
  for_cells(rain.cells(), [&](std::size_t i) { rain[i] /= mean; });
  return resample(rain, grid, terrain.size(), Interpolation::spline);
}

}  // namespace hogback
