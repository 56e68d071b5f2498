# Embree with quads, shapes of the user's and packets of rays, for SSE2 or NEON, on its own threads.
set(from ${sources}/embree)
block()
  foreach(option GEOMETRY_QUAD GEOMETRY_USER RAY_PACKETS STATIC_LIB)
    set(EMBREE_${option} ON)
  endforeach()
  set(EMBREE_VERSION_MAJOR 3)
  set(EMBREE_VERSION_MINOR 13)
  set(EMBREE_VERSION_PATCH 5)
  set(EMBREE_VERSION_NUMBER 31305)
  set(EMBREE_MAX_INSTANCE_LEVEL_COUNT 1)
  set(EMBREE_CURVE_SELF_INTERSECTION_AVOIDANCE_FACTOR 2.0)
  # Its sources include these by relative paths.
  configure_file(${from}/kernels/config.h.in ${from}/kernels/config.h)
  configure_file(${from}/kernels/hash.h.in ${from}/kernels/hash.h)
  configure_file(${from}/kernels/rtcore_config.h.in ${from}/include/embree3/rtcore_config.h)
endblock()
listed_sources(files ${from}/kernels/CMakeLists.txt EMBREE_LIBRARY_FILES)
file(GLOB more ${from}/common/sys/*.cpp ${from}/common/math/*.cpp ${from}/common/simd/*.cpp ${from}/common/lexers/*.cpp
     ${from}/common/tasking/*internal.cpp ${from}/kernels/bvh/*_hybrid4_bvh4.cpp ${from}/kernels/bvh/*_stream_bvh4.cpp
     ${from}/kernels/bvh/*_stream_filters.cpp)
library(embree::embree ${from}/include ${files} ${more})
set_target_properties(${own} PROPERTIES CXX_STANDARD 11)
target_compile_definitions(${own} PRIVATE TASKING_INTERNAL EMBREE_LOWEST_ISA EMBREE_TARGET_SSE2 $<$<PLATFORM_ID:Windows>:_USE_MATH_DEFINES>
                           "$<$<NOT:$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>>:__SSE__;__SSE2__>")
# A template that it never uses has a mistake, which a newer Clang finds.
target_compile_options(${own} PRIVATE -fno-strict-aliasing -flax-vector-conversions -fdelayed-template-parsing)
add_library(embree ALIAS ${own})
set(embree_FOUND ON PARENT_SCOPE)
set(embree_VERSION_MAJOR 3 PARENT_SCOPE)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64) # its header for NEON calls this with a pointer of the wrong type
  target_compile_options(${own} PRIVATE "-D__builtin_nontemporal_store(value,to)=__builtin_memcpy(to,&value,sizeof(value))")
endif()
