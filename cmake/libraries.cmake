# The system's libraries. portable/CMakeLists.txt stands in for this file in a build that holds its own.
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
set(platform_libraries Iconv::Iconv)
set(core_libraries TBB::tbb)
if(NOT HOGBACK_COMMAND AND NOT HOGBACK_PYTHON)
  return()
endif()

find_package(GDAL CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET GLOBAL cairo pangocairo)
find_package(ZLIB REQUIRED)
set(codecs_libraries PkgConfig::cairo)
set(gis_libraries GDAL::GDAL)
if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
  include(${PROJECT_SOURCE_DIR}/fuzz/readers.cmake)
endif()

# conda-forge builds GDAL's driver for netCDF as a plugin.
include(CheckCXXSymbolExists)
block()
  set(CMAKE_REQUIRED_LIBRARIES GDAL::GDAL)
  check_cxx_symbol_exists(GDALRegister_netCDF gdal_frmts.h HOGBACK_GDAL_HAS_NETCDF)
endblock()
if(NOT HOGBACK_COMMAND)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(embree) # 3 or 4; without it there are no perspective pictures

# Debian describes it only to pkg-config, and conda-forge only to CMake.
pkg_check_modules(cpp_httplib QUIET IMPORTED_TARGET cpp-httplib)
if(cpp_httplib_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::cpp_httplib)
  # On Debian 13 its header calls OpenSSL, which its description leaves out.
  if(cpp_httplib_CFLAGS MATCHES OPENSSL_SUPPORT)
    target_link_libraries(PkgConfig::cpp_httplib INTERFACE crypto)
  endif()
else()
  find_package(httplib REQUIRED)
endif()
