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
    std::array<Part, 4> turns;  // independent sums keep the processor's adders busy
    const auto take = [&](Part& part, float value) {
      if (!is_void(value)) part.add({value, value, value, 1});
    };
    std::size_t i = begin;
    for (; i + turns.size() <= end; i += turns.size()) {
      for (std::size_t k = 0; k < turns.size(); ++k) take(turns[k], field[i + k]);
    }
    for (; i < end; ++i) take(turns[0], field[i]);
    for (const Part& turn : turns) parts[begin / kBlockCells].add(turn);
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
