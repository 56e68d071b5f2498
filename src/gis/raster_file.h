#pragma once

// A picture or a survey as it is stored. GDAL opens it, or in a portable build libpng, libjpeg or libtiff.

#include <array>
#include <map>
#include <memory>

#include "codecs/samples.h"

namespace hogback {

// Metadata in the GeoTIFFs that Hogback writes.
inline constexpr const char* kSeaLevelKey = "HOGBACK_SEA_LEVEL";
/// The coordinate system as well-known text, where GeoTIFF's own keys cannot hold it.
inline constexpr const char* kCrsKey = "HOGBACK_CRS";
/// Set where the transform only carries the cell size, and places the land nowhere.
inline constexpr const char* kUnplacedKey = "HOGBACK_UNPLACED";
/// For a window of such land: the map's width and height in samples, as WxH.
inline constexpr const char* kMapSizeKey = "HOGBACK_MAP_SIZE";

using RasterMetadata = std::map<std::string, std::string>;

/// Those that a GeoTIFF of this grid needs.
RasterMetadata metadata_of(const Grid& grid);

/// Sets the axis's unit to one that a file names. One that is not known is added to `notes`.
void take_height_unit(const std::string& unit, VerticalAxis& axis, std::vector<std::string>& notes);

/// Red, green, blue and opacity, up to 255.
using PaletteEntry = std::array<int, 4>;

struct RasterHeader {
  Size size;
  int bands = 1;
  bool picture_format = false;  ///< a TIFF counts, unless it has a transform
  bool bytes = false;           ///< the samples have 8 bits or fewer
  /// The value of white, where the samples are unsigned integers of 16 bits or fewer.
  std::optional<float> white{};
  float wrap = 0;      ///< 256 or 65536 where signed samples are read as unsigned ones
  bool rgb = false;    ///< the first three bands are colours
  bool alpha = false;  ///< the last of several is the opacity
  bool lossy = false;
  std::vector<PaletteEntry> palette{};
  int orientation = 1;  ///< from 1 to 8, as in the EXIF standard
  double scale = 1;
  double offset = 0;
  std::optional<std::array<double, 6>> transform{};
  bool placed = true;  ///< false where the format has a cell size, but no place
  RasterMetadata metadata{};
};

/// Its reads throw an InputError where the file is damaged. Bands count from 0.
class RasterFile {
 public:
  RasterFile() = default;
  virtual ~RasterFile() = default;
  RasterFile(const RasterFile&) = delete;
  RasterFile& operator=(const RasterFile&) = delete;
  RasterFile(RasterFile&&) = delete;
  RasterFile& operator=(RasterFile&&) = delete;

  [[nodiscard]] const RasterHeader& header() const { return header_; }

  virtual Field read(int band, const Window& window) = 0;
  /// The whole band at a size that is no larger, averaged unless it has a palette.
  virtual Field read_shrunk(int band, Size size);
  /// 0 where a nodata value or a mask marks a void of the first band, and 255 elsewhere. It may be empty
  /// where there is neither. It leaves out the alpha band.
  virtual Raster<std::uint8_t> read_mask(const Window& window) = 0;
  /// Refuses a size that the file cannot hold, before anything is allocated for it.
  virtual void check_holds(const Window& window) = 0;

  /// As Georeference holds it.
  virtual std::string crs() = 0;
  /// Whatever had to be assumed about the file is added to `notes`.
  virtual VerticalAxis vertical_axis(std::vector<std::string>& notes) = 0;

  [[nodiscard]] const PaletteEntry& colour_of(float sample) const;
  /// Turns a band of a picture the way up that its orientation asks for, as viewers do.
  [[nodiscard]] Field upright(Field band) const;
  [[nodiscard]] Size upright(Size stored) const;

 protected:
  RasterHeader header_;  // NOLINT(*-non-private-member-variables-in-classes): each format fills it
};

/// `source` is as in gis/sources.h. Null where the format is unknown.
std::unique_ptr<RasterFile> open_raster(const std::string& source);

/// A TIFF or an ordinary picture. Throws an InputError for anything else.
std::unique_ptr<RasterFile> open_picture(const Path& path);

}  // namespace hogback
