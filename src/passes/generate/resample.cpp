#include "filter/resample.h"

#include "passes/pass.h"

namespace hogback {
namespace {

struct Resample {
  static constexpr About kAbout{
      .kind = "resample",
      .summary = "Gives the same land more or fewer samples.",
      .method =
          "Heights are interpolated by cubics and other layers linearly; shrinking averages. A "
          "georeferenced terrain keeps its outer bounds, and any other its corner samples. This is the "
          "one pass with no `mask`, as a grid cannot be resized in part.",
      .bytes_per_cell = 16};

  double scale;
  std::optional<int> size;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Resample::scale, {.name = "scale", .initial = 2.0, .range = {0.01, 16}, .slider = {0.25, 4},
          .help = "How many times as many samples each side gets."}),
      declare(&Resample::size, {.name = "size", .unit = "samples", .range = {2, kMaxSide}, .slider = {64, 4096},
          .help = "The new longer side. It takes the place of `scale`."})};
  // clang-format on

  [[nodiscard]] Size new_size(const Grid& grid) const {
    return grid.size_for(size ? *size
                              : std::max<std::int64_t>(std::llround(grid.size.longer_side() * scale), 2));
  }

  void run(Terrain& terrain, PassContext& /*context*/) const {
    terrain = resample(terrain, new_size(terrain.grid()));
  }
};

}  // namespace

Pass resample_pass() { return define_pass<Resample>(); }

}  // namespace hogback
