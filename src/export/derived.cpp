#include "export/derived.h"

#include "core/palettes.h"
#include "filter/resample.h"
#include "flow/water.h"
#include "landform/laid_materials.h"
#include "recipe/catalogue.h"

namespace hogback {
namespace {

/// Deriving materials and colour costs far more than writing them, so textures stop at this many samples a
/// side, unless the land has the fine detail of the pass `ground` or materials of its own.
constexpr int kLargestDerivedTexture = 2049;

Terrain with_palette(const Terrain& terrain, const Progress& progress) {
  const Palette& palette = palette_of(terrain.scenery());
  const auto text = [](std::string_view colour) { return std::string(colour); };
  PassContext context{.progress = progress};
  return apply_pass(find_pass("colour"), terrain,
                    {{"rock", text(palette.rock)},
                     {"scree", text(palette.scree)},
                     {"sand", text(palette.sand)},
                     {"mud", text(palette.mud)},
                     {"grass", text(palette.grass)},
                     {"forest", text(palette.forest)},
                     {"snow", text(palette.snow)}},
                    context);
}

}  // namespace

Terrain with_layers_of(std::string_view kind, const Terrain& terrain, const Progress& progress,
                       Settings given) {
  const Pass& pass = find_pass(kind);
  const bool ground = has_running_water(terrain) || has_feature(terrain.features(), Feature::Kind::road);
  if (kind == "materials") given["ground"] = ground;
  const Settings settings = complete_settings(pass.parameters, given);
  const std::vector<std::string> layers = layers_written(pass, settings);
  if (std::all_of(layers.begin(), layers.end(),
                  [&](const auto& name) { return terrain.find(name) != nullptr; }))
    return terrain;
  PassContext context{.progress = progress};
  return apply_pass(pass, terrain, settings, context);
}

Terrain with_surface_layers(Terrain terrain, const Progress& progress) {
  for (const char* kind : {"flow", "shape", "materials"}) terrain = with_layers_of(kind, terrain, progress);
  const bool restyled = !terrain.scenery().palette.empty();
  terrain = restyled ? with_palette(terrain, progress) : with_layers_of("colour", terrain, progress);
  return with_materials_laid(std::move(terrain));
}

bool is_restyled(const Terrain& terrain) {
  return has_own_materials(terrain) || !terrain.scenery().palette.empty();
}

const Terrain& DerivedLand::with_surface() {
  if (!with_surface_) with_surface_ = with_surface_layers(original_, progress_);
  return *with_surface_;
}

const Terrain& DerivedLand::for_textures() {
  if (original_.size().longer_side() <= kLargestDerivedTexture || has_ground_layers(original_) ||
      has_own_materials(original_))
    return with_surface();
  if (reduced_) return *reduced_;
  Grid corners = original_.grid();
  corners.georeference.reset();
  const Size size = corners.size_for(kLargestDerivedTexture);
  Terrain reduced(corners.resized(size), resample_heights(original_.height(), corners, size));
  reduced.take_placed(original_);
  for (const std::string& name : original_.layer_names()) {
    if (name != kHeight)
      reduced.set(name, resample(original_.layer(name), corners, size, Interpolation::linear));
  }
  return *(reduced_ = with_surface_layers(std::move(reduced), progress_));
}

const std::vector<Reach>& DerivedLand::rivers() {
  if (!rivers_) rivers_ = trace_rivers(original_, progress_);
  return *rivers_;
}

}  // namespace hogback
