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
      min = std::min(min, other.min);
      max = std::max(max, other.max);
      sum += other.sum;
      count += other.count;
    }
  };
  std::vector<Part> parts(divide_up(field.cells(), kBlockCells));
  for_blocks(field.cells(), kBlockCells, [&](std::size_t begin, std::size_t end) {
    Part part;
    for (std::size_t i = begin; i < end; ++i) {
      if (!is_void(field[i])) part.add({field[i], field[i], field[i], 1});
    }
    parts[begin / kBlockCells] = part;
  });
  Part all;
  for (const Part& part : parts) all.add(part);
  if (all.count == 0) return {.voids = field.cells()};
  return {all.min, all.max, all.sum / static_cast<double>(all.count), field.cells() - all.count};
}

float quantile(const Field& field, double share) {
  const std::size_t step = std::max<std::size_t>(field.cells() / 65536, 1);
  std::vector<float> sample;
  for (std::size_t i = 0; i + step <= field.cells(); i += step) {
    const float value = field[i + hash(0, i) % step];  // a fixed step could follow one column
    if (!is_void(value)) sample.push_back(value);
  }
  if (sample.empty()) return 0;
  const auto rank = sample.begin() + std::lround(share * static_cast<double>(sample.size() - 1));
  std::nth_element(sample.begin(), rank, sample.end());
  return *rank;
}

}  // namespace hogback
