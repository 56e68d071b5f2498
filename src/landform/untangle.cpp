#include "landform/untangle.h"

#include <cstring>
#include <vector>

#include "core/math.h"
#include "filter/slope.h"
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
        std::uint8_t* const end = row + east_.width() - 1;
        for (std::uint8_t* cell = row;
             (cell = static_cast<std::uint8_t*>(std::memchr(cell, 1, end - cell))) != nullptr;) {
          *cell = 0;
          if (is_tangled(static_cast<int>(cell - row), y)) tangled[y].push_back(static_cast<int>(cell - row));
        }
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
  [[nodiscard]] bool moves(int x, int y) const { return east_(x, y) != 0 || south_(x, y) != 0; }

  /// Whether a triangle of the cell is turned inside out, or faces down where there is no cliff.
  [[nodiscard]] bool is_tangled(int x, int y) const {
    if (!moves(x, y) && !moves(x + 1, y) && !moves(x, y + 1) && !moves(x + 1, y + 1)) return false;
    const std::array before{positions_.unfolded(x, y), positions_.unfolded(x, y + 1),
                            positions_.unfolded(x + 1, y + 1), positions_.unfolded(x + 1, y)};
    const std::array after{positions_(x, y), positions_(x, y + 1), positions_(x + 1, y + 1),
                           positions_(x + 1, y)};
    // The gentlest corner decides, because a step one cell wide is steep but is no cliff.
    const bool gentle =
        std::min({slope_(x, y), slope_(x + 1, y), slope_(x, y + 1), slope_(x + 1, y + 1)}) < cliff_slope_;
    for (std::size_t k = 0; k < 4; ++k) {
      const auto normal = [&](const std::array<Vec3, 4>& corners) {
        return cross(corners[(k + 1) % 4] - corners[k], corners[(k + 2) % 4] - corners[k]);
      };
      const Vec3 was = normal(before);
      const Vec3 now = normal(after);
      const float square = dot(was, was);
      if (dot(was, now) < Untangling::kLeastArea * square ||
          (now.y < Untangling::kLeastPlanArea * was.y &&
           (gentle || was.y * was.y * (1 + cliff_slope_ * cliff_slope_) > square)))
        return true;
    }
    return false;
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
