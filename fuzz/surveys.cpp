// What a portable build reads without GDAL: TIFFs with their keys and metadata, PNGs, JPEGs with their EXIF
// data, world files, and coordinate systems as text.

#include "export/single_file.h"
#include "gis/geokeys.h"
#include "gis/georeference.h"
#include "harness.h"
#include "import/read.h"
#include "targets.h"

namespace hogback::fuzz {
namespace {

/// Whatever is read must be sound, and so must a GeoTIFF and a grid that are written of it.
void read_and_copy(const Path& file, const ReadOptions& options) {
  std::optional<Terrain> terrain;
  std::vector<std::string> notes;
  if (!accepted([&] { terrain = read_terrain(file, options, notes); })) return;
  expect_sound(*terrain);
  constexpr std::size_t kMostCells = 10'000;
  if (terrain->size().cells() > kMostCells) return;
  for (const char* name : {"copy.tif", "copy.asc"}) {
    const Path copy = file.parent_path() / name;
    if (!accepted([&] { write_terrain(copy, *terrain, std::nullopt, notes); })) continue;
    expect_accepted([&] {
      const Terrain again = read_terrain(copy, {}, notes);
      expect_sound(again);
      expect(again.size() == terrain->size(), "a copy has the same size");
    });
  }
}

}  // namespace

/// A line that is the world file, with | for the ends of its lines, and then the picture.
void fuzz_survey(std::string_view bytes) {
  std::string world = take_line(bytes);
  std::ranges::replace(world, '|', '\n');
  const Scratch scratch;
  if (!world.empty()) scratch.write("land.wld", world);
  const char* name = bytes.starts_with("\x89")   ? "land.png"
                     : bytes.starts_with("\xFF") ? "land.jpg"
                                                 : "land.tif";
  read_and_copy(scratch.write(name, bytes), {});
}

/// The same text as a user's option, as a .prj, and as GeoTIFF's keys.
void fuzz_crs(std::string_view bytes) {
  const std::string text(bytes);
  accepted([&] {
    const std::string crs = crs_from_user(text);
    expect(same_crs(crs, crs), "a coordinate system is the same as itself");
    prj_text(crs);
  });
  if (const std::optional<GeoKeys> keys = parse_geokeys(text)) accepted([&] { keys_in(tags_of(*keys)); });
  const Scratch scratch;
  scratch.write("land.prj", text);
  read_and_copy(
      scratch.write("land.asc", "ncols 2\nnrows 2\nxllcorner 7\nyllcorner 46\ncellsize 0.5\n1 2\n3 4\n"), {});
}

}  // namespace hogback::fuzz
