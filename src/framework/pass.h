#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/declare.h"
#include "core/layer_list.h"
#include "framework/context.h"
#include "framework/photos.h"
#include "landform/ground.h"

namespace hogback {

/// What a pass declares besides its parameters.
///
/// A pass is given only the layers that it declares, and the cache runs it again only when one of them
/// changes. The lists leave out the layers that its parameters name, and those of kGroundLayers for an
/// eroding pass.
struct About {
  std::string_view kind;
  std::string_view summary;      ///< one line
  std::string_view method{};     ///< the equation, the paper and the limits
  LayerList reads{};             ///< a recipe is refused unless an earlier pass writes these
  LayerList reads_if_present{};  ///< it also works without these
  LayerList writes{};
  LayerList keeps_current{};  ///< derived layers that it brings up to date, where they are present
  /// What to try, in the note that is given where it leaves the heights as they were.
  std::string_view if_idle{};
  bool adds_to_target = false;       ///< it reads the layer that its parameter names for writing, if present
  std::optional<float> sea_level{};  ///< it sets the terrain's sea level to this
  bool erosion_can_raise = false;    ///< though it is an eroding pass, it can make hills of a level plain
  bool takes_work_size = false;
  bool wants_raw_input = false;    ///< at the head of a recipe, it runs before the starting file is resampled
  bool only_resamples = false;     ///< it gives the same land other samples, so derived layers stay true
  bool edits_every_layer = false;  ///< it reads and may write any layer that the terrain has
  /// It is local, and neither its notes nor its scenery depend on the window. So a large map can be given to
  /// it in bands.
  bool works_in_bands = false;
  /// It places a feature and takes the key `name`, which the map letters as one of these.
  std::optional<PlaceName::Type> named_as{};
  int bytes_per_cell = 0;  ///< of working memory at the peak, beyond the terrain's layers
};

/// A pass, as the catalogue holds it. Exactly one of `edit` and `erode` is set.
struct Pass {
  About about;
  std::vector<Parameter> parameters;
  std::function<void(Terrain&, const Settings&, const LayerSource&, PassContext&)> edit{};
  std::function<void(Ground&, const Settings&, const LayerSource&, PassContext&)> erode{};
  /// Set for a pass that changes the number of samples.
  std::function<Size(const Grid&, const Settings&, std::optional<Size> final_size)> new_size{};
  /// Set for a pass that starts the local stage, and so can build any window of its new grid alone. It gives
  /// the finest cell, in metres, that the passes before it need to work on.
  std::function<double(const Settings&)> world_cell{};
  /// Set for a local pass. It gives the distance in cells beyond which nothing can change a sample of the
  /// result, or nothing if these settings make the pass depend on the whole map.
  std::function<std::optional<int>(const Grid&, const Settings&)> reach{};
  /// Set for a pass that bakes photos into the colour. Views show them in finer detail than the vertices can
  /// hold.
  std::function<std::vector<MaterialPhoto>(const Settings&)> photos{};
};

/// The stored layer of that name, or the slope in degrees.
Terrain::Layer read_layer(const Terrain& terrain, std::string_view name);

/// The size that a pass's keys `size` and `scale` ask for; with neither, the final size or else twice the
/// grid's.
Size chosen_size(const Grid& grid, std::optional<int> size, std::optional<double> scale,
                 std::optional<Size> final_size);

// The parameters that passes share.
inline constexpr Parameter kMask{.name = "mask",
                                 .help = "Where the pass acts: fully where this layer is 1, not at all at 0.",
                                 .type = ParameterType::layer,
                                 .optional = true};
inline constexpr Parameter kFeatureName{
    .name = "name",
    .initial = std::string_view(""),
    .help = "What the printed map and the exports call it, in any script.",
    .type = ParameterType::text};
inline constexpr Parameter kWorkSize{.name = "work_size",
                                     .unit = "samples",
                                     .scaling = Scaling::side,
                                     .range = {4, kMaxSide},
                                     .slider = {64, 2048},
                                     .help =
                                         "Works on a grid with this longer side and resamples the change, so "
                                         "that the features keep their size "
                                         "whatever the terrain's. Volumes then balance only roughly.",
                                     .type = ParameterType::integer,
                                     .optional = true};

/// Makes a Pass of a struct with kAbout, kParameters and a `run` that takes either a Ground, to erode, or
/// a Terrain, for anything else.
template <class Kind>
Pass define_pass() {
  Pass pass{Kind::kAbout, parameters_of<Kind>()};
  const auto run = [](auto& land, const Settings& settings, const LayerSource& layers, PassContext& context) {
    bind_settings<Kind>(settings, layers).run(land, context);
  };
  if constexpr (requires(Kind kind, Ground ground, PassContext context) { kind.run(ground, context); }) {
    pass.erode = run;
  } else {
    pass.edit = run;
  }
  if constexpr (requires(Kind kind, Grid grid) { kind.new_size(grid, grid.size); }) {
    pass.new_size = [](const Grid& grid, const Settings& settings, std::optional<Size> final_size) {
      return bind_settings<Kind>(settings).new_size(grid, final_size);
    };
  }
  if constexpr (requires(Kind kind) { kind.world_cell; }) {
    pass.world_cell = [](const Settings& settings) { return bind_settings<Kind>(settings).world_cell; };
  }
  if constexpr (requires(Kind kind, Grid grid) { kind.local_reach(grid); }) {
    pass.reach = [](const Grid& grid, const Settings& settings) -> std::optional<int> {
      return bind_settings<Kind>(settings).local_reach(grid);
    };
  }
  if constexpr (requires(Kind kind) { kind.photos(); }) {
    pass.photos = [](const Settings& settings) { return bind_settings<Kind>(settings).photos(); };
  }
  if (pass.about.named_as) pass.parameters.push_back(kFeatureName);
  if (pass.about.takes_work_size) pass.parameters.push_back(kWorkSize);
  if (!pass.new_size) pass.parameters.push_back(kMask);
  return pass;
}

}  // namespace hogback
