#include "landform/placed/patch.h"

#include "core/hash.h"
#include "core/varying.h"
#include "filter/blur.h"
#include "filter/fractal.h"
#include "filter/voids.h"

namespace hogback {
namespace {

struct PatchTuning {
  /// The margin, as a share of the reach and in cells. It shows which streams come from beyond the reach.
  static constexpr double kMargin = 0.25;
  static constexpr double kMarginCells = 3;
  /// A patch runs past the map by at most this share of the map's side, and its land falls there by this
  /// slope.
  static constexpr double kOverhang = 0.3;
  static constexpr double kFall = 0.01;
  /// Ground is held where `protect` is at least this.
  static constexpr float kHolds = 0.9F;
  /// Nothing changes within this many cells of it.
  static constexpr float kHeldMargin = 1.5F;
};

/// The first sample along one axis, and the number of them. It has at least one of the map's.
std::pair<int, int> patch_span(double from, double to, int samples) {
  const double overhang = PatchTuning::kMarginCells + PatchTuning::kOverhang * samples;
  const double spare = std::min(overhang, (kMaxSide - samples) / 2.0 - 1);
  const auto first = static_cast<int>(std::floor(std::clamp(from, -std::max(spare, 0.0), samples - 1.0)));
  const auto last = static_cast<int>(std::ceil(std::clamp(to, 0.0, samples - 1 + std::max(spare, 0.0))));
  return {first, last - first + 1};
}

Window patch_window(const Grid& grid, std::span<const Point> points, double reach) {
  const MapFrame frame = MapFrame::of(grid);
  const double across = (1 + PatchTuning::kMargin) * reach / grid.cell_x + PatchTuning::kMarginCells;
  const double down = (1 + PatchTuning::kMargin) * reach / grid.cell_y + PatchTuning::kMarginCells;
  const auto [west, east] =
      std::minmax_element(points.begin(), points.end(), [](Point a, Point b) { return a.x < b.x; });
  const auto [north, south] =
      std::minmax_element(points.begin(), points.end(), [](Point a, Point b) { return a.y < b.y; });
  const auto [x, width] =
      patch_span(frame.column(*west) - across, frame.column(*east) + across, grid.size.width);
  const auto [y, height] = patch_span(frame.row(*north) - down, frame.row(*south) + down, grid.size.height);
  return {x, y, {width, height}};
}

}  // namespace

Patch::Patch(const Terrain& terrain, std::span<const Point> points, double reach, std::uint64_t seed,
             Progress progress)
    : map_(terrain.size()),
      window_(patch_window(terrain.grid(), points, reach)),
      grid_{window_.size, terrain.grid().cell_x, terrain.grid().cell_y},
      frame_(frame_of(MapFrame::of(terrain.grid()), window_)),
      sea_level_(terrain.grid().sea_level),
      seed_(seed),
      progress_(std::move(progress)),
      land_(window_.size),
      held_(window_.size) {
  const Field& height = terrain.height();
  const Varying water = layer_or_absent(terrain, kWaterDepth);
  const Varying protect = layer_or_absent(terrain, kProtect);
  for_rows(size().height, [&](int y) {
    const int row = std::clamp(window_.y + y, 0, map_.height - 1);
    for (int x = 0; x < size().width; ++x) {
      const int column = std::clamp(window_.x + x, 0, map_.width - 1);
      const double beyond =
          std::abs(window_.x + x - column) * grid_.cell_x + std::abs(window_.y + y - row) * grid_.cell_y;
      const std::size_t i = height.index(column, row);
      land_(x, y) = height[i] + std::clamp(water[i], 0.0F, kMaxHeight) -
                    static_cast<float>(PatchTuning::kFall * beyond);
      held_(x, y) = beyond == 0 && (water[i] > 0 || protect[i] >= PatchTuning::kHolds) ? 1 : 0;
    }
  });
  if (has_voids(land_)) land_ = bridge_voids(std::move(land_));
}

Field Patch::room_beside(const Marks& held) const {
  if (std::find(held.begin(), held.end(), 1) == held.end()) return {size(), 2 * kMaxHeight};
  return map_cells(size(), [&, cells = proximity(held).distance](std::size_t i) {
    return kHeldSlope * cell() * std::max(cells[i] - PatchTuning::kHeldMargin, 0.0F);
  });
}

Window Patch::on_map() const {
  const int x = std::max(-window_.x, 0);
  const int y = std::max(-window_.y, 0);
  return {x,
          y,
          {std::min(size().width, map_.width - window_.x) - x,
           std::min(size().height, map_.height - window_.y) - y}};
}

Field Patch::noise(double wavelength, int octaves, double gain, std::string_view salt) const {
  const double longest = std::max(wavelength, 3.0 * cell());
  return fractal_field(
      {.frequency = grid_.extent() / longest, .octaves = octaves, .gain = gain, .seed = hash(seed_, salt)},
      grid_, progress_);
}

Field Patch::blurred(const Field& field, double sigma) const {
  return blur_broadly(field, grid_, std::clamp(sigma / grid_.extent(), 1e-5, 0.5));
}

void Patch::replace_land(Field land) {
  std::swap(land, land_);
  if (first_land_.empty()) first_land_ = std::move(land);
}

void Patch::add(const Field& change, Field& height) const {
  for_map_cells([&](std::size_t own, std::size_t map) {
    height[map] += change[own] + (first_land_.empty() ? 0 : land_[own] - first_land_[own]);
  });
}

Field layer_to_edit(const Terrain& terrain, std::string_view name) {
  const Field* layer = terrain.find(name);
  return layer != nullptr ? *layer : Field(terrain.size(), 0.0F);
}

}  // namespace hogback
