#include "landform/untangle.h"

#include <span>
#include <vector>

#include "core/math.h"
#include "filter/regions.h"
#include "filter/slope.h"
#include "kernels/wide.h"
#include "mesh/positions.h"

namespace hogback {
namespace {

/// When a triangle counts as tangled, and how soon its fold is given up. The values were chosen by eye.
struct Untangling {
  /// From the first of these rounds on, a vertex that is still tangled keeps only `kShareKept` of its
  /// sideways move each round. From the second, it loses the move altogether.
  static constexpr int kShrinkFromRound = 8;
  static constexpr int kRemoveFromRound = 24;
  static constexpr float kShareKept = 0.85F;
  /// The share of its area that a triangle must keep, seen along its old normal.
  static constexpr float kLeastArea = 0.1F;
  /// The share that it must keep seen from above, unless it is on a cliff.
  static constexpr float kLeastPlanArea = 0.02F;
};

class Untangler {
 public:
  Untangler(const Terrain& terrain, Field& east, Field& south, double cliff_angle)
      : east_(east),
        south_(south),
        positions_(terrain.grid(), terrain.height(), &east, &south),
        slope_(steepness(terrain.height(), terrain.grid())),
        cliff_slope_(static_cast<float>(math::tan_degrees(cliff_angle))) {}

  /// Each round smooths the moves at the corners of tangled cells. Later rounds shrink them too, and the
  /// last set them to 0, which guarantees that the loop ends.
  void untangle(const Progress& progress) {
    Raster<std::uint8_t> unchecked(east_.size(), 1);
    for (int round = 0;; ++round) {
      progress.check();
      std::vector<std::vector<int>> tangled(east_.height());
      for_rows(east_.height() - 1, [&](int y) {
        std::uint8_t* const row = unchecked.row(y);
        std::vector<int> columns;
        for_bytes(row, east_.width() - 1, 1, [&](std::size_t column) {
          const auto x = static_cast<int>(column);
          row[x] = 0;
          if (moves(x, y) || moves(x + 1, y) || moves(x, y + 1) || moves(x + 1, y + 1)) columns.push_back(x);
        });
        for (std::size_t first = 0; first < columns.size(); first += kBatch)
          find_tangled(std::span(columns).subspan(first, std::min(kBatch, columns.size() - first)), y,
                       tangled[y]);
      });
      bool found = false;
      for (int y = 0; y < east_.height(); ++y) {
        for (const int x : tangled[y]) {
          found = true;
          for (int corner = 0; corner < 4; ++corner)
            relax(x + corner % 2, y + corner / 2,
                  round < Untangling::kShrinkFromRound   ? 1
                  : round < Untangling::kRemoveFromRound ? Untangling::kShareKept
                                                         : 0,
                  unchecked);
        }
      }
      if (!found) return;
    }
  }

 private:
  static constexpr std::size_t kBatch = 144;

  [[nodiscard]] bool moves(int x, int y) const { return east_(x, y) != 0 || south_(x, y) != 0; }

  /// Appends those of a row's cells in which a triangle is turned inside out, or faces down where there is no
  /// cliff. Their corners are gathered first, so that the tests can be vectorised.
  void find_tangled(std::span<const int> columns, int y, std::vector<int>& tangled) const {
    using Each = std::array<float, kBatch>;
    struct Corner {
      Each x, y, z, moved_x, moved_z;
    };
    std::array<Corner, 4> corners;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    Each gentlest;                  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t n = 0; n < columns.size(); ++n) {
      const int x = columns[n];
      const auto gather = [&](Corner& corner, int u, int v) {
        const Vec3 place = positions_.unfolded(u, v);
        corner.x[n] = place.x;
        corner.y[n] = place.y;
        corner.z[n] = place.z;
        corner.moved_x[n] = place.x + east_(u, v);
        corner.moved_z[n] = place.z + south_(u, v);
      };
      gather(corners[0], x, y);
      gather(corners[1], x, y + 1);
      gather(corners[2], x + 1, y + 1);
      gather(corners[3], x + 1, y);
      // The gentlest corner decides, because a step one cell wide is steep but is no cliff.
      gentlest[n] = std::min({slope_(x, y), slope_(x + 1, y), slope_(x, y + 1), slope_(x + 1, y + 1)});
    }
    std::array<unsigned, kBatch> faults{};
    for (std::size_t k = 0; k < 4; ++k) {
      wide_loop(0, columns.size(),
                [a = &corners[k], b = &corners[(k + 1) % 4], c = &corners[(k + 2) % 4],
                 slope = gentlest.data(), cliff = cliff_slope_, out = faults.data()](std::size_t n) {
                  const auto before = [n](const Corner* at) { return Vec3{at->x[n], at->y[n], at->z[n]}; };
                  const auto after = [n](const Corner* at) {
                    return Vec3{at->moved_x[n], at->y[n], at->moved_z[n]};
                  };
                  const Vec3 was = cross(before(b) - before(a), before(c) - before(a));
                  const Vec3 now = cross(after(b) - after(a), after(c) - after(a));
                  const float square = dot(was, was);
                  const auto holds = [](bool test) { return test ? 1U : 0U; };
                  out[n] |= holds(dot(was, now) < Untangling::kLeastArea * square) |
                            (holds(now.y < Untangling::kLeastPlanArea * was.y) &
                             (holds(slope[n] < cliff) | holds(was.y * was.y * (1 + cliff * cliff) > square)));
                });
    }
    for (std::size_t n = 0; n < columns.size(); ++n) {
      if (faults[n] != 0) tangled.push_back(columns[n]);
    }
  }

  /// Sets a vertex's move to `kept` times the mean of its neighbours', and marks its four cells for another
  /// test.
  void relax(int x, int y, float kept, Raster<std::uint8_t>& unchecked) {
    if (!moves(x, y)) return;  // The edge never moves, so the four neighbours below exist.
    for (Field* part : {&east_, &south_}) {
      Field& move = *part;
      move(x, y) = kept * 0.25F * ((move(x - 1, y) + move(x + 1, y)) + (move(x, y - 1) + move(x, y + 1)));
    }
    unchecked(x - 1, y - 1) = unchecked(x, y - 1) = unchecked(x - 1, y) = unchecked(x, y) = 1;
  }

  Field& east_;
  Field& south_;
  Positions positions_;
  Field slope_;
  float cliff_slope_;
};

}  // namespace

void untangle_fold(const Terrain& terrain, Field& east, Field& south, double cliff_angle,
                   const Progress& progress) {
  Untangler(terrain, east, south, cliff_angle).untangle(progress);
}

}  // namespace hogback
