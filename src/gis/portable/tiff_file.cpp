#include "gis/portable/tiff_file.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

namespace hogback {
namespace {

void add_geotiff_tags(TIFF* tiff) {
  static std::string name = "GeoTIFF";
  const auto field = [](std::uint32_t tag, TIFFDataType type) {
    const bool counted = type != TIFF_ASCII;
    return TIFFFieldInfo{
        tag,        TIFF_VARIABLE, TIFF_VARIABLE, type, FIELD_CUSTOM, 1, static_cast<unsigned char>(counted),
        name.data()};
  };
  static const std::array fields{field(kPixelScaleTag, TIFF_DOUBLE),  field(kTiePointsTag, TIFF_DOUBLE),
                                 field(kTransformTag, TIFF_DOUBLE),   field(kKeyDirectoryTag, TIFF_SHORT),
                                 field(kRealKeysTag, TIFF_DOUBLE),    field(kTextKeysTag, TIFF_ASCII),
                                 field(kGdalMetadataTag, TIFF_ASCII), field(kGdalNodataTag, TIFF_ASCII)};
  TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
}

}  // namespace

TiffFile::TiffFile(std::streambuf& bytes, const char* mode)
    : link_(new Link{bytes, mode[0] == 'r' ? std::ios::in : std::ios::out}) {
  static std::once_flag prepared;
  std::call_once(prepared, [] { TIFFSetTagExtender(add_geotiff_tags); });
  const auto read = [](thandle_t link, void* to, tmsize_t count) -> tmsize_t {
    return static_cast<Link*>(link)->bytes.sgetn(static_cast<char*>(to), count);
  };
  const auto write = [](thandle_t handle, void* from, tmsize_t count) -> tmsize_t {
    Link& link = *static_cast<Link*>(handle);
    const tmsize_t written = link.bytes.sputn(static_cast<const char*>(from), count);
    if (written != count && link.failure.empty()) link.failure = std::generic_category().message(errno);
    return written;
  };
  static constexpr auto kLength = [](thandle_t handle) -> toff_t {
    const Link& link = *static_cast<Link*>(handle);
    const std::streampos here = link.bytes.pubseekoff(0, std::ios::cur, link.side);
    const std::streampos end = link.bytes.pubseekoff(0, std::ios::end, link.side);
    link.bytes.pubseekpos(here, link.side);
    return end;
  };
  const auto seek = [](thandle_t handle, toff_t offset, int from) -> toff_t {
    const Link& link = *static_cast<Link*>(handle);
    if (from == SEEK_SET && link.side == std::ios::out) {  // a stream in memory cannot seek past its end
      toff_t end = link.bytes.pubseekoff(0, std::ios::end, link.side);
      while (end++ < offset && link.bytes.sputc(0) == 0) continue;
    }
    const auto origin = from == SEEK_SET ? std::ios::beg : from == SEEK_CUR ? std::ios::cur : std::ios::end;
    return link.bytes.pubseekoff(static_cast<std::streamoff>(offset), origin, link.side);
  };
  const auto keep = [](TIFF*, void* link, const char*, const char* format, va_list values) {
    std::string& failure = static_cast<Link*>(link)->failure;
    std::array<char, 256> text{};
    if (failure.empty() && std::vsnprintf(text.data(), text.size(), format, values) > 0)
      failure = text.data();
    return 1;
  };
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep, link_.get());
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  tiff_.reset(TIFFClientOpenExt(
      "TIFF", mode, link_.get(), read, write, seek, [](thandle_t) { return 0; }, kLength, nullptr, nullptr,
      options.get()));
}

}  // namespace hogback
