#include <fmt/format.h>

#include <fstream>
#include <regex>

#include "gis/portable/crs_keys.h"
#include "gis/portable/formats.h"
#include "gis/portable/tiff_band.h"

namespace hogback {
namespace {

/// The items of GDAL's metadata. Those of the first band that have a role, such as "scale", go by that.
RasterMetadata metadata_in(std::string_view xml) {
  static const std::regex attribute(R"re((\w{1,20})="([^"]{0,100})")re");
  RasterMetadata items;
  for (std::size_t at = 0; (at = xml.find("<Item ", at)) != std::string::npos; ++at) {
    const std::size_t start = xml.find('>', at);
    if (start == std::string::npos) break;
    RasterMetadata attributes;
    for (std::cregex_iterator each(&xml[at], &xml[start], attribute); each != std::cregex_iterator(); ++each)
      attributes[(*each)[1]] = (*each)[2];
    std::string text(xml.substr(start + 1, xml.find('<', start) - start - 1));
    // GDAL escapes a value twice.
    for (const auto& [entity, letter] :
         {std::pair("&amp;", "&"), {"&quot;", "\""}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}})
      text = std::regex_replace(text, std::regex(entity), letter);
    if (attributes["sample"] == "0") items[attributes["role"]] = text;
    if (attributes["sample"].empty()) items[attributes["name"]] = text;
    at = start;
  }
  return items;
}

class TiffRaster final : public PortableRaster {
 public:
  explicit TiffRaster(const Path& path) : file_(path, std::ios::binary), tiff_(*file_.rdbuf(), "rO") {
    if (tiff_.get() == nullptr) return;
    const auto side = [&](std::uint32_t tag) {
      return static_cast<int>(std::min<std::uint32_t>(tiff_.value<std::uint32_t>(tag, 0), INT_MAX));
    };
    header_.size = {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)};
    const int orientation = tiff_.value<std::uint16_t>(TIFFTAG_ORIENTATION, 1);
    header_.orientation = orientation >= 1 && orientation <= 8 ? orientation : 1;
    describe_bands();
    describe_place();
    describe_values();
    read_side_files(path);
    header_.picture_format = !header_.transform;
  }

  [[nodiscard]] bool is_open() const { return tiff_.get() != nullptr; }

  Field read(int band, const Window& window) override {
    if (header_.lossy) tiff_.set(TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    return read_tiff_band(tiff_, band, window, absent_);
  }

  /// A mask is a later directory of the same size.
  Raster<std::uint8_t> read_mask(const Window& window) override {
    constexpr int kMostDirectories = 64;
    Field mask;
    for (int n = 0; n < kMostDirectories && mask.empty() && TIFFReadDirectory(tiff_.get()) != 0; ++n) {
      if (tiff_.value<std::uint32_t>(TIFFTAG_SUBFILETYPE, 0) == FILETYPE_MASK &&
          std::cmp_equal(tiff_.value<std::uint32_t>(TIFFTAG_IMAGEWIDTH, 0), header_.size.width) &&
          std::cmp_equal(tiff_.value<std::uint32_t>(TIFFTAG_IMAGELENGTH, 0), header_.size.height))
        mask = read_tiff_band(tiff_, 0, window, 0);
    }
    if (TIFFSetDirectory(tiff_.get(), 0) == 0) fail_as_damaged(tiff_.failure());
    if (mask.empty()) return PortableRaster::read_mask(window);
    return map_cells<std::uint8_t>(window.size, [&](std::size_t i) { return mask[i] > 0 ? 255 : 0; });
  }

 private:
  void describe_bands() {
    const unsigned bits = tiff_.value<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
    const auto format = tiff_.value<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const auto colours = tiff_.value<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    header_.bands = tiff_.value<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
    header_.bytes = bits <= 8;
    header_.lossy = tiff_.value<std::uint16_t>(TIFFTAG_COMPRESSION, 0) == COMPRESSION_JPEG;
    if (colours > PHOTOMETRIC_MASK && !(colours == PHOTOMETRIC_YCBCR && header_.lossy))
      throw InputError(
          "its colours are neither grey nor RGB, and others need GDAL, which this build does not have");
    header_.rgb = header_.bands >= 3 && (colours == PHOTOMETRIC_RGB || colours == PHOTOMETRIC_YCBCR);
    const std::vector<std::uint16_t> extra = tiff_.values<std::uint16_t>(TIFFTAG_EXTRASAMPLES);
    header_.alpha = header_.bands > 1 && !extra.empty() && extra.back() != EXTRASAMPLE_UNSPECIFIED;
    if (bits > 16 || (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID)) return;
    const int levels = 1 << bits;
    header_.white = static_cast<float>(levels - 1);
    std::array<const std::uint16_t*, 3> table{};
    if (colours == PHOTOMETRIC_PALETTE &&
        TIFFGetField(tiff_.get(), TIFFTAG_COLORMAP, table.data(), &table[1], &table[2]) != 0) {
      // Some programs store colours of 8 bits in the table's 16.
      const auto is_deep = [&](const std::uint16_t* channel) {
        return *std::max_element(channel, channel + levels) > 255;
      };
      const int shift = std::ranges::any_of(table, is_deep) ? 8 : 0;
      for (int n = 0; n < levels; ++n)
        header_.palette.push_back({table[0][n] >> shift, table[1][n] >> shift, table[2][n] >> shift, 255});
    }
    for (int n = 0; colours == PHOTOMETRIC_MINISWHITE && n < levels; ++n) {
      const int grey = 255 * (levels - 1 - n) / (levels - 1);
      header_.palette.push_back({grey, grey, grey, 255});
    }
  }

  void describe_place() {
    const GeoKeys keys =
        keys_in({tiff_.values<std::uint16_t>(kKeyDirectoryTag), tiff_.values<double>(kRealKeysTag),
                 tiff_.value<const char*>(kTextKeysTag, "")});
    axis_ = vertical_axis_of(keys, notes_);
    crs_ = crs_of(keys);
    const std::vector<double> scale = tiff_.values<double>(kPixelScaleTag);
    const std::vector<double> tie = tiff_.values<double>(kTiePointsTag);
    const std::vector<double> m = tiff_.values<double>(kTransformTag);
    std::array<double, 6> t{};
    if (scale.size() >= 2 && scale[0] != 0 && scale[1] != 0 && tie.size() >= 6) {
      const double down = -std::abs(scale[1]);
      t = {tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] - tie[1] * down, 0, down};
    } else if (m.size() == 16) {
      t = {m[3], m[0], m[1], m[7], m[4], m[5]};
    } else {
      return;
    }
    constexpr int kPixelIsPoint = 2;
    if (code_at(keys, kRasterTypeKey) == kPixelIsPoint) {
      t[0] -= 0.5 * t[1] + 0.5 * t[2];
      t[3] -= 0.5 * t[4] + 0.5 * t[5];
    }
    header_.transform = t;
    // With a vertical system, GeoTIFF keeps the scale and offset of the heights in these tags.
    if (keys.contains(kVerticalKey) && scale.size() >= 3 && scale[2] != 0 && tie.size() >= 6) {
      header_.scale = scale[2];
      header_.offset = tie[5] - tie[2] * scale[2];
    }
  }

  void describe_values() {
    header_.metadata = metadata_in(tiff_.value<const char*>(kGdalMetadataTag, ""));
    header_.scale = parse_number(header_.metadata["scale"]).value_or(header_.scale);
    header_.offset = parse_number(header_.metadata["offset"]).value_or(header_.offset);
    take_height_unit(header_.metadata["unittype"], axis_, notes_);
    std::string text = tiff_.value<const char*>(kGdalNodataTag, "");
    if (text.empty()) return;
    std::ranges::replace(text, ',', '.');
    constexpr double kLargest = std::numeric_limits<float>::max();
    const double nodata = std::strtod(text.c_str(), nullptr);
    absent_ = static_cast<float>(std::isfinite(nodata) ? std::clamp(nodata, -kLargest, kLargest) : nodata);
    if (!is_void(absent_)) nodata_ = {absent_};
  }

  std::ifstream file_;
  TiffFile tiff_;
  float absent_ = 0;
};

}  // namespace

std::unique_ptr<RasterFile> open_tiff(const Path& path) {
  auto file = std::make_unique<TiffRaster>(path);
  return file->is_open() ? std::move(file) : nullptr;
}

}  // namespace hogback
