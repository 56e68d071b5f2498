#include "formats/samples.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <array>
#include <fstream>

#include "core/error.h"
#include "core/text.h"
#include "formats/gdal_scope.h"
#include "formats/memory.h"

namespace hogback {
namespace {

constexpr const char* kInColour =
    "this is a colour picture, and a heightmap is grey; if it is an encoded tile or a painted map, export "
    "its "
    "heights as a grey PNG or a GeoTIFF";

class Reader {
 public:
  explicit Reader(const Path& path) {
    static constexpr std::array<const char*, 3> kDrivers{"GTiff", "PNG", nullptr};
    dataset_.reset(
        GDALDataset::Open(std::filesystem::absolute(path).c_str(), GDAL_OF_RASTER, kDrivers.data()));
    if (!dataset_ || dataset_->GetRasterCount() == 0) {
      std::string start(4, '\0');
      std::ifstream(path, std::ios::binary).read(start.data(), 4);
      if (start == "\x89PNG" || start.starts_with("II") || start.starts_with("MM")) fail_as_damaged();
      throw InputError("this is not a TIFF or a PNG, which are the formats that Hogback reads");
    }
    size_ = checked_size(dataset_->GetRasterXSize(), dataset_->GetRasterYSize());
    require_memory(16.0 * static_cast<double>(size_.cells()),
                   fmt::format("reading {} x {} samples", size_.width, size_.height));
  }

  Samples read() {
    GDALRasterBand& band = *dataset_->GetRasterBand(1);
    if (GDALDataTypeIsComplex(band.GetRasterDataType()) != 0)
      throw InputError("its samples are complex numbers, not heights");
    Samples samples{.values = read_band<float>(band)};
    read_place(samples);
    read_depth(band, samples);
    read_unit(band, samples);
    const bool png = std::string_view(dataset_->GetDriverName()) == "PNG";
    samples.picture =
        samples.white && samples.scale == 1 && samples.offset == 0 && (png || !samples.georeference);
    read_voids(band, samples);
    if (band.GetColorTable() != nullptr && samples.picture) read_palette(*band.GetColorTable(), samples);
    check_other_bands(samples);
    return samples;
  }

 private:
  [[noreturn]] void fail_as_damaged() const {
    throw InputError(fmt::format("the file is cut short or damaged ({})",
                                 gdal_.failure().value_or("its header cannot be read")));
  }

  template <class T>
  Raster<T> read_band(GDALRasterBand& band) const {
    Raster<T> values(size_);
    if (band.RasterIO(GF_Read, 0, 0, size_.width, size_.height, values.data(), size_.width, size_.height,
                      std::is_same_v<T, float> ? GDT_Float32 : GDT_Byte, 0, 0) != CE_None) {
      fail_as_damaged();
    }
    return values;
  }

  void read_place(Samples& samples) const {
    if (const char* sea = dataset_->GetMetadataItem(kSeaLevelKey)) {
      const auto metres = parse_number(sea);
      if (metres && std::abs(*metres) <= kMaxHeight) samples.sea_level = static_cast<float>(*metres);
    }
    Georeference georeference;
    if (dataset_->GetGeoTransform(georeference.transform.data()) != CE_None) return;
    if (const OGRSpatialReference* found = dataset_->GetSpatialRef()) {
      OGRSpatialReference crs = *found;
      // Heights become metres, so a vertical system in other units would be wrong in the result.
      if (crs.IsCompound() != 0 && crs.GetTargetLinearUnits("VERT_CS") != 1) crs.StripVertical();
      static constexpr std::array<const char*, 2> kOptions{"FORMAT=WKT2_2018", nullptr};
      char* text = nullptr;
      if (crs.exportToWkt(&text, kOptions.data()) == OGRERR_NONE) georeference.crs = text;
      CPLFree(text);
    }
    samples.placed = !georeference.crs.empty() || dataset_->GetMetadataItem(kUnplacedKey) == nullptr;
    samples.georeference = std::move(georeference);
  }

  static void read_depth(GDALRasterBand& band, Samples& samples) {
    const GDALDataType type = band.GetRasterDataType();
    const char* sign = band.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE");
    if (type == GDT_Byte && sign != nullptr && std::string_view(sign) == "SIGNEDBYTE") {
      Field& values = samples.values;
      for_cells(values.cells(), [&](std::size_t i) { values[i] -= values[i] > 127 ? 256 : 0; });
    } else {
      samples.white = white_of(band);
    }
  }

  void read_unit(GDALRasterBand& band, Samples& samples) const {
    const std::string unit = lower_case(band.GetUnitType());
    const auto says = [&](const char* word) { return unit.find(word) != std::string::npos; };
    double metres = 1;
    if (says("ft") || says("foot") || says("feet")) {
      metres = says("us") ? 1200.0 / 3937 : 0.3048;
    } else if (unit == "cm" || says("centimet")) {
      metres = 0.01;
    } else if (unit == "mm" || says("millimet")) {
      metres = 0.001;
    } else if (unit == "km" || says("kilomet")) {
      metres = 1000;
    }
    const OGRSpatialReference* crs = dataset_->GetSpatialRef();
    if (unit.empty() && crs != nullptr && crs->IsProjected() != 0 && crs->GetLinearUnits() != 1) {
      samples.notes.emplace_back(
          "its coordinates are not metres and its heights have no unit, so they are taken as "
          "metres; if they are feet, say so with gdal_edit.py -units ft");
    }
    samples.scale = band.GetScale() * metres;
    samples.offset = band.GetOffset() * metres;
  }

  void read_voids(GDALRasterBand& band, Samples& samples) const {
    if ((static_cast<unsigned>(band.GetMaskFlags()) & GMF_ALL_VALID) != 0) return;
    // An alpha band is read as it is: cut to a byte, the faintest pixels would vanish.
    const bool alpha = (static_cast<unsigned>(band.GetMaskFlags()) & GMF_ALPHA) != 0;
    const auto valid = read_band<std::uint8_t>(alpha ? *dataset_->GetRasterBand(dataset_->GetRasterCount())
                                                     : *band.GetMaskBand());
    for_cells(valid.cells(), [&](std::size_t i) {
      if (valid[i] == 0) samples.values[i] = kVoid;
    });
  }

  static void read_palette(const GDALColorTable& palette, Samples& samples) {
    // A grey ramp of over 256 levels is a 16-bit TIFF whose 0 is white, and the table has lost its low bits.
    const bool deep = palette.GetColorEntryCount() > 256;
    const bool inverted = deep && palette.GetColorEntry(0)->c1 != 0;
    for_cells(samples.values.cells(), [&](std::size_t i) {
      float& value = samples.values[i];
      if (is_void(value)) return;
      const GDALColorEntry* colour = palette.GetColorEntry(static_cast<int>(value));
      if (colour == nullptr) throw InputError("the file is damaged: a pixel is not in its palette");
      if (colour->c4 != 0 && (colour->c1 != colour->c2 || colour->c2 != colour->c3))
        throw InputError(kInColour);
      if (inverted) value = *samples.white - value;
      if (!deep) value = colour->c4 == 0 ? kVoid : static_cast<float>(colour->c1);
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
  GDALDatasetUniquePtr dataset_;
  Size size_;
};

}  // namespace

Samples read_samples(const Path& path) { return Reader(path).read(); }

}  // namespace hogback
