#include "filter/resample.h"

#include "framework/pass.h"

namespace hogback {
namespace {

struct Resample {
  static constexpr About kAbout{
      .kind = "resample",
      .summary = "Gives the same land more or fewer samples.",
      .method =
          "Heights are interpolated by cubics, with no overshoot, and other layers linearly; shrinking "
          "averages. A georeferenced "
          "terrain keeps its outer bounds, and any other its corner samples. With neither key set, it goes "
          "to the size that the user asked for, in a recipe with a `start_size`, and otherwise doubles the "
          "land. It has no `mask`, as a grid cannot be resized in part.",
      .only_resamples = true,
      .bytes_per_cell = 16,
  };

  std::optional<double> scale;
  std::optional<int> size;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Resample::scale, {.name = "scale",  .range = {0.01, 16}, .slider = {0.25, 4},
          .help = "How many times as many samples each side gets."}),
      declare(&Resample::size, {.name = "size", .unit = "samples", .scaling = Scaling::new_side, .range = {2, kMaxSide}, .slider = {64, 4096},
          .help = "The new longer side. It takes the place of `scale`."})};
  // clang-format on

  [[nodiscard]] Size new_size(const Grid& grid, std::optional<Size> final_size) const {
    return chosen_size(grid, size, scale, final_size);
  }

  void run(Terrain& terrain, PassContext& context) const {
    terrain = resample(terrain, new_size(terrain.grid(), context.final_size), Overshoot::removed);
  }
};

}  // namespace

Pass resample_pass() { return define_pass<Resample>(); }

}  // namespace hogback
