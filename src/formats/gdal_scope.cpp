#include "formats/gdal_scope.h"

#include <gdal_frmts.h>

#include <algorithm>
#include <mutex>

#include "core/text.h"

namespace hogback {

std::optional<float> white_of(GDALRasterBand& band) {
  const GDALDataType type = band.GetRasterDataType();
  if (type != GDT_Byte && type != GDT_UInt16) return std::nullopt;
  const char* stated = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
  const double bits = parse_number(stated != nullptr ? stated : "").value_or(GDALGetDataTypeSizeBits(type));
  return static_cast<float>((1U << static_cast<unsigned>(std::clamp(bits, 1.0, 16.0))) - 1);
}

GdalScope::GdalScope() {
  // Only these drivers: others can name further files or network addresses, and all cost start-up time.
  static std::once_flag registered;
  std::call_once(registered, [] {
    GDALRegister_GTiff();
    GDALRegister_PNG();
    GDALRegister_JPEG();
    GDALSetCacheMax64(GIntBig{64} << 20U);
  });
  CPLPushErrorHandlerEx(
      [](CPLErr level, CPLErrorNum /*number*/, const char* message) {
        auto& failure = static_cast<GdalScope*>(CPLGetErrorHandlerUserData())->failure_;
        if (level >= CE_Failure && !failure) failure = message;
      },
      this);
}

GdalScope::~GdalScope() { CPLPopErrorHandler(); }

}  // namespace hogback
