#include "run/surprises.h"

#include <fmt/format.h>

#include <utility>

#include "core/statistics.h"
#include "core/text.h"
#include "run/stages.h"

namespace hogback {
namespace {

bool names_layer(const Step& step, const std::string& layer, std::initializer_list<ParameterType> types) {
  return std::any_of(step.pass->parameters.begin(), step.pass->parameters.end(),
                     [&](const Parameter& parameter) {
                       return std::count(types.begin(), types.end(), parameter.type) > 0 &&
                              step.settings.at(std::string(parameter.name)) == Value(layer);
                     });
}

/// Where a step writes a layer of the user's naming, and a later one reads it for its fixed meaning.
std::optional<std::string> note_on_name(const LayerInfo& layer, std::span<const Step* const> steps) {
  const std::string name(layer.name);
  // Naming them is the way to give these.
  if (is_among(name, {kHeight, kHardness, kProtect})) return std::nullopt;
  const auto writer = std::find_if(steps.begin(), steps.end(), [&](const Step* step) {
    // A step that also reads the layer only edits what another has made.
    return names_layer(*step, name, {ParameterType::new_layer}) &&
           !names_layer(*step, name, {ParameterType::layer, ParameterType::varying});
  });
  if (writer == steps.end()) return std::nullopt;
  const auto reader = std::find_if(writer + 1, steps.end(), [&](const Step* step) {
    // A released pass reads the layers of `ground` only through its key of that name.
    const auto follows = step->settings.find("ground");
    if (is_among(name, {kRiverBed, kOutcrop, kTalus, kRoad}))
      return follows != step->settings.end() && follows->second == Value(true);
    // A scatter reads it only through a key that says so.
    if (name == kVegetation && step->pass->about.kind == "scatter") return false;
    return is_among(name, layers_given(*step->pass, {}));
  });
  // A layer with a unit is taken as meant, unless it also serves as a mask or a key's value.
  const bool serves_by_name = std::any_of(writer + 1, steps.end(), [&](const Step* step) {
    return names_layer(*step, name, {ParameterType::layer, ParameterType::varying});
  });
  if (reader == steps.end() || (!layer.unit.empty() && !serves_by_name)) return std::nullopt;
  return fmt::format(
      "pass '{}' writes `{}`, a name with a fixed meaning, so pass '{}' acts on it too; if it is only a "
      "mask, give it another name",
      (*writer)->id, name, (*reader)->id);
}

/// A scatter or a material takes the place of an earlier one of its name.
void note_replaced_scenery(std::span<const Step* const> steps, std::vector<std::string>& notes) {
  std::map<std::string, const Step*> writers;
  for (const Step* step : steps) {
    if (!is_among(step->pass->about.kind, {"material", "scatter"})) continue;
    const Step* earlier = std::exchange(writers[layers_written(*step->pass, step->settings).front()], step);
    if (earlier != nullptr)
      notes.push_back(fmt::format(
          "pass '{}' replaces the {} of pass '{}', as they have the same `name`; to keep both, rename one",
          step->id, step->pass->about.kind, earlier->id));
  }
}

std::optional<std::string> note_on_extent(const Recipe& recipe, const Sources& sources) {
  // An extent that was worked out from a cell may miss an end of the range by a rounding error.
  constexpr double kRounding = 1e-6;
  const std::optional<Range> suited = recipe.start.suited_extents;
  // Where a file takes the place of the recipe's own land, the heights are the file's.
  const bool own_heights = std::none_of(recipe.steps.begin(), recipe.steps.end(), [&](const Step& step) {
    return recipe.start.file && step.skip_with_file;
  });
  if (!suited || !own_heights) return std::nullopt;
  const double extent = plan_grids(recipe, sources).first.extent();
  const double nearest = std::clamp(extent, suited->low, suited->high);
  if (std::abs(extent - nearest) <= kRounding * nearest) return std::nullopt;
  return fmt::format(
      "this recipe suits extents of {:.9g} to {:.9g} m, and may give poor land at {:.7g} m; change its "
      "passes' heights and lengths to match, or {}",
      suited->low, suited->high, extent,
      recipe.start.file ? "scale the file with --cell" : fmt::format("set terrain.extent={:.9g}", nearest));
}

}  // namespace

std::vector<std::string> surprises_in(const Recipe& recipe, const Sources& sources) {
  const std::vector<const Step*> steps = running_steps(recipe);
  std::vector<std::string> notes;
  if (std::optional<std::string> note = note_on_extent(recipe, sources)) notes.push_back(std::move(*note));
  std::optional<float> sea =
      sources.start ? sources.start->terrain.grid().sea_level : recipe.start.reading.sea_level;
  for (const Step* step : steps) {
    const std::optional<float> own = step->pass->about.sea_level;
    if (!own) continue;
    if (sea && sea != own)
      notes.push_back(fmt::format(
          "pass '{}' builds its land around a sea at {:g} m, so the sea level of {:g} m is not kept",
          step->id, *own, *sea));
    sea = own;
  }
  for (const LayerInfo& layer : kKnownLayers) {
    if (std::optional<std::string> note = note_on_name(layer, steps)) notes.push_back(std::move(*note));
  }
  note_replaced_scenery(steps, notes);
  return notes;
}

Field sketch_of(const Field& height) {
  constexpr int kSide = 16;
  constexpr int kTaps = 4;  // along each side of a block
  const auto place = [](int block, int tap, int samples) {
    return (2 * (block * kTaps + tap) + 1) * samples / (2 * kSide * kTaps);
  };
  return map_points({kSide, kSide}, [&](int x, int y) {
    float sum = 0;
    for (int tap = 0; tap < kTaps * kTaps; ++tap)
      sum += height(place(x, tap % kTaps, height.width()), place(y, tap / kTaps, height.height()));
    return sum / (kTaps * kTaps);
  });
}

std::optional<std::string> note_on_lost_start(const Recipe& recipe, const Field& start, const Field& result) {
  // Below this, the start explains under half of the variance of the result.
  constexpr double kLeastCorrelation = 0.7;
  const Statistics before = statistics(start);
  const Statistics after = statistics(result);
  if (!(before.max > before.min)) return std::nullopt;
  const auto sum = [&](const Field& a, double mean_a, const Field& b, double mean_b) {
    return sum_cells(a.cells(), [&](std::size_t i) {
      return is_void(start[i]) || is_void(result[i]) ? 0 : (a[i] - mean_a) * (b[i] - mean_b);
    });
  };
  const bool same_shape = sum(start, before.mean, result, after.mean) >
                          kLeastCorrelation * std::sqrt(sum(start, before.mean, start, before.mean) *
                                                        sum(result, after.mean, result, after.mean));
  const bool sunk = after.min < before.min - (before.max - before.min);
  if (same_shape && !sunk) return std::nullopt;
  return fmt::format(
      "the result keeps little of the {} of {}; to keep that land and weather it, use the recipe `erode` or "
      "`refine`",
      same_shape ? "heights" : "shape", recipe.start.file->string());
}

}  // namespace hogback
