#include "formats/gdal_scope.h"

#include <gdal_frmts.h>

#include <mutex>

namespace hogback {

GdalScope::GdalScope() {
  // Only these drivers: others can name further files or network addresses, and all cost start-up time.
  static std::once_flag registered;
  std::call_once(registered, [] {
    GDALRegister_GTiff();
    GDALRegister_PNG();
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
