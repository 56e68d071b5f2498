#include "landform/placed/road_surface.h"

#include "landform/placed/road_site.h"

namespace hogback {
namespace {

/// Samples are visited in tiles, and those in blocks, each of which keeps only the links that reach it.
constexpr int kBenchTile = 64;
constexpr int kBenchBlock = 8;
/// A bank keeps its slope up to this many metres. Halfway from there to its reach, its slope has gained three
/// times the second number.
constexpr double kPlainBankHeight = 4;
constexpr double kBankSteepening = 2;

/// The road from one station to the next.
struct BenchLink {
  Point from;
  Point run;
  double inverse;  // of its squared length
  double height;
  double rise;
  double half_width;

  [[nodiscard]] double share_at(Point point) const {
    return std::clamp(dot_product(point - from, run) * inverse, 0.0, 1.0);
  }
  /// Metres beyond the road's edge.
  [[nodiscard]] double outside(Point point, double share) const {
    return distance(point, from + run * share) - half_width;
  }
};

/// Each link allows the ground between two cones, a cutting above and an embankment below. The cones of all
/// links count, and not only the nearest's, so that there is no step halfway between the legs of a hairpin.
class RoadBench {
 public:
  RoadBench(const Feature& road, double least_half_width) {
    const std::vector<Station>& line = road.line;
    double widest = 0;
    for (std::size_t n = 0; n == 0 || n + 1 < line.size(); ++n) {
      const Station& next = line[std::min(n + 1, line.size() - 1)];
      const Point run = next.at - line[n].at;
      links_.push_back({line[n].at, run, 1 / std::max(dot_product(run, run), 1e-30), line[n].height,
                        next.height - line[n].height,
                        std::max<double>(line[n].half_width, least_half_width)});
      widest = std::max<double>(widest, line[n].half_width);
    }
    reach_ = bank_reach(widest);
    slope_ = road.bank_slope;
    plain_ = std::min(kPlainBankHeight / std::max(slope_, 1e-9), reach_ / 2);
  }

  void lay(const MapFrame& frame, const Window& window, Field& height, Field& on_road) const {
    Links all(links_.size());
    std::iota(all.begin(), all.end(), 0);
    const Size size = window.size;
    const Links near_window = reaching(frame, window, all);
    if (near_window.empty()) return;
    const std::size_t across = divide_up(size.width, kBenchTile);
    for_tasks(across * divide_up(size.height, kBenchTile), [&](std::size_t tile) {
      const int left = static_cast<int>(tile % across) * kBenchTile;
      const int top = static_cast<int>(tile / across) * kBenchTile;
      const Links near_tile =
          reaching(frame, {window.x + left, window.y + top, {kBenchTile, kBenchTile}}, near_window);
      if (near_tile.empty()) return;
      for (int y = top; y < std::min(top + kBenchTile, size.height); y += kBenchBlock) {
        for (int x = left; x < std::min(left + kBenchTile, size.width); x += kBenchBlock) {
          const Window block{window.x + x,
                             window.y + y,
                             {std::min(kBenchBlock, size.width - x), std::min(kBenchBlock, size.height - y)}};
          lay_block(frame, window, block, reaching(frame, block, near_tile), height, on_road);
        }
      }
    });
  }

 private:
  using Links = std::vector<std::uint32_t>;

  /// No more than the distance from any sample of the block to the link's edge.
  static double least_outside(const MapFrame& frame, const Window& block, const BenchLink& link) {
    const Point first = frame.at(block.x, block.y);
    const Point middle = between(first, frame.at(block.end_x(), block.end_y()), 0.5);
    return link.outside(middle, link.share_at(middle)) - distance(first, middle) * (1 + 1e-6);
  }

  [[nodiscard]] Links reaching(const MapFrame& frame, const Window& block, const Links& among) const {
    Links near;
    for (const std::uint32_t n : among) {
      if (least_outside(frame, block, links_[n]) < reach_) near.push_back(n);
    }
    return near;
  }

  /// The height of a bank at a distance under `reach_` from the edge. A tall one steepens, as a cutting in
  /// rock or a retaining wall does, so that it meets even a hillside that is steeper than itself.
  [[nodiscard]] double bank_height(double outside) const {
    const double beyond = std::max(outside - plain_, 0.0);
    return slope_ * outside + kBankSteepening * beyond * beyond / (reach_ - outside);
  }

  void lay_block(const MapFrame& frame, const Window& window, const Window& block, const Links& near,
                 Field& height, Field& on_road) const {
    if (near.empty()) return;
    // Most samples lie plainly between all the cones, and are passed over.
    double low = -std::numeric_limits<double>::infinity();
    double high = -low;
    for (const std::uint32_t n : near) {
      const BenchLink& link = links_[n];
      const double outside = least_outside(frame, block, link);
      const double leeway = outside > 0 ? bank_height(outside) - std::abs(link.rise) : -kMaxHeight;
      low = std::max(low, link.height - leeway);
      high = std::min(high, link.height + leeway);
    }
    for (int y = block.y; y < block.end_y(); ++y) {
      for (int x = block.x; x < block.end_x(); ++x) {
        float& ground = height(x - window.x, y - window.y);
        if (is_void(ground) || (ground > low && ground < high)) continue;
        if (lay_sample(frame.at(x, y), near, ground)) on_road(x - window.x, y - window.y) = 1;
      }
    }
  }

  /// Returns whether the sample is on the road.
  bool lay_sample(Point at, const Links& near, float& ground) const {
    double floor = -std::numeric_limits<double>::infinity();
    double ceiling = -floor;
    double least = reach_;
    std::uint32_t nearest = 0;
    for (const std::uint32_t n : near) {
      const BenchLink& link = links_[n];
      const double share = link.share_at(at);
      const double outside = link.outside(at, share);
      if (outside >= reach_) continue;
      if (outside < least) std::tie(least, nearest) = std::pair(outside, n);
      const double bank = bank_height(std::max(outside, 0.0));
      floor = std::max(floor, link.height + link.rise * share - bank);
      ceiling = std::min(ceiling, link.height + link.rise * share + bank);
    }
    if (least <= 0) {
      ground = static_cast<float>(surface_height(at, nearest));
    } else if (floor <= ceiling) {
      ground = static_cast<float>(std::clamp<double>(ground, floor, ceiling));
    } else {
      ground = static_cast<float>(std::clamp(wall_height(at, near), ceiling, floor));
    }
    return least <= 0;
  }

  /// The road is level along lines that fan out evenly round a bend. The nearest point's height would jump on
  /// the inside of each station.
  [[nodiscard]] double surface_height(Point at, std::size_t n) const {
    const auto past = [&](std::size_t station) {
      const BenchLink& before = links_[std::max<std::size_t>(station, 1) - 1];
      const BenchLink& after = links_[std::min(station, links_.size() - 1)];
      const Point place = station < links_.size() ? after.from : after.from + after.run;
      return dot_product(at - place,
                         before.run * std::sqrt(before.inverse) + after.run * std::sqrt(after.inverse));
    };
    if (n > 0 && past(n) < 0) {
      --n;
    } else if (n + 1 < links_.size() && past(n + 1) > 0) {
      ++n;
    }
    const double span = past(n) - past(n + 1);
    const double share = span > 0 ? std::clamp(past(n) / span, 0.0, 1.0) : links_[n].share_at(at);
    return links_[n].height + links_[n].rise * share;
  }

  /// Where two stretches are too close for their banks, the ground goes from the edge of one to the edge of
  /// the other, by inverse distance (Shepard 1968).
  [[nodiscard]] double wall_height(Point at, const Links& near) const {
    double sum = 0;
    double weights = 0;
    for (const std::uint32_t n : near) {
      const BenchLink& link = links_[n];
      const double share = link.share_at(at);
      const double outside = link.outside(at, share);
      if (outside >= reach_) continue;
      const double weight = (reach_ - outside) / outside;
      sum += weight * weight * (link.height + link.rise * share);
      weights += weight * weight;
    }
    return sum / weights;
  }

  std::vector<BenchLink> links_;
  double reach_ = 0;
  double slope_ = 0;
  double plain_ = 0;  // metres from the edge
};

}  // namespace

void lay_road(const Feature& road, const MapFrame& frame, const Window& window, Field& height,
              Field& on_road) {
  // A hair over half a cell, so that a line midway between two rows takes both and not neither.
  const double least_half_width = 0.501 * std::max(frame.cell_x, frame.cell_y);
  if (!road.line.empty()) RoadBench(road, least_half_width).lay(frame, window, height, on_road);
}

void lay_road_unwidened(const Feature& road, const MapFrame& frame, const Window& window, Field& height,
                        Field& on_road) {
  if (!road.line.empty()) RoadBench(road, 0).lay(frame, window, height, on_road);
}

}  // namespace hogback
