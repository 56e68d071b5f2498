#include "formats/png_writer.h"

#include <png.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <functional>
#include <vector>

#include "core/statistics.h"

namespace hogback {
namespace {

struct Layout {
  Size size;
  int bits;
  int colour_type;
};

using RowFiller = std::function<void(int y, png_bytep row)>;

/// libpng leaves by longjmp on an error, so nothing here may need a destructor.
bool encode(std::FILE* file, Layout layout, const RowFiller& fill, png_bytep row) {
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp self, png_const_charp) { png_longjmp(self, 1); },
      nullptr);
  png_infop info = png_create_info_struct(png);
  if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) {  // NOLINT(cert-err52-cpp)
    png_destroy_write_struct(&png, &info);
    return false;
  }
  png_init_io(png, file);
  // Ten times as fast as the defaults, for a file a few percent larger.
  png_set_compression_level(png, 1);
  png_set_filter(png, 0, PNG_FILTER_UP);
  png_set_IHDR(png, info, layout.size.width, layout.size.height, layout.bits, layout.colour_type,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  for (int y = 0; y < layout.size.height; ++y) {
    fill(y, row);
    png_write_row(png, row);
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return true;
}

void write_png(const Path& path, Layout layout, const RowFiller& fill) {
  std::vector<png_byte> row(4 * static_cast<std::size_t>(layout.size.width));
  std::FILE* file = std::fopen(path.c_str(), "wb");
  const bool encoded = file != nullptr && encode(file, layout, fill, row.data());
  const bool closed = file != nullptr && std::fclose(file) == 0;
  if (!encoded || !closed) fail_to_write(path, std::generic_category().message(errno));
}

}  // namespace

void write_picture(const Path& path, const Picture& picture) {
  write_png(path, {picture.size(), 8, PNG_COLOR_TYPE_RGB},
            [&](int y, png_bytep row) { std::memcpy(row, picture.row(y), sizeof(Pixel) * picture.width()); });
}

std::size_t write_height_png(const Path& path, const Field& height, Range range) {
  const bool alpha = statistics(height).voids > 0;
  const double steps = 65535 / (range.high - range.low);
  std::size_t clamped = 0;
  write_png(path, {height.size(), 16, alpha ? PNG_COLOR_TYPE_GRAY_ALPHA : PNG_COLOR_TYPE_GRAY},
            [&](int y, png_bytep row) {
              const auto put = [&](unsigned sample) {
                *row++ = static_cast<png_byte>(sample >> 8U);
                *row++ = static_cast<png_byte>(sample);
              };
              for (const float metres : std::span(height.row(y), height.width())) {
                const double level = is_void(metres) ? 0 : (metres - range.low) * steps + 0.5;
                clamped += level < 0 || level >= 65536 ? 1 : 0;
                put(static_cast<unsigned>(std::clamp(level, 0.0, 65535.0)));
                if (alpha) put(is_void(metres) ? 0 : 65535);
              }
            });
  return clamped;
}

}  // namespace hogback
