#include "gis/jpeg.h"

// clang-format off
#include <cstdio>  // jpeglib.h needs it first
#include <jpeglib.h>
// clang-format on

#include <span>

#include "gis/portable/formats.h"
#include "gis/sources.h"

namespace hogback {
namespace {

/// libjpeg's state for reading or for writing.
template <class State>
class JpegCodec {
 public:
  JpegCodec() {
    state.err = jpeg_std_error(&errors_);
    state.client_data = &escape_;
    errors_.error_exit = [](j_common_ptr codec) {
      std::longjmp(*static_cast<std::jmp_buf*>(codec->client_data), 1);  // NOLINT(cert-err52-cpp)
    };
    errors_.emit_message = [](j_common_ptr codec, int level) {
      if (level < 0) codec->err->error_exit(codec);  // a warning, or half a JPEG would pass
    };
  }

  /// Why `work` failed, if it did.
  template <class Work>
  std::optional<std::string> attempt(const Work& work) {
    if (ends_without_jump(escape_, work)) return std::nullopt;
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(owner_.get(), message.data());
    return message.data();
  }

  State state{};

 private:
  jpeg_error_mgr errors_{};
  std::jmp_buf escape_{};
  std::unique_ptr<jpeg_common_struct, decltype(&jpeg_destroy)> owner_{reinterpret_cast<j_common_ptr>(&state),
                                                                      jpeg_destroy};
};

/// From the first directory of the small TIFF that EXIF data are.
int exif_orientation(std::string_view marker) {
  constexpr std::size_t kOrientationTag = 274;
  if (!marker.starts_with(std::string_view("Exif\0\0", 6))) return 1;
  const std::string_view tiff = marker.substr(6);
  const auto number = [&](std::size_t at, std::size_t bytes) {
    std::size_t value = 0;
    for (std::size_t n = 0; n < bytes && at < tiff.size() && at + bytes <= tiff.size(); ++n)
      value = value << 8U | static_cast<std::uint8_t>(tiff[at + (tiff[0] == 'M' ? n : bytes - 1 - n)]);
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t n = 0; n < number(directory, 2); ++n) {
    const std::size_t entry = directory + 2 + 12 * n;
    const std::size_t value = number(entry + 8, 2);
    if (number(entry, 2) == kOrientationTag && value >= 1 && value <= 8) return static_cast<int>(value);
  }
  return 1;
}

class JpegRaster final : public WholeRaster {
 public:
  explicit JpegRaster(const Path& path) : bytes_(source_bytes(path.string(), SIZE_MAX)) {
    attempt([&] {
      jpeg_create_decompress(&state_);
      jpeg_mem_src(&state_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
      jpeg_save_markers(&state_, JPEG_APP0 + 1, UINT16_MAX);
      jpeg_read_header(&state_, TRUE);
    });
    header_.size = {static_cast<int>(state_.image_width), static_cast<int>(state_.image_height)};
    header_.rgb = state_.num_components >= 3;
    header_.bands = header_.rgb ? 3 : 1;
    header_.picture_format = header_.bytes = header_.lossy = true;
    header_.white = 255;
    for (auto* each = state_.marker_list; each != nullptr && header_.orientation == 1; each = each->next)
      header_.orientation = exif_orientation({reinterpret_cast<const char*>(each->data), each->data_length});
    read_side_files(path);
  }

 private:
  template <class Work>
  void attempt(const Work& work) {
    if (const std::optional<std::string> failure = codec_.attempt(work)) fail_as_damaged(*failure);
  }

  void decode(Raster<std::uint8_t>& rows) override {
    attempt([&] { jpeg_start_decompress(&state_); });
    const int stored = state_.output_components;
    const bool inks = state_.out_color_space == JCS_CMYK;  // which JPEG holds inverted
    std::vector<JSAMPLE> line(std::size_t{state_.output_width} * stored);
    for (int y = 0; y < rows.height(); ++y) {
      JSAMPROW start = line.data();
      attempt([&] { jpeg_read_scanlines(&state_, &start, 1); });
      for (int n = 0; n < rows.width(); ++n) {
        const JSAMPLE* pixel = start + static_cast<std::ptrdiff_t>(n / header_.bands * stored);
        rows(n, y) = pixel[n % header_.bands] * (inks ? pixel[3] : 255) / 255;
      }
    }
  }

  std::string bytes_;
  JpegCodec<jpeg_decompress_struct> codec_;
  jpeg_decompress_struct& state_ = codec_.state;
};

std::string base64(std::span<const unsigned char> bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    unsigned group = 0;
    for (std::size_t n = at; n < at + 3; ++n) group = group << 8U | (n < bytes.size() ? bytes[n] : 0U);
    for (unsigned n = 0; n < 4; ++n)
      text += at + n <= bytes.size() ? kDigits[group >> (18 - 6 * n) & 63U] : '=';
  }
  return text;
}

}  // namespace

std::unique_ptr<RasterFile> open_jpeg(const Path& path) { return std::make_unique<JpegRaster>(path); }

std::string jpeg_as_base64(const Picture& picture) {
  JpegCodec<jpeg_compress_struct> codec;
  jpeg_compress_struct& state = codec.state;
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  const std::optional<std::string> failure = codec.attempt([&] {
    jpeg_create_compress(&state);
    jpeg_mem_dest(&state, &bytes, &length);
    state.image_width = picture.width();
    state.image_height = picture.height();
    state.input_components = 3;
    state.in_color_space = JCS_RGB;
    jpeg_set_defaults(&state);
    jpeg_set_quality(&state, jpeg_quality(picture), TRUE);
    state.optimize_coding = TRUE;
    jpeg_start_compress(&state, TRUE);
    for (int y = 0; y < picture.height(); ++y) {
      auto* row = const_cast<JSAMPROW>(picture.row(y)->data());  // NOLINT(*-const-cast): it is only read
      jpeg_write_scanlines(&state, &row, 1);
    }
    jpeg_finish_compress(&state);
  });
  if (failure) throw std::runtime_error("cannot encode a JPEG: " + *failure);
  return base64({std::unique_ptr<unsigned char, decltype(&std::free)>(bytes, std::free).get(), length});
}

}  // namespace hogback
