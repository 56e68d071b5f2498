#include "import/read_samples.h"

#include <fmt/format.h>

#include <fstream>

#include "codecs/ascii_grid.h"
#include "codecs/exr.h"
#include "codecs/raw.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"
#include "gis/georeference.h"
#include "gis/raster_samples.h"
#include "gis/sources.h"
#include "io/file_kinds.h"
#include "io/text_file.h"

namespace hogback {
namespace {

constexpr std::size_t kStartBytes = 1024;

const std::string kInGzip = "/vsigzip/";

template <class Codec>
Samples decode(const Path& path, const Codec& codec) {
  std::ifstream bytes(path, std::ios::binary);
  return codec(InputFile{bytes, std::filesystem::file_size(path), path});
}

/// The one heightmap in a zip. Surveys come with a picture to browse by, which does not count.
std::string member_of_zip(const Path& path) {
  const std::string folder = "/vsizip/{" + path.string() + "}";
  const std::vector<std::string> listed = source_listing(folder);
  if (listed.empty()) fail_as_damaged("the zip has no list of files");
  for (const auto fits : {is_survey_name, is_picture_name}) {
    std::vector<std::string> found;
    for (const std::string& name : listed) {
      // macOS adds a hidden file of metadata, ._NAME, for each file.
      if (fits(name) && !Path(name).filename().string().starts_with('.')) found.emplace_back(name);
    }
    if (found.size() == 1) return folder + "/" + found.front();
    if (found.size() > 1) {
      throw InputError(fmt::format(
          "this zip holds {} heightmaps, such as {} and {}; unpack it, and name one or their folder",
          found.size(), found[0], found[1]));
    }
  }
  throw InputError(
      "this zip holds no survey or picture that Hogback reads; unpack it and name the heightmap");
}

Samples read_ascii_grid(const std::string& source) {
  require_memory(3 * static_cast<double>(source_length(source)), "reading its text");
  Samples samples = parse_ascii_grid(as_utf8(source_bytes(source, source_length(source))));
  Path unpacked = source.starts_with(kInGzip) ? source.substr(kInGzip.size()) : source;
  if (extension_of(unpacked) == ".gz") unpacked.replace_extension();
  for (const char* extension : {".prj", ".PRJ"}) {
    const Path beside = Path(unpacked).replace_extension(extension);
    if (source_length(beside.string()) == 0) continue;
    const std::string text = as_utf8(source_bytes(beside.string(), 1'000'000));
    samples.georeference->crs = crs_from_prj(text);
    samples.axis = vertical_axis_in_prj(text);
    if (samples.georeference->crs.empty())
      samples.notes.push_back(fmt::format("{} cannot be read, and is ignored", beside.filename().string()));
    break;
  }
  return samples;
}

[[noreturn]] void fail_as_unknown(const Path& name) {
  const std::string extension = extension_of(name);
  if (extension == ".hgt") {
    throw InputError(
        "an .hgt tile must be whole (1201 or 3601 samples a side) and keep its name, such as N46E007.hgt, "
        "which says where it lies");
  }
  if (!has_gdal()) {
    throw InputError(
        "this is not a heightmap that Hogback reads in this build: TIFF, .asc, .hgt, PNG, PGM, JPEG, EXR, or "
        "raw "
        "samples named .r16, .raw or .r32. Any other format needs GDAL; convert the file to GeoTIFF, with "
        "QGIS for example");
  }
  if (extension == ".bil" || extension == ".flt") {
    throw InputError(fmt::format("it needs its header beside it, whole, as {}",
                                 name.filename().replace_extension(".hdr").string()));
  }
  if (extension == ".sdat" || extension == ".rst") {
    throw InputError(
        fmt::format("it needs its header beside it, whole, as {}",
                    name.filename().replace_extension(extension == ".rst" ? ".rdc" : ".sgrd").string()));
  }
  if (extension == ".sgrd") throw InputError("this only describes a heightmap; name the .sdat beside it");
  if (extension == ".hdr" || extension == ".prj")
    throw InputError("this only describes a heightmap; name the .bil, .flt or .asc beside it");
  throw InputError(
      "this is not a heightmap that Hogback reads: TIFF, .asc, .hgt, .bil, netCDF, DTED, .dem, .img, .xyz, "
      ".grd, .sdat, .ter, .bt, PNG, PGM, JPEG, BMP, EXR, or raw "
      "samples named .r16, .raw or .r32");
}

Samples read_by_content(const Path& path, std::optional<Encoding> tile, const std::optional<Window>& window) {
  std::string source = path.string();
  std::string start = source_bytes(source, kStartBytes);
  // An .hgt or a .bil has no header, so its first heights may look like another format's signature.
  const auto starts_with = [&](std::string_view mark) {
    return start.starts_with(mark) && extension_of(source) != ".hgt" && !is_headed_name(source);
  };
  std::optional<Samples> samples;
  if (starts_with("\x76\x2F\x31\x01")) {
    samples = decode(path, read_exr);
  } else if ((starts_with("P2") || starts_with("P5")) && start.find_first_of(" \t\r\n") == 2) {
    samples = decode(path, read_pgm);
  } else {
    if (!has_gdal() && (starts_with("PK\x03\x04") || starts_with("\x1F\x8B")))
      throw InputError(
          "reading inside an archive needs GDAL, which this build does not have; unpack it first");
    if (starts_with("PK\x03\x04")) {
      source = member_of_zip(path);
    } else if (starts_with("\x1F\x8B")) {
      source = kInGzip + source;
    }
    start = source_bytes(source, kStartBytes);
    if (!starts_ascii_grid(start) && extension_of(source) != ".asc") {
      if ((samples = read_raster_samples(source, tile, window))) return std::move(*samples);
      if (starts_with("\x89PNG") || starts_with("II") || starts_with("MM") || starts_with("\xFF\xD8"))
        fail_as_damaged("its header cannot be read");
      fail_as_unknown(source);
    }
    samples = read_ascii_grid(source);
  }
  if (tile) fail_as_no_tile(*tile);
  return std::move(*samples);
}

Samples read_as_stored(const Path& path, const ReadOptions& options) {
  const std::optional<Encoding> encoding = options.encoding;
  const std::optional<Size> raw_size = options.raw_size;
  if (is_raw_name(path))
    return decode(path, [&](const InputFile& file) { return read_raw(file, encoding, raw_size); });
  if (raw_size || (encoding && !is_colour_tile(*encoding))) {
    throw InputError(fmt::format("{} is for raw files, named .r16, .raw or .r32; leave it out",
                                 raw_size ? "--raw-size" : "--encoding " + encoding_name(*encoding)));
  }
  return read_by_content(std::filesystem::absolute(path), encoding, options.window);
}

/// Folds the unit and the direction of the heights into the scale and the offset.
void convert_to_metres(Samples& samples, const std::optional<std::string>& unit) {
  if (unit && samples.picture)
    throw InputError(
        "--height-unit is for files of heights, and this is a picture; give its heights in metres with "
        "--range");
  if (!unit && !samples.axis.metres && samples.georeference &&
      has_coordinates_not_in_metres(*samples.georeference)) {
    samples.notes.emplace_back(
        "its coordinates are not metres and its heights have no unit, so they are taken as metres; if they "
        "are feet, give --height-unit ft");
  }
  const double metres =
      (unit ? metres_in(*unit) : samples.axis.metres).value_or(1) * (samples.axis.points_down ? -1 : 1);
  samples.scale *= metres;
  samples.offset *= metres;
}

}  // namespace

Samples read_samples(const Path& path, const ReadOptions& options) {
  Samples samples = read_as_stored(path, options);
  convert_to_metres(samples, options.height_unit);
  return samples;
}

}  // namespace hogback
