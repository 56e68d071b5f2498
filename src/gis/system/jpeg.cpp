#include "gis/jpeg.h"

#include "gis/system/gdal_scope.h"

namespace hogback {

std::string jpeg_as_base64(const Picture& picture) {
  const GdalScope gdal;
  const auto [width, height] = picture.size();
  GDALDriverManager& drivers = *GetGDALDriverManager();
  const GDALDatasetUniquePtr pixels(
      drivers.GetDriverByName("MEM")->Create("", width, height, 3, GDT_Byte, nullptr));
  const MemoryFile file("picture.jpg");
  auto* data = const_cast<Pixel*>(picture.data());  // NOLINT(*-const-cast): one call both reads and writes
  if (pixels && pixels->RasterIO(GF_Write, 0, 0, width, height, data, width, height, GDT_Byte, 3, nullptr, 3,
                                 3 * GSpacing{width}, 1) == CE_None) {
    CPLStringList options;
    options.SetNameValue("QUALITY", std::to_string(jpeg_quality(picture)).c_str());
    GDALClose(drivers.GetDriverByName("JPEG")->CreateCopy(file.path().c_str(), pixels.get(), FALSE,
                                                          options.List(), nullptr, nullptr));
  }
  const std::string_view jpeg = file.bytes();
  if (jpeg.empty() || gdal.failure())
    throw std::runtime_error("cannot encode a JPEG: " + gdal.failure().value_or("GDAL gave no reason"));
  return std::unique_ptr<char, decltype(&VSIFree)>(
             CPLBase64Encode(static_cast<int>(jpeg.size()), reinterpret_cast<const GByte*>(jpeg.data())),
             VSIFree)
      .get();
}

}  // namespace hogback
