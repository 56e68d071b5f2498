cmake_minimum_required(VERSION 3.25)
project(hogback VERSION 0.1.0 LANGUAGES CXX)

option(HOGBACK_TESTS "Build the tests and benchmarks" OFF)
option(HOGBACK_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(GDAL CONFIG REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(embree 3) # optional: without it there are no perspective pictures

# A fused multiply-add rounds differently, and would give other land on other processors. The other two
# flags change no result; they let the compiler vectorise square roots and comparisons.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_options(-Wall -Wextra -Wshadow -Wpedantic $<$<BOOL:${HOGBACK_WERROR}>:-Werror>)

add_subdirectory(src)
add_subdirectory(apps/server)
add_subdirectory(apps/cli)
if(HOGBACK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
