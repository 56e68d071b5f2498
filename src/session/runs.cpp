#include "session/runs.h"

#include "core/text.h"
#include "export/derived.h"
#include "import/disk_files.h"
#include "recipe/library.h"
#include "run/plan.h"
#include "run/preview.h"
#include "run/stages.h"
#include "session/area.h"
#include "session/canopy.h"
#include "session/downloads.h"
#include "session/shown_points.h"
#include "session/views.h"

namespace hogback::session {
namespace {

/// Enough for every pass of a built-in recipe, with some history.
constexpr std::size_t kCacheBytes = std::size_t{512} << 20U;

/// About the working memory of a run at 1024², which each edit needs again.
constexpr std::size_t kSpareBytes = std::size_t{192} << 20U;

/// The longer side of what the page is sent. Exports are always whole.
constexpr int kMaxShownSide = 2048;

constexpr int kThumbnailLandSide = 320;

/// The land on view, and the one that it is compared with.
constexpr std::size_t kScatteredLands = 2;

Json land_key(const Json& request) {
  return Json::array({request.at("name"), request.at("text"), request.value("passes", Json())});
}

}  // namespace

Runs::Runs(const Workspace& workspace) : workspace_(workspace), cache_(kCacheBytes) {
  keep_spare_pages(kSpareBytes);
}

Recipe Runs::recipe_of(const Json& request) const {
  Recipe recipe = workspace_.parse(request.at("text"), request.at("name"));
  // The later passes stay, as they say how the inputs are to be read.
  for (std::size_t n = request.value("passes", recipe.steps.size()); n < recipe.steps.size(); ++n)
    recipe.steps[n].enabled = false;
  recipe.layers.reset();
  recipe.view = false;
  return recipe;
}

std::mutex& Runs::queue_of(const Json& request) {
  return request.value("preview", false) ? previews_ : results_;
}

Runs::Made Runs::make(const Json& request, Job& job) {
  Recipe recipe = recipe_of(request);
  std::optional<Recipe> small;
  if (request.value("preview", false))
    small = preview_of(recipe, plan_run(recipe, disk_files(), cache_), kPreviewSide);
  const Recipe& chosen = small ? *small : recipe;
  RunResult result = run_recipe(chosen, disk_files(), job.watcher(chosen), &cache_);
  return {std::move(recipe), std::move(result), small.has_value()};
}

void Runs::keep_for_points(const Json& request, const Terrain& terrain) {
  const Json key = land_key(request);
  const std::scoped_lock lock(kept_guard_);
  std::erase_if(scattered_, [&](const auto& each) { return each.first == key; });
  if (!terrain.scenery().scatters.empty()) scattered_.emplace_front(key, for_points(terrain));
  if (scattered_.size() > kScatteredLands) scattered_.pop_back();
}

std::optional<Terrain> Runs::kept_for_points(const Json& request) {
  const Json wanted = land_key(request);
  const std::scoped_lock lock(kept_guard_);
  for (const auto& [key, terrain] : scattered_) {
    if (key == wanted) return terrain;
  }
  return std::nullopt;
}

Json Runs::notes_of(const Job& job) const {
  Json notes = Json::array();
  for (const std::string& note : job.notes()) {
    // The page shows the plain, which is often only the start of a recipe.
    if (note != kLevelPlainNote) notes.push_back(workspace_.with_short_names(note));
  }
  return notes;
}

void Runs::land(const Json& request, Job& job) {
  const auto turn = job.wait_for(queue_of(request));
  const Made made = make(request, job);
  const Terrain& whole = made.result.terrain;
  const Terrain shown = at_most(whole, kMaxShownSide);
  Frame frame = shape_frame(shown);
  std::vector<std::string> layers = check_layers(made.recipe);
  const Terrain surface = with_surface_layers(shown, job.progress());
  add_surface(frame, surface);
  add_canopy(frame, shown);
  for (const std::string& name : weight_layers(shown, surface)) {
    if (!is_among(name, layers)) layers.push_back(name);
  }
  if (made.recipe.rivers) add_rivers(frame, shown, job.progress());
  if (!made.preview) {
    add_photos(frame, made.recipe);
    add_own_photos(frame, shown, surface);
    keep_for_points(request, whole);
    frame.header()["closeUps"] = {{"cells", CloseUps(made.recipe, shown.grid(), cache_).cells()},
                                  {"side", kCloseUpSide}};
  }
  Json passes = Json::array();
  for (const StepReport& step : made.result.steps)
    passes.push_back({{"id", step.id}, {"seconds", step.seconds}, {"reused", step.reused}});
  frame.header().update({{"preview", made.preview},
                         {"samples", {whole.size().width, whole.size().height}},
                         {"layers", layers},
                         {"passes", passes},
                         {"notes", notes_of(job)}});
  job.send(frame);
}

void Runs::layer(const Json& request, Job& job) {
  const auto turn = job.wait_for(queue_of(request));
  Frame frame = layer_frame(at_most(make(request, job).result.terrain, kMaxShownSide), request.at("layer"),
                            job.progress());
  frame.header()["notes"] = notes_of(job);
  job.send(frame);
}

void Runs::points(const Json& request, Job& job) {
  std::optional<Terrain> terrain = kept_for_points(request);
  if (!terrain) {
    const auto turn = job.wait_for(queue_of(request));
    const Made made = make(request, job);
    terrain = made.result.terrain;
    if (!made.preview) keep_for_points(request, *terrain);
  }
  std::vector<Terrain> lands{*terrain};
  if (const std::shared_ptr<CloseUps> near =
          request.value("closeUps", false) ? kept_close_ups(request) : nullptr)
    std::ranges::move(near->last_windows(), std::back_inserter(lands));
  job.send(points_frame(lands, request));
}

std::shared_ptr<CloseUps> Runs::kept_close_ups(const Json& request) {
  const Json key{land_key(request), inputs_stamp(recipe_of(request), disk_files())};
  const std::scoped_lock lock(kept_guard_);
  return close_ups_.first == key ? close_ups_.second : nullptr;
}

void Runs::close_up(const Json& request, Job& job) {
  const auto turn = job.wait_for(windows_);
  std::shared_ptr<CloseUps> near = kept_close_ups(request);
  if (!near) {
    const Recipe recipe = recipe_of(request);
    const Grid map = final_grid(plan_run(recipe, disk_files(), cache_).grids, recipe);
    const Grid shown =
        map.size.longer_side() > kMaxShownSide ? map.resized(map.size_for(kMaxShownSide)) : map;
    near = std::make_shared<CloseUps>(recipe, shown, cache_);
    const std::scoped_lock lock(kept_guard_);
    close_ups_ = {Json{land_key(request), inputs_stamp(recipe, disk_files())}, near};
  }
  const std::array<double, 2> around = request.at("around");
  job.send(near->window(request.at("level"), {around[0], around[1]}, job));
}

void Runs::card(const Json& request, Job& job) {
  const std::string name(find_built_in(request.at("name").get<std::string>()).name);
  const auto turn = job.wait_for(cards_);
  if (!thumbnails_.contains(name)) {
    const Recipe recipe = load_recipe(name);
    const Recipe small =
        preview_of(recipe, {plan_run(recipe, disk_files(), cache_).grids, 0}, kThumbnailLandSide)
            .value_or(recipe);
    const Picture picture =
        thumbnail(run_recipe(small, disk_files(), job.watcher(small)).terrain, job.progress());
    thumbnails_[name] = picture;
  }
  job.send(picture_frame(thumbnails_[name]));
}

void Runs::files(const Json& request, Job& job) {
  const auto turn = job.wait_for(exports_);
  Recipe recipe = recipe_of(request);
  if (request.contains("area")) {
    const std::array<double, 4> corners = request["area"].at("corners");
    recipe = recipe_of_area(recipe, {corners[0], corners[1]}, {corners[2], corners[3]},
                            request["area"].at("side"), cache_);
  }
  const std::string target = request.at("target");
  Watcher watcher = job.watcher(recipe);
  watcher.planned = [&](Size size) { check_download(target, size); };
  const RunResult result = run_recipe(recipe, disk_files(), watcher, &cache_);
  job.report("writing", 1);
  workspace_.with_scratch(
      [&](const Path& folder) { send_download(target, recipe, result.terrain, folder, job); });
}

void Runs::plot(const Json& request, Job& job, RainLab& lab) {
  const bool classic = request.value("classic", false);
  const auto turn = job.wait_for(classic ? previews_ : results_);
  const Made made = make(request, job);
  job.send(Frame({{"type", "plot"}, {"plot", lab.open(made.result.terrain, made.recipe.seed, classic)}}));
}

}  // namespace hogback::session
