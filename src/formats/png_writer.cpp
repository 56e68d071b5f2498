#include "formats/png_writer.h"

#include <libdeflate.h>

#include <memory>

namespace hogback {
namespace {

// The chunks are laid out here because libpng can only use zlib, and libdeflate is about three times as fast.

enum class PngColour : std::uint8_t { grey = 0, rgb = 2, grey_alpha = 4, rgba = 6 };

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

void add_chunk(FileWriter& file, std::string_view kind, std::string_view data) {
  file.add(big_endian(data.size()));
  file.add(kind);
  file.add(data);
  const std::uint32_t of_kind = libdeflate_crc32(0, kind.data(), kind.size());
  file.add(big_endian(data.empty() ? of_kind : libdeflate_crc32(of_kind, data.data(), data.size())));
}

/// Each row as its difference from the one above, with 16-bit samples turned big-endian.
template <std::size_t kSampleBytes, class T>
Buffer<std::uint8_t> filtered(const Raster<T>& picture) {
  constexpr std::uint8_t kFilterUp = 2;
  const std::size_t length = sizeof(T) * picture.width();
  const std::vector<std::uint8_t> black(length);
  Buffer<std::uint8_t> rows((length + 1) * picture.height());
  for_rows(picture.height(), [&, length](int y) {
    const auto* row = reinterpret_cast<const std::uint8_t*>(picture.row(y));
    const std::uint8_t* above = y > 0 ? row - length : black.data();
    std::uint8_t* out = &rows[(length + 1) * y];
    *out++ = kFilterUp;
    for (std::size_t i = 0; i < length; ++i) out[i] = row[i] - above[i];
    for (std::size_t i = 0; kSampleBytes == 2 && i < length; i += 2) std::swap(out[i], out[i + 1]);
  });
  return rows;
}

void write_png(const Path& path, Size size, char bits, PngColour colour, const Buffer<std::uint8_t>& rows) {
  // The fastest level; the default takes several times as long, for a file a few percent smaller.
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Buffer<char> packed(libdeflate_zlib_compress_bound(compressor.get(), rows.size()));
  const std::string_view data(
      packed.data(),
      libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size()));
  FileWriter file(path);
  file.add("\x89PNG\r\n\x1A\n");
  add_chunk(file, "IHDR",
            big_endian(size.width) + big_endian(size.height) +
                std::string{bits, static_cast<char>(colour), 0, 0, 0});
  constexpr std::size_t kChunkBytes = std::size_t{1} << 20U;
  for (std::size_t begin = 0; begin < data.size(); begin += kChunkBytes)
    add_chunk(file, "IDAT", data.substr(begin, kChunkBytes));
  add_chunk(file, "IEND", "");
  file.close();
}

}  // namespace

void write_picture(const Path& path, const Picture& picture) {
  write_png(path, picture.size(), 8, PngColour::rgb, filtered<1>(picture));
}

void write_picture(const Path& path, const Grey& picture) {
  write_png(path, picture.size(), 8, PngColour::grey, filtered<1>(picture));
}

void write_picture(const Path& path, const Rgba& picture) {
  write_png(path, picture.size(), 8, PngColour::rgba, filtered<1>(picture));
}

void write_picture(const Path& path, const Levels& picture) {
  write_png(path, picture.size(), 16, PngColour::grey, filtered<2>(picture));
}

void write_with_voids(const Path& path, const Levels& picture, const Field& height) {
  using Pair = std::array<std::uint16_t, 2>;
  write_png(path, picture.size(), 16, PngColour::grey_alpha,
            filtered<2>(map_cells<Pair>(picture.size(), [&](std::size_t i) {
              return Pair{picture[i], static_cast<std::uint16_t>(is_void(height[i]) ? 0 : 65535)};
            })));
}

}  // namespace hogback
