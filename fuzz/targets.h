#pragma once

// Each target feeds bytes to a parser and checks what must hold for any input. It returns if the input is
// read well or refused with an InputError, and throws otherwise. Its examples are in seeds/NAME.

#include <array>
#include <string_view>

namespace hogback::fuzz {

void fuzz_recipe(std::string_view bytes);
void fuzz_setting(std::string_view bytes);
void fuzz_heightmap(std::string_view bytes);
void fuzz_survey(std::string_view bytes);
void fuzz_crs(std::string_view bytes);
void fuzz_sidecar(std::string_view bytes);
void fuzz_scenery(std::string_view bytes);
void fuzz_painting(std::string_view bytes);
void fuzz_request(std::string_view bytes);

struct Target {
  std::string_view name;
  void (*parse)(std::string_view bytes);

  /// On one thread, and with so little memory that a large job is refused and not run.
  void feed(std::string_view bytes) const;
};

inline constexpr std::array kTargets{
    Target{"recipe", fuzz_recipe},   Target{"setting", fuzz_setting},   Target{"heightmap", fuzz_heightmap},
    Target{"sidecar", fuzz_sidecar}, Target{"painting", fuzz_painting}, Target{"request", fuzz_request},
    Target{"scenery", fuzz_scenery}, Target{"survey", fuzz_survey},     Target{"crs", fuzz_crs}};

}  // namespace hogback::fuzz
