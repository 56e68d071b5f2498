#include "codecs/png_writer.h"

#include <zlib.h>

namespace hogback {
namespace {

// The chunks are laid out here because libpng packs a picture on one thread.

enum class PngColour : std::uint8_t { grey = 0, rgb = 2, grey_alpha = 4, rgba = 6 };

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

void add_chunk(std::ostream& out, std::string_view kind, std::string_view data) {
  out << big_endian(data.size()) << kind << data;
  uLong check = 0;
  for (const std::string_view part : {kind, data}) {
    if (!part.empty()) check = crc32_z(check, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  out << big_endian(check);
}

/// The bytes of a picture, with 16-bit samples still little-endian.
struct PngSamples {
  template <class T>
  PngSamples(const Raster<T>& picture, int sample_bits)
      : size(picture.size()),
        bits(sample_bits),
        row_bytes(sizeof(T) * picture.width()),
        data(reinterpret_cast<const std::uint8_t*>(picture.data())) {}

  Size size;
  int bits;
  std::size_t row_bytes;
  const std::uint8_t* data;
};

/// Some rows, which are packed apart from the rest.
class Strip {
 public:
  void pack(const PngSamples& picture, std::size_t top, std::size_t bottom, int level) {
    const std::size_t length = picture.row_bytes;
    const std::vector<std::uint8_t> black(top == 0 ? length : 0);
    rows_.resize((length + 1) * (bottom - top));
    for (std::size_t y = top; y < bottom; ++y) {
      const std::uint8_t* row = picture.data + y * length;
      const std::uint8_t* above = y > 0 ? row - length : black.data();
      std::uint8_t* out = &rows_[(length + 1) * (y - top)];
      *out++ = kFilterUp;
      for (std::size_t i = 0; i < length; ++i) out[i] = row[i] - above[i];
      for (std::size_t i = 0; picture.bits == 16 && i < length; i += 2) std::swap(out[i], out[i + 1]);
    }
    adler_ = adler32_z(1, rows_.data(), rows_.size());
    deflate_rows(level);
  }

  [[nodiscard]] std::string_view packed() const { return packed_; }

  /// The Adler-32 checksum of all the rows so far, from that of those before.
  [[nodiscard]] uLong checksum_after(uLong before) const {
    return adler32_combine(before, adler_, static_cast<z_off_t>(rows_.size()));
  }

 private:
  /// Ends on a whole byte, so that strips can be joined. Land seldom repeats itself, so looking for more than
  /// runs would only cost time.
  void deflate_rows(int level) {
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, -15, 8, Z_RLE) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
    packed_.resize(deflateBound(&stream, rows_.size()) + 16);
    stream.next_in = rows_.data();
    stream.avail_in = rows_.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed_.data());
    stream.avail_out = packed_.size();
    if (deflate(&stream, Z_SYNC_FLUSH) != Z_OK || stream.avail_out == 0)
      throw std::runtime_error("zlib could not pack a picture");
    packed_.resize(stream.total_out);
  }

  static constexpr std::uint8_t kFilterUp = 2;  // each row as its difference from the one above

  std::vector<std::uint8_t> rows_;
  std::string packed_;
  uLong adler_ = 1;
};

void write_png(const OutputFile& file, const PngSamples& picture, PngColour colour, int dpi = 0,
               int level = Z_BEST_SPEED) {
  file.write([&](std::ostream& out) {
    out << "\x89PNG\r\n\x1A\n";
    add_chunk(out, "IHDR",
              big_endian(picture.size.width) + big_endian(picture.size.height) +
                  std::string{static_cast<char>(picture.bits), static_cast<char>(colour), 0, 0, 0});
    if (dpi > 0) {
      const std::string per_metre = big_endian(static_cast<std::uint32_t>(std::lround(dpi / 0.0254)));
      add_chunk(out, "pHYs", per_metre + per_metre + '\1');
    }
    add_chunk(out, "IDAT", "\x78\x01");  // zlib's header
    constexpr std::size_t kStripBytes = std::size_t{1} << 18U;
    const std::size_t step = divide_up(kStripBytes, picture.row_bytes);
    const auto height = static_cast<std::size_t>(picture.size.height);
    std::vector<Strip> strips(2 * static_cast<std::size_t>(thread_count()));
    uLong checksum = 1;
    for (std::size_t top = 0; top < height; top += step * strips.size()) {
      const std::size_t rows = std::min(height - top, step * strips.size());
      for_blocks(rows, step, [&](std::size_t begin, std::size_t end) {
        strips[begin / step].pack(picture, top + begin, top + end, level);
      });
      for (const Strip& strip : std::span(strips).first(divide_up(rows, step))) {
        add_chunk(out, "IDAT", strip.packed());
        checksum = strip.checksum_after(checksum);
      }
    }
    add_chunk(out, "IDAT",
              std::string("\x01\x00\x00\xFF\xFF", 5) + big_endian(checksum));  // an empty last block
    add_chunk(out, "IEND", "");
  });
}

}  // namespace

void write_picture(const OutputFile& file, const Picture& picture) {
  write_png(file, {picture, 8}, PngColour::rgb);
}

void write_picture(const OutputFile& file, const Grey& picture) {
  write_png(file, {picture, 8}, PngColour::grey);
}

void write_picture(const OutputFile& file, const Rgba& picture) {
  write_png(file, {picture, 8}, PngColour::rgba);
}

void write_picture(const OutputFile& file, const Levels& picture) {
  write_png(file, {picture, 16}, PngColour::grey);
}

void write_unpacked(const OutputFile& file, const Picture& picture) {
  write_png(file, {picture, 8}, PngColour::rgb, 0, Z_NO_COMPRESSION);
}

void write_print(const OutputFile& file, const Picture& picture, int dpi) {
  write_png(file, {picture, 8}, PngColour::rgb, dpi);
}

void write_with_voids(const OutputFile& file, const Levels& picture, const Field& height) {
  using Pair = std::array<std::uint16_t, 2>;
  const auto pairs = map_cells<Pair>(picture.size(), [&](std::size_t i) {
    return Pair{picture[i], static_cast<std::uint16_t>(is_void(height[i]) ? 0 : 65535)};
  });
  write_png(file, {pairs, 16}, PngColour::grey_alpha);
}

}  // namespace hogback
