find_package(GDAL CONFIG REQUIRED)
find_package(GTest REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(proj REQUIRED IMPORTED_TARGET proj)
find_package(ZLIB REQUIRED)
include(GoogleTest)

add_library(hogback_digest STATIC released/digest.cpp)
target_link_libraries(hogback_digest PRIVATE GDAL::GDAL ZLIB::ZLIB fmt::fmt)
add_executable(hogback_pin released/pin.cpp)
target_link_libraries(hogback_pin PRIVATE hogback_digest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hogback_tests ${sources})
target_link_libraries(hogback_tests PRIVATE hogback::hogback hogback_session hogback_digest hogback_fuzz_targets
                                            GDAL::GDAL PkgConfig::proj PNG::PNG OpenEXR::OpenEXR
                                            nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus GTest::gmock GTest::gtest_main)
target_compile_definitions(hogback_tests PRIVATE HOGBACK_COMMAND="$<TARGET_FILE:hogback_cli>"
                                                 HOGBACK_MISHAP="$<TARGET_FILE:hogback_mishap>"
                                                 HOGBACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_library(hogback_mishap MODULE mishap/mishap.cpp)
target_link_libraries(hogback_mishap PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(hogback_tests hogback_cli hogback_mishap)
gtest_discover_tests(hogback_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 600)

# One test for the examples of each page that has some. pytest runs those in Python.
find_program(PYTHON3 python3 REQUIRED)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page README.md ${pages})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
  file(STRINGS ${PROJECT_SOURCE_DIR}/${page} fences REGEX "^ *```[a-z]")
  list(FILTER fences EXCLUDE REGEX "```(text|python)$")
  if(NOT fences)
    continue()
  endif()
  add_test(NAME SlowExamples.${page} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${PYTHON3} tests/docs/examples.py ${page} $<TARGET_FILE:hogback_cli>)
endforeach()

add_executable(hogback_example ${PROJECT_SOURCE_DIR}/examples/erode.cpp)
target_link_libraries(hogback_example PRIVATE hogback::hogback)
