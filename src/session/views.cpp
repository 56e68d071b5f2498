#include "session/views.h"

#include "core/statistics.h"
#include "core/text.h"
#include "export/derived.h"
#include "filter/resample.h"
#include "flow/surface.h"
#include "flow/water.h"
#include "gis/photo.h"
#include "landform/laid_materials.h"
#include "render/maps.h"
#include "render/view.h"
#include "run/photos.h"
#include "run/runner.h"

namespace hogback::session {
namespace {

using Texel = std::array<std::uint8_t, 4>;

constexpr Size kThumbnailSize{320, 200};
constexpr Size kPhotoSize{512, 512};
/// A shader may have 16 textures, and 12 are taken once one says where these photos lie. Further photos show
/// as baked colour.
constexpr std::size_t kMaxShownPhotos = 4;

/// sRGB, with the open share of the sky in the fourth channel.
Raster<Texel> colour_plane(const Terrain& terrain) {
  const Field& red = terrain.layer(kColour[0]);
  const Field& green = terrain.layer(kColour[1]);
  const Field& blue = terrain.layer(kColour[2]);
  const Field* occlusion = terrain.find(kOcclusion);
  return map_cells<Texel>(terrain.size(), [&](std::size_t i) {
    return Texel{srgb_byte(red[i]), srgb_byte(green[i]), srgb_byte(blue[i]),
                 to_byte(occlusion != nullptr ? 1 - (*occlusion)[i] : 1)};
  });
}

Raster<std::uint8_t> byte_plane(const Field& shares) {
  return map_cells<std::uint8_t>(shares.size(), [&](std::size_t i) { return to_byte(shares[i]); });
}

const Field& weight_of(const Terrain& surface, const std::string& material) {
  return surface.layer(is_among(material, kMaterials) ? material : Material{material}.weight_layer());
}

void add_photo(Frame& frame, const std::string& material, const Terrain& photo, double width) {
  frame.header()["photos"].push_back({{"material", material},
                                      {"side", kPhotoSize.width},
                                      {"metres", {width, width * photo.size().height / photo.size().width}}});
  frame.add(material + "_tile", colour_plane(resample(photo, kPhotoSize)));
}

/// A material that adds to a built-in one shows only where it was laid.
void add_cover(Frame& frame, const Material& material, const Terrain& terrain, const Terrain& surface) {
  const Field& cover = terrain.layer(material.cover_layer());
  const Field& weight = weight_of(surface, material.name);
  frame.header()["materials"].push_back(material.cover_layer());
  frame.add(material.cover_layer(), map_cells<std::uint8_t>(cover.size(), [&](std::size_t i) {
              return to_byte(std::min(cover[i], weight[i]));
            }));
}

/// The depth of lakes and of the sea. Surveys store the sea as level ground, which must still be wet.
Field water_plane(const Terrain& terrain) {
  const Grid& grid = terrain.grid();
  const Terrain::Layer lakes = shown_water_depth(terrain);
  if (!grid.sea_level) return lakes != nullptr ? *lakes : Field();
  const Field& height = terrain.height();
  const Raster<Site> sites = classify_sites(grid, height);
  return map_cells(terrain.size(), [&](std::size_t i) {
    if (sites[i] == Site::sea) return std::max(*grid.sea_level - height[i], 1e-3F);
    return lakes != nullptr ? (*lakes)[i] : 0;
  });
}

}  // namespace

Terrain at_most(const Terrain& terrain, int side) {
  return terrain.size().longer_side() > side ? resample(terrain, terrain.grid().size_for(side)) : terrain;
}

Frame shape_frame(const Terrain& terrain) {
  const Grid& grid = terrain.grid();
  const Statistics heights = statistics(terrain.height());
  Frame frame({{"type", "land"},
               {"columns", grid.size.width},
               {"rows", grid.size.height},
               {"cellX", grid.cell_x},
               {"cellY", grid.cell_y},
               {"low", heights.min},
               {"high", heights.max},
               {"seaLevel", grid.sea_level ? Json(*grid.sea_level) : Json()}});
  frame.add("height", terrain.height());
  if (const Field water = water_plane(terrain); !water.empty()) frame.add("water", water);
  return frame;
}

void add_surface(Frame& frame, const Terrain& surface) {
  frame.add("colour", colour_plane(surface));
  for (const std::string_view name : {kFoldEast, kFoldSouth}) {
    if (const Field* fold = surface.find(name)) frame.add(std::string(name), *fold);
  }
  if (const Field* wash = surface.find(kWash)) frame.add("path", byte_plane(*wash));
  frame.header()["materials"] = kMaterials;
  for (const std::string_view name : kMaterials)
    frame.add(std::string(name), byte_plane(surface.layer(name)));
}

std::vector<std::string> weight_layers(const Terrain& terrain, const Terrain& surface) {
  std::vector<std::string> names;
  if (!has_own_materials(terrain)) return names;
  for (const Material& material : surface.scenery().materials) names.push_back(material.weight_layer());
  for (const std::string_view name : kMaterials) names.push_back(Material{std::string(name)}.weight_layer());
  return names;
}

void add_rivers(Frame& frame, const Terrain& terrain, const Progress& progress) {
  std::vector<float> lines;
  for (const Reach& reach : trace_rivers(terrain, progress)) {
    frame.header()["drawnRivers"].push_back(reach.drawn);
    lines.insert(lines.end(), {static_cast<float>(reach.points.size()), reach.width});
    for (const RiverPoint& point : reach.points) lines.insert(lines.end(), {point.x, point.y});
  }
  frame.add("rivers", std::as_bytes(std::span(lines)));
}

void add_photos(Frame& frame, const Recipe& recipe) {
  for (const MaterialPhoto& shown : shown_photos(recipe)) {
    const Input* input = recipe.find_input(shown.input);
    if (input != nullptr && input->file.empty()) continue;
    add_photo(frame, std::string(kMaterials.at(shown.material)),
              read_photo(input != nullptr ? input->file : Path(shown.input)), shown.width);
  }
}

void add_photo_covers(Frame& frame, const Terrain& terrain, const Terrain& surface) {
  for (const Material& material : terrain.scenery().materials) {
    if (material.photo) add_cover(frame, material, terrain, surface);
  }
}

void add_own_photos(Frame& frame, const Terrain& terrain, const Terrain& surface) {
  for (const Material& material : terrain.scenery().materials) {
    if (!material.photo || frame.header().value("photos", Json::array()).size() >= kMaxShownPhotos) continue;
    add_cover(frame, material, terrain, surface);
    add_photo(frame, material.cover_layer(), *material.photo, material.photo_width);
  }
}

Frame layer_frame(const Terrain& terrain, const std::string& name, const Progress& progress) {
  const std::string prefix = Material().weight_layer();
  const Terrain::Layer values = name.starts_with(prefix) && terrain.find(name) == nullptr
                                    ? std::make_shared<const Field>(weight_of(
                                          with_surface_layers(terrain, progress), name.substr(prefix.size())))
                                    : read_layer(terrain, name);
  const Statistics range = statistics(*values);
  Frame frame({{"type", "layer"},
               {"name", name},
               {"unit", name == kSlope ? "°" : layer_unit(name)},
               {"columns", values->width()},
               {"rows", values->height()},
               {"low", range.min},
               {"high", range.max}});
  frame.add("values", *values);
  if (const Field* high = terrain.find(kHighlands); high != nullptr && name == kWaters)
    frame.add("highlands", *high);
  return frame;
}

Frame picture_frame(const Picture& picture) {
  Frame frame({{"type", "picture"}, {"columns", picture.width()}, {"rows", picture.height()}});
  frame.add("picture", picture);
  return frame;
}

Picture thumbnail(const Terrain& terrain, const Progress& progress) {
  if (!can_render()) return shaded_relief(terrain);
  const Terrain whole = with_surface_layers(terrain, progress);
  const Tiles tiles;
  return Renderer(whole, tiles).draw({.size = kThumbnailSize, .samples = 2}, progress);
}

}  // namespace hogback::session
