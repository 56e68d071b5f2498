#include "gis/system/gdal_scope.h"

#include <gdal_frmts.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "core/error.h"
#include "core/text.h"

namespace hogback {
namespace {

void prepare_gdal() {
  // Only these drivers: others can name further files or network addresses, and all cost start-up time.
  for (const auto enrol :
       {GDALRegister_GTiff,    GDALRegister_PNG,      GDALRegister_JPEG, GDALRegister_BMP,
        GDALRegister_GIF,      GDALRegister_BIGGIF,   GDALRegister_WEBP, GDALRegister_PNM,
        GDALRegister_SRTMHGT,  GDALRegister_ENVI,     GDALRegister_HFA,  GDALRegister_DTED,
        GDALRegister_USGSDEM,  GDALRegister_GSAG,     GDALRegister_GSBG, GDALRegister_GS7BG,
        GDALRegister_Terragen, GDALRegister_Leveller, GDALRegister_BT,   GDALRegister_HF2,
        GDALRegister_SAGA,     GDALRegister_IDRISI,   GDALRegister_EHdr, GDALRegister_XYZ,
        GDALRegister_MEM}) {
    enrol();
  }
#ifndef HOGBACK_NETCDF_PLUGIN
  GDALRegister_netCDF();
#elif GDAL_VERSION_NUM >= GDAL_COMPUTE_VERSION(3, 8, 0)
  const CPLErrorHandlerPusher if_missing(CPLQuietErrorHandler);
  GDALRegisterPlugin("netCDF");
#endif
  GDALSetCacheMax64(GIntBig{64} << 20U);
  CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE");  // or half a JPEG would pass
  CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");   // or reading a .gz would leave a file
}

}  // namespace

VerticalAxis vertical_axis_of(const OGRSpatialReference& crs) {
  if (crs.IsVertical() == 0) return {};
  OGRAxisOrientation direction = OAO_Up;
  crs.GetAxis("VERT_CS", 0, &direction);
  return {crs.GetTargetLinearUnits("VERT_CS"), direction == OAO_Down};
}

std::string crs_text(const OGRSpatialReference& found, const char* format) {
  OGRSpatialReference crs = found;
  const VerticalAxis axis = vertical_axis_of(crs);
  if (axis.metres.value_or(1) != 1 || axis.points_down) crs.StripVertical();
  const std::array<const char*, 2> options{format, nullptr};
  char* written = nullptr;
  std::string text = crs.exportToWkt(&written, options.data()) == OGRERR_NONE ? written : "";
  CPLFree(written);
  return text;
}

std::string_view MemoryFile::bytes() const {
  vsi_l_offset length = 0;
  const GByte* start = VSIGetMemFileBuffer(path_.c_str(), &length, FALSE);
  return {reinterpret_cast<const char*>(start), static_cast<std::size_t>(length)};
}

GdalScope::GdalScope() {
  static std::once_flag prepared;
  std::call_once(prepared, prepare_gdal);
  CPLPushErrorHandlerEx(
      [](CPLErr level, CPLErrorNum /*number*/, const char* message) {
        auto& failure = static_cast<GdalScope*>(CPLGetErrorHandlerUserData())->failure_;
        if (level >= CE_Failure && !failure) failure = message;
      },
      this);
}

GdalScope::~GdalScope() { CPLPopErrorHandler(); }

}  // namespace hogback
