#include "session/close_ups.h"

#include <fmt/format.h>

#include "export/derived.h"
#include "filter/resample.h"
#include "import/disk_files.h"
#include "landform/placed/geometry.h"
#include "recipe/overrides.h"
#include "run/stages.h"
#include "session/canopy.h"
#include "session/shown_points.h"
#include "session/views.h"

namespace hogback::session {
namespace {

constexpr double kFinestCell = 1;  // metres
/// A level must have this many times as many samples a side as the page has.
constexpr double kLeastGain = 1.4;
/// A larger world stage takes too long, and too much memory, to be run for a look.
constexpr std::size_t kMostStageSamples = std::size_t{4097} * 4097;
/// Windows start on multiples of this, so that the page's meshes of two windows have the same vertices.
constexpr int kWindowStep = 4;

/// The samples of one axis that a window has. They lie between `least` and `most`.
std::pair<int, int> window_span(double middle, double least, double most) {
  constexpr double kRounding = 1e-6;
  const int first = static_cast<int>(std::ceil(least - kRounding));
  const int count = std::min(static_cast<int>(most + kRounding) + 1 - first, kCloseUpSide);
  const double start = kWindowStep * std::round((middle - count / 2.0) / kWindowStep);
  return {static_cast<int>(std::clamp<double>(start, first, std::floor(most + kRounding) + 1 - count)),
          count};
}

}  // namespace

CloseUps::CloseUps(const Recipe& recipe, const Grid& shown, StepCache& cache)
    : recipe_(recipe), shown_(shown) {
  const bool has_local_stage = std::ranges::any_of(
      running_steps(recipe), [](const Step* step) { return step->pass->world_cell != nullptr; });
  if (!has_local_stage || recipe.start.window) return;
  const int fence = shown.georeference ? 0 : 1;
  const auto finest =
      static_cast<int>(std::min<double>(std::round(shown.extent() / kFinestCell), kMaxMapSide - 1));
  try {
    for (int cells = finest; cells >= kLeastGain * shown.size.longer_side(); cells = (cells + 1) / 2) {
      Recipe sized = recipe;
      set_size(sized, cells + fence);
      World world(sized, disk_files(), &cache);
      const bool suits = world.grid().size.longer_side() == cells + fence &&
                         world.stage_size().cells() <= kMostStageSamples &&
                         std::abs(world.grid().extent() / shown.extent() - 1) < 1e-6;
      if (!suits || !world.share_stage(levels_.empty() ? world : levels_.back().world)) break;
      levels_.emplace_front(std::move(world));
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it cannot be built at that size, and so has
                                 // no such level
  }
}

std::vector<double> CloseUps::cells() const {
  std::vector<double> all(levels_.size());
  std::ranges::transform(levels_, all.begin(),
                         [](const Level& level) { return level.world.grid().widest_cell(); });
  return all;
}

Frame CloseUps::window(std::size_t level, Point around, Job& job) {
  if (level >= levels_.size())
    throw InputError(fmt::format("this land has {} levels of closer views", levels_.size()));
  if (!staged_) {
    World& finest = levels_.back().world;
    finest.set_stage(finest.run_stage(job.watcher(recipe_)).terrain);
    for (Level& each : levels_) each.world.share_stage(finest);
    staged_ = true;
  }
  const MapFrame shown = MapFrame::of(shown_);
  const MapFrame fine = MapFrame::of(levels_[level].world.grid());
  const Point middle = shown.origin + around;
  const Point end = shown.at(shown_.size.width - 1, shown_.size.height - 1);
  const auto [x, width] = window_span(fine.column(middle), fine.column(shown.origin), fine.column(end));
  const auto [y, height] = window_span(fine.row(middle), fine.row(shown.origin), fine.row(end));
  const Window window{x, y, {width, height}};

  const PartSurface::Held held = levels_[level].surface.around(window);
  const Terrain land = crop(held.terrain, window.counted_from(held.window));
  const Terrain surface =
      crop(with_surface_layers(held.terrain, job.progress()), window.counted_from(held.window));
  Frame frame = shape_frame(land);
  add_surface(frame, surface);
  add_canopy(frame, land);
  add_photo_covers(frame, land, surface);
  const Point origin = fine.at(x, y) - shown.origin;
  frame.header()["origin"] = {origin.x, origin.y};
  const std::scoped_lock lock(mutex_);
  windows_.insert_or_assign(level, for_points(land));
  return frame;
}

std::vector<Terrain> CloseUps::last_windows() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Terrain> all;
  all.reserve(windows_.size());
  for (const auto& [level, terrain] : windows_) all.push_back(terrain);
  return all;
}

}  // namespace hogback::session
