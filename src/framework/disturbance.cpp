#include "framework/disturbance.h"

#include <fmt/format.h>

#include "landform/placed/geometry.h"

namespace hogback {
namespace {

/// Metres by which a feature may move unremarked. A summit may also move by this share of its height.
constexpr float kUnremarked = 1;
constexpr float kSummitShare = 0.01F;

/// Places on a lattice within an area.
std::vector<Station> stations_within(const std::vector<Station>& corners) {
  const Points outline = places_of(corners);
  constexpr int kSide = 24;
  const auto [west, east] =
      std::minmax_element(outline.begin(), outline.end(), [](Point a, Point b) { return a.x < b.x; });
  const auto [north, south] =
      std::minmax_element(outline.begin(), outline.end(), [](Point a, Point b) { return a.y < b.y; });
  const MapFrame frame{
      {west->x, north->y}, (east->x - west->x) / kSide + 1e-9, (south->y - north->y) / kSide + 1e-9};
  const Field outside = outline_distance(frame, {0, 0, {kSide, kSide}}, outline, frame.cell_x);
  std::vector<Station> places;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      if (outside(x, y) < 0) places.push_back({frame.at(x, y), corners.front().height});
    }
  }
  return places;
}

}  // namespace

std::vector<std::string> notes_on_disturbance(const Terrain& before, const Field& after) {
  const MapFrame frame = MapFrame::of(before.grid());
  std::vector<std::string> notes;
  for (const Feature& feature : before.features()) {
    const bool top = feature.kind == Feature::Kind::summit || feature.kind == Feature::Kind::crest;
    const bool area = feature.kind == Feature::Kind::area;
    std::pair<float, Point> most{0, {}};
    for (const Station& station : area ? stations_within(feature.line) : feature.line) {
      const auto [at, level] = std::pair(station.at, station.height);
      const auto x = static_cast<int>(std::lround(frame.column(at)));
      const auto y = static_cast<int>(std::lround(frame.row(at)));
      if (!after.contains(x, y)) continue;
      const std::size_t i = after.index(x, y);
      const float old = before.height()[i];
      const float moved = std::abs(after[i] - old);
      // Part of an outline may have been left out, and the line of a road may pass between its samples.
      const bool counts = top ? moved > kSummitShare * std::abs(old)
                              : std::abs(old - level) < kUnremarked || (area && old < level);
      if (counts && moved > std::max(most.first, kUnremarked)) most = {moved, at};
    }
    if (most.first > 0) {
      notes.push_back(
          fmt::format("it moves the land under '{0}', by {1:.0f} m at [{2:.0f}, {3:.0f}]; to keep '{0}' as "
                      "it was placed, put it after this pass",
                      feature.id, most.first, most.second.x, most.second.y));
    }
  }
  return notes;
}

}  // namespace hogback
