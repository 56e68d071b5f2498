#include "session/rain.h"

#include <fmt/format.h>

#include "core/hash.h"
#include "core/statistics.h"
#include "recipe/library.h"
#include "render/maps.h"
#include "session/random_name.h"
#include "session/refusal.h"
#include "session/views.h"

namespace hogback::session {
namespace {

constexpr std::size_t kMostPlots = 8;
constexpr double kMostDropsInAShower = 3000;

/// About that of the classic hills, in degrees.
constexpr double kClassicMeanSlope = 32;

const Step& classic_rain() {
  static const Step step = load_recipe("rain").steps.back();
  return step;
}

Picture draw_plot(const Terrain& terrain, const std::string& show) {
  if (show == "relief") return shaded_relief(terrain);
  if (show == "height") return plain_height(terrain);
  if (show == "sediment") return sediment_moved(terrain);
  throw InputError(
      fmt::format("there is no view '{}'; {}", show, suggest(show, {"relief", "height", "sediment"})));
}

}  // namespace

std::string RainLab::open(const Terrain& terrain, std::uint64_t seed, bool classic) {
  Terrain bare(terrain.grid(), terrain.height());
  for (const std::string_view name : {kProtect, kWaterDepth}) {
    if (const Field* layer = terrain.find(name)) bare.set(name, *layer);
  }
  const auto plot = std::make_shared<Plot>(random_name(), at_most(bare, kMaxLiveSide));
  plot->seed = seed;
  plot->settings = classic_rain().settings;
  if (!classic) plot->settings["mean_slope"] = kClassicMeanSlope;
  const std::scoped_lock lock(mutex_);
  plots_.push_front(plot);
  if (plots_.size() > kMostPlots) plots_.pop_back();
  return plot->name;
}

std::shared_ptr<RainLab::Plot> RainLab::find(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  const auto found =
      std::find_if(plots_.begin(), plots_.end(), [&](const auto& plot) { return plot->name == name; });
  if (found == plots_.end())
    throw Refusal(kGone, "the rain lab no longer holds this land; make a new terrain");
  plots_.splice(plots_.begin(), plots_, found);
  return plots_.front();
}

Frame RainLab::shower(const std::string& name, const Settings& settings, const std::string& show) {
  const std::shared_ptr<Plot> plot = find(name);
  const Pass& droplets = *classic_rain().pass;
  const std::scoped_lock lock(plot->mutex);
  Settings all = settings;
  all.try_emplace("count", 0.0);
  all.insert(plot->settings.begin(), plot->settings.end());
  const double count = std::get<double>(complete_settings(droplets.parameters, all).at("count"));
  if (count > kMostDropsInAShower)
    throw InputError(fmt::format("a frame has at most {} drops", kMostDropsInAShower));
  if (count > 0) {
    PassContext context{.seed = hash(plot->seed, static_cast<std::uint64_t>(plot->drops))};
    plot->terrain = apply_pass(droplets, plot->terrain, all, context);
    plot->drops += count;
    for (const auto& [what, amount] : context.counts) {
      if (what == "eroded_m3") plot->moved_m3 += amount;
    }
  }
  Frame frame = shape_frame(plot->terrain);
  frame.header().update({{"drops", plot->drops}, {"moved", plot->moved_m3}});
  frame.add("picture", draw_plot(plot->terrain, show));
  return frame;
}

Terrain RainLab::land(const std::string& name) {
  const std::shared_ptr<Plot> plot = find(name);
  const std::scoped_lock lock(plot->mutex);
  return plot->terrain;
}

std::optional<Terrain> RainLab::lakes(const std::string& name) {
  const Terrain terrain = land(name);
  const Field* depth = terrain.find(kWaterDepth);
  if (depth == nullptr || statistics(*depth).max <= 0) return std::nullopt;
  return Terrain(terrain.grid(), *depth);
}

}  // namespace hogback::session
