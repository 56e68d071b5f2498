#include "recipe/derived.h"

#include "filter/resample.h"
#include "passes/catalogue.h"

namespace hogback {
namespace {

/// Deriving materials and colour costs far more than writing them, so textures stop at this many samples a
/// side.
constexpr int kLargestDerivedTexture = 2049;

/// Runs a pass with its defaults, unless the terrain has all that it writes.
Terrain with_layers_of(std::string_view kind, const Terrain& terrain, const Progress& progress) {
  const Pass& pass = find_pass(kind);
  const Settings settings = complete_settings(pass.parameters, {});
  const std::vector<std::string> layers = layers_written(pass, settings);
  if (std::all_of(layers.begin(), layers.end(),
                  [&](const auto& name) { return terrain.find(name) != nullptr; }))
    return terrain;
  PassContext context{.progress = progress};
  return apply_pass(pass, terrain, settings, context);
}

}  // namespace

Terrain dressed(Terrain terrain, const Progress& progress) {
  for (const char* kind : {"flow", "shape", "materials", "colour"})
    terrain = with_layers_of(kind, terrain, progress);
  return terrain;
}

const Terrain& Derived::dressed() {
  if (!dressed_) dressed_ = hogback::dressed(bare_, progress_);
  return *dressed_;
}

const Terrain& Derived::surface() {
  if (bare_.size().longer_side() <= kLargestDerivedTexture) return dressed();
  if (reduced_) return *reduced_;
  Grid corners = bare_.grid();
  corners.georeference.reset();
  const Size size = corners.size_for(kLargestDerivedTexture);
  Terrain reduced(corners.resized(size), resample_heights(bare_.height(), corners, size));
  for (const std::string& name : bare_.layer_names()) {
    if (name != kHeight) reduced.set(name, resample(bare_.layer(name), corners, size, Interpolation::linear));
  }
  return *(reduced_ = hogback::dressed(std::move(reduced), progress_));
}

const std::vector<Reach>& Derived::rivers() {
  if (!rivers_) rivers_ = trace_rivers(bare_, progress_);
  return *rivers_;
}

}  // namespace hogback
