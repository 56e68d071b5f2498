# zlib's own CMake file always builds a shared library too, and changes its folder of sources.
cmake_minimum_required(VERSION 3.25)
project(zlib LANGUAGES C)
file(GLOB sources ${SOURCE}/*.c)
add_library(z STATIC ${sources})
target_compile_definitions(z PRIVATE HAVE_UNISTD_H)
install(TARGETS z)
install(FILES ${SOURCE}/zlib.h ${SOURCE}/zconf.h TYPE INCLUDE)
