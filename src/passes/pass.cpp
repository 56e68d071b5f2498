#include "passes/pass.h"

#include <fmt/format.h>

#include "core/math.h"
#include "core/text.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

struct Shared {
  std::optional<LayerName> mask;
  std::optional<int> work_size;

  static constexpr auto kMask =
      declare(&Shared::mask,
              {.name = "mask", .help = "Where the pass acts: fully where this layer is 1, not at all at 0."});
  static constexpr auto kWorkSize =
      declare(&Shared::work_size,
              {.name = "work_size",
               .unit = "samples",
               .range = {4, kMaxSide},
               .slider = {64, 2048},
               .help = "Works on a grid with this longer side and resamples the change, so that the features "
                       "keep their size whatever the terrain's. Volumes then balance only roughly."});
};

template <class T>
const T* setting(const Settings& settings, std::string_view name) {
  const auto found = settings.find(name);
  return found == settings.end() ? nullptr : std::get_if<T>(&found->second);
}

std::vector<std::string> names_given(const Pass& pass, const Settings& settings, ParameterType type) {
  std::vector<std::string> names;
  for (const Parameter& parameter : pass.parameters) {
    const auto* name = setting<std::string>(settings, parameter.name);
    if (parameter.type == type && name != nullptr) names.push_back(*name);
  }
  return names;
}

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
  return map_cells_wide(edited.size(),
                        [old = Values(before.find(name), absent_value(name)), made = edited.data(),
                         share = Values(mask, 1), blank = name == kHeight ? kVoid : 0](std::size_t i) {
                          const float was = old[i];
                          const float weight = share[i];
                          const float mixed = math::mix(was, is_void(made[i]) ? blank : made[i], weight);
                          const float now = weight > 0 ? mixed : was;
                          return is_void(was) ? kVoid : now;
                        });
}

/// Holds a layer to values that later passes can square, and turns -0 to 0: instruction sets differ on
/// which of the two zeros is the lesser.
void tidy_layer(Terrain& terrain, const std::string& name, PassContext& context) {
  const float limit = name == kHeight ? kMaxHeight : 1e18F;
  const Field& values = terrain.layer(name);
  const auto beyond = [&](std::size_t i) { return std::abs(values[i]) > limit; };
  const auto untidy = [data = values.data(), limit](std::size_t i) {
    return static_cast<unsigned>(std::abs(data[i]) > limit) |
           static_cast<unsigned>(std::bit_cast<std::uint32_t>(data[i]) == 0x80000000U);
  };
  if (!any_cell(values.cells(), untidy)) return;
  if (sum_cells(values.cells(), beyond) > 0) {
    context.notes.push_back(fmt::format("values of '{}' beyond ±{:g} were held to that limit", name, limit));
  }
  terrain.set(name, map_cells(values.size(),
                              [&](std::size_t i) { return std::clamp(values[i], -limit, limit) + 0.0F; }));
}

void run_pass(const Pass& pass, Terrain& terrain, const Settings& settings, PassContext& context) {
  const auto* mask_name = setting<std::string>(settings, Shared::kMask.parameter.name);
  const Terrain::Layer mask =
      mask_name != nullptr ? layer_source(terrain, terrain.size())(*mask_name, {0, 1}) : nullptr;
  const Size work_size = work_size_of(pass, terrain.grid(), settings, context.final_size);
  if (pass.erode) {
    terrain = erode_ground(terrain, mask.get(), work_size, [&](Ground& ground) {
      pass.erode(ground, settings, layer_source(terrain, work_size), context);
    });
  } else {
    const Terrain before = terrain;
    pass.edit(terrain, settings, layer_source(before, before.size()), context);
    if (!pass.new_size) {
      for (const std::string& name : layers_written(pass, settings)) {
        terrain.set(name, merge_edit(before, terrain.layer(name), name, mask.get()));
      }
    }
  }
  for (const std::string& name : pass.new_size ? terrain.layer_names() : layers_written(pass, settings))
    tidy_layer(terrain, name, context);
}

}  // namespace

void add_shared_parameters(Pass& pass) {
  if (pass.about.takes_work_size) pass.parameters.push_back(Shared::kWorkSize.parameter);
  if (!pass.new_size) pass.parameters.push_back(Shared::kMask.parameter);
}

Terrain::Layer read_layer(const Terrain& terrain, std::string_view name) {
  if (name != kSlope) return terrain.share(name);
  return std::make_shared<const Field>(slope_degrees(terrain.height(), terrain.grid()));
}

Size chosen_size(const Grid& grid, std::optional<int> size, std::optional<double> scale,
                 std::optional<Size> final_size) {
  if (!size && !scale && final_size) return *final_size;
  return grid.size_for(
      size ? *size : std::max<std::int64_t>(std::llround(grid.size.longer_side() * scale.value_or(2)), 2));
}

Size work_size_of(const Pass& pass, const Grid& grid, const Settings& settings,
                  std::optional<Size> final_size) {
  if (pass.new_size) return pass.new_size(grid, settings, final_size);
  const auto* samples = setting<double>(settings, Shared::kWorkSize.parameter.name);
  return samples != nullptr ? grid.size_for(static_cast<int>(*samples)) : grid.size;
}

std::vector<std::string> layers_read(const Pass& pass, const Settings& settings) {
  std::vector<std::string> names = names_given(pass, settings, ParameterType::layer);
  for (std::string& name : names_given(pass, settings, ParameterType::varying))
    names.push_back(std::move(name));
  for (std::string& name : split(pass.about.reads, '|')) names.push_back(std::move(name));
  return names;
}

std::vector<std::string> layers_written(const Pass& pass, const Settings& settings) {
  std::vector<std::string> names = names_given(pass, settings, ParameterType::new_layer);
  if (pass.erode)
    names.insert(names.end(), {std::string(kHeight), std::string(kWear), std::string(kDeposit)});
  for (std::string& name : split(pass.about.writes, '|')) names.push_back(std::move(name));
  return names;
}

Terrain apply_pass(const Pass& pass, Terrain terrain, const Settings& given, PassContext& context) {
  const Settings settings = complete_settings(pass.parameters, given);
  context.progress.report(0);
  const KeepPages pages;
  context.progress.watch([&] { run_pass(pass, terrain, settings, context); });
  context.progress.report(1);
  return terrain;
}

}  // namespace hogback
