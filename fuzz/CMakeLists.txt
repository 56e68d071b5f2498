# The tests replay the seeds through these. Only the preset `fuzz` links them with libFuzzer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hogback_fuzz_targets OBJECT ${sources})
target_include_directories(hogback_fuzz_targets INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(hogback_fuzz_targets PRIVATE hogback_server)
target_compile_options(hogback_fuzz_targets PRIVATE -O0)

if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
  add_executable(hogback_fuzz)
  target_link_libraries(hogback_fuzz PRIVATE hogback_fuzz_targets -fsanitize=fuzzer)
  target_compile_options(hogback_fuzz_targets PRIVATE -O1 -fno-sanitize=fuzzer-no-link)
endif()
