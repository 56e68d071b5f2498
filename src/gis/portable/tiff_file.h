#pragma once

#include <tiffio.h>

#include <ios>
#include <memory>
#include <streambuf>
#include <string>
#include <vector>

#include "gis/geokeys.h"

namespace hogback {

inline constexpr std::uint32_t kPixelScaleTag = 33550;
inline constexpr std::uint32_t kTiePointsTag = 33922;
inline constexpr std::uint32_t kTransformTag = 34264;
inline constexpr std::uint32_t kGdalMetadataTag = 42112;
inline constexpr std::uint32_t kGdalNodataTag = 42113;

/// A TIFF that libtiff has open, with GeoTIFF's tags known to it, and its errors kept and not printed.
class TiffFile {
 public:
  /// `mode` is libtiff's. `bytes` must outlive this.
  TiffFile(std::streambuf& bytes, const char* mode);

  /// Null where it could not be opened.
  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  /// The first error, which is the nearest to the cause. It is empty while there is none.
  [[nodiscard]] const std::string& failure() const { return link_->failure; }

  template <class T>
  [[nodiscard]] T value(std::uint32_t tag, T otherwise) const {
    TIFFGetField(get(), tag, &otherwise);
    return otherwise;
  }

  template <class T>
  [[nodiscard]] std::vector<T> values(std::uint32_t tag) const {
    std::uint16_t count = 0;
    const T* first = nullptr;
    return TIFFGetField(get(), tag, &count, &first) != 0 ? std::vector<T>(first, first + count)
                                                         : std::vector<T>();
  }

  template <class... Values>
  void set(std::uint32_t tag, Values... values) const {
    TIFFSetField(get(), tag, values...);
  }

 private:
  struct Link {
    std::streambuf& bytes;
    std::ios::openmode side;
    std::string failure{};
  };

  std::unique_ptr<Link> link_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace hogback
