# The fonts of src/codecs/portable/fonts.h.
set(text "#include \"codecs/portable/fonts.h\"\nstd::string_view hogback::built_in_font(std::string_view name) {\n")
foreach(name DejaVuSerif EBGaramond12-Regular EBGaramond12-Italic Cabin-Regular Cabin-Italic)
  file(GLOB font ${sources}/fonts-*/usr/share/fonts/*/*/${name}.?tf)
  string(APPEND text "if (name == \"${name}\") {\nstatic const unsigned char bytes[] = {\n#embed \"${font}\"\n};\n"
                     "return {reinterpret_cast<const char*>(bytes), sizeof(bytes)};\n}\n")
endforeach()
file(CONFIGURE OUTPUT fonts.cpp CONTENT "@text@return {};\n}\n" @ONLY)
library(fonts::fonts ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR}/fonts.cpp)
