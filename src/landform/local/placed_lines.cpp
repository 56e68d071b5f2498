#include "landform/local/placed_lines.h"

#include "landform/local/stream_bed.h"
#include "landform/placed/river_channel.h"
#include "landform/placed/road_surface.h"
#include "landform/placed/summit_hold.h"

namespace hogback::local {
namespace {

/// Chosen by eye. Lengths are in the world's cells.
struct PlacedTuning {
  /// A feature stands if most of it is within this height of the land, plus this many metres.
  static constexpr double kSlack = 0.6;
  static constexpr double kSlackMetres = 2;
  /// A summit is held within this distance.
  static constexpr double kSummitReach = 7;
  /// A placed bed drains an area as if its width were this times the root of that, as a natural one's is.
  static constexpr float kWidth = 0.0052F;
  /// Its bars and cut banks swing by this share of its half-width.
  static constexpr float kSwing = 0.6F;
  /// A ford looks for the road among this many stations on each side of the nearest.
  static constexpr std::size_t kFordSearch = 40;
};

using Kind = Feature::Kind;

/// The world's lattice counts from its first sample.
Point on_lattice(hogback::Point at, const MapFrame& frame) {
  return {static_cast<float>(at.x - frame.origin.x), static_cast<float>(at.y - frame.origin.y)};
}

/// Calls `visit(cell, nearest station)`.
void for_bed_cells(const Feature& river, const Grid& grid,
                   const std::function<void(std::size_t, std::size_t)>& visit) {
  const MapFrame frame = MapFrame::of(grid);
  const Points line = places_of(river.line);
  auto reach = static_cast<float>(grid.widest_cell());
  for (const Station& station : river.line) reach = std::max(reach, station.half_width);
  const Window window = window_around(frame, grid.size, line, reach);
  if (window.size.cells() == 0) return;
  const Nearest near = nearest_on_line(frame, window, line, reach);
  for (int y = 0; y < window.size.height; ++y) {
    for (int x = 0; x < window.size.width; ++x) {
      const auto station = static_cast<std::size_t>(std::lround(near.along(x, y)));
      if (near.distance(x, y) < reach && river.line[station].half_width > 0)
        visit(static_cast<std::size_t>(window.y + y) * grid.size.width + (window.x + x), station);
    }
  }
}

std::size_t nearest_cell(const Grid& grid, Point at) {
  const auto nearest = [](double place, int samples) {
    return static_cast<std::size_t>(std::lround(std::clamp(place, 0.0, samples - 1.0)));
  };
  return nearest(at.y / grid.cell_y, grid.size.height) * grid.size.width +
         nearest(at.x / grid.cell_x, grid.size.width);
}

void add_placed_stream(const Feature& river, const World& world, const Field* flow,
                       std::vector<StreamNode>& nodes, Raster<std::int32_t>& node_of) {
  const Grid& grid = world.grid;
  const MapFrame frame = MapFrame::of(grid);
  const auto cell = static_cast<float>(grid.widest_cell());
  const std::size_t first = nodes.size();
  for (std::size_t n = river.line.size(); n-- > 0;) {
    const Station& station = river.line[n];
    StreamNode node;
    node.at = on_lattice(station.at, frame);
    node.bed_level = station.height;
    node.soft_level = world.rock.bedded() ? world.rock.softened(nearest_cell(grid, node.at), station.height)
                                          : station.height;
    node.fill = station.half_width > 0 ? station.bank_height : 0;
    node.floor_level = station.height + node.fill;
    node.water_depth = kRiverWaterShare * node.fill;
    node.half_width = station.half_width;
    node.floor_half_width = station.half_width > 0 ? station.floor_half_width : 0;
    node.spread = station.half_width > 0 ? station.half_width + 1.5F * cell : 0;
    node.area = 4 * node.half_width * node.half_width / (PlacedTuning::kWidth * PlacedTuning::kWidth);
    node.flow = flow != nullptr ? 0 : node.area;
    node.swing = PlacedTuning::kSwing * node.half_width;
    if (nodes.size() > first) {
      node.phase = nodes.back().phase + (node.at - nodes.back().at).length() / bend_length(node);
      // A lake has no bed.
      if (node.half_width > 0 && nodes.back().half_width > 0)
        node.below = static_cast<std::int32_t>(nodes.size() - 1);
    }
    nodes.push_back(node);
  }
  set_normals(std::span(nodes).subspan(first));
  for_bed_cells(river, grid, [&](std::size_t bed, std::size_t station) {
    const std::size_t node = nodes.size() - 1 - station;
    node_of[bed] = static_cast<std::int32_t>(node);
    if (flow != nullptr) nodes[node].flow = std::max(nodes[node].flow, (*flow)[bed]);
  });
  // Water is routed down one cell of a wide bed, and the nodes lie closer than cells.
  for (std::size_t n = nodes.size() - 1; flow != nullptr && n > first; --n)
    nodes[n - 1].flow = std::max(nodes[n - 1].flow, nodes[n].flow);
}

void ford_streams_on(const std::vector<StreamNode>& streams, const Grid& grid, Feature& road) {
  const MapFrame frame = MapFrame::of(grid);
  std::vector<Station>& line = road.line;
  const double reach = 2 * grid.widest_cell();
  const Window window = window_around(frame, grid.size, places_of(line), reach);
  if (window.size.cells() == 0) return;
  const Nearest near = nearest_on_line(frame, window, places_of(line), reach);
  const auto cross = [](Point a, Point b) { return a.x * b.y - a.y * b.x; };
  for (const StreamNode& node : streams) {
    const int x = static_cast<int>(std::lround(node.at.x / grid.cell_x)) - window.x;
    const int y = static_cast<int>(std::lround(node.at.y / grid.cell_y)) - window.y;
    if (node.below < 0 || !near.distance.contains(x, y) || near.distance(x, y) >= static_cast<float>(reach))
      continue;
    const StreamNode& below = streams[node.below];
    const auto middle = static_cast<std::size_t>(near.along(x, y));
    for (std::size_t n = middle - std::min(middle, PlacedTuning::kFordSearch);
         n + 1 < std::min(line.size(), middle + PlacedTuning::kFordSearch); ++n) {
      const Point start = on_lattice(line[n].at, frame) - node.at;
      const Point step = on_lattice(line[n + 1].at, frame) - on_lattice(line[n].at, frame);
      const float turn = cross(below.at - node.at, step);
      const float down = cross(start, step) / turn;
      const float along = cross(start, below.at - node.at) / turn;
      if (!(down >= 0 && down <= 1 && along >= 0 && along <= 1)) continue;
      for (Station* station : {&line[n], &line[n + 1]})
        station->height = std::min(station->height, math::mix(node.bed_level, below.bed_level, down));
    }
  }
  const auto ease = [&](const Station& from, Station& to) {
    to.height =
        std::min(to.height, from.height + road.max_grade * static_cast<float>(distance(from.at, to.at)));
  };
  for (std::size_t n = 1; n < line.size(); ++n) ease(line[n - 1], line[n]);
  for (std::size_t n = line.size(); n-- > 1;) ease(line[n], line[n - 1]);
}

}  // namespace

Features standing_features(const Terrain& terrain, std::vector<std::string>& lost) {
  const Grid& grid = terrain.grid();
  const double slack = PlacedTuning::kSlackMetres + PlacedTuning::kSlack * grid.widest_cell();
  const auto moved = [&](const Station& station) {
    return on_map(grid, station.at) &&
           std::abs(value_at(terrain.height(), MapFrame::of(grid), station.at) - station.height) > slack;
  };
  Features standing;
  for (Feature feature : terrain.features()) {
    if (feature.kind == Kind::summit || feature.kind == Kind::crest) std::erase_if(feature.line, moved);
    const auto count = static_cast<std::size_t>(
        std::count_if(feature.line.begin(), feature.line.end(),
                      [&](const Station& station) { return station.half_width > 0 && moved(station); }));
    if (4 * count > feature.line.size()) {
      lost.push_back(feature.id);
    } else if (!feature.line.empty()) {
      standing.push_back(std::move(feature));
    }
  }
  return standing;
}

Field cells_from_roads(const Features& features, const Grid& grid, float most) {
  Field cells;
  const auto cell = static_cast<float>(grid.widest_cell());
  for (const Feature& road : features) {
    if (road.kind != Kind::road) continue;
    if (cells.empty()) cells = Field(grid.size, most);
    const float half_width = road.line.front().half_width;
    const Field metres = nearest_on_line(MapFrame::of(grid), {0, 0, grid.size}, places_of(road.line),
                                         half_width + (most + 1) * cell)
                             .distance;
    for_cells(cells.cells(),
              [&](std::size_t i) { cells[i] = std::min(cells[i], (metres[i] - half_width) / cell); });
  }
  return cells;
}

void for_river_cells(const Features& features, const Grid& grid,
                     const std::function<void(std::size_t)>& visit) {
  for (const Feature& river : features) {
    if (river.kind == Kind::river)
      for_bed_cells(river, grid, [&](std::size_t cell, std::size_t /*station*/) { visit(cell); });
  }
}

std::vector<StreamNode> placed_streams(const World& world, const Field* flow, Raster<std::int32_t>& node_of) {
  std::vector<StreamNode> nodes;
  for (const Feature& feature : world.features) {
    if (feature.kind == Kind::river) add_placed_stream(feature, world, flow, nodes, node_of);
  }
  return nodes;
}

void ford_streams(const std::vector<StreamNode>& streams, const Grid& grid, Features& features) {
  for (Feature& feature : features) {
    if (feature.kind == Kind::road) ford_streams_on(streams, grid, feature);
  }
}

void draw_features(const Features& features, double world_cell, Terrain& land) {
  if (features.empty()) return;
  Grid whole = land.grid();
  const Window window{whole.place().x, whole.place().y, whole.size};
  whole.placement.reset();
  const MapFrame frame = MapFrame::of(whole);
  Field height = land.height();
  Field bed(land.size(), 0.0F);
  Field water = land.layer(kRiverDepth);
  Field road(land.size(), 0.0F);
  for (const Feature& feature : features) {
    if (feature.kind == Kind::summit || feature.kind == Kind::crest) {
      for (const Station& summit : feature.line)
        hold_summit(summit, PlacedTuning::kSummitReach * world_cell, feature.kind == Kind::summit, frame,
                    window, height);
    }
    if (feature.kind == Kind::road) lay_road(feature, frame, window, height, road);
  }
  // The water of a stream keeps its level over a ford.
  for_cells(water.cells(), [&](std::size_t i) {
    if (height[i] > land.height()[i]) water[i] = std::max(water[i] - (height[i] - land.height()[i]), 0.0F);
  });
  for (const Feature& feature : features) {
    if (feature.kind == Kind::river)
      cut_channel(feature.line, frame, window, {height, bed, water, land.find(kWaterDepth), whole.sea_level});
  }
  if (has_feature(features, Kind::road)) {
    for (const std::string_view name : {kOutcrop, kTalus}) {
      land.set(name, map_cells(road.size(), [&, &old = land.layer(name)](std::size_t i) {
                 return old[i] * (1 - road[i]);
               }));
    }
    if (land.find(kRoad) != nullptr) land.set(kRoad, std::move(road));
  }
  land.set(kHeight, std::move(height));
  for_cells(bed.cells(),
            [&, &natural = land.layer(kRiverBed)](std::size_t i) { bed[i] = std::max(bed[i], natural[i]); });
  land.set(kRiverBed, std::move(bed));
  land.set(kRiverDepth, std::move(water));
}

}  // namespace hogback::local
