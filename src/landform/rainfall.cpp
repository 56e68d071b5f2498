#include "landform/rainfall.h"

#include "core/hash.h"

namespace hogback {
namespace {

using kernels::Box;
using kernels::Drop;

// These set the order in which drops run, so they affect the result. They were not fitted to any data.
/// The side of a tile, in cells.
constexpr int kDropTile = 128;
/// A round has one drop for this many cells, so that no tile erodes far ahead of its neighbours.
constexpr std::uint64_t kCellsPerDrop = 8;
/// A round on a small map still has this many drops.
constexpr std::uint64_t kMinDropsPerRound = 256;

/// The cells by which a drop may stray from its tile. Tiles that run together are a tile apart, so the
/// brushes of their drops never overlap.
constexpr int stray_margin(const kernels::Brush& brush) {
  return kDropTile / 2 - (brush.width - brush.reach) - 2;
}

/// One round of rain. The land is cut into tiles at a random offset, and each block of 2 x 2 tiles has four
/// colours. The tiles of one colour run in parallel, and the colours take turns.
class Round {
 public:
  Round(const Rainfall& rainfall, std::uint64_t number)
      : rainfall_(rainfall),
        seed_(hash(rainfall.seed, number)),
        shift_x_(static_cast<int>(hash(seed_, "x") % kDropTile)),
        shift_y_(static_cast<int>(hash(seed_, "y") % kDropTile)),
        columns_(divide_up(rainfall.size.width - 1 + shift_x_, kDropTile)),
        tiles_(columns_ * divide_up(rainfall.size.height - 1 + shift_y_, kDropTile)) {
    for (std::size_t t = 0; t < tiles_.size(); ++t) {
      const int x = static_cast<int>(t % columns_) * kDropTile - shift_x_;
      const int y = static_cast<int>(t / columns_) * kDropTile - shift_y_;
      const Box& map = rainfall.ground.map;
      tiles_[t].box = {std::max(static_cast<float>(x), map.x0), std::max(static_cast<float>(y), map.y0),
                       std::min(static_cast<float>(x + kDropTile), map.x1),
                       std::min(static_cast<float>(y + kDropTile), map.y1)};
    }
  }

  /// Runs `count` new drops and those in `travelling`, and replaces `travelling` with the drops that strayed
  /// too far from their tile and must go on in the next round.
  void run(std::uint64_t count, std::vector<Drop>& travelling, kernels::DropLedger& ledger,
           const Progress& progress) {
    share_out(count);
    for (const Drop& drop : travelling) {
      const std::size_t column = (static_cast<int>(drop.x) + shift_x_) / kDropTile;
      const std::size_t row = (static_cast<int>(drop.y) + shift_y_) / kDropTile;
      tiles_[row * columns_ + column].drops.push_back(drop);
    }
    travelling.clear();
    for (std::size_t colour = 0; colour < 4; ++colour) {
      std::vector<std::size_t> turn;
      for (std::size_t t = 0; t < tiles_.size(); ++t) {
        if (t % columns_ % 2 + t / columns_ % 2 * 2 == (colour + seed_) % 4) turn.push_back(t);
      }
      for_tasks(turn.size(), [&](std::size_t n) {
        progress.check();
        run_tile(turn[n]);
      });
    }
    for (const Tile& tile : tiles_) {
      ledger.add(tile.ledger);
      travelling.insert(travelling.end(), tile.drops.begin(), tile.drops.end());
    }
  }

 private:
  struct Tile {
    Box box{};
    std::uint64_t new_drops = 0;  // how many new drops fall on it
    std::vector<Drop> drops;      // those that arrive, and after the tile's turn those that leave
    kernels::DropLedger ledger;
  };

  /// Gives each tile its share by area. The shares add up to exactly `count`.
  void share_out(std::uint64_t count) {
    const auto area = [](const Box& box) {
      return static_cast<std::uint64_t>(box.x1 - box.x0) * static_cast<std::uint64_t>(box.y1 - box.y0);
    };
    const std::uint64_t whole = area(rainfall_.ground.map);
    std::uint64_t owed = hash(seed_, "share") % whole;
    for (Tile& tile : tiles_) {
      owed += count * area(tile.box);
      tile.new_drops = owed / whole;
      owed %= whole;
    }
  }

  void run_tile(std::size_t number) {
    Tile& tile = tiles_[number];
    const Box box = tile.box;
    std::vector<Drop> drops = std::exchange(tile.drops, {});
    drops.reserve(drops.size() + tile.new_drops);
    const float last_x = std::nextafter(box.x1, 0.0F);
    const float last_y = std::nextafter(box.y1, 0.0F);
    const std::uint64_t seed = hash(seed_, number);
    for (std::uint64_t n = 0; n < tile.new_drops; ++n) {
      const std::uint64_t bits = hash(seed, n);
      const float x = std::min(box.x0 + (box.x1 - box.x0) * unit_float(bits), last_x);
      const float y = std::min(box.y0 + (box.y1 - box.y0) * unit_float(bits >> 32U), last_y);
      const std::size_t cell =
          static_cast<std::size_t>(y) * rainfall_.size.width + static_cast<std::size_t>(x);
      drops.push_back({.x = x, .y = y, .water = rainfall_.water[cell]});
    }
    const auto margin = static_cast<float>(stray_margin(rainfall_.brush));
    const Box zone{box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
    tile.ledger =
        kernels::run_drops(rainfall_.law, rainfall_.brush, rainfall_.ground, zone, drops, tile.drops);
  }

  const Rainfall& rainfall_;
  std::uint64_t seed_;
  int shift_x_;
  int shift_y_;
  std::size_t columns_;
  std::vector<Tile> tiles_;
};

/// Lowers each rim cell as much as the cell inside it. Drops do not erode on the step by which they leave the
/// map, because that would dig a trench. Without this, the rim would stay as a sill and valleys would silt up
/// behind it.
class OpenRim {
 public:
  OpenRim(const kernels::DropGround& ground, Size size, float lowest) : ground_(ground), lowest_(lowest) {
    if (size.width < 3 || size.height < 3) return;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; x += y == 0 || y == size.height - 1 ? 1 : size.width - 1) {
        const std::ptrdiff_t rim = y * ground.stride + x;
        const std::ptrdiff_t inner =
            std::clamp(y, 1, size.height - 2) * ground.stride + std::clamp(x, 1, size.width - 2);
        cells_.push_back({rim, inner, ground.height[rim] - ground.height[inner]});
      }
    }
  }

  void sink(kernels::DropLedger& ledger) const {
    for (const auto& [rim, inner, rise] : cells_) {
      const float before = ground_.height[rim];
      const float excess = std::max(before - std::max(ground_.height[inner] + rise, lowest_), 0.0F);
      ground_.height[rim] =
          std::max(before - excess * (ground_.erodible != nullptr ? ground_.erodible[rim] : 1),
                   std::min(before, lowest_));
      ledger.eroded += before - ground_.height[rim];
      ledger.carried_off += before - ground_.height[rim];
    }
  }

 private:
  struct Cell {
    std::ptrdiff_t rim;
    std::ptrdiff_t inner;
    float rise;  // from the inner cell to the rim, at the start
  };

  kernels::DropGround ground_;
  float lowest_;
  std::vector<Cell> cells_;
};

}  // namespace

kernels::Brush make_brush(float radius, const kernels::DropLaw& law) {
  const int reach = std::max(static_cast<int>(std::ceil(radius)) - 1, 0);
  const int side = 2 * reach + 1;
  const int width = static_cast<int>(divide_up(side, kernels::kBrushChunk)) * kernels::kBrushChunk;
  kernels::Brush brush{reach, width, std::vector<float>(static_cast<std::size_t>(side) * width)};
  float total = 0;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const float x = static_cast<float>(column - reach) / law.step_x;
      const float y = static_cast<float>(row - reach) / law.step_y;
      total += brush.weights[row * width + column] =
          std::max(std::max(radius, 1.0F) - std::sqrt(x * x + y * y), 0.0F);
    }
  }
  for (float& weight : brush.weights) weight /= total;
  return brush;
}

kernels::DropLedger let_fall(const Rainfall& rainfall, const Progress& progress) {
  kernels::DropLedger ledger;
  if (rainfall.size.width < 2 || rainfall.size.height < 2) return ledger;
  const std::uint64_t per_round =
      std::max<std::uint64_t>(rainfall.size.cells() / kCellsPerDrop, kMinDropsPerRound);
  const OpenRim rim(rainfall.ground, rainfall.size, rainfall.lowest);
  std::vector<Drop> travelling;
  std::uint64_t fallen = 0;
  for (std::uint64_t number = 0; fallen < rainfall.count || !travelling.empty(); ++number) {
    const std::uint64_t count = std::min(per_round, rainfall.count - fallen);
    Round(rainfall, number).run(count, travelling, ledger, progress);
    rim.sink(ledger);
    fallen += count;
    progress.report(static_cast<double>(fallen) / static_cast<double>(rainfall.count));
  }
  return ledger;
}

}  // namespace hogback
