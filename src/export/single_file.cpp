#include "export/single_file.h"

#include <fmt/format.h>

#include "codecs/ascii_grid.h"
#include "codecs/exr.h"
#include "codecs/mesh_files.h"
#include "codecs/png_writer.h"
#include "codecs/raw.h"
#include "core/error.h"
#include "core/statistics.h"
#include "export/ownership.h"
#include "filter/voids.h"
#include "gis/georeference.h"
#include "gis/geotiff.h"
#include "import/sidecar_file.h"
#include "io/text_file.h"

namespace hogback {
namespace {

/// One file on its way out, with the small one that may go beside it.
struct PendingFile {
  const Path& destination;
  OutputFile file;
  const Terrain& terrain;
  std::optional<Range> range;
  std::optional<double> simplify;
  std::vector<std::string>& notes;
  Path companion{};
  std::string companion_text{};

  /// `ends` are the heights of black and white, or of 0 and 1.
  void add_sidecar(Range ends = {0, 1}) {
    if (has_foreign_sidecar(destination)) {
      throw InputError(
          fmt::format("{} is another program's file, and is in the way of the sidecar; choose another name",
                      sidecar_path(destination).string()));
    }
    companion = sidecar_path(destination).filename();
    companion_text = sidecar_text({terrain.grid(), ends});
  }

  Levels levels(const Field& height) {
    const Range ends = range.value_or(own_range(height));
    add_sidecar(ends);
    const char* unit = ends.low >= 0 && ends.high <= 1 ? "" : " m";  // such values are a mask's
    notes.push_back(fmt::format("black is {0:g}{2} and white is {1:g}{2}; {3} keeps the scale", ends.low,
                                ends.high, unit, companion.string()));
    return to_levels(height, ends, 65535, notes);
  }

  Field without_voids() {
    if (const std::size_t voids = statistics(terrain.height()).voids; voids > 0)
      notes.push_back(fmt::format("this format has no voids, so {} were bridged with smooth ground", voids));
    return bridge_voids(terrain.height());
  }
};

void as_tiff(PendingFile& out) {
  write_geotiff(out.file, out.terrain.grid(), out.terrain.height(), layer_unit(kHeight));
}

void as_png(PendingFile& out) {
  const Field& height = out.terrain.height();
  if (statistics(height).voids > 0) return write_with_voids(out.file, out.levels(height), height);
  write_picture(out.file, out.levels(height));
}

void as_exr(PendingFile& out) {
  out.add_sidecar();
  write_exr(out.file, out.terrain.height());
}

void as_r16(PendingFile& out) { write_raw(out.file, out.levels(out.without_voids())); }

void as_r32(PendingFile& out) {
  out.add_sidecar();
  write_raw(out.file, out.terrain.height());
}

void as_ascii(PendingFile& out) {
  const Grid& grid = out.terrain.grid();
  const std::string crs = grid.georeference ? grid.georeference->crs : "";
  // Other files of the same name share a .prj, so one that is there is never replaced.
  const Path prj = Path(out.destination).replace_extension(".prj");
  if (std::filesystem::exists(prj)) {
    if (!same_crs(crs_from_prj(as_utf8(read_text(prj, 1'000'000))), crs)) {
      throw InputError(
          fmt::format("{} names another coordinate system, and would misplace this land; remove it, or "
                      "choose another name",
                      prj.string()));
    }
  } else if (!crs.empty() && !has_gdal() && prj_text(crs).empty()) {
    out.notes.emplace_back(
        "there is no .prj, as this build has no GDAL to write its coordinate system; a .tif keeps it");
  } else if (!crs.empty()) {
    out.companion = prj.filename();
    out.companion_text = prj_text(crs);
  }
  write_ascii_grid(out.file, grid, out.terrain.height());
  if (grid.sea_level)
    out.notes.push_back(
        fmt::format("an .asc has no sea level; read it with --sea-level {}", *grid.sea_level));
}

void as_obj(PendingFile& out) { write_obj(out.file, out.terrain, out.simplify); }

void as_stl(PendingFile& out) {
  write_stl(out.file, out.terrain.grid(), out.without_voids(), out.simplify);
  out.notes.emplace_back("it is in metres, which a slicer reads as millimetres; scale it to fit the bed");
}

void publish_with_companion(const Staging& staging, const PendingFile& out, bool replaces) {
  const Path name = out.destination.filename();
  if (out.companion.empty()) return staging.publish(name);
  const Path whole = staging.path_for(Path(".whole") / out.companion);
  write_text(whole, out.companion_text);
  const auto held = Staging::moving();
  staging.prepare(name);
  if (out.companion == sidecar_path(name) && replaces) {
    write_text(staging.path_for(out.companion), incomplete_sidecar_text());
    staging.publish(out.companion);
    staging.publish(name);
  }
  std::filesystem::rename(whole, staging.path_for(out.companion));
  staging.publish(out.companion);
  if (std::filesystem::exists(staging.path_for(name))) staging.publish(name);
}

struct PlainFormat {
  enum Kind { heights, levels, mesh };
  std::string_view extension;
  Kind kind;
  void (*write)(PendingFile&);
};

constexpr std::array kPlainFormats{
    PlainFormat{".tif", PlainFormat::heights, as_tiff}, PlainFormat{".tiff", PlainFormat::heights, as_tiff},
    PlainFormat{".png", PlainFormat::levels, as_png},   PlainFormat{".exr", PlainFormat::heights, as_exr},
    PlainFormat{".r16", PlainFormat::levels, as_r16},   PlainFormat{".raw", PlainFormat::levels, as_r16},
    PlainFormat{".r32", PlainFormat::heights, as_r32},  PlainFormat{".asc", PlainFormat::heights, as_ascii},
    PlainFormat{".obj", PlainFormat::mesh, as_obj},     PlainFormat{".stl", PlainFormat::mesh, as_stl}};

const PlainFormat& format_of(const Path& path) {
  const std::string extension = extension_of(path);
  std::error_code error;
  const bool folder = std::filesystem::is_directory(path, error);
  for (const PlainFormat& format : kPlainFormats) {
    if (format.extension == extension && !folder) return format;
  }
  throw InputError(
      fmt::format("{}: {}the name must end in .tif, .png, .exr, .r16, .r32, .asc, .obj or .stl{}",
                  path.string(), folder ? "this is a folder; " : "",
                  extension == ".glb" || extension == ".gltf" ? "; for glTF, use -o DIR --export gltf" : ""));
}

}  // namespace

void check_output_name(const Path& path, std::optional<Range> range, std::optional<double> simplify) {
  const PlainFormat& format = format_of(path);
  if (range && format.kind != PlainFormat::levels)
    throw InputError(
        fmt::format("--out-range is for .png and .r16; a {} holds true heights", format.extension));
  if (simplify && format.kind != PlainFormat::mesh)
    throw InputError("--simplify is for .obj, .stl and --export gltf");
  check_destination(path);
}

void write_terrain(const Path& path, const Terrain& terrain, std::optional<Range> range,
                   std::vector<std::string>& notes, std::optional<double> simplify) {
  check_output_name(path, range, simplify);
  const bool replaces = std::filesystem::exists(path);
  const Staging staging(path.parent_path());
  PendingFile out{path, staging.file(path.filename()), terrain, range, simplify, notes};
  format_of(path).write(out);
  publish_with_companion(staging, out, replaces);
  note_written(path, replaces, notes);
}

}  // namespace hogback
