#include "framework/apply.h"

#include <fmt/format.h>

#include <bit>

#include "core/math.h"
#include "core/statistics.h"
#include "core/text.h"
#include "filter/resample.h"
#include "filter/voids.h"
#include "framework/disturbance.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// Layers as parameter values: within the parameter's range, and on the work grid.
LayerSource layer_source(const Terrain& terrain, Size work_size) {
  return [terrain, work_size](const std::string& name, Range range) {
    const Terrain::Layer layer = read_layer(terrain, name);
    Field values = map_cells(terrain.size(), [&](std::size_t i) {
      const float value = is_void((*layer)[i]) ? 0 : (*layer)[i];
      return std::clamp(value, static_cast<float>(range.low), static_cast<float>(range.high));
    });
    if (work_size != terrain.size())
      values = resample(values, terrain.grid(), work_size, Interpolation::linear);
    return std::make_shared<const Field>(std::move(values));
  };
}

/// Applies the mask to a layer that a pass has edited, and keeps voids to the height alone.
Field merge_edit(const Terrain& before, const Field& edited, const std::string& name, const Field* mask) {
  const Field* old_values = mask != nullptr || name == kHeight ? before.find(name) : nullptr;
  Field whole_cells;
  if (mask != nullptr && layer_kind(name) == LayerKind::categorical) {
    // A blend of two categories would be a third: halfway from land to sea is a lake.
    whole_cells = map_cells(mask->size(), [&](std::size_t i) { return (*mask)[i] >= 0.5F ? 1.0F : 0.0F; });
    mask = &whole_cells;
  }
  return map_cells_wide(edited.size(),
                        [old = Values(old_values, absent_value(name)), made = edited.data(),
                         share = Values(mask, 1), blank = name == kHeight ? kVoid : 0](std::size_t i) {
                          const float was = old[i];
                          const float weight = share[i];
                          const float mixed = math::mix(was, is_void(made[i]) ? blank : made[i], weight);
                          const float now = weight > 0 ? mixed : was;
                          return is_void(was) ? kVoid : now;
                        });
}

/// Holds a layer to values that later passes can square, and turns -0 to 0, because instruction sets differ
/// on which of the two zeros is the lesser. Adds to `notes` where a value was out of bounds.
Terrain::Layer within_limits(std::string_view name, const Terrain::Layer& layer,
                             std::vector<std::string>& notes) {
  const float limit = name == kHeight ? kMaxHeight : 1e18F;
  const Field& values = *layer;
  const auto beyond = [&](std::size_t i) { return std::abs(values[i]) > limit; };
  const auto needs_change = [data = values.data(), limit](std::size_t i) {
    return static_cast<unsigned>(std::abs(data[i]) > limit) |
           static_cast<unsigned>(std::bit_cast<std::uint32_t>(data[i]) ==
                                 std::bit_cast<std::uint32_t>(-0.0F));
  };
  if (!any_cell(values.cells(), needs_change)) return layer;
  if (sum_cells(values.cells(), beyond) > 0)
    notes.push_back(fmt::format("values of '{}' beyond ±{:g} were held to that limit", name, limit));
  return std::make_shared<const Field>(
      map_cells(values.size(), [&](std::size_t i) { return std::clamp(values[i], -limit, limit) + 0.0F; }));
}

void check_declared_writes(const Pass& pass, const std::vector<std::string>& written, const Terrain& before,
                           const Terrain& after) {
  for (const auto& [name, layer] : after.layers()) {
    const auto old = before.layers().find(name);
    const bool kept = old != before.layers().end() && (old->second == layer || pass.new_size);
    if (!kept && !is_among(name, written))
      throw std::logic_error(
          fmt::format("{} writes the layer '{}' without declaring it", pass.about.kind, name));
  }
}

/// Runs the pass on the layers that it declares, and applies its mask.
Terrain run_masked(const Pass& pass, const Terrain& given, const Settings& settings,
                   const std::vector<std::string>& written, PassContext& context) {
  const std::string* mask_name = mask_of(settings);
  const Terrain::Layer mask =
      mask_name != nullptr ? layer_source(given, given.size())(*mask_name, {0, 1}) : nullptr;
  if (pass.erode) {
    const Size work_size = work_size_of(pass, given.grid(), settings, context.final_size);
    return erode_ground(given, mask.get(), work_size, [&](Ground& ground) {
      pass.erode(ground, settings, layer_source(given, work_size), context);
    });
  }
  Terrain edited = given;
  pass.edit(edited, settings, layer_source(given, given.size()), context);
  if (pass.new_size) return edited;
  for (const std::string& name : written) {
    if (mask != nullptr || has_voids(edited.layer(name)) || (name == kHeight && has_voids(given.height())))
      edited.set(name, merge_edit(given, edited.layer(name), name, mask.get()));
  }
  return edited;
}

void note_if_idle(const Pass& pass, const Terrain& given, const Terrain& made, const Settings& settings,
                  PassContext& context) {
  if (pass.about.if_idle.empty() || !context.notes.empty()) return;
  const Field& before = given.height();
  const Field& after = made.height();
  if (sum_cells(after.cells(), [&](std::size_t i) { return std::abs(after[i] - before[i]) > 0; }) > 0) return;
  const std::string* mask = mask_of(settings);
  const bool masked_out = mask != nullptr && !(statistics(*read_layer(given, *mask)).max > 0);
  context.notes.push_back(masked_out ? fmt::format("nothing changes, as its mask '{}' is 0 everywhere", *mask)
                                     : fmt::format("nothing changes; {}", pass.about.if_idle));
}

/// Gives the step's name to the features that it placed, and labels them.
void name_features(PlaceName::Type type, const Settings& settings, PassContext& context) {
  const auto& name = std::get<std::string>(settings.at(std::string(kFeatureName.name)));
  if (name.empty()) return;
  for (Feature& feature : context.placed) {
    feature.name = name;
    PlaceName label{name, type, {}, feature.kind == Feature::Kind::area};
    for (const Station& station : feature.line) label.points.push_back(station.at);
    if (!label.points.empty()) context.scenery.labels.push_back(std::move(label));
  }
}

Terrain run_pass(const Pass& pass, const Terrain& terrain, const Settings& settings, PassContext& context) {
  for (const std::string& name : layers_read(pass, settings)) {
    if (name != kSlope)
      static_cast<void>(terrain.share(name));  // here, so that an error can suggest any layer
  }
  const Grid whole = grid_after(pass, terrain.grid(), settings, context.final_size);
  const Grid grid = context.window ? whole.part(*context.window) : whole;
  check_grid(grid);
  const bool every = pass.about.edits_every_layer;
  const Terrain given = every ? terrain : terrain.restricted_to(layers_given(pass, settings));
  const std::vector<std::string> written = every ? terrain.layer_names() : layers_written(pass, settings);
  context.placed.clear();
  context.scenery = {};
  const Terrain made = run_masked(pass, given, settings, written, context);
  check_declared_writes(pass, written, given, made);
  if (made.grid() != grid)
    throw std::logic_error(fmt::format("{} does not change the grid as it declares", pass.about.kind));

  Terrain after(made.grid(), Terrain::Layers());
  for (const std::string& name : pass.new_size ? made.layer_names() : written)
    after.set_shared(name, within_limits(name, made.share(name), context.notes));
  for (const auto& [name, layer] : terrain.layers()) {
    if (after.find(name) == nullptr && context.wants(name))
      after.set_shared(name, carry_layer(name, layer, terrain.grid(), whole.size, context.window));
  }
  if (!pass.new_size && !every && is_among(kHeight, written) && !terrain.features().empty()) {
    for (std::string& note : notes_on_disturbance(terrain, after.height()))
      context.notes.push_back(std::move(note));
  }
  note_if_idle(pass, given, after, settings, context);
  if (pass.about.named_as) name_features(*pass.about.named_as, settings, context);
  if (mask_of(settings) != nullptr) {
    context.placed.clear();
    context.scenery.plots.clear();
    if (written.empty()) context.notes.emplace_back("it changes no layer, so its mask does nothing");
  }
  Scenery scenery = terrain.scenery();
  scenery.add(context.scenery);
  after.set_scenery(std::move(scenery));
  Features features = terrain.features();
  features.insert(features.end(), context.placed.begin(), context.placed.end());
  after.set_features(std::move(features));
  return after;
}

}  // namespace

Terrain::Layer carry_layer(std::string_view name, const Terrain::Layer& layer, const Grid& grid, Size size,
                           const std::optional<Window>& window) {
  if (size == grid.size && !window) return layer;
  std::vector<std::string> notes;  // there are none, as resampling stays within the old values
  return within_limits(name, std::make_shared<const Field>(resample_layer(name, *layer, grid, size, window)),
                       notes);
}

Terrain apply_pass(const Pass& pass, const Terrain& terrain, const Settings& settings, PassContext& context) {
  const Settings complete = complete_settings(pass.parameters, settings);
  context.progress.report(0);
  const KeepPages pages;
  std::optional<Terrain> after;
  context.progress.watch([&] { after = run_pass(pass, terrain, complete, context); });
  context.progress.report(1);
  return std::move(*after);
}

}  // namespace hogback
