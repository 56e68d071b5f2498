#include "landform/local/gully_network.h"

#include "core/hash.h"
#include "core/math.h"
#include "kernels/routing.h"

namespace hogback::local {
namespace {

/// How far a point strays from its lattice, in spacings.
constexpr float kPointJitter = 0.47F;

GullyNetwork scatter_points(const Lattice& lattice, const Window& window, const Field& height,
                            std::uint64_t seed) {
  const Size size = window.size;
  GullyNetwork net{Field(size), Field(size), Field(size), Raster<std::uint32_t>(size), Field()};
  for_rows(size.height, [&](int y) {
    const std::uint64_t row_seed = hash(seed, window.y + y);
    for (int x = 0; x < size.width; ++x) {
      const std::uint64_t bits = hash(row_seed, window.x + x);
      const float dx = kPointJitter * (2 * unit_float(bits) - 1);
      const float dy = kPointJitter * (2 * unit_float(bits >> 24U) - 1);
      // The signs are random, so a branch on them would be slow.
      const int u = std::clamp(x + 1 - 2 * static_cast<int>(dx < 0), 0, size.width - 1);
      const int v = std::clamp(y + 1 - 2 * static_cast<int>(dy < 0), 0, size.height - 1);
      net.x(x, y) = static_cast<float>(lattice.east(window.x + x + double{dx}));
      net.y(x, y) = static_cast<float>(lattice.south(window.y + y + double{dy}));
      net.height(x, y) = math::mix(math::mix(height(x, y), height(u, y), std::abs(dx)),
                                   math::mix(height(x, v), height(u, v), std::abs(dx)), std::abs(dy));
    }
  });
  return net;
}

/// Of the neighbours that are truly lower, each point drains to the steepest by the heights in `rough`.
void route_points(GullyNetwork& net, const Field& rough, const Field& runoff) {
  const Size size = net.height.size();
  const kernels::Offsets offsets = kernels::neighbour_offsets(size.width);
  for_rows(size.height, [&](int y) {
    const std::size_t first = net.height.index(0, y);
    std::iota(net.receiver.row(y), net.receiver.row(y) + size.width, static_cast<std::uint32_t>(first));
    if (y == 0 || y == size.height - 1) return;
    wide_loop(first + 1, first + size.width - 1,
              [offsets, px = net.x.data(), py = net.y.data(), z = rough.data(), true_z = net.height.data(),
               out = net.receiver.data()](std::size_t i) {
                float steepest = -kMaxHeight;
                auto best = static_cast<std::uint32_t>(i);
#pragma GCC unroll 8
                for (std::size_t k = 0; k < 8; ++k) {
                  const std::size_t next = i + offsets[k];
                  const float dx = px[next] - px[i];
                  const float dy = py[next] - py[i];
                  const float fall = (z[i] - z[next]) / std::sqrt(dx * dx + dy * dy + 1e-20F);
                  const float slope = true_z[next] < true_z[i] ? fall : -kMaxHeight;
                  best = slope > steepest ? static_cast<std::uint32_t>(next) : best;
                  steepest = std::max(slope, steepest);
                }
                out[i] = best;
              });
  });
  net.area = runoff;
  Field next = runoff;
  for (int step = 0; step < GullyNetwork::kAreaSteps; ++step) {
    for_rows(size.height - 2, [&](int row) {
      const std::size_t first = net.height.index(0, row + 1);
      wide_loop(first + 1, first + size.width - 1,
                [offsets, to = net.receiver.data(), area = net.area.data(), own = runoff.data(),
                 out = next.data()](std::size_t i) {
                  float sum = own[i];
#pragma GCC unroll 8
                  for (std::size_t k = 0; k < 8; ++k) {
                    const float given = area[i + offsets[k]];
                    sum += to[i + offsets[k]] == static_cast<std::uint32_t>(i) ? given : 0;
                  }
                  out[i] = sum;
                });
    });
    std::swap(net.area, next);
  }
}

/// Moves each point toward its receiver and its largest donor, which takes the corners out of the lines.
void smooth_lines(GullyNetwork& net) {
  const Size size = net.height.size();
  auto donor = map_cells<std::uint32_t>(size, [](std::size_t i) { return static_cast<std::uint32_t>(i); });
  for_rows(size.height - 2, [&](int row) {
    const std::size_t first = donor.index(0, row + 1);
    wide_loop(first + 1, first + size.width - 1,
              [offsets = kernels::neighbour_offsets(size.width), to = net.receiver.data(),
               area = net.area.data(), out = donor.data()](std::size_t i) {
                float largest = -1;
                auto best = static_cast<std::uint32_t>(i);
#pragma GCC unroll 8
                for (std::size_t k = 0; k < 8; ++k) {
                  const std::size_t next = i + offsets[k];
                  const float own = area[next];
                  const float given = to[next] == static_cast<std::uint32_t>(i) ? own : -1;
                  best = given > largest ? static_cast<std::uint32_t>(next) : best;
                  largest = std::max(given, largest);
                }
                out[i] = best;
              });
  });
  for (int step = 0; step < GullyNetwork::kSmoothingSteps; ++step) {
    for (Field* axis : {&net.x, &net.y}) {
      const Field& old = *axis;
      *axis = map_cells(size, [&](std::size_t i) {
        return old[i] + 0.25F * ((old[donor[i]] - old[i]) + (old[net.receiver[i]] - old[i]));
      });
    }
  }
}

}  // namespace

GullyNetwork route_gullies(const Lattice& lattice, const Window& window, const Field& height,
                           const Field& bumps, const Field& runoff, std::uint64_t seed) {
  GullyNetwork net = scatter_points(lattice, window, height, seed);
  route_points(net, map_cells(window.size, [&](std::size_t i) { return net.height[i] + bumps[i]; }), runoff);
  smooth_lines(net);
  return net;
}

}  // namespace hogback::local
