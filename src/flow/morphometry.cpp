#include "flow/morphometry.h"

#include <mutex>

#include "core/hash.h"
#include "core/math.h"
#include "core/sort.h"
#include "flow/router.h"
#include "flow/water.h"

namespace hogback {
namespace {

// These set how the slope-area plot is binned and fitted. They were chosen by eye.
constexpr double kClassesPerDecade = 5;
constexpr std::size_t kDotsPerClass = 150;
/// Smaller basins are hillslopes, or too coarsely sampled to show a channel.
constexpr double kLeastChannelCells = 50;
/// A class with fewer cells than this is left out of the fit.
constexpr std::size_t kLeastFittedCells = 20;

struct FlowLines {
  Field cells;  ///< drained through each cell; 0 at outlets and off the land
  Field slope;
  Points longest{};
};

FlowLines trace_flow_lines(const Surface& surface, const Progress& progress) {
  Router router(surface, progress);
  router.route();
  FlowLines lines{Field(surface.grid.size, 0.0F), Field(surface.grid.size, 0.0F)};
  std::mutex mutex;
  std::pair<float, std::uint32_t> record{-1, 0};  // the length, and the source to break ties
  router.for_catchments([&](Catchment& river) {
    const auto level = [&](std::size_t k) { return router.water_level(river.cell(k)); };
    const float* area = router.drained_cells(river);
    float* length = river.scratch(1);
    std::fill_n(length, river.outlets(), 0.0F);
    river.upstream([&](std::size_t k) {
      const std::size_t cell = river.cell(k);
      length[k] = length[river.receiver(k)] + router.distance(cell);
      if (surface.sites[cell] != Site::land) return;
      lines.cells[cell] = area[k];
      lines.slope[cell] = std::max(level(k) - level(river.receiver(k)), 0.0F) / router.distance(cell);
    });
    const std::size_t source = std::max_element(length, length + river.size()) - length;
    const std::scoped_lock lock(mutex);
    if (std::pair(length[source], river.cell(source)) <= record) return;
    record = {length[source], river.cell(source)};
    lines.longest = {{0, level(source)}};
    for (std::size_t k = source; k >= river.outlets();) {
      k = river.receiver(k);
      lines.longest.push_back({length[source] - length[k], level(k)});
    }
  });
  return lines;
}

/// Bins the cells by drained area. Each class takes the mean slope and not the median, because in a survey
/// rounded to whole metres most steps along a large river are level.
void classify_areas(const FlowLines& lines, double cell_area, Morphometry& found) {
  std::vector<AreaClass> sums;
  std::vector<Points> dots;
  for (std::size_t i = 0; i < lines.cells.cells(); ++i) {
    check_cancelled_at(i);
    if (lines.cells[i] == 0) continue;
    const double log_cells = math::log(lines.cells[i]);
    const auto number = static_cast<std::size_t>(log_cells * kClassesPerDecade / std::numbers::ln10);
    sums.resize(std::max(sums.size(), number + 1));
    dots.resize(sums.size());
    AreaClass& sum = sums[number];
    // Reservoir sampling, so that every cell of a class is as likely to be shown.
    const std::size_t place = sum.cells < kDotsPerClass ? sum.cells : hash(0, i) % (sum.cells + 1);
    if (sum.cells < kDotsPerClass) dots[number].emplace_back();
    if (place < kDotsPerClass) dots[number][place] = {lines.cells[i] * cell_area, lines.slope[i]};
    sum = {sum.area + log_cells, sum.slope + lines.slope[i], sum.cells + 1};
  }
  for (const AreaClass& sum : sums) {
    const auto cells = static_cast<double>(sum.cells);
    if (cells > 0)
      found.classes.push_back({math::exp(sum.area / cells) * cell_area, sum.slope / cells, sum.cells});
  }
  for (const Points& some : dots) found.scatter.insert(found.scatter.end(), some.begin(), some.end());
}

/// Fits Flint's law by least squares on the logarithms, giving every class the same weight.
std::optional<ChannelFit> fit_channels(std::vector<AreaClass> classes, double cell_area) {
  std::erase_if(classes, [&](const AreaClass& each) {
    return each.area < kLeastChannelCells * cell_area || each.cells < kLeastFittedCells || each.slope <= 0;
  });
  if (classes.size() < 3) return std::nullopt;
  const auto count = static_cast<double>(classes.size());
  Point mean;
  for (const AreaClass& each : classes)
    mean = {mean.x + math::log(each.area) / count, mean.y + math::log(each.slope) / count};
  double covariance = 0;
  double variance = 0;
  for (const AreaClass& each : classes) {
    const double x = math::log(each.area) - mean.x;
    covariance += x * (math::log(each.slope) - mean.y);
    variance += x * x;
  }
  const double concavity = -covariance / variance;
  return ChannelFit{
      math::exp(mean.y + concavity * mean.x), concavity, {classes.front().area, classes.back().area}};
}

void measure_heights(const Surface& surface, Morphometry& found) {
  std::vector<float> heights;
  for (std::size_t i = 0; i < surface.height.cells(); ++i) {
    if (is_ground(surface.sites[i])) heights.push_back(surface.height[i]);
  }
  if (heights.empty()) throw InputError("there is no land to plot: all of it is sea or void");
  sort_by(heights, std::negate());
  constexpr std::size_t kSteps = 200;
  for (std::size_t n = 0; n <= kSteps; ++n)
    found.hypsometry.push_back({static_cast<double>(n) / kSteps, heights[n * (heights.size() - 1) / kSteps]});
  const double mean =
      std::accumulate(heights.begin(), heights.end(), 0.0) / static_cast<double>(heights.size());
  const double range = double{heights.front()} - heights.back();
  found.hypsometric_integral = range > 0 ? (mean - heights.back()) / range : 0;
}

}  // namespace

Morphometry measure_land(const Terrain& terrain, const Progress& progress) {
  const Surface surface = river_surface(terrain, progress);
  Morphometry found;
  measure_heights(surface, found);
  FlowLines lines = trace_flow_lines(surface, progress);
  progress.check();
  classify_areas(lines, surface.grid.cell_area(), found);
  found.channels = fit_channels(found.classes, surface.grid.cell_area());
  found.river = std::move(lines.longest);
  return found;
}

}  // namespace hogback
