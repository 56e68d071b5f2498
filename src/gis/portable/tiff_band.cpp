#include "gis/portable/tiff_band.h"

#include <Imath/half.h>
#include <fmt/format.h>

#include <cstring>

#include "core/memory.h"
#include "io/failures.h"

namespace hogback {
namespace {

/// The sample of that number in a row of a block.
using SampleReader = float (*)(const std::uint8_t* row, std::size_t number, unsigned bits);

template <class T>
float whole_sample(const std::uint8_t* row, std::size_t number, unsigned /*bits*/) {
  T sample;
  std::memcpy(&sample, row + number * sizeof(T), sizeof(T));
  if constexpr (std::is_same_v<T, double>) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    if (std::isfinite(sample)) sample = std::clamp(sample, -kLargest, kLargest);
  }
  return static_cast<float>(sample);
}

float packed_sample(const std::uint8_t* row, std::size_t number, unsigned bits) {
  unsigned sample = 0;
  for (std::size_t bit = number * bits; bit < (number + 1) * bits; ++bit)
    sample = sample << 1U | (row[bit / 8] >> (7 - bit % 8) & 1U);
  return static_cast<float>(sample);
}

template <class Unsigned>
SampleReader integer_reader(unsigned format) {
  return format == SAMPLEFORMAT_INT ? whole_sample<std::make_signed_t<Unsigned>> : whole_sample<Unsigned>;
}

SampleReader sample_reader(unsigned format, unsigned bits) {
  if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP)
    throw InputError("its samples are complex numbers, not heights");
  if (format == SAMPLEFORMAT_IEEEFP) {
    if (bits == 16) return whole_sample<Imath::half>;
    if (bits == 32) return whole_sample<float>;
    if (bits == 64) return whole_sample<double>;
  } else {
    if (bits == 8) return integer_reader<std::uint8_t>(format);
    if (bits == 16) return integer_reader<std::uint16_t>(format);
    if (bits == 32) return integer_reader<std::uint32_t>(format);
    if (bits == 64) return integer_reader<std::uint64_t>(format);
    if (bits < 24 && format != SAMPLEFORMAT_INT) return packed_sample;
  }
  throw InputError(fmt::format("such samples of {} bits need GDAL, which this build does not have", bits));
}

}  // namespace

Field read_tiff_band(const TiffFile& tiff, int band, const Window& window, float absent) {
  TIFF* file = tiff.get();
  const auto compression = tiff.value<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if (TIFFIsCODECConfigured(compression) == 0) {
    const TIFFCodec* codec = TIFFFindCODEC(compression);
    throw InputError(fmt::format(
        "its compression, {}, needs GDAL, which this build does not have; save it with Deflate or LZW",
        codec != nullptr ? codec->name : std::to_string(compression)));
  }
  const auto bits = tiff.value<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  const SampleReader sample_at =
      sample_reader(tiff.value<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT), bits);
  const bool apart =
      tiff.value<std::uint16_t>(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
  const std::size_t stride = apart ? 1 : tiff.value<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
  const bool tiled = TIFFIsTiled(file) != 0;
  const auto height = tiff.value<std::uint32_t>(TIFFTAG_IMAGELENGTH, 0);
  const std::int64_t across = tiff.value<std::uint32_t>(tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH, 0);
  const std::int64_t down = tiled ? tiff.value<std::uint32_t>(TIFFTAG_TILELENGTH, 0)
                                  : std::min(tiff.value(TIFFTAG_ROWSPERSTRIP, height), height);
  const auto fail = [&] { fail_as_damaged(tiff.failure().empty() ? "samples are missing" : tiff.failure()); };
  if (across == 0 || down == 0) fail();
  require_memory(
      static_cast<double>(across) * static_cast<double>(down) * static_cast<double>(stride * bits) / 8,
      "decoding it");
  const std::size_t row_bytes = (across * stride * bits + 7) / 8;
  std::vector<std::uint8_t> block(row_bytes * down);
  Field values(window.size);
  const std::uint16_t plane = apart ? band : 0;
  for (std::int64_t top = window.y / down * down; top < window.end_y(); top += down) {
    const std::int64_t bottom = std::min<std::int64_t>(top + down, window.end_y());
    for (std::int64_t left = window.x / across * across; left < window.end_x(); left += across) {
      check_cancelled();
      const std::uint32_t number =
          tiled ? TIFFComputeTile(file, left, top, 0, plane) : TIFFComputeStrip(file, top, plane);
      int unknown = 0;
      const bool stored = TIFFGetStrileByteCountWithErr(file, number, &unknown) != 0;
      const auto read = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
      if (unknown != 0 || (stored && read(file, number, block.data(), static_cast<tmsize_t>(block.size())) <
                                         static_cast<tmsize_t>(row_bytes * (bottom - top))))
        fail();
      const auto right = static_cast<int>(std::min<std::int64_t>(left + across, window.end_x()));
      for (int y = std::max(static_cast<int>(top), window.y); y < bottom; ++y) {
        const std::uint8_t* row = &block[(y - top) * row_bytes];
        for (int x = std::max(static_cast<int>(left), window.x); x < right; ++x)
          values(x - window.x, y - window.y) =
              stored ? sample_at(row, (x - left) * stride + band - plane, bits) : absent;
      }
    }
  }
  return values;
}

}  // namespace hogback
