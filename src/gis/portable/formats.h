#pragma once

// The formats that a portable build opens as a RasterFile.

#include <csetjmp>

#include "gis/raster_file.h"

namespace hogback {

std::unique_ptr<RasterFile> open_png(const Path& path);
std::unique_ptr<RasterFile> open_jpeg(const Path& path);
std::unique_ptr<RasterFile> open_tiff(const Path& path);

/// Calls `work`, and returns false if a C library has jumped to `place`. No destructor is run by such a jump.
template <class Work>
bool ends_without_jump(std::jmp_buf& place, const Work& work) {
  if (setjmp(place) != 0) return false;  // NOLINT(cert-err52-cpp): it is how libpng and libjpeg report errors
  work();
  return true;
}

/// What the formats share: the files beside them, and a nodata value.
class PortableRaster : public RasterFile {
 public:
  Raster<std::uint8_t> read_mask(const Window& window) override;
  void check_holds(const Window& window) override {
    read(0, {window.end_x() - 1, window.end_y() - 1, {1, 1}});
  }
  std::string crs() override { return crs_; }
  VerticalAxis vertical_axis(std::vector<std::string>& notes) override;

 protected:
  /// Takes the transform from a world file, where there is none yet, and notes what only GDAL could read.
  void read_side_files(const Path& path);

  std::vector<float> nodata_;  ///< a void has all of these, in its first bands
  std::string crs_;
  VerticalAxis axis_;
  std::vector<std::string> notes_;
};

/// A format that is decoded whole, at the first read.
class WholeRaster : public PortableRaster {
 public:
  Field read(int band, const Window& window) override;

 protected:
  /// Fills the rows. A pixel's samples lie together, and those of 16 bits have the high byte first.
  virtual void decode(Raster<std::uint8_t>& rows) = 0;

 private:
  Raster<std::uint8_t> rows_;
};

}  // namespace hogback
