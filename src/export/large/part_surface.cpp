#include "export/large/part_surface.h"

#include "core/text.h"
#include "export/derived.h"
#include "framework/effects.h"
#include "landform/placed/geometry.h"
#include "recipe/catalogue.h"

namespace hogback {
namespace {

int reach_with(std::string_view kind, const Grid& grid, const Settings& settings) {
  const Pass& pass = find_pass(kind);
  return reach_of(pass, grid, complete_settings(pass.parameters, settings)).value();
}

}  // namespace

PartSurface::PartSurface(LargeLand land, int sky_cells)
    : land_(std::move(land)),
      shape_{{"reach", std::min(sky_cells * std::min(land_.grid.cell_x, land_.grid.cell_y),
                                land_.grid.map_extent() / 4)}},
      margin_(reach_with("shape", land_.grid, shape_) +
              std::max(reach_with("materials", land_.grid, {}),
                       reach_with("materials", land_.grid, {{"ground", true}})) +
              reach_with("colour", land_.grid, {})) {}

const Terrain& PartSurface::overview() const {
  const std::scoped_lock lock(mutex_);
  if (!overview_) overview_ = with_layers_of("flow", overview_of(land_), {});
  return *overview_;
}

bool PartSurface::borrows_flow() const { return !is_among(kFlow, land_.layers); }

PartSurface::Held PartSurface::around(const Window& window) const {
  const Window held = window.grown(margin_, land_.grid.size);
  Terrain terrain = land_.with_every_layer(held);
  if (borrows_flow()) {
    terrain.set(kFlow, map_points(held.size,
                                  [&flow = overview().layer(kFlow), coarse = MapFrame::of(overview().grid()),
                                   fine = MapFrame::of(terrain.grid())](int x, int y) {
                                    return value_at(flow, coarse, fine.at(x, y));
                                  }));
  }
  return {with_layers_of("shape", terrain, {}, shape_), held};
}

}  // namespace hogback
