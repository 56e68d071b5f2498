# One library for each folder. It may include the folders after USES, which must stand above it, and what those use.
# Its outside libraries come after LINKS. scripts/check-layers reads both from this file.
function(hogback_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(TRANSFORM given_USES PREPEND hogback_)
  add_library(hogback_${folder} STATIC ${sources})
  target_include_directories(hogback_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(hogback_${folder} PUBLIC ${given_USES} PRIVATE ${given_LINKS})
endfunction()

# These are all that the C++ library needs.
hogback_library(platform LINKS Iconv::Iconv Threads::Threads)
hogback_library(core USES platform LINKS TBB::tbb)
hogback_library(kernels USES core LINKS hwy::hwy)
hogback_library(filter USES kernels)
hogback_library(flow USES filter)
hogback_library(mesh USES flow LINKS meshoptimizer::meshoptimizer)
hogback_library(landform USES mesh)
hogback_library(framework USES landform)
hogback_library(process USES landform)
hogback_library(passes USES framework process)
hogback_library(io USES core)
hogback_library(disk USES io)
hogback_library(recipe USES passes disk LINKS tomlplusplus::tomlplusplus)
hogback_library(run USES recipe)

target_link_libraries(hogback_core PUBLIC fmt::fmt)
# A wide loop is vectorised only if all that it calls is inlined, and Clang's `flatten` goes only one call deep.
foreach(folder landform process)
  target_compile_options(hogback_${folder} PRIVATE "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-mllvm -inline-threshold=1500>")
endforeach()
# Each kernel includes itself once for every instruction set, so they cannot be joined.
set_target_properties(hogback_kernels PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(hogback_core PUBLIC HOGBACK_VERSION="${PROJECT_VERSION}")

# The built-in recipes are the files in recipes/, compiled in as text.
file(GLOB recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/recipes/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipes})
set(entries "")
foreach(recipe IN LISTS recipes)
  cmake_path(GET recipe STEM name)
  file(READ ${recipe} text)
  string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_recipes.inc CONTENT "@entries@" @ONLY)
target_include_directories(hogback_recipe PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(NOT HOGBACK_COMMAND AND NOT HOGBACK_PYTHON)
  return()
endif()
find_package(GDAL CONFIG REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET GLOBAL cairo pangocairo)
find_package(ZLIB REQUIRED)

hogback_library(reference USES recipe LINKS nlohmann_json::nlohmann_json)
hogback_library(render USES mesh)
hogback_library(codecs USES render io
                LINKS OpenEXR::OpenEXR PkgConfig::cairo ZLIB::ZLIB nlohmann_json::nlohmann_json)
hogback_library(gis USES codecs disk LINKS GDAL::GDAL nlohmann_json::nlohmann_json)
hogback_library(import USES gis run LINKS nlohmann_json::nlohmann_json)
hogback_library(export USES import LINKS nlohmann_json::nlohmann_json)
hogback_library(session USES export reference LINKS nlohmann_json::nlohmann_json)

# conda-forge builds GDAL's driver for netCDF as a plugin.
include(CheckCXXSymbolExists)
block()
  set(CMAKE_REQUIRED_LIBRARIES GDAL::GDAL)
  check_cxx_symbol_exists(GDALRegister_netCDF gdal_frmts.h HOGBACK_GDAL_HAS_NETCDF)
endblock()
target_compile_definitions(hogback_gis PRIVATE $<$<NOT:$<BOOL:${HOGBACK_GDAL_HAS_NETCDF}>>:HOGBACK_NETCDF_PLUGIN>)

# The import scripts are the files in engines/, compiled in as text.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/engines
     ${PROJECT_SOURCE_DIR}/engines/*.py ${PROJECT_SOURCE_DIR}/engines/*.gd ${PROJECT_SOURCE_DIR}/engines/Editor/*)
set(entries "")
foreach(script IN LISTS scripts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engines/${script})
  file(READ ${PROJECT_SOURCE_DIR}/engines/${script} text)
  string(APPEND entries "{\"${script}\", R\"script(${text})script\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/import_scripts.inc CONTENT "@entries@" @ONLY)
target_include_directories(hogback_export PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(HOGBACK_COMMAND)
  find_package(embree) # 3 or 4; without it there are no perspective pictures
endif()
if(embree_FOUND)
  target_link_libraries(hogback_render PRIVATE embree)
  target_compile_definitions(hogback_render PRIVATE HOGBACK_EMBREE=${embree_VERSION_MAJOR})
endif()
