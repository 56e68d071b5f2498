find_package(GDAL CONFIG REQUIRED)
find_package(GTest REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hogback_tests ${sources})
target_link_libraries(hogback_tests PRIVATE hogback::hogback hogback_recipe hogback_fuzz_targets GDAL::GDAL PNG::PNG OpenEXR::OpenEXR
                                            nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
target_compile_definitions(hogback_tests PRIVATE HOGBACK_COMMAND="$<TARGET_FILE:hogback_cli>"
                                                 HOGBACK_MISHAP="$<TARGET_FILE:hogback_mishap>"
                                                 HOGBACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_library(hogback_mishap MODULE mishap/mishap.cpp)
target_link_libraries(hogback_mishap PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(hogback_tests hogback_cli hogback_mishap)
gtest_discover_tests(hogback_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 600)

# One test for the examples of each page.
find_program(PYTHON3 python3 REQUIRED)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page README.md ${pages})
  add_test(NAME SlowExamples.${page} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${PYTHON3} tests/docs/examples.py ${page} $<TARGET_FILE:hogback_cli>)
endforeach()

add_executable(hogback_example ${PROJECT_SOURCE_DIR}/examples/erode.cpp)
target_link_libraries(hogback_example PRIVATE hogback::hogback)
