#include "run/survey_crop.h"

#include <fmt/format.h>

#include "run/stages.h"

namespace hogback {
namespace {

/// The part is whole blocks of this many samples, with one more on each side. So windows that lie in the same
/// blocks are cut from the same land.
constexpr int kCropBlock = 512;

Grid final_grid_of(const Recipe& recipe, const Grid& survey) {
  return final_grid(with_stages(plan_grids(recipe.start, survey), recipe, survey.size.longer_side()), recipe);
}

}  // namespace

std::optional<SurveyCrop> crop_for_window(const Recipe& recipe, const Grid& survey) {
  if (!recipe.start.window || survey.size.cells() <= kMostWholeSamples) return std::nullopt;
  // A recipe that starts by shrinking its file takes its shapes from all of it.
  const bool keeps_file = recipe.start.enlarge.has_value();
  if (!keeps_file && plan_grids(recipe.start, survey).first.size.longer_side() < survey.size.longer_side())
    return std::nullopt;
  const Grid map =
      blaming(fmt::format("a survey of {} x {} samples needs a smaller --size or terrain.enlarge",
                          survey.size.width, survey.size.height),
              [&] { return final_grid_of(recipe, survey); });
  if (!survey.georeference && map.size != survey.size) {
    if (survey.size.longer_side() <= kMaxSide) return std::nullopt;
    throw InputError(
        fmt::format("{} is too large to hold, and with no georeference a finer part of it would lose its "
                    "place; crop it with `hogback convert --window`, and run on that",
                    recipe.start.file.value_or("").string()));
  }
  static_cast<void>(map.part(*recipe.start.window));
  const Window& window = *recipe.start.window;
  const double across = survey.cell_x / map.cell_x;
  const double down = survey.cell_y / map.cell_y;
  const auto block = [](int sample, double scale) { return static_cast<int>(sample / scale / kCropBlock); };
  const int west = block(window.x, across);
  const int north = block(window.y, down);
  const Window read = Window{
      west * kCropBlock,
      north * kCropBlock,
      {(block(window.end_x() - 1, across) + 1 - west) * kCropBlock,
       (block(window.end_y() - 1, down) + 1 - north) *
           kCropBlock}}.grown(kCropBlock, survey.size);
  if (read.size == survey.size) return std::nullopt;

  Recipe part = recipe;
  part.start.window.reset();
  const auto whole = [](double samples) { return static_cast<int>(std::lround(samples)); };
  const int fence = survey.georeference ? 0 : 1;
  const Size size{whole(survey.span(read.size.width) * across) + fence,
                  whole(survey.span(read.size.height) * down) + fence};
  if (recipe.start.size || recipe.start.enlarge) part.start.size = size;
  if (final_grid_of(part, survey.part(read)).size != size) return std::nullopt;
  part.start.window = {std::min(window.x - whole(read.x * across), size.width - window.size.width),
                       std::min(window.y - whole(read.y * down), size.height - window.size.height),
                       window.size};
  return SurveyCrop{read, part.start,
                    fmt::format("the survey is too large to work on whole, so the window is made from its "
                                "samples {},{},{},{} as a map of "
                                "their own: streams count only the rain that falls there, and a window that "
                                "is made from other samples will not meet this one exactly",
                                read.x, read.y, read.size.width, read.size.height)};
}

}  // namespace hogback
