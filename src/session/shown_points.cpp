#include "session/shown_points.h"

#include <fmt/format.h>

#include "core/palettes.h"
#include "core/statistics.h"
#include "mesh/models.h"
#include "mesh/scatter.h"

namespace hogback::session {
namespace {

constexpr double kMaxPointBudget = 1e6;

/// Distances here are counted in a scatter's own sizes, so that rocks thin out nearer than trees do.
struct Sight {
  /// Beyond this a thing covers less than half a pixel.
  static constexpr double kFarthest = 3000;
  /// Within this a fine model is worth its triangles.
  static constexpr double kFine = 25;
  /// One fine model is allowed for so many points of the budget.
  static constexpr std::size_t kPointsPerFineModel = 200;
  /// Each ring is twice as wide as the last. One more would have too small a share to be evenly spread.
  static constexpr int kRings = 6;
  /// The share of the distance to the last fine model, or to the first thinning, that the eye may move.
  static constexpr double kLeeway = 0.35;
  /// Each try makes its points afresh, so the circle of full density aims this far beyond the budget.
  static constexpr double kOvershoot = 1.6;
  static constexpr double kMostGrowth = 6;
};

struct Eye {
  Point at;  ///< measured as ScatterPoint::at is
  double height;
  double above_land;  ///< from its highest point, or 0
};

struct SeenPoint {
  Point at;
  float size;
  float turn;
  float distance;  ///< in sizes
  float needs;     ///< the least `whole_within` that shows it
  std::size_t scatter;
};

bool covers(const Terrain& window, Point at) {
  const MapFrame frame = MapFrame::of(window.grid());
  const Point end = frame.at(window.size().width - 1, window.size().height - 1);
  return at.x >= frame.origin.x && at.y >= frame.origin.y && at.x < end.x && at.y < end.y;
}

/// Each from the finest land that covers its place.
std::vector<ScatterPoint> finest_points(const std::vector<Terrain>& lands, const Scatter& scatter,
                                        const PointChoice& choice) {
  std::vector<ScatterPoint> points;
  for (std::size_t n = lands.size(); n-- > 0;) {
    const auto finer = std::span(lands).subspan(n + 1);
    std::ranges::copy_if(scatter_points(lands[n], scatter, choice), std::back_inserter(points),
                         [&](const ScatterPoint& point) {
                           return std::ranges::none_of(
                               finer, [&](const Terrain& window) { return covers(window, point.at); });
                         });
    if (covers(lands[n], choice.north_west) && covers(lands[n], choice.south_east)) break;
  }
  return points;
}

/// Adds all of a scatter's points within `whole_within` sizes of the eye, and a falling share of the rest.
void add_seen_points(const std::vector<Terrain>& lands, std::size_t index, const Eye& eye,
                     double whole_within, std::vector<SeenPoint>& seen) {
  const Scatter& scatter = lands[0].scenery().scatters[index];
  double inner = 0;
  for (int ring = 0; ring < Sight::kRings && inner < Sight::kFarthest; ++ring) {
    const double outer = std::min(std::ldexp(whole_within, ring + 1), Sight::kFarthest);
    const double metres = outer * scatter.size;
    const double across = std::sqrt(std::max(metres * metres - eye.above_land * eye.above_land, 0.0));
    const PointChoice choice{std::ldexp(1.0, -2 * ring),
                             {eye.at.x - across, eye.at.y - across},
                             {eye.at.x + across, eye.at.y + across}};
    for (const ScatterPoint& point : finest_points(lands, scatter, choice)) {
      const double distance =
          length(Vec3{static_cast<float>(point.at.x - eye.at.x), static_cast<float>(point.at.y - eye.at.y),
                      static_cast<float>(point.height - eye.height)}) /
          scatter.size;
      const double needs = distance * std::sqrt(double{point.rank});
      if (distance >= inner && distance < outer && needs <= whole_within) {
        seen.push_back({point.at, point.size, point.turn, static_cast<float>(distance),
                        static_cast<float>(needs), index});
      }
    }
    inner = outer;
  }
}

/// Widens the circle of full density until the budget is spent, so that the work follows the budget.
std::vector<SeenPoint> seen_points(const std::vector<Terrain>& lands, const Eye& eye, std::size_t budget) {
  const Terrain& terrain = lands[0];
  std::vector<SeenPoint> seen;
  double within = 0.25;
  for (const Scatter& scatter : terrain.scenery().scatters)
    within = std::min(within, scatter.spacing / scatter.size);
  while (seen.size() < budget && within < 2 * Sight::kFarthest) {
    seen.clear();
    for (std::size_t n = 0; n < terrain.scenery().scatters.size(); ++n)
      add_seen_points(lands, n, eye, within, seen);
    const double short_by = static_cast<double>(budget) / static_cast<double>(seen.size() + 1);
    within *= std::clamp(Sight::kOvershoot * std::sqrt(short_by), Sight::kOvershoot, Sight::kMostGrowth);
  }
  if (seen.size() > budget) {
    std::nth_element(seen.begin(), seen.begin() + static_cast<std::ptrdiff_t>(budget), seen.end(),
                     [](const SeenPoint& a, const SeenPoint& b) { return a.needs < b.needs; });
    seen.resize(budget);
  }
  // Drawn from the nearest, they hide more of each other.
  std::sort(seen.begin(), seen.end(),
            [](const SeenPoint& a, const SeenPoint& b) { return a.distance < b.distance; });
  return seen;
}

template <class Values>
void add_values(Frame& frame, std::string_view name, std::size_t batch, const Values& values) {
  frame.add(fmt::format("{}{}", name, batch), std::as_bytes(std::span(values.data(), values.size())));
}

/// How far the eye may move before other points should be drawn, in metres.
double leeway_of(const std::vector<SeenPoint>& seen, std::size_t fine, const Terrain& terrain) {
  if (seen.empty()) return 0;
  const SeenPoint& last_fine = seen[std::min(fine, seen.size() - 1)];
  return Sight::kLeeway * last_fine.distance * terrain.scenery().scatters[last_fine.scatter].size;
}

/// The distance within which all of the largest things are sent, in metres.
double whole_of(const std::vector<SeenPoint>& seen, std::size_t budget, const Terrain& terrain) {
  float size = 0;
  for (const Scatter& scatter : terrain.scenery().scatters) size = std::max(size, scatter.size);
  if (seen.size() < budget) return Sight::kFarthest * size;
  float needs = 0;
  for (const SeenPoint& point : seen) needs = std::max(needs, point.needs);
  return double{needs} * size;
}

}  // namespace

Terrain for_points(const Terrain& terrain) {
  Terrain part(terrain.grid(), Terrain::Layers{{std::string(kHeight), terrain.share(kHeight)}});
  part.take_placed(terrain);
  for (const Scatter& scatter : terrain.scenery().scatters)
    part.set_shared(scatter.density_layer(), terrain.share(scatter.density_layer()));
  return part;
}

Frame points_frame(const std::vector<Terrain>& lands, const Json& request) {
  const Terrain& terrain = lands.at(0);
  const double asked = request.at("budget");
  if (!(asked >= 1 && asked <= kMaxPointBudget))
    throw InputError(fmt::format("the view can be sent from 1 to {:.0f} points", kMaxPointBudget));
  const auto budget = static_cast<std::size_t>(asked);
  const std::array<double, 3> from = request.at("eye");
  const MapFrame map = MapFrame::of(terrain.grid());
  const Eye eye{{map.origin.x + from[0], map.origin.y + from[1]},
                from[2],
                std::max(from[2] - statistics(terrain.height()).max, 0.0)};
  const std::vector<SeenPoint> seen = seen_points(lands, eye, budget);

  std::map<std::tuple<ModelDetail, std::size_t, int>, std::vector<std::array<float, 4>>> batches;
  const std::size_t most_fine = budget / Sight::kPointsPerFineModel;
  for (std::size_t n = 0; n < seen.size(); ++n) {
    const SeenPoint& point = seen[n];
    const bool fine = n < most_fine && point.distance < Sight::kFine;
    const int variant = static_cast<int>(point.turn) % kModelVariants;
    batches[{fine ? ModelDetail::fine : ModelDetail::coarse, point.scatter, variant}].push_back(
        {static_cast<float>(map.column(point.at) / (terrain.size().width - 1)),
         static_cast<float>(map.row(point.at) / (terrain.size().height - 1)), point.size, point.turn});
  }

  Frame frame({{"type", "points"},
               {"batches", batches.size()},
               {"count", seen.size()},
               {"whole", whole_of(seen, budget, terrain)},
               {"leeway", leeway_of(seen, most_fine, terrain)}});
  std::size_t batch = 0;
  for (const auto& [key, points] : batches) {
    const auto [detail, index, variant] = key;
    const Scatter& scatter = terrain.scenery().scatters[index];
    const Mesh mesh = model_mesh(scatter.model, colour_of(scatter, terrain.scenery()), detail, variant);
    add_values(frame, "positions", batch, mesh.positions);
    add_values(frame, "normals", batch, mesh.normals);
    add_values(frame, "colours", batch, mesh.colours);
    add_values(frame, "triangles", batch, mesh.triangles);
    add_values(frame, "points", batch++, points);
  }
  return frame;
}

}  // namespace hogback::session
