find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED NO_CMAKE_FIND_ROOT_PATH)
if(HOGBACK_PORTABLE) # one wheel for Python 3.12 and every later one
  set(abi STABLE_ABI)
  if(NOT TARGET Python::SABIModule) # which CMake has only from 3.26, and which on Linux is the same
    add_library(Python::SABIModule ALIAS Python::Module)
  endif()
endif()

# The whole package is put together here, so that it can be imported without being installed.
set(package ${PROJECT_BINARY_DIR}/python/hogback)
nanobind_add_module(hogback_python NB_SUPPRESS_WARNINGS ${abi} engine.cpp world.cpp)
target_link_libraries(hogback_python PRIVATE hogback_export hogback_reference)
set_target_properties(hogback_python PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package}
                                                INSTALL_RPATH_USE_LINK_PATH ON)
if(TARGET nanobind-static)
  target_compile_options(nanobind-static PRIVATE -w)
  set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

file(GLOB sources CONFIGURE_DEPENDS hogback/*.py hogback/*.pyi hogback/py.typed)
set(writer ${CMAKE_CURRENT_SOURCE_DIR}/write_passes.py)
add_custom_command(OUTPUT ${package}/passes.py ${package}/passes.pyi
                   COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package}
                   COMMAND ${Python_EXECUTABLE} ${writer} ${package}
                   DEPENDS hogback_python ${sources} ${writer}
                   COMMENT "Writing hogback.passes from the declarations")
add_custom_target(hogback_package ALL DEPENDS ${package}/passes.py)

if(SKBUILD)
  install(TARGETS hogback_python DESTINATION hogback COMPONENT python)
  install(FILES ${package}/passes.py ${package}/passes.pyi DESTINATION hogback COMPONENT python)
endif()
