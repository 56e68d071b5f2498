#include "landform/local/tile.h"

#include "kernels/rows.h"

namespace hogback::local {
namespace {

/// The planes that a thread has freed.
struct SparePlanes {
  SparePlanes() = default;
  SparePlanes(const SparePlanes&) = delete;
  SparePlanes& operator=(const SparePlanes&) = delete;
  SparePlanes(SparePlanes&&) = delete;
  SparePlanes& operator=(SparePlanes&&) = delete;
  ~SparePlanes() {
    while (count > 0) CellAllocator<float>().deallocate(planes[--count], kTileCells);
  }

  std::array<float*, 64> planes{};
  std::size_t count = 0;
};
thread_local SparePlanes spare_planes;

/// The field's rows from `top` to before `end`, each resampled to the tile's columns.
Plane resampled_rows(const Field& field, int top, int end, const kernels::RowTaps& taps) {
  Plane lines(std::max(static_cast<std::size_t>(end - top) * kTileSide, kTileCells));
  // The rows lie far apart in memory, so all are asked for before the first is needed.
  for (int y = top; y < end; ++y) {
    for (int x = taps.first[0]; x < taps.first[kTileSide - 1] + taps.count + 15; x += 16)
      __builtin_prefetch(field.row(y) + std::min(x, field.width() - 1));
  }
  for (int y = top; y < end; ++y) {
    kernels::resample_row({field.row(y), static_cast<std::size_t>(field.width())}, taps,
                          &lines[static_cast<std::size_t>(y - top) * kTileSide]);
  }
  return lines;
}

/// The plane whose rows have the values `value(column)`, for the `value` that `for_row(row)` gives.
template <class ForRow>
Plane map_tile_rows(const ForRow& for_row) {
  Plane plane(kTileCells);
  with_best_simd([for_row, out = plane.data()] {
    for (std::size_t row = 0; row < kTileSide; ++row) {
      const auto value = for_row(row);
      HOGBACK_INDEPENDENT_LOOP
      for (std::size_t i = 0; i < kTileSide; ++i) out[row * kTileSide + i] = value(i);
    }
  });
  return plane;
}

}  // namespace

float* PlaneAllocator::allocate(std::size_t count) {
  SparePlanes& spare = spare_planes;
  return count == kTileCells && spare.count > 0 ? spare.planes[--spare.count]
                                                : CellAllocator<float>().allocate(count);
}

void PlaneAllocator::deallocate(float* memory, std::size_t count) noexcept {
  SparePlanes& spare = spare_planes;
  if (count != kTileCells || spare.count == spare.planes.size())
    return CellAllocator<float>().deallocate(memory, count);
  spare.planes[spare.count++] = memory;
}

Box box_of(const Lattice& lattice, const Window& window) {
  return {lattice.east(window.x), lattice.south(window.y), lattice.east(window.end_x() - 1),
          lattice.south(window.end_y() - 1)};
}

Tile::Axis::Axis(const std::function<double(int)>& position, int samples) {
  for (int i = 0; i < kTileSide; ++i) {
    const double at = std::clamp(position(i), -1.0, static_cast<double>(samples));
    before[i] = std::clamp(static_cast<int>(std::floor(at)), 0, samples - 2);
    shares[kTileSide + i] = static_cast<float>(std::clamp(at - before[i], 0.0, 1.0));
    shares[i] = 1 - share(i);

    const int start = static_cast<int>(std::floor(at)) - 1;
    const double t = at - std::floor(at);
    const double u = 1 - t;
    const std::array<double, 4> basis{u * u * u / 6, (0.5 * t - 1) * t * t + 2.0 / 3,
                                      (0.5 * u - 1) * u * u + 2.0 / 3, t * t * t / 6};
    first[i] = std::clamp(start, 0, samples - 4);
    std::array<double, 4> sums{};
    for (int k = 0; k < 4; ++k) {  // beyond the edge, the slope goes on
      const int edge = std::clamp(start + k, 0, samples - 1);
      sums[edge - first[i]] += 2 * basis[k];
      sums[2 * edge - (start + k) - first[i]] -= basis[k];
    }
    for (int k = 0; k < 4; ++k) weights[k * kTileSide + i] = static_cast<float>(sums[k]);
  }
}

Tile::Tile(const Lattice& lattice, int x, int y, const Grid& world)
    : lattice_(lattice),
      x_(x),
      y_(y),
      across_([&](int i) { return lattice.east(x + i) / world.cell_x; }, world.size.width),
      down_([&](int i) { return lattice.south(y + i) / world.cell_y; }, world.size.height),
      east_(kTileCells),
      south_(kTileCells) {
  for (int i = 0; i < kTileSide; ++i) east_[i] = static_cast<float>(lattice.east(x + i));
  for (std::size_t row = 0; row < kTileSide; ++row) {
    if (row > 0) std::copy_n(east_.data(), kTileSide, &east_[row * kTileSide]);
    std::fill_n(&south_[row * kTileSide], kTileSide,
                static_cast<float>(lattice.south(y + static_cast<int>(row))));
  }
}

Plane Tile::spline(const Field& field) const {
  const int top = down_.first.front();
  const Plane lines = resampled_rows(field, top, down_.first.back() + 4,
                                     {across_.first.data(), across_.weights.data(), 4, kTileSide, 1});
  return map_tile_rows([&](std::size_t row) {
    constexpr std::size_t kRow = kTileSide;
    return [c = &lines[(down_.first[row] - top) * kRow], w0 = down_.weight(0, row), w2 = down_.weight(2, row),
            w3 = down_.weight(3, row)](std::size_t i) {
      const float base = c[i + kRow];
      return base + (w0 * (c[i] - base) + w2 * (c[i + 2 * kRow] - base) + w3 * (c[i + 3 * kRow] - base));
    };
  });
}

Plane Tile::linear(const Field& field) const {
  const int top = down_.before.front();
  const Plane lines = resampled_rows(field, top, down_.before.back() + 2,
                                     {across_.before.data(), across_.shares.data(), 2, kTileSide, 0});
  return map_tile_rows([&](std::size_t row) {
    constexpr std::size_t kRow = kTileSide;
    return [c = &lines[(down_.before[row] - top) * kRow], share = down_.share(row)](std::size_t i) {
      return c[i] + share * (c[i + kRow] - c[i]);
    };
  });
}

bool Tile::is_all(const Field& field, float value) const {
  for (int y = down_.first.front(); y < down_.first.back() + 4; ++y) {
    const float* row = field.row(y);
    if (std::any_of(row + across_.first.front(), row + across_.first.back() + 4,
                    [value](float own) { return own != value; }))
      return false;
  }
  return true;
}

Plane Tile::nearest(const Field& field) const {
  const auto index = [](const Axis& axis, std::size_t i) {
    return axis.before[i] + (axis.share(i) >= 0.5F ? 1 : 0);
  };
  std::array<int, kTileSide> columns{};
  for (std::size_t i = 0; i < kTileSide; ++i) columns[i] = index(across_, i);
  return map_tile_rows([&](std::size_t row) {
    return [&columns, source = field.row(index(down_, row))](std::size_t i) { return source[columns[i]]; };
  });
}

void for_tiles(const Lattice& lattice, const Window& window, const Grid& world,
               const std::function<void(const Tile&)>& body) {
  const std::size_t across = divide_up(window.size.width, kTileSide);
  for_tasks(across * divide_up(window.size.height, kTileSide), [&](std::size_t n) {
    body(Tile(lattice, window.x + static_cast<int>(n % across) * kTileSide,
              window.y + static_cast<int>(n / across) * kTileSide, world));
  });
}

void store(const Tile& tile, const Plane& plane, const Window& window, Field& field) {
  if (field.empty()) return;
  const int width = std::min(kTileSide, window.end_x() - tile.x());
  for (int row = 0; row < std::min(kTileSide, window.end_y() - tile.y()); ++row)
    std::copy_n(&plane[static_cast<std::size_t>(row) * kTileSide], width,
                &field(tile.x() - window.x, tile.y() - window.y + row));
}

}  // namespace hogback::local
