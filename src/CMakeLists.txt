# One library for each folder. A folder may include only those above it here; scripts/check-layers
# reads the order from this file.
function(hogback_target name sources)
  add_library(hogback_${name} STATIC ${sources})
  target_include_directories(hogback_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(hogback_${name} ${ARGN})
endfunction()

function(hogback_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  list(REMOVE_ITEM sources ${plain_files} ${runner})
  hogback_target(${folder} "${sources}" ${ARGN})
endfunction()

# The parts of formats/ and recipe/ that the C++ library needs are targets of their own. They lack only
# read_as, which comes from formats/ or else from the library.
set(plain_files files memory text_file)
set(runner cache embed library overrides parse plan recipe resolved runner tidy)
list(TRANSFORM plain_files REPLACE .+ "formats/\\0.cpp")
list(TRANSFORM runner REPLACE .+ "recipe/\\0.cpp")

hogback_library(core PUBLIC fmt::fmt PRIVATE TBB::tbb)
hogback_library(kernels PUBLIC hogback_core PRIVATE hwy::hwy)
hogback_library(filter PUBLIC hogback_kernels)
hogback_library(flow PUBLIC hogback_filter)
hogback_library(mesh PUBLIC hogback_flow PRIVATE meshoptimizer::meshoptimizer)
hogback_library(passes PUBLIC hogback_mesh)
hogback_target(plain_files "${plain_files}" PUBLIC hogback_core)
hogback_target(runner "${runner}" PUBLIC hogback_passes hogback_plain_files PRIVATE tomlplusplus::tomlplusplus)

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
target_include_directories(hogback_runner PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(NOT HOGBACK_COMMAND AND NOT HOGBACK_PYTHON)
  return()
endif()
find_package(GDAL CONFIG REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET GLOBAL cairo)
find_package(ZLIB REQUIRED)

hogback_library(render PUBLIC hogback_mesh)
hogback_library(formats PUBLIC hogback_render hogback_plain_files
                        PRIVATE GDAL::GDAL OpenEXR::OpenEXR PkgConfig::cairo ZLIB::ZLIB
                                TinyGLTF::TinyGLTF nlohmann_json::nlohmann_json)
hogback_library(recipe PUBLIC hogback_runner hogback_formats PRIVATE nlohmann_json::nlohmann_json)

if(HOGBACK_COMMAND)
  find_package(embree 3) # optional: without it there are no perspective pictures
endif()
if(embree_FOUND)
  target_link_libraries(hogback_render PRIVATE embree)
  target_compile_definitions(hogback_render PRIVATE HOGBACK_EMBREE)
endif()
