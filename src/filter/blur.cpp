#include "filter/blur.h"

#include <vector>

#include "core/math.h"
#include "filter/resample.h"
#include "kernels/rows.h"

namespace hogback {
namespace {

std::vector<float> gaussian_weights(double sigma, int reach) {
  std::vector<double> exact;
  for (int k = -reach; k <= reach; ++k) exact.push_back(math::exp(-0.5 * k * k / (sigma * sigma)));
  const double total = std::accumulate(exact.begin(), exact.end(), 0.0);
  std::vector<float> weights;
  weights.reserve(exact.size());
  for (const double weight : exact) weights.push_back(static_cast<float>(weight / total));
  return weights;
}

/// Reflects an index that lies outside 0 to `count` - 1 back into that range.
int mirrored(int i, int count) {
  const int edge = std::clamp(i, 0, count - 1);
  return std::clamp(2 * edge - i, 0, count - 1);
}

/// Blurs down the columns, for the rows from `begin` to `end`.
void blur_columns(const Field& field, const std::vector<float>& weights, EdgeMode beyond, int begin, int end,
                  Field& out) {
  const int reach = static_cast<int>(weights.size() / 2);
  // Many rows of a wide field can fall on the same few sets of the cache. So a long blur copies them side by
  // side, a strip at a time.
  constexpr int kLongReach = 6;
  constexpr std::size_t kStrip = 128;
  constexpr std::size_t kPitch = kStrip + 16;
  if (reach >= kLongReach && begin >= reach && end + reach <= field.height()) {
    std::vector<const float*> rows(end - begin + 2 * reach);
    Buffer<float> strip(rows.size() * kPitch);
    for (std::size_t left = 0; left < static_cast<std::size_t>(field.width()); left += kStrip) {
      const std::size_t count = std::min(kStrip, field.width() - left);
      for (std::size_t k = 0; k < rows.size(); ++k)
        rows[k] =
            std::copy_n(field.row(begin - reach + static_cast<int>(k)) + left, count, &strip[k * kPitch]) -
            count;
      for (int y = begin; y < end; ++y)
        kernels::weigh_rows(std::span(rows).subspan(y - begin, weights.size()), weights.data(), count,
                            out.row(y) + left);
    }
    return;
  }
  std::vector<const float*> rows;
  std::vector<float> shares;
  for (int y = begin; y < end; ++y) {
    rows.clear();
    shares.clear();
    for (int k = y - reach; k <= y + reach; ++k) {
      const float weight = weights[k - y + reach];
      const bool inverted = beyond == EdgeMode::slope && !field.contains(0, k);
      rows.push_back(field.row(mirrored(k, field.height())));
      shares.push_back(inverted ? -weight : weight);
      if (!inverted) continue;
      rows.push_back(field.row(std::clamp(k, 0, field.height() - 1)));
      shares.push_back(2 * weight);
    }
    kernels::weigh_rows(rows, shares.data(), field.width(), out.row(y));
  }
}

}  // namespace

Field blur(const Field& field, double sigma, EdgeMode beyond) {
  const int reach = blur_reach(sigma);
  if (reach == 0) return field;
  const int width = field.width();
  const std::vector<float> weights = gaussian_weights(sigma, reach);
  Field out(field.size());
  for_blocks(field.height(), 32, [&](std::size_t begin, std::size_t end) {
    blur_columns(field, weights, beyond, static_cast<int>(begin), static_cast<int>(end), out);
    std::vector<float> line(width + 2 * reach);
    float* middle = line.data() + reach;
    std::vector<const float*> shifts;
    for (int k = -reach; k <= reach; ++k) shifts.push_back(middle + k);
    for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      std::copy_n(out.row(y), width, middle);
      for (int k = 1; k <= reach; ++k) {
        for (const int x : {-k, width - 1 + k}) {
          const float image = middle[mirrored(x, width)];
          middle[x] = beyond == EdgeMode::slope ? 2 * middle[std::clamp(x, 0, width - 1)] - image : image;
        }
      }
      kernels::weigh_rows(shifts, weights.data(), width, out.row(y));
    }
  });
  return out;
}

Field blur_broadly(const Field& field, const Grid& grid, double sigma) {
  const int side = std::max(static_cast<int>(3 / sigma), 4);
  if (side >= grid.size.longer_side()) return blur(field, sigma * grid.size.longer_side());
  const Grid coarse = grid.resized(grid.size_for(side));
  return resample(blur(resample(field, grid, coarse.size, Interpolation::linear), sigma * side), coarse,
                  grid.size, Interpolation::spline);
}

}  // namespace hogback
