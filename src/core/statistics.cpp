#include "core/statistics.h"

#include <vector>

#include "core/hash.h"

namespace hogback {

Statistics statistics(const Field& field) {
  struct Part {
    float min = std::numeric_limits<float>::infinity();
    float max = -std::numeric_limits<float>::infinity();
    double sum = 0;
    std::size_t count = 0;

    void add(const Part& other) {
      min = other.min < min ? other.min : min;
      max = other.max > max ? other.max : max;
      sum += other.sum;
      count += other.count;
    }
  };
  std::vector<Part> parts(divide_up(field.cells(), kBlockCells));
  for_blocks(field.cells(), kBlockCells, [&](std::size_t begin, std::size_t end) {
    // Separate accumulators in plain arrays, updated without branches, let the compiler vectorise the loop.
    constexpr std::size_t kLanes = 16;
    std::array<float, kLanes> least{};
    std::array<float, kLanes> most{};
    std::array<double, kLanes> sums{};
    std::array<std::uint32_t, kLanes> counts{};
    least.fill(Part().min);
    most.fill(Part().max);
    const auto take = [&](std::size_t lane, float value) {
      least[lane] = value < least[lane] ? value : least[lane];
      most[lane] = value > most[lane] ? value : most[lane];
      sums[lane] += is_void(value) ? 0 : value;
      counts[lane] += is_void(value) ? 0 : 1;
    };
    const float* values = field.data();
    std::size_t i = begin;
    for (; i + kLanes <= end; i += kLanes) {
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < kLanes; ++lane) take(lane, values[i + lane]);
    }
    for (; i < end; ++i) take(0, values[i]);
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      parts[begin / kBlockCells].add({least[lane], most[lane], sums[lane], counts[lane]});
  });
  Part all;
  for (const Part& part : parts) all.add(part);
  if (all.count == 0) return {.voids = field.cells()};
  return {all.min, all.max, all.sum / static_cast<double>(all.count), field.cells() - all.count};
}

float quantile(const Field& field, double share) {
  return sampled_quantile(field.size(), share, [&](std::size_t i) { return field[i]; });
}

float sampled_quantile(Size size, double share, const std::function<float(std::size_t)>& value_at) {
  std::vector<float> sample;
  for (const std::size_t cell : sampled_cells(size)) {
    if (const float value = value_at(cell); !is_void(value)) sample.push_back(value);
  }
  return quantile_of(std::move(sample), share);
}

std::vector<std::size_t> sampled_cells(Size size) {
  const std::size_t step = std::max<std::size_t>(size.cells() / 65536, 1);
  std::vector<std::size_t> cells(size.cells() / step);
  // The offset within each step is random, because a fixed stride could sample a single column.
  for (std::size_t n = 0; n < cells.size(); ++n) cells[n] = n * step + hash(0, n * step) % step;
  return cells;
}

float quantile_of(std::vector<float> values, double share) {
  if (values.empty()) return 0;
  const auto rank = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), rank, values.end());
  return *rank;
}

}  // namespace hogback
