#include <fmt/format.h>

#include "filter/resample.h"
#include "framework/pass.h"

namespace hogback {
namespace {

/// Whether two georeferenced grids have the same corners, to within a cell of the coarser.
bool same_place(const Grid& a, const Grid& b) {
  const auto& s = a.georeference->transform;
  const auto& t = b.georeference->transform;
  const double cell = std::max(std::abs(s[1]) + std::abs(s[2]), std::abs(t[1]) + std::abs(t[2]));
  // Compares x (i = 0) or y (i = 3) at the corner that is `across` and `down` each grid, from 0 to 1.
  const auto agree = [&](std::size_t i, double across, double down) {
    return std::abs((s[i] + across * a.size.width * s[i + 1] + down * a.size.height * s[i + 2]) -
                    (t[i] + across * b.size.width * t[i + 1] + down * b.size.height * t[i + 2])) <= cell;
  };
  return agree(0, 0, 0) && agree(3, 0, 0) && agree(0, 1, 1) && agree(3, 1, 1);
}

struct Import {
  static constexpr About kAbout{
      .kind = "import",
      .summary = "Reads a file as a layer: a painted mask, a rain map, a second heightmap.",
      .method =
          "The file is stretched over the whole terrain. A picture with no scale of its own runs from 0 "
          "(black) to 1 (white); any other file keeps its values. Voids read as 0, except into `height`.",
      .bytes_per_cell = 16};

  FileName file;
  float scale;
  float offset;
  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Import::file, {.name = "file",
          .help = "A path from the recipe's folder, or a name from the recipe's [inputs]."}),
      declare(&Import::scale, {.name = "scale", .initial = 1.0, .range = {-1e9, 1e9}, .slider = {0, 1000},
          .help = "Multiplies the file's values."}),
      declare(&Import::offset, {.name = "offset", .initial = 0.0, .range = {-1e9, 1e9}, .slider = {-1000, 1000},
          .help = "Is added after that."}),
      declare(&Import::into, {.name = "into", .help = "The layer to write."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Terrain& source = find_input(context.inputs, file.name);
    if (source.grid().georeference && terrain.grid().georeference &&
        !same_place(source.grid(), terrain.grid())) {
      context.notes.push_back(
          fmt::format("'{}' has other bounds than the terrain, and was stretched over it; to align it, use "
                      "gdalwarp first",
                      file.name));
    }
    Field values;
    if (into.name == kHeight) {
      values = resample_heights(source.height(), source.grid(), terrain.size(), Overshoot::removed);
    } else {
      const Field& raw = source.height();
      values = resample(map_cells(raw.size(), [&](std::size_t i) { return is_void(raw[i]) ? 0 : raw[i]; }),
                        source.grid(), terrain.size(), Interpolation::linear);
    }
    for_cells(values.cells(), [&](std::size_t i) { values[i] = values[i] * scale + offset; });
    terrain.set(into.name, std::move(values));
  }
};

}  // namespace

Pass import_pass() { return define_pass<Import>(); }

}  // namespace hogback
