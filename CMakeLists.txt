cmake_minimum_required(VERSION 3.25)
project(hogback VERSION 0.2.0 LANGUAGES CXX)

# With the first two off, only the C++ library is built, which needs no GDAL, Embree or Node.js.
option(HOGBACK_COMMAND "Build the command and its studio" ${PROJECT_IS_TOP_LEVEL})
option(HOGBACK_PYTHON "Build the Python package" OFF)
option(HOGBACK_TESTS "Build the tests and benchmarks" OFF)
option(HOGBACK_WERROR "Treat warnings as errors" OFF)
set(HOGBACK_PORTABLE "" CACHE PATH "The libraries' sources, for a build that holds them; see scripts/portable.sh")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# One build of the engine serves the command and both shared libraries.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release) # for this folder only, where another project includes it
endif()
include(GNUInstallDirs)

# Fast-math and fused multiply-adds round differently, and would give other land on other processors. The last
# two flags change no result; they let the compiler vectorise square roots and comparisons.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_options(-fsigned-char) # it is unsigned on ARM's Linux

find_package(Threads REQUIRED)
if(HOGBACK_PORTABLE)
  add_subdirectory(portable SYSTEM)
else()
  include(cmake/libraries.cmake)
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wpedantic $<$<BOOL:${HOGBACK_WERROR}>:-Werror>)
# Clang warns of each loop in kernels/wide.h that it leaves scalar.
add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)

# Ninja starts jobs in this order, and the command's is long: started last, it would leave the other cores idle.
if(HOGBACK_COMMAND AND NOT EMSCRIPTEN)
  add_subdirectory(apps/cli)
  add_subdirectory(apps/server)
endif()
add_subdirectory(src)
if(EMSCRIPTEN)
  add_subdirectory(apps/web)
  return()
endif()
# These are slow to optimise and have no hot loops.
foreach(part cli server reference recipe)
  if(TARGET hogback_${part})
    target_compile_options(hogback_${part} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endforeach()
if(HOGBACK_PYTHON)
  add_subdirectory(apps/python)
endif()
if(HOGBACK_PORTABLE)
  return()
endif()

add_subdirectory(apps/library)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
else()
  install(TARGETS hogback LIBRARY NAMELINK_SKIP) # the including project's programs need it to run
endif()
if(HOGBACK_TESTS)
  enable_testing()
  add_subdirectory(fuzz)
  add_subdirectory(tests)
  add_subdirectory(bench)
  # These are slow to optimise and have few hot loops.
  target_compile_options(hogback_tests PRIVATE -O1)
  foreach(part tests cli server session export reference recipe)
    target_compile_options(hogback_${part} PRIVATE $<$<CONFIG:Sanitize>:-O0>)
  endforeach()
endif()
