#include "gis/gdal_samples.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <array>

#include "core/error.h"
#include "core/memory.h"
#include "core/statistics.h"
#include "core/text.h"
#include "gis/gdal_scope.h"
#include "gis/georeference.h"
#include "gis/open_survey.h"
#include "gis/orientation.h"
#include "gis/sources.h"

namespace hogback {
namespace {

constexpr const char* kInColour =
    "this is a colour picture, and a heightmap is grey. Is it an encoded tile or a painted map? For a tile, "
    "add --encoding terrain-rgb or --encoding terrarium; for a map, use `hogback run painted -i FILE`";

class Reader {
 public:
  explicit Reader(std::string source) : source_(std::move(source)), dataset_(open_survey(source_)) {}

  std::optional<Samples> read(std::optional<Encoding> tile, const std::optional<Window>& window) {
    if (!dataset_ && gdal_.failure() && extension_of(source_) != ".hgt") fail();
    if (!dataset_ || dataset_->GetRasterCount() == 0) return std::nullopt;
    driver_ = dataset_->GetDriverName();
    GDALRasterBand& band = *dataset_->GetRasterBand(1);
    if (GDALDataTypeIsComplex(band.GetRasterDataType()) != 0)
      throw InputError("its samples are complex numbers, not heights");
    const bool can_be_in_part = !tile && is_north_up();
    const bool in_part = window && can_be_in_part;
    const Size whole = (can_be_in_part ? checked_map_size : checked_size)(dataset_->GetRasterXSize(),
                                                                          dataset_->GetRasterYSize());
    if (!in_part && whole.longer_side() > kMaxSide) fail_as_too_large_to_hold(whole);
    window_ = in_part ? *window : Window{0, 0, whole};
    static_cast<void>(Grid{whole}.part(window_));
    check_claimed_size(band);
    Samples samples{.values = read_band<float>(band)};
    if (in_part) samples.file_size = whole;
    read_place(samples);
    read_voids(band, samples);
    if (tile) {
      decode_tile(*tile, samples);
      return samples;
    }
    read_depth(band, samples);
    samples.scale = band.GetScale();
    samples.offset = band.GetOffset();
    samples.axis = vertical_axis_of(*dataset_, source_, samples.notes);
    const bool is_picture_format =
        is_among(driver_, {"PNG", "JPEG", "BMP", "GIF", "BIGGIF", "WEBP", "PNM"}) ||
        (driver_ == "GTiff" && !samples.georeference);
    samples.picture = samples.white && samples.scale == 1 && samples.offset == 0 &&
                      samples.axis.metres.value_or(1) == 1 && is_picture_format;
    if (band.GetColorTable() != nullptr && samples.picture) read_palette(*band.GetColorTable(), samples);
    check_other_bands(samples);
    if (!samples.georeference) samples.values = turned_upright(std::move(samples.values), *dataset_);
    return samples;
  }

  [[nodiscard]] bool is_north_up() const {
    std::array<double, 6> transform{};
    return dataset_ && dataset_->GetRasterCount() > 0 &&
           dataset_->GetGeoTransform(transform.data()) == CE_None && transform[1] > 0 && transform[5] < 0;
  }

 private:
  [[noreturn]] void fail() const { fail_as_damaged(gdal_.failure().value_or("samples are missing")); }

  /// Whether it is bare samples with a header in another file.
  [[nodiscard]] bool is_headed() const { return driver_ == "EHdr" || driver_ == "ENVI"; }

  /// Refuses a size that the file cannot hold, before anything is allocated for it.
  void check_claimed_size(GDALRasterBand& band) {
    require_reading_memory(checked_size(window_.size.width, window_.size.height));
    const std::size_t bytes =
        Size{band.GetXSize(), band.GetYSize()}.cells() * GDALGetDataTypeSizeBytes(band.GetRasterDataType());
    if (is_headed() && source_length(source_) < bytes * dataset_->GetRasterCount()) fail();
    // The other formats are decoded from the top, so that their last row would cost as much as all.
    for (const int row : {window_.y, driver_ == "GTiff" ? window_.end_y() - 1 : 0}) {
      float value = 0;
      if (band.RasterIO(GF_Read, window_.end_x() - 1, row, 1, 1, &value, 1, 1, GDT_Float32, 0, 0) != CE_None)
        fail();
    }
  }

  template <class T>
  Raster<T> read_band(GDALRasterBand& band) const {
    const auto [x, y, size] = window_;
    Raster<T> values(size);
    if (band.RasterIO(GF_Read, x, y, size.width, size.height, values.data(), size.width, size.height,
                      std::is_same_v<T, float> ? GDT_Float32 : GDT_Byte, 0, 0) != CE_None) {
      fail();
    }
    return values;
  }

  /// A netCDF file often gives the unit of its longitudes, and no coordinate system.
  [[nodiscard]] bool has_axes_in_degrees() const {
    for (char** item = dataset_->GetMetadata(); driver_ == "netCDF" && item != nullptr && *item != nullptr;
         ++item) {
      if (std::string_view(*item).ends_with("#units=degrees_east")) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_lossy() const {
    const auto states = [&](const char* key, const char* word) {
      const char* value = dataset_->GetMetadataItem(key, "IMAGE_STRUCTURE");
      return value != nullptr && std::string_view(value).ends_with(word);
    };
    return driver_ == "JPEG" || states("COMPRESSION", "JPEG") || states("COMPRESSION_REVERSIBILITY", "LOSSY");
  }

  void read_place(Samples& samples) const {
    if (driver_ == "SRTMHGT") samples.sea_level = 0;
    if (const char* sea = dataset_->GetMetadataItem(kSeaLevelKey)) {
      const auto metres = parse_number(sea);
      if (metres && std::abs(*metres) <= kMaxHeight) samples.sea_level = static_cast<float>(*metres);
    }
    Georeference georeference;
    if (dataset_->GetGeoTransform(georeference.transform.data()) != CE_None) return;
    if (const OGRSpatialReference* crs = dataset_->GetSpatialRef()) georeference.crs = crs_text(*crs);
    if (const char* own = dataset_->GetMetadataItem(kCrsKey); own != nullptr && georeference.crs.empty())
      georeference.crs = crs_from_prj(own);
    if (georeference.crs.empty() && has_axes_in_degrees())
      georeference.crs = crs_from_prj(SRS_WKT_WGS84_LAT_LONG);
    samples.placed = !georeference.crs.empty() || dataset_->GetMetadataItem(kUnplacedKey) == nullptr;
    if (const char* map = dataset_->GetMetadataItem(kMapSizeKey)) {
      const std::vector<std::string> sides = split(map, 'x');
      const auto side = [&](std::size_t n) {
        const double count = parse_number(sides[n]).value_or(0);
        return count >= 1 && count <= kMaxMapSide ? static_cast<int>(count) : 0;
      };
      if (sides.size() == 2) samples.map_size = Size{side(0), side(1)};
    }
    // GDAL gives these formats' rows from the north, but with a transform in which they run northward.
    if (is_among(driver_, {"Terragen", "Leveller"}) && georeference.transform[5] > 0) {
      georeference.transform[5] *= -1;
      samples.placed = false;
    }
    samples.georeference = std::move(georeference);
  }

  /// A .bil's header need not say that its 16 bits are signed, and those of SRTM and GTOPO30 do not.
  [[nodiscard]] bool is_quietly_signed(GDALDataType type) const {
    if (driver_ != "EHdr" || type != GDT_UInt16) return false;
    std::string header;
    for (const char* extension : {".hdr", ".HDR"})
      header += source_bytes(Path(source_).replace_extension(extension), 65536);
    return lower_case(header).find("pixeltype") == std::string::npos;
  }

  void read_depth(GDALRasterBand& band, Samples& samples) const {
    const GDALDataType type = band.GetRasterDataType();
    const char* sign = band.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE");
    const bool signed_byte = type == GDT_Byte && sign != nullptr && std::string_view(sign) == "SIGNEDBYTE";
    if (!signed_byte && !is_quietly_signed(type)) {
      samples.white = white_of(band);
      return;
    }
    const float wrap = signed_byte ? 256 : 65536;
    Field& values = samples.values;
    for_cells(values.cells(), [&](std::size_t i) { values[i] -= values[i] >= wrap / 2 ? wrap : 0; });
  }

  /// Both kinds hold one 24-bit number a pixel, which a float holds exactly.
  void decode_tile(Encoding tile, Samples& samples) const {
    GDALRasterBand& first = *dataset_->GetRasterBand(1);
    const GDALColorTable* palette = first.GetColorTable();
    if (first.GetRasterDataType() != GDT_Byte || (palette == nullptr && dataset_->GetRasterCount() < 3))
      fail_as_no_tile(tile);
    Field& values = samples.values;
    if (palette != nullptr) {
      for_cells(values.cells(), [&](std::size_t i) {
        if (is_void(values[i])) return;
        const GDALColorEntry& colour = entry_of(*palette, values[i]);
        values[i] =
            colour.c4 == 0 ? kVoid : static_cast<float>((colour.c1 * 256 + colour.c2) * 256 + colour.c3);
      });
    } else {
      for (const int channel : {2, 3}) {
        const auto low = read_band<std::uint8_t>(*dataset_->GetRasterBand(channel));
        for_cells(values.cells(), [&](std::size_t i) { values[i] = values[i] * 256 + low[i]; });
      }
    }
    // Tile makers write black where they have no data. As a height, it would be 10 km or more below the sea.
    if (const double black = sum_cells(values.cells(), [&](std::size_t i) { return values[i] == 0; });
        black > 0) {
      samples.notes.push_back(fmt::format("{} black pixels are taken as voids", black));
      for_cells(values.cells(), [&](std::size_t i) { values[i] = values[i] == 0 ? kVoid : values[i]; });
    }
    samples.scale = tile == Encoding::terrarium ? 1.0 / 256 : 0.1;
    samples.offset = tile == Encoding::terrarium ? -32768 : -10000;
    const double mean = statistics(values).mean * samples.scale + samples.offset;
    if (std::abs(mean) > 25'000) {  // higher than any mountain on any planet
      throw InputError(fmt::format(
          "as {}, its mean height is {:.0f} m, so it is not such a tile; try --encoding {}",
          encoding_name(tile), mean,
          encoding_name(tile == Encoding::terrarium ? Encoding::terrain_rgb : Encoding::terrarium)));
    }
    if (is_lossy())
      samples.notes.emplace_back(
          "lossy compression, such as JPEG's, has changed its colours, so the heights will have spikes");
  }

  static const GDALColorEntry& entry_of(const GDALColorTable& palette, float value) {
    const GDALColorEntry* colour = palette.GetColorEntry(static_cast<int>(value));
    if (colour == nullptr) fail_as_damaged("a pixel is not in its palette");
    return *colour;
  }

  void read_voids(GDALRasterBand& band, Samples& samples) const {
    const auto void_where_zero = [&](const auto& valid) {
      for_cells(valid.cells(), [&](std::size_t i) {
        if (!(valid[i] > 0)) samples.values[i] = kVoid;
      });
    };
    // GDAL's mask leaves out an alpha band of floats or beside a nodata value, and loses the faintest pixels
    // of 16 bits.
    GDALRasterBand& last = *dataset_->GetRasterBand(dataset_->GetRasterCount());
    if (&last != &band && last.GetColorInterpretation() == GCI_AlphaBand)
      void_where_zero(read_band<float>(last));
    if ((static_cast<unsigned>(band.GetMaskFlags()) & (GMF_ALL_VALID | GMF_ALPHA)) == 0)
      void_where_zero(read_band<std::uint8_t>(*band.GetMaskBand()));
  }

  static void read_palette(const GDALColorTable& palette, Samples& samples) {
    // A grey ramp of over 256 levels is a 16-bit TIFF whose 0 is white, and the table has lost its low bits.
    const bool deep = palette.GetColorEntryCount() > 256;
    const bool inverted = deep && palette.GetColorEntry(0)->c1 != 0;
    for_cells(samples.values.cells(), [&](std::size_t i) {
      float& value = samples.values[i];
      if (is_void(value)) return;
      const GDALColorEntry& colour = entry_of(palette, value);
      if (colour.c4 != 0 && std::max(std::abs(colour.c1 - colour.c2), std::abs(colour.c1 - colour.c3)) > 2)
        throw InputError(kInColour);
      if (inverted) value = *samples.white - value;
      if (!deep) value = colour.c4 == 0 ? kVoid : static_cast<float>(colour.c1);
    });
    if (!deep) samples.white = 255;
  }

  void check_other_bands(Samples& samples) const {
    const int bands = dataset_->GetRasterCount();
    if (bands >= 3 && dataset_->GetRasterBand(1)->GetColorInterpretation() == GCI_RedBand) {
      const float tolerance = samples.white.value_or(0) / 100;  // for dithering and lossy compression
      for (const int channel : {2, 3}) {
        const Field other = read_band<float>(*dataset_->GetRasterBand(channel));
        for_cells(other.cells(), [&](std::size_t i) {
          if (std::abs(other[i] - samples.values[i]) > tolerance) throw InputError(kInColour);
        });
      }
    } else if (bands > 1 && dataset_->GetRasterBand(2)->GetColorInterpretation() != GCI_AlphaBand) {
      samples.notes.push_back(fmt::format("it has {} bands, and the first is taken as the heights", bands));
    }
  }

  GdalScope gdal_;
  std::string source_;
  GDALDatasetUniquePtr dataset_;
  std::string driver_;
  Window window_;
};

}  // namespace

bool can_read_window(const std::string& source) { return Reader(source).is_north_up(); }

std::optional<Samples> read_with_gdal(const std::string& source, std::optional<Encoding> tile,
                                      const std::optional<Window>& window) {
  return Reader(source).read(tile, window);
}

}  // namespace hogback
