#include "session/views.h"

#include "core/statistics.h"
#include "export/derived.h"
#include "filter/resample.h"
#include "flow/surface.h"
#include "flow/water.h"
#include "gis/photo.h"
#include "render/maps.h"
#include "render/view.h"
#include "run/photos.h"
#include "run/runner.h"

namespace hogback::session {
namespace {

using Texel = std::array<std::uint8_t, 4>;

constexpr Size kThumbnailSize{320, 200};
constexpr Size kPhotoSize{512, 512};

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

void add_surface(Frame& frame, const Terrain& terrain, const Progress& progress) {
  const Terrain whole = with_surface_layers(terrain, progress);
  frame.add("colour", colour_plane(whole));
  for (const std::string_view name : {kFoldEast, kFoldSouth}) {
    if (const Field* fold = whole.find(name)) frame.add(std::string(name), *fold);
  }
  if (const Field* wash = whole.find(kWash))
    frame.add("path",
              map_cells<std::uint8_t>(whole.size(), [&](std::size_t i) { return to_byte((*wash)[i]); }));
  frame.header()["materials"] = kMaterials;
  for (const std::string_view name : kMaterials) {
    const Field& weight = whole.layer(name);
    frame.add(std::string(name),
              map_cells<std::uint8_t>(whole.size(), [&](std::size_t i) { return to_byte(weight[i]); }));
  }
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
    const Terrain photo = read_photo(input != nullptr ? input->file : Path(shown.input));
    const std::string_view material = kMaterials.at(shown.material);
    const double width = shown.width;
    frame.header()["photos"].push_back(
        {{"material", material},
         {"side", kPhotoSize.width},
         {"metres", {width, width * photo.size().height / photo.size().width}}});
    frame.add(std::string(material) + "_tile", colour_plane(resample(photo, kPhotoSize)));
  }
}

Frame layer_frame(const Terrain& terrain, const std::string& name) {
  const Terrain::Layer values = read_layer(terrain, name);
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
