#include "formats/samples.h"

#include <fmt/format.h>

#include "core/error.h"
#include "formats/ascii_grid.h"
#include "formats/exr.h"
#include "formats/gdal_samples.h"
#include "formats/gdal_scope.h"
#include "formats/georeference.h"
#include "formats/memory.h"
#include "formats/names.h"
#include "formats/raw.h"
#include "formats/text_file.h"

namespace hogback {
namespace {

constexpr std::size_t kStartBytes = 1024;

const std::string kInGzip = "/vsigzip/";

/// The one heightmap in a zip. Surveys come with a picture to browse by, which does not count.
std::string member_of_zip(const Path& path) {
  const std::string folder = "/vsizip/{" + path.string() + "}";
  const CPLStringList listed(VSIReadDirRecursive(folder.c_str()));
  if (listed.empty()) fail_as_damaged("the zip has no list of files");
  for (const auto fits : {is_survey_name, is_picture_name}) {
    std::vector<std::string> found;
    for (int n = 0; n < listed.size(); ++n) {
      // macOS adds a hidden twin of each file.
      if (fits(listed[n]) && !Path(listed[n]).filename().string().starts_with('.'))
        found.emplace_back(listed[n]);
    }
    if (found.size() == 1) return folder + "/" + found.front();
    if (found.size() > 1) {
      throw InputError(fmt::format("this zip holds {} heightmaps, such as {} and {}; unpack it and name one",
                                   found.size(), found[0], found[1]));
    }
  }
  throw InputError("this zip holds no TIFF, .asc, .hgt, .bil or picture; unpack it and name the heightmap");
}

Samples read_ascii_grid(const std::string& source) {
  require_memory(3 * static_cast<double>(source_length(source)), "reading its text");
  Samples samples = parse_ascii_grid(as_utf8(source_bytes(source, source_length(source))));
  Path unpacked = source.starts_with(kInGzip) ? source.substr(kInGzip.size()) : source;
  if (extension_of(unpacked) == ".gz") unpacked.replace_extension();
  for (const char* extension : {".prj", ".PRJ"}) {
    const Path beside = Path(unpacked).replace_extension(extension);
    if (source_length(beside) == 0) continue;
    samples.georeference->crs = crs_from_prj(as_utf8(source_bytes(beside, 1'000'000)));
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
  if (extension == ".bil" || extension == ".flt") {
    throw InputError(fmt::format("it needs its header beside it, whole, as {}",
                                 name.filename().replace_extension(".hdr").string()));
  }
  if (extension == ".hdr" || extension == ".prj")
    throw InputError("this only describes a heightmap; name the .bil, .flt or .asc beside it");
  throw InputError(
      "this is not a heightmap that Hogback reads: TIFF, .asc, .hgt, .bil, PNG, PGM, JPEG, BMP, EXR, or raw "
      "samples named .r16, .raw or .r32");
}

Samples read_by_content(const Path& path, std::optional<Encoding> tile) {
  const GdalScope gdal;
  std::string source = path.string();
  std::string start = source_bytes(source, kStartBytes);
  // An .hgt or a .bil starts with heights, which may spell anything.
  const auto starts_with = [&](std::string_view mark) {
    return start.starts_with(mark) && !is_among(extension_of(source), {".hgt", ".bil", ".flt"});
  };
  std::optional<Samples> samples;
  if (starts_with("\x76\x2F\x31\x01")) {
    samples = read_exr(path);
  } else if ((starts_with("P2") || starts_with("P5")) && start.find_first_of(" \t\r\n") == 2) {
    samples = read_pgm(path);
  } else {
    if (starts_with("PK\x03\x04")) {
      source = member_of_zip(path);
    } else if (starts_with("\x1F\x8B")) {
      source = kInGzip + source;
    }
    start = source_bytes(source, kStartBytes);
    if (!starts_ascii_grid(start) && extension_of(source) != ".asc") {
      if ((samples = read_with_gdal(source, tile))) return std::move(*samples);
      if (starts_with("\x89PNG") || starts_with("II") || starts_with("MM") || starts_with("\xFF\xD8"))
        fail_as_damaged("its header cannot be read");
      fail_as_unknown(source);
    }
    samples = read_ascii_grid(source);
  }
  if (tile) fail_as_no_tile(*tile);
  return std::move(*samples);
}

}  // namespace

Samples read_samples(const Path& path, std::optional<Encoding> encoding, std::optional<Size> raw_size) {
  if (is_raw_name(path)) return read_raw(path, encoding, raw_size);
  if (raw_size || (encoding && !is_colour_tile(*encoding))) {
    throw InputError(fmt::format("{} is for raw files, named .r16, .raw or .r32; leave it out",
                                 raw_size ? "--raw-size" : "--encoding " + encoding_name(*encoding)));
  }
  return read_by_content(std::filesystem::absolute(path), encoding);
}

void fail_as_no_tile(Encoding tile) {
  throw InputError(fmt::format(
      "--encoding {} is for 8-bit colour pictures, and this is not one; leave it out", encoding_name(tile)));
}

}  // namespace hogback
