#include "export/targets/frame.h"

#include <limits>

#include "core/math.h"

namespace hogback {
namespace {

/// Keeps the cheapest of the frames that it is offered. It works on the grid turned to be at least as wide as
/// it is deep.
class FrameSearch {
 public:
  FrameSearch(const Grid& grid, const FrameRules& rules)
      : wide_{grid.size, grid.cell_x, grid.cell_y}, rules_(rules) {
    tall_ = wide_.span(grid.size.height) * grid.cell_y > wide_.span(grid.size.width) * grid.cell_x;
    if (tall_) wide_ = {turned(grid.size), grid.cell_y, grid.cell_x};
  }

  /// The land fills this many blocks exactly.
  void offer_blocks(int step, int blocks) {
    const double finer =
        static_cast<double>(blocks * step + rules_.shared - 1) / wide_.span(wide_.size.width);
    offer(step, wide_.cell_x / finer, finer);
  }

  void offer_cell(int step, double cell) { offer(step, cell, wide_.cell_x / cell); }

  [[nodiscard]] const Frame& best() const { return best_; }

 private:
  static Size turned(Size size) { return {size.height, size.width}; }

  void offer(int step, double cell, double finer) {
    const double columns = wide_.span(wide_.size.width) * finer;
    const double rows = wide_.span(wide_.size.height) * wide_.cell_y / cell;
    const auto samples = [](double cells) { return std::max(static_cast<int>(std::lround(cells)), 1) + 1; };
    const auto blocks_for = [&](int side) { return (side - rules_.shared + step - 1) / step; };
    const Size land{samples(columns), samples(rows)};
    const int across = blocks_for(land.width);
    if (across > rules_.most) return;

    const double resampling = math::log(finer) * (finer >= 1 ? 1 : -10);
    const double stretch = std::abs(land.height - 1 - rows) / std::max(rows, 1.0);
    const int least = blocks_for(land.height);
    for (int down = least; down <= std::clamp(across, least, least + rules_.spare); ++down) {
      Frame frame{{across * step + rules_.shared, down * step + rules_.shared},
                  land,
                  cell,
                  cell,
                  step,
                  {across, down}};
      const double untouched = land == wide_.size ? 0.3 + (frame.size == land) : 0;
      for (Size* size : {&frame.size, &frame.land, &frame.blocks}) {
        if (tall_) *size = turned(*size);
      }
      const double cost =
          resampling + 10 * stretch + 1.5 * frame.padding() - untouched + rules_.penalty(frame);
      if (cost >= cost_) continue;
      best_ = frame;
      cost_ = cost;
    }
  }

  Grid wide_;
  const FrameRules& rules_;
  bool tall_ = false;
  Frame best_{};
  double cost_ = std::numeric_limits<double>::infinity();
};

}  // namespace

Window TileLayout::samples_of(const Window& tiles) const {
  const int shared = tiling ? tiling->shared : 0;
  const int across = (frame.size.width - shared) / count().width;
  const int down = (frame.size.height - shared) / count().height;
  return {tiles.x * across,
          tiles.y * down,
          {tiles.size.width * across + shared, tiles.size.height * down + shared}};
}

Frame best_frame(const Grid& grid, const FrameRules& rules) {
  // Land that is too large to hold is written in tiles, and so its frame need not be held either.
  const int longest = grid.size.longer_side() > kMaxSide ? kMaxMapSide : kMaxSide;
  FrameSearch search(grid, rules);
  for (const int step : rules.steps) {
    for (int blocks = 1; blocks <= rules.most && blocks * step + rules.shared <= longest; ++blocks)
      search.offer_blocks(step, blocks);
  }
  return search.best();
}

Frame best_frame(const Grid& grid, const FrameRules& rules, const std::vector<double>& cells) {
  FrameSearch search(grid, rules);
  for (const int step : rules.steps) {
    for (const double cell : cells) search.offer_cell(step, cell);
  }
  return search.best();
}

}  // namespace hogback
