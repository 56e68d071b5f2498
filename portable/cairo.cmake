# Cairo and pixman, for pictures in memory alone, and with none of their code for particular processors.
set(settings ${CMAKE_CURRENT_BINARY_DIR}/cairo)
file(CONFIGURE OUTPUT ${settings}/cairo-features.h CONTENT "
#define CAIRO_FEATURES_H
#define CAIRO_HAS_IMAGE_SURFACE 1
#define CAIRO_HAS_USER_FONT 1
#define CAIRO_HAS_UTF8_TO_UTF16 1
#define CAIRO_WIN32_STATIC_BUILD 1
")
file(CONFIGURE OUTPUT ${settings}/private/config.h CONTENT "
#define PACKAGE
#define TLS __thread
#define HAVE_BUILTIN_CLZ 1
#define HAVE_STDINT_H 1
#define HAVE_UINT64_T 1
#define HAVE_UNISTD_H 1
#define HAVE_CXX11_ATOMIC_PRIMITIVES 1
#define SIZEOF_INT __SIZEOF_INT__
#define SIZEOF_LONG __SIZEOF_LONG__
#define SIZEOF_LONG_LONG __SIZEOF_LONG_LONG__
#define SIZEOF_VOID_P __SIZEOF_POINTER__
#ifndef _WIN32
#define CAIRO_HAS_PTHREAD 1
#endif
")
listed_sources(pixman_files ${sources}/pixman/pixman/Makefile.sources libpixman_sources)
listed_sources(files ${sources}/cairo/src/Makefile.sources cairo_sources)
library(cairo::cairo "${sources}/cairo/src;${settings}" ${files} ${pixman_files})
target_include_directories(${own} PRIVATE ${settings}/private ${sources}/pixman/pixman)
target_compile_definitions(${own} PRIVATE HAVE_CONFIG_H)
target_compile_options(${own} PRIVATE -fno-strict-aliasing)
set(PIXMAN_VERSION_MAJOR 0)
set(PIXMAN_VERSION_MINOR 42)
set(PIXMAN_VERSION_MICRO 2)
configure_file(${sources}/pixman/pixman/pixman-version.h.in ${settings}/private/pixman-version.h)
