#include "landform/sand_drift.h"

#include <cmath>

#include "filter/blur.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// The rates of the model. The angle of repose is that of dry sand, and the rest were chosen by eye.
struct SandTransport {
  /// The depth of sand that the wind can carry over level ground.
  static constexpr float kLevelFlux = 0.6F;
  /// The shares by which that grows for each unit of height above the surroundings, and for a slope of 1.
  /// The first flattens a dune and the second makes it grow.
  static constexpr float kPerHeight = 0.26F;
  static constexpr float kPerSlope = 4.8F;
  /// The wind gains no more speed on a slope steeper than this.
  static constexpr float kSteepestSpeedUp = 0.62F;
  /// The size of the surroundings in cells, and how often they are measured again.
  static constexpr double kSurroundingsBlur = 7;
  static constexpr int kGustsPerBlur = 10;
  /// The share of its spare capacity that clean wind takes up in a cell, and the further share for each full
  /// load, as grains knock others loose. The second gives a dune its gentle toe.
  static constexpr float kFirstPickUp = 0.045F;
  static constexpr float kPickUp = 0.075F;
  /// The limit on that share, whether sand is taken up or dropped.
  static constexpr float kMostExchange = 0.8F;
  /// The slope at which the top of the still air descends behind a crest.
  static constexpr float kShelterSlope = 0.3F;
  /// For each unit of depth of still air, the share of the capacity that is lost, and the further share of
  /// the load that drops.
  static constexpr float kShelterEffect = 4;
  /// The angle of repose, 32°.
  static constexpr float kReposeSlope = 0.62F / SandDrift::kRise;
  /// The share of the rise beyond that angle which slides in one round, and the share of any rise which
  /// creeps. Creep smooths away ripples of one cell.
  static constexpr float kSlideRate = 0.23F;
  static constexpr float kCreep = 0.025F;
};

/// out[x] = `combine`(row[x], row[x + step]), where the row is a ring and `step` is 1 or -1.
template <class Combine>
void with_next(const float* row, int width, int step, float* out, const Combine& combine) {
  for (int x = step > 0 ? 0 : 1; x < (step > 0 ? width - 1 : width); ++x)
    out[x] = combine(row[x], row[x + step]);
  const int end = step > 0 ? width - 1 : 0;
  out[end] = combine(row[end], row[width - 1 - end]);
}

template <class Body>
void for_rows_wide(int rows, const Body& body) {
  for_rows(rows, [&](int y) { with_best_simd([&] { body(y); }); });
}

/// The sand that slides toward a neighbour which is `rise` higher, where `across` is the slope at right
/// angles. Neither cell gives more than a quarter of its sand to one side, so no depth turns negative.
float slump_flux(float rise, float across, float here, float there) {
  const float slope = std::sqrt(rise * rise + across * across) + 1e-9F;
  const float moved =
      -rise * (SandTransport::kSlideRate * std::max(1 - SandTransport::kReposeSlope / slope, 0.0F) +
               SandTransport::kCreep);
  return std::min(std::max(moved, -0.25F * there), 0.25F * here);
}

}  // namespace

SandDrift::SandDrift(const Field& floor, Field sand)
    : sand_(std::move(sand)),
      floor_east_(map_points(
          floor.size(),
          [&](int x, int y) { return floor(std::min(x + 1, floor.width() - 1), y) - floor(x, y); })),
      floor_south_(map_points(
          floor.size(),
          [&](int x, int y) { return floor(x, std::min(y + 1, floor.height() - 1)) - floor(x, y); })),
      east_(floor.size()),
      south_(floor.size()),
      flux_east_(floor.size()),
      flux_south_(floor.size()),
      airborne_(floor.width()),
      shelter_(floor.width()) {}

void SandDrift::blow(float aside) {
  if (gusts_++ % SandTransport::kGustsPerBlur == 0)
    mean_depth_ = blur(sand_, SandTransport::kSurroundingsBlur);
  const int width = sand_.width();
  const float share = std::abs(aside);
  const auto upwind = [&](const float* row, std::vector<float>& out) {
    with_next(row, width, aside > 0 ? -1 : 1, out.data(),
              [share](float own, float next) { return own + share * (next - own); });
  };
  const float run = std::sqrt(1 + aside * aside);
  std::vector<float> before(sand_.row(row_before(0)), sand_.row(row_before(0)) + width);
  std::vector<float> behind(width);
  std::vector<float> load(width);
  std::vector<float> still(width);
  const auto cross_row = [&, width, aside, run](int y) {
    upwind(before.data(), behind);
    upwind(airborne_.data(), load);
    upwind(shelter_.data(), still);
    float* sand = sand_.row(y);
    std::copy_n(sand, width, before.begin());
    const float* east = floor_east_.row(y);
    const float* south = floor_south_.row(row_before(y));
    const float* mean_depth = mean_depth_.row(y);
    for (int x = 0; x < width; ++x) {
      const float rise = sand[x] - behind[x] + south[x] + aside * east[x];
      still[x] = std::max(still[x] - rise - SandTransport::kShelterSlope * run, 0.0F);
      const float speed =
          1 + SandTransport::kPerHeight * (sand[x] - mean_depth[x]) +
          SandTransport::kPerSlope * std::min(rise / run, float{SandTransport::kSteepestSpeedUp});
      const float capacity = SandTransport::kLevelFlux * std::max(speed, 0.0F) *
                             std::max(1 - SandTransport::kShelterEffect * still[x], 0.0F);
      behind[x] = std::min(
          (capacity - load[x]) * std::min(SandTransport::kFirstPickUp +
                                              SandTransport::kPickUp * load[x] / SandTransport::kLevelFlux +
                                              SandTransport::kShelterEffect * still[x],
                                          float{SandTransport::kMostExchange}),
          sand[x]);
    }
    for (int x = 0; x < width; ++x) sand[x] -= behind[x];
    for (int x = 0; x < width; ++x) airborne_[x] = load[x] + behind[x];
    std::swap(still, shelter_);
  };
  for (int y = 0; y < sand_.height(); ++y) with_best_simd([&] { cross_row(y); });
}

void SandDrift::slump() {
  const int width = sand_.width();
  for_rows_wide(sand_.height(), [&, width](int y) {
    const float* sand = sand_.row(y);
    const float* below = sand_.row(row_after(y));
    const float* floor_east = floor_east_.row(y);
    const float* floor_south = floor_south_.row(y);
    float* east = east_.row(y);
    float* south = south_.row(y);
    with_next(sand, width, 1, east, [](float own, float next) { return next - own; });
    for (int x = 0; x < width; ++x) east[x] += floor_east[x];
    for (int x = 0; x < width; ++x) south[x] = below[x] - sand[x] + floor_south[x];
  });
  for_rows_wide(sand_.height(), [&, width](int y) {
    const float* sand = sand_.row(y);
    const float* below = sand_.row(row_after(y));
    const float* east = east_.row(y);
    const float* south = south_.row(y);
    std::vector<float> pair(width);
    std::vector<float> across(width);
    std::vector<float> beside(width);
    const auto find_across = [&](const float* first, const float* second, int step) {
      for (int x = 0; x < width; ++x) pair[x] = first[x] + second[x];
      with_next(pair.data(), width, step, across.data(),
                [](float own, float next) { return (own + next) / 4; });
    };
    with_next(sand, width, 1, beside.data(), [](float, float next) { return next; });
    find_across(south, south_.row(row_before(y)), 1);
    float* flux = flux_east_.row(y);
    for (int x = 0; x < width; ++x) flux[x] = slump_flux(east[x], across[x], sand[x], beside[x]);
    find_across(east, east_.row(row_after(y)), -1);
    flux = flux_south_.row(y);
    for (int x = 0; x < width; ++x) flux[x] = slump_flux(south[x], across[x], sand[x], below[x]);
  });
  for_rows_wide(sand_.height(), [&, width](int y) {
    float* sand = sand_.row(y);
    float* gain = east_.row(y);
    const float* in = flux_south_.row(row_before(y));
    const float* out = flux_south_.row(y);
    with_next(flux_east_.row(y), width, -1, gain, [](float own, float next) { return next - own; });
    for (int x = 0; x < width; ++x) sand[x] = std::max(sand[x] + gain[x] + in[x] - out[x], 0.0F);
  });
}

Field SandDrift::finish() {
  // Airborne sand is spread in proportion to depth. Dropped where it is, it would make a ridge along the
  // edge.
  const double lying = sum_cells(sand_.cells(), [&](std::size_t i) { return sand_[i]; });
  const double flying = sum_cells(airborne_.size(), [&](std::size_t x) { return airborne_[x]; });
  const auto scale = static_cast<float>(lying > 1e-9 ? flying / lying : 0);
  for_cells(sand_.cells(), [&](std::size_t i) { sand_[i] += sand_[i] * scale; });
  return std::move(sand_);
}

}  // namespace hogback
