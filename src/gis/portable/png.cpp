#include <png.h>

#include <fstream>

#include "gis/portable/formats.h"

namespace hogback {
namespace {

class PngRaster final : public WholeRaster {
 public:
  explicit PngRaster(const Path& path) : file_(path, std::ios::binary) {
    const auto fail = [](png_structp png, const char* message) {
      *static_cast<std::string*>(png_get_error_ptr(png)) = message;
      png_longjmp(png, 1);
    };
    decoder_->png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &failure_, fail, [](png_structp, const char*) {});
    decoder_->info = png_create_info_struct(decoder_->png);
    if (decoder_->info == nullptr) throw std::bad_alloc();
    png_set_read_fn(decoder_->png, &file_, [](png_structp png, png_bytep bytes, std::size_t count) {
      if (!static_cast<std::ifstream*>(png_get_io_ptr(png))
               ->read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count)))
        png_error(png, "samples are missing");
    });
    attempt([&] { png_read_info(decoder_->png, decoder_->info); });
    describe(decoder_->png, decoder_->info);
    read_side_files(path);
  }

 private:
  struct Decoder {
    png_structp png = nullptr;
    png_infop info = nullptr;
  };

  static void destroy(Decoder* decoder) { png_destroy_read_struct(&decoder->png, &decoder->info, nullptr); }

  template <class Work>
  void attempt(const Work& work) {
    if (!ends_without_jump(png_jmpbuf(decoder_->png), work)) fail_as_damaged(failure_);
  }

  void describe(png_structp png, png_infop info) {
    const unsigned bits = png_get_bit_depth(png, info);
    header_.size = {static_cast<int>(png_get_image_width(png, info)),
                    static_cast<int>(png_get_image_height(png, info))};
    header_.bands = png_get_channels(png, info);
    header_.picture_format = true;
    header_.bytes = bits <= 8;
    header_.white = static_cast<float>((1U << bits) - 1);
    header_.rgb = header_.bands >= 3;
    header_.alpha = header_.bands % 2 == 0;
    png_bytep opacities = nullptr;
    int clear_entries = 0;
    png_color_16p clear = nullptr;
    png_get_tRNS(png, info, &opacities, &clear_entries, &clear);
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
      png_colorp colours = nullptr;
      int count = 0;
      png_get_PLTE(png, info, &colours, &count);
      for (int n = 0; n < count; ++n)
        header_.palette.push_back(
            {colours[n].red, colours[n].green, colours[n].blue, n < clear_entries ? opacities[n] : 255});
    } else if (clear != nullptr) {
      const auto samples =
          header_.rgb ? std::vector{clear->red, clear->green, clear->blue} : std::vector{clear->gray};
      nodata_.assign(samples.begin(), samples.end());
    }
  }

  void decode(Raster<std::uint8_t>& rows) override {
    std::vector<png_bytep> starts(rows.height());
    for (int y = 0; y < rows.height(); ++y) starts[y] = rows.row(y);
    attempt([&] {
      png_set_packing(decoder_->png);
      png_read_image(decoder_->png, starts.data());
    });
  }

  std::ifstream file_;
  std::string failure_;
  Decoder state_;
  std::unique_ptr<Decoder, decltype(&destroy)> decoder_{&state_, destroy};
};

}  // namespace

std::unique_ptr<RasterFile> open_png(const Path& path) { return std::make_unique<PngRaster>(path); }

}  // namespace hogback
