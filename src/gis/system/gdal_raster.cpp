#include <ogr_spatialref.h>

#include "gis/georeference.h"
#include "gis/raster_file.h"
#include "gis/sources.h"
#include "gis/system/open_survey.h"

namespace hogback {
namespace {

std::optional<float> white_of(GDALRasterBand& band) {
  const GDALDataType type = band.GetRasterDataType();
  if (type != GDT_Byte && type != GDT_UInt16) return std::nullopt;
  const char* stated = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
  const double bits = parse_number(stated != nullptr ? stated : "").value_or(GDALGetDataTypeSizeBits(type));
  return static_cast<float>((1U << static_cast<unsigned>(std::clamp(bits, 1.0, 16.0))) - 1);
}

int orientation_of(GDALDataset& picture) {
  for (const char* domain : {"", "EXIF"}) {
    const char* tag = picture.GetMetadataItem("EXIF_Orientation", domain);
    if (tag != nullptr && tag[0] >= '1' && tag[0] <= '8') return tag[0] - '0';
  }
  return 1;
}

GDALDatasetUniquePtr open_as_picture(const std::string& source) {
  static constexpr std::array<const char*, 9> kDrivers{"GTiff",  "PNG",  "JPEG", "BMP",  "GIF",
                                                       "BIGGIF", "WEBP", "PNM",  nullptr};
  // An .aux.xml beside a picture can name any address as its overviews.
  static constexpr std::array<const char*, 2> kOptions{"OVERVIEW_LEVEL=NONE", nullptr};
  GDALDatasetUniquePtr dataset(
      GDALDataset::Open(source.c_str(), GDAL_OF_RASTER, kDrivers.data(), kOptions.data()));
  if (!dataset || dataset->GetRasterCount() == 0)
    throw InputError("a picture must be a whole PNG, JPEG, TIFF, BMP, GIF or WebP, and this is not");
  return dataset;
}

class GdalRaster final : public RasterFile {
 public:
  GdalRaster(std::string source, GDALDatasetUniquePtr (*open)(const std::string&))
      : source_(std::move(source)), dataset_(open(source_)) {
    if (!dataset_ && gdal_.failure() && extension_of(source_) != ".hgt") fail();
    if (!is_open()) return;
    driver_ = dataset_->GetDriverName();
    header_.size = {dataset_->GetRasterXSize(), dataset_->GetRasterYSize()};
    header_.orientation = orientation_of(*dataset_);
    header_.lossy =
        driver_ == "JPEG" || states("COMPRESSION", "JPEG") || states("COMPRESSION_REVERSIBILITY", "LOSSY");
    describe_bands();
    describe_place();
    header_.picture_format = is_among(driver_, {"PNG", "JPEG", "BMP", "GIF", "BIGGIF", "WEBP", "PNM"}) ||
                             (driver_ == "GTiff" && !header_.transform);
  }

  [[nodiscard]] bool is_open() const { return dataset_ && dataset_->GetRasterCount() > 0; }

  Field read(int band, const Window& window) override {
    return read_band<float>(band_at(band), window, window.size);
  }

  Field read_shrunk(int band, Size size) override {
    return read_band<float>(band_at(band), {0, 0, header_.size}, size);
  }

  // GDAL's mask leaves out an alpha band of floats or beside a nodata value, and loses its faintest pixels of
  // 16 bits, which is why that band is read apart.
  Raster<std::uint8_t> read_mask(const Window& window) override {
    if ((static_cast<unsigned>(band_at(0).GetMaskFlags()) & (GMF_ALL_VALID | GMF_ALPHA)) != 0) return {};
    return read_band<std::uint8_t>(*band_at(0).GetMaskBand(), window, window.size);
  }

  void check_holds(const Window& window) override {
    const GDALDataType type = band_at(0).GetRasterDataType();
    if (GDALDataTypeIsComplex(type) != 0) throw InputError("its samples are complex numbers, not heights");
    const bool has_header_beside = driver_ == "EHdr" || driver_ == "ENVI";
    if (has_header_beside &&
        source_length(source_) < header_.size.cells() * GDALGetDataTypeSizeBytes(type) * header_.bands)
      fail();
    // The other formats are decoded from the top, so that their last row would cost as much as all.
    for (const int row : {window.y, driver_ == "GTiff" ? window.end_y() - 1 : 0})
      read(0, {window.end_x() - 1, row, {1, 1}});
  }

  std::string crs() override {
    const OGRSpatialReference* stated = dataset_->GetSpatialRef();
    const std::string text = stated != nullptr ? crs_text(*stated) : "";
    return text.empty() && has_axes_in_degrees() ? crs_from_prj(SRS_WKT_WGS84_LAT_LONG) : text;
  }

  VerticalAxis vertical_axis(std::vector<std::string>& notes) override {
    return vertical_axis_of(*dataset_, source_, notes);
  }

 private:
  [[noreturn]] void fail() const { fail_as_damaged(gdal_.failure().value_or("samples are missing")); }

  [[nodiscard]] GDALRasterBand& band_at(int band) const { return *dataset_->GetRasterBand(band + 1); }

  [[nodiscard]] bool states(const char* key, const char* word) const {
    const char* value = dataset_->GetMetadataItem(key, "IMAGE_STRUCTURE");
    return value != nullptr && std::string_view(value).ends_with(word);
  }

  void describe_bands() {
    GDALRasterBand& first = band_at(0);
    const GDALDataType type = first.GetRasterDataType();
    header_.bands = dataset_->GetRasterCount();
    header_.bytes = type == GDT_Byte;
    header_.white = white_of(first);
    const char* sign = first.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE");
    if (header_.bytes && sign != nullptr && std::string_view(sign) == "SIGNEDBYTE") header_.wrap = 256;
    if (is_quietly_signed(type)) header_.wrap = 65536;
    header_.rgb = header_.bands >= 3 && first.GetColorInterpretation() == GCI_RedBand;
    header_.alpha = header_.bands > 1 && band_at(header_.bands - 1).GetColorInterpretation() == GCI_AlphaBand;
    header_.scale = first.GetScale();
    header_.offset = first.GetOffset();
    const GDALColorTable* palette = first.GetColorTable();
    for (int n = 0; palette != nullptr && n < palette->GetColorEntryCount(); ++n) {
      const GDALColorEntry& entry = *palette->GetColorEntry(n);
      header_.palette.push_back({entry.c1, entry.c2, entry.c3, entry.c4});
    }
  }

  void describe_place() {
    if (driver_ == "SRTMHGT") header_.metadata[kSeaLevelKey] = "0";
    for (const char* key : {kSeaLevelKey, kCrsKey, kUnplacedKey, kMapSizeKey}) {
      if (const char* value = dataset_->GetMetadataItem(key)) header_.metadata[key] = value;
    }
    std::array<double, 6> transform{};
    if (dataset_->GetGeoTransform(transform.data()) != CE_None) return;
    // GDAL gives these formats' rows from the north, but with a transform in which they run northward.
    if (is_among(driver_, {"Terragen", "Leveller"}) && transform[5] > 0) {
      transform[5] *= -1;
      header_.placed = false;
    }
    header_.transform = transform;
  }

  template <class T>
  Raster<T> read_band(GDALRasterBand& band, const Window& window, Size size) const {
    GDALRasterIOExtraArg extra;
    INIT_RASTERIO_EXTRA_ARG(extra);
    if (size != window.size && header_.palette.empty()) extra.eResampleAlg = GRIORA_Average;
    Raster<T> values(size);
    if (band.RasterIO(GF_Read, window.x, window.y, window.size.width, window.size.height, values.data(),
                      size.width, size.height, std::is_same_v<T, float> ? GDT_Float32 : GDT_Byte, 0, 0,
                      &extra) != CE_None) {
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

  /// A .bil's header need not say that its 16 bits are signed, and those of SRTM and GTOPO30 do not.
  [[nodiscard]] bool is_quietly_signed(GDALDataType type) const {
    if (driver_ != "EHdr" || type != GDT_UInt16) return false;
    std::string header;
    for (const char* extension : {".hdr", ".HDR"})
      header += source_bytes(Path(source_).replace_extension(extension), 65536);
    return lower_case(header).find("pixeltype") == std::string::npos;
  }

  GdalScope gdal_;
  std::string source_;
  GDALDatasetUniquePtr dataset_;
  std::string driver_;
};

}  // namespace

std::unique_ptr<RasterFile> open_raster(const std::string& source) {
  auto file = std::make_unique<GdalRaster>(source, open_survey);
  return file->is_open() ? std::move(file) : nullptr;
}

std::unique_ptr<RasterFile> open_picture(const Path& path) {
  return std::make_unique<GdalRaster>(std::filesystem::absolute(path).string(), open_as_picture);
}

}  // namespace hogback
