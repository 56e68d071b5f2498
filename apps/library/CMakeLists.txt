# Shared, with the engine hidden inside, so that a program that uses it needs nothing else.
add_library(hogback SHARED hogback.cpp)
add_library(hogback::hogback ALIAS hogback)
target_include_directories(hogback PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(hogback INTERFACE cxx_std_17)
target_link_libraries(hogback PRIVATE hogback_run)
target_link_options(hogback PRIVATE LINKER:--no-undefined LINKER:--exclude-libs,ALL)
set_target_properties(hogback PROPERTIES VERSION ${PROJECT_VERSION}
                                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
