#include "import/sidecar_file.h"

#include <fstream>

#include "disk/file.h"
#include "gis/georeference.h"
#include "import/file_list.h"

namespace hogback {
namespace {

bool is_ours(const Path& path) {
  std::string start(4096, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return starts_sidecar(std::move(start));
}

/// GDAL would take any other text for the name of a file to read the coordinate system from.
void check_well_known_text(const Georeference& place) {
  if (!place.crs.empty() && !facts_of_crs(place.crs))
    throw InputError(R"("crs" must be well-known text, as `gdalsrsinfo -o wkt2 EPSG:32632` prints it)");
}

}  // namespace

Path sidecar_path(const Path& picture) { return Path(picture) += ".json"; }

bool has_foreign_sidecar(const Path& picture) {
  std::error_code error;
  return std::filesystem::exists(sidecar_path(picture), error) && !is_ours(sidecar_path(picture));
}

std::optional<Sidecar> read_sidecar(const Path& picture) {
  Path path = sidecar_path(picture);
  std::optional<std::string> exported;
  std::error_code error;  // the name may be too long to have a sidecar
  if (!std::filesystem::exists(path, error) && picture.filename().string().starts_with("height")) {
    exported = picture.filename().string();
    path = picture.parent_path() / "import.json";
  }
  if (!std::filesystem::is_regular_file(path, error) || !is_ours(path)) return std::nullopt;
  const std::string text = read_text(path, kMaxListBytes);
  return blaming("its sidecar " + path.filename().string(), [&] {
    std::optional<Sidecar> sidecar = parse_sidecar(text, exported);
    if (sidecar && sidecar->grid.georeference) {
      Georeference& place = *sidecar->grid.georeference;
      place.crs = crs_from_sidecar(place.crs);
      check_well_known_text(place);
    }
    return sidecar;
  });
}

}  // namespace hogback
