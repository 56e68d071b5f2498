#include "formats/write.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/statistics.h"
#include "formats/geotiff.h"
#include "formats/png_writer.h"
#include "formats/sidecar.h"

namespace hogback {
namespace {

Range own_range(const Terrain& terrain) {
  const Statistics found = statistics(terrain.height());
  return {found.min, found.max > found.min ? found.max : found.min + 1.0};
}

void write_png_with_sidecar(const Path& path, const Terrain& terrain, Range range,
                            std::vector<std::string>& notes) {
  if (has_foreign_sidecar(path)) {
    throw InputError(
        fmt::format("{} is another program's file, and is in the way of the sidecar; choose another name",
                    sidecar_path(path).string()));
  }
  const Staging staging(path.parent_path());
  const Path name = path.filename();
  const std::size_t clamped = write_height_png(staging.path_for(name), terrain.height(), range);
  write_text(staging.path_for(sidecar_path(name)), sidecar_text({terrain.grid(), range}));
  staging.publish(name);
  staging.publish(sidecar_path(name));
  notes.push_back(fmt::format("black is {:g} m and white is {:g} m; {} keeps the scale", range.low,
                              range.high, sidecar_path(name).string()));
  if (clamped > 0)
    notes.push_back(fmt::format("{} heights lay outside that range and were clamped", clamped));
}

}  // namespace

void write_terrain(const Path& path, const Terrain& terrain, std::optional<Range> range,
                   std::vector<std::string>& notes) {
  const std::string extension = extension_of(path);
  if (std::filesystem::is_directory(path)) {
    throw InputError(
        fmt::format("{}: this is a folder; name a file that ends in .tif or .png", path.string()));
  }
  const bool replaces = std::filesystem::exists(path);
  if (extension == ".png") {
    write_png_with_sidecar(path, terrain, range ? *range : own_range(terrain), notes);
  } else if (extension == ".tif" || extension == ".tiff") {
    if (range) throw InputError("--out-range is for .png; a .tif holds true heights");
    const Staging staging(path.parent_path());
    write_geotiff(staging.path_for(path.filename()), terrain.grid(), terrain.height(), layer_unit(kHeight));
    staging.publish(path.filename());
  } else {
    throw InputError(fmt::format(
        "{}: the name must end in .tif or .png, which are the formats that Hogback writes", path.string()));
  }
  if (replaces) notes.push_back(fmt::format("the earlier {} was replaced", path.string()));
}

}  // namespace hogback
