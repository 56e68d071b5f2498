#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/declare.h"
#include "passes/context.h"
#include "passes/ground.h"

namespace hogback {

/// What a pass says of itself, besides its parameters.
struct About {
  std::string_view kind;
  std::string_view summary;   ///< one line
  std::string_view method{};  ///< the equation, the paper and the limits
  std::string_view reads{};   ///< layers of fixed name that it needs, separated by '|'
  std::string_view writes{};  ///< likewise, beyond those that every eroding pass writes
  bool takes_work_size = false;
  bool wants_raw_input = false;  ///< at the head of a recipe, it runs before the starting file is resampled
  int bytes_per_cell = 0;        ///< of working memory at the peak, beyond the terrain's layers
};

/// A pass, as the catalogue holds it. Exactly one of `edit` and `erode` is set.
struct Pass {
  About about;
  std::vector<Parameter> parameters;
  std::function<void(Terrain&, const Settings&, const LayerSource&, PassContext&)> edit{};
  std::function<void(Ground&, const Settings&, const LayerSource&, PassContext&)> erode{};
  /// Set for a pass that changes the number of samples.
  std::function<Size(const Grid&, const Settings&, std::optional<Size> final_size)> new_size{};
};

/// The terrain after a pass. Settings that are left out take their defaults.
/// Throws InputError or Cancelled, and then the caller's terrain is as it was.
Terrain apply_pass(const Pass& pass, Terrain terrain, const Settings& settings, PassContext& context);

// What a pass will do with complete settings, for checking a recipe before it runs.
Size work_size_of(const Pass& pass, const Grid& grid, const Settings& settings,
                  std::optional<Size> final_size);
std::vector<std::string> layers_read(const Pass& pass, const Settings& settings);
std::vector<std::string> layers_written(const Pass& pass, const Settings& settings);

/// The stored layer of that name, or the slope in degrees.
Terrain::Layer read_layer(const Terrain& terrain, std::string_view name);

/// The size that a pass's keys `size` and `scale` ask for; with neither, the final size or else twice the
/// grid's.
Size chosen_size(const Grid& grid, std::optional<int> size, std::optional<double> scale,
                 std::optional<Size> final_size);

/// Adds `mask`, and `work_size` where it applies, to a pass's own parameters.
void add_shared_parameters(Pass& pass);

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
  add_shared_parameters(pass);
  return pass;
}

}  // namespace hogback
