file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hogback_server STATIC ${sources})
target_include_directories(hogback_server PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(hogback_server PUBLIC hogback_session
                                     PRIVATE httplib::httplib Threads::Threads nlohmann_json::nlohmann_json)

# The page is bundled and compiled in, where `npm ci` has been run. Otherwise the command is built without it.
set_source_files_properties(page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
find_program(NODE NAMES node nodejs)
file(GLOB bundler CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/node_modules/esbuild/package.json)
if(NODE AND bundler)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/studio/src/*)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/page.inc)
  add_custom_command(OUTPUT ${page}
                     COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/studio/bundle.js ${page}
                     DEPENDS ${page_sources} ${PROJECT_SOURCE_DIR}/studio/bundle.js
                             ${PROJECT_SOURCE_DIR}/package-lock.json
                     COMMENT "Bundling the studio's page")
  add_custom_target(hogback_page DEPENDS ${page})
  add_dependencies(hogback_server hogback_page)
  set_source_files_properties(page.cpp PROPERTIES COMPILE_DEFINITIONS HOGBACK_PAGE="${page}"
                                                  COMPILE_OPTIONS -Wno-overlength-strings
                                                  OBJECT_DEPENDS ${page})
else()
  add_custom_target(hogback_page)
  message(STATUS "Building without the studio's page, which needs Node.js and `npm ci`")
endif()
