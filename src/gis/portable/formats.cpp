#include "gis/portable/formats.h"

#include <fmt/format.h>

#include <regex>

#include "core/memory.h"
#include "gis/georeference.h"
#include "gis/sources.h"
#include "io/text_file.h"

namespace hogback {
namespace {

/// Its six lines give the size and rotation of a cell, and the middle of the first one.
std::optional<std::array<double, 6>> read_world_file(const Path& path) {
  std::vector<double> values;
  for (std::string line : split(as_utf8(source_bytes(path.string(), 4096)), '\n')) {
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t' || c == '\r'; });
    std::ranges::replace(line, ',', '.');
    if (!line.empty()) values.push_back(parse_number(line).value_or(0));
  }
  if (values.size() < 6) return std::nullopt;
  const auto [a, d, b, e, x, y] = std::tie(values[0], values[1], values[2], values[3], values[4], values[5]);
  if ((a == 0 && b == 0) || (d == 0 && e == 0)) return std::nullopt;
  return std::array{x - 0.5 * a - 0.5 * b, a, b, y - 0.5 * d - 0.5 * e, d, e};
}

/// One degree of SRTM's heights, with samples on its edges. Its name says where it lies.
class HgtRaster final : public WholeRaster {
 public:
  HgtRaster(Path path, Size size, double west, double south) : path_(std::move(path)) {
    const double across = 1.0 / (size.width - 1);
    const double down = 1.0 / (size.height - 1);
    header_.size = size;
    header_.wrap = 65536;
    header_.transform = {west - 0.5 * across, across, 0, south + 1 + 0.5 * down, 0, -down};
    header_.metadata[kSeaLevelKey] = "0";
    nodata_ = {32768};
    crs_ = kWgs84Text;
    axis_.metres = 1;
  }

 private:
  void decode(Raster<std::uint8_t>& rows) override {
    const std::string bytes = source_bytes(path_.string(), rows.cells());
    if (bytes.size() != rows.cells()) fail_as_damaged("samples are missing");
    std::ranges::copy(bytes, rows.data());
  }

  Path path_;
};

std::unique_ptr<RasterFile> open_hgt(const Path& path) {
  static const std::regex place(R"(([ns])(\d\d)([ew])(\d\d\d).*)");
  const std::string name = lower_case(path.filename().string());
  std::smatch part;
  if (!std::regex_match(name, part, place)) return nullptr;
  for (const Size size : {Size{1201, 1201}, {1801, 3601}, {3601, 3601}, {7201, 7201}}) {
    if (source_length(path.string()) == 2 * size.cells()) {
      return std::make_unique<HgtRaster>(path, size, std::stoi(part[4]) * (part[3] == "w" ? -1 : 1),
                                         std::stoi(part[2]) * (part[1] == "s" ? -1 : 1));
    }
  }
  return nullptr;
}

}  // namespace

Raster<std::uint8_t> PortableRaster::read_mask(const Window& window) {
  if (nodata_.empty()) return {};
  Raster<std::uint8_t> mask(window.size, 0);
  for (std::size_t band = 0; band < nodata_.size(); ++band) {
    const Field values = read(static_cast<int>(band), window);
    const float nodata = nodata_[band];
    // A nodata value is written as text, and the largest floats often lose their last digits there.
    const float slack = std::isfinite(nodata) && std::abs(nodata) > 1e8F ? std::abs(nodata) * 1e-5F : 0;
    for_cells(mask.cells(), [&](std::size_t i) {
      if (values[i] != nodata && std::abs(values[i] - nodata) > slack) mask[i] = 255;
    });
  }
  return mask;
}

VerticalAxis PortableRaster::vertical_axis(std::vector<std::string>& notes) {
  notes.insert(notes.end(), notes_.begin(), notes_.end());
  return axis_;
}

void PortableRaster::read_side_files(const Path& path) {
  const std::string own = extension_of(path);
  const std::string brief = own.size() > 2 ? std::string{'.', own[1], own.back(), 'w'} : "";
  for (std::string extension : {brief, own + "w", std::string(".wld")}) {
    for (int letter_case = 0; letter_case < 2 && !extension.empty() && !header_.transform; ++letter_case) {
      header_.transform = read_world_file(Path(path).replace_extension(extension));
      for (char& c : extension) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
  }
  const auto ignore = [&](std::string_view ending) {
    notes_.push_back(fmt::format(
        "{}{} is ignored, as this build has no GDAL to read it; a GeoTIFF can hold all that it says",
        path.filename().string(), ending));
  };
  const std::string extra = source_bytes(path.string() + ".aux.xml", 1'000'000);
  const auto says = [&](const char* tag) { return extra.find(tag) != std::string::npos; };
  if (std::ranges::any_of(
          std::array{"<SRS", "<GeoTransform", "<NoDataValue", "<Scale", "<Offset", "<UnitType"}, says))
    ignore(".aux.xml");
  if (source_length(path.string() + ".msk") > 0) ignore(".msk");
}

Field WholeRaster::read(int band, const Window& window) {
  const int depth = header_.bytes ? 1 : 2;
  if (rows_.empty()) {
    const Size size = checked_size(header_.size.width, header_.size.height);
    require_memory(static_cast<double>(size.cells()) * header_.bands * depth, "decoding it");
    Raster<std::uint8_t> rows(Size{size.width * header_.bands * depth, size.height});
    decode(rows);
    rows_ = std::move(rows);
  }
  return map_points(window.size, [&](int x, int y) {
    const std::uint8_t* sample = &rows_(((window.x + x) * header_.bands + band) * depth, window.y + y);
    return static_cast<float>(depth == 1 ? sample[0] : sample[0] * 256 + sample[1]);
  });
}

std::unique_ptr<RasterFile> open_raster(const std::string& source) {
  if (extension_of(source) == ".hgt") return open_hgt(source);
  const std::string start = source_bytes(source, 4);
  if (start == "\x89PNG") return open_png(source);
  if (start.starts_with("\xFF\xD8")) return open_jpeg(source);
  if (start.starts_with("II") || start.starts_with("MM")) return open_tiff(source);
  return nullptr;
}

std::unique_ptr<RasterFile> open_picture(const Path& path) {
  std::unique_ptr<RasterFile> file = open_raster(path.string());
  if (!file)
    throw InputError(
        "a picture must be a whole PNG, JPEG or TIFF, and this is not; BMP, GIF and WebP need GDAL, which "
        "this build does not have");
  return file;
}

}  // namespace hogback
