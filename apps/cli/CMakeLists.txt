find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hogback_cli ${sources})
set_target_properties(hogback_cli PROPERTIES OUTPUT_NAME hogback)
target_link_libraries(hogback_cli PRIVATE hogback_server CLI11::CLI11 nlohmann_json::nlohmann_json)
