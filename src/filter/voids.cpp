#include "filter/voids.h"

#include <vector>
#include "kernels/wide.h"

namespace hogback {
namespace {

/// Halves a field's size. Each new sample is the mean of the up to four old ones that are not void.
Field halve(const Field& field) {
  return map_points({(field.width() + 1) / 2, (field.height() + 1) / 2}, [&](int x, int y) {
    float sum = 0;
    float count = 0;
    for (int v = 2 * y; v < std::min(2 * y + 2, field.height()); ++v) {
      for (int u = 2 * x; u < std::min(2 * x + 2, field.width()); ++u) {
        if (is_void(field(u, v))) continue;
        sum += field(u, v);
        ++count;
      }
    }
    return count > 0 ? sum / count : kVoid;
  });
}

}  // namespace

bool has_voids(const Field& field) {
  return any_cell(field.cells(), [values = field.data()](std::size_t i) { return is_void(values[i]); });
}

// This solves Laplace's equation by a multigrid cascade: each level starts from the solution at half its
// size.
Field bridge_voids(Field field) {  // NOLINT(misc-no-recursion): 16 levels at most
  if (!has_voids(field)) return field;
  std::vector<std::vector<int>> holes(field.height());
  for_rows(field.height(), [&](int y) {
    for (int x = 0; x < field.width(); ++x) {
      if (is_void(field(x, y))) holes[y].push_back(x);
    }
  });
  if (field.cells() == 1) return {field.size(), 0.0F};

  const Field coarse = bridge_voids(halve(field));
  for_rows(field.height(), [&](int y) {
    for (const int x : holes[y]) field(x, y) = coarse(x / 2, y / 2);
  });
  const int east = field.width() - 1;
  const int south = field.height() - 1;
  for (int sweep = 0; sweep < 32; ++sweep) {
    for_rows(field.height(), [&](int y) {
      if (y % 2 != sweep % 2) return;  // alternate rows, so that no thread reads what another writes
      for (const int x : holes[y]) {
        field(x, y) = 0.25F * ((field(std::max(x - 1, 0), y) + field(std::min(x + 1, east), y)) +
                               (field(x, std::max(y - 1, 0)) + field(x, std::min(y + 1, south))));
      }
    });
  }
  return field;
}

}  // namespace hogback
