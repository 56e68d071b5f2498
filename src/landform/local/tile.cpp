#include "landform/local/tile.h"

#include "core/hash.h"
#include "core/math.h"
#include "kernels/noise.h"

namespace hogback::local {
namespace {

/// A little off 2, so that the lattices of the octaves do not coincide.
constexpr double kTileLacunarity = 2.1;

}  // namespace

Box box_of(const Lattice& lattice, const Window& window) {
  return {lattice.east(window.x), lattice.south(window.y), lattice.east(window.end_x() - 1),
          lattice.south(window.end_y() - 1)};
}

Tile::Axis::Axis(const std::function<double(int)>& position, int samples) {
  for (int i = 0; i < kTileSide; ++i) {
    const double at = std::clamp(position(i), -1.0, static_cast<double>(samples));
    before[i] = std::clamp(static_cast<int>(std::floor(at)), 0, samples - 2);
    share[i] = static_cast<float>(std::clamp(at - before[i], 0.0, 1.0));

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
    for (int k = 0; k < 4; ++k) weights[k][i] = static_cast<float>(sums[k]);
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
  const auto rows = static_cast<std::size_t>(down_.first.back() + 4 - top);
  Buffer<float> lines(rows * kTileSide);
  // Sums start from a coefficient, so that their rounding follows the relief and not the altitude.
  for (std::size_t row = 0; row < rows; ++row) {
    const float* source = field.row(top + static_cast<int>(row));
    for (std::size_t i = 0; i < kTileSide; ++i) {
      const float* c = source + across_.first[i];
      const auto& w = across_.weights;
      lines[row * kTileSide + i] =
          c[1] + (w[0][i] * (c[0] - c[1]) + w[2][i] * (c[2] - c[1]) + w[3][i] * (c[3] - c[1]));
    }
  }
  Plane plane(kTileCells);
  for (std::size_t row = 0; row < kTileSide; ++row) {
    constexpr std::size_t kRow = kTileSide;
    wide_loop(
        0, kRow,
        [c = &lines[(down_.first[row] - top) * kRow], out = &plane[row * kRow], w0 = down_.weights[0][row],
         w2 = down_.weights[2][row], w3 = down_.weights[3][row]](std::size_t i) {
          const float base = c[i + kRow];
          out[i] =
              base + (w0 * (c[i] - base) + w2 * (c[i + 2 * kRow] - base) + w3 * (c[i + 3 * kRow] - base));
        });
  }
  return plane;
}

Plane Tile::linear(const Field& field) const {
  const int top = down_.before.front();
  const auto rows = static_cast<std::size_t>(down_.before.back() + 2 - top);
  Buffer<float> lines(rows * kTileSide);
  for (std::size_t row = 0; row < rows; ++row) {
    const float* source = field.row(top + static_cast<int>(row));
    for (std::size_t i = 0; i < kTileSide; ++i) {
      const float* c = source + across_.before[i];
      lines[row * kTileSide + i] = c[0] + across_.share[i] * (c[1] - c[0]);
    }
  }
  Plane plane(kTileCells);
  for (std::size_t row = 0; row < kTileSide; ++row) {
    constexpr std::size_t kRow = kTileSide;
    wide_loop(0, kRow,
              [c = &lines[(down_.before[row] - top) * kRow], out = &plane[row * kRow],
               share = down_.share[row]](std::size_t i) { out[i] = c[i] + share * (c[i + kRow] - c[i]); });
  }
  return plane;
}

Plane Tile::nearest(const Field& field) const {
  const auto index = [](const Axis& axis, std::size_t i) {
    return axis.before[i] + (axis.share[i] >= 0.5F ? 1 : 0);
  };
  Plane plane(kTileCells);
  for (std::size_t i = 0; i < kTileCells; ++i)
    plane[i] = field(index(across_, i % kTileSide), index(down_, i / kTileSide));
  return plane;
}

Plane Tile::noise(const Noise& noise) const {
  std::vector<kernels::Octave> octaves;
  double wavelength = noise.wavelength;
  double amplitude = 1;
  for (int n = 0; n < noise.octaves && wavelength >= noise.finest * lattice_.cell(); ++n) {
    const std::uint64_t bits = hash(noise.seed, n);
    const double turn = 360 * unit_float(bits);
    octaves.push_back({static_cast<float>(math::cos_degrees(turn) / wavelength),
                       static_cast<float>(math::sin_degrees(turn) / wavelength), unit_float(bits >> 8U),
                       unit_float(bits >> 16U), static_cast<float>(amplitude),
                       static_cast<std::uint32_t>(bits >> 32U)});
    wavelength /= kTileLacunarity;
    amplitude *= noise.gain;
  }
  if (octaves.empty()) return level_plane(0);
  Plane plane(kTileCells);
  kernels::fractal_noise(kernels::NoiseBasis::simplex, false, octaves, east_.data(), south_.data(),
                         kTileCells, plane.data());
  return plane;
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
  const int width = std::min(kTileSide, window.end_x() - tile.x());
  for (int row = 0; row < std::min(kTileSide, window.end_y() - tile.y()); ++row)
    std::copy_n(&plane[static_cast<std::size_t>(row) * kTileSide], width,
                &field(tile.x() - window.x, tile.y() - window.y + row));
}

}  // namespace hogback::local
