#pragma once

// A recipe as data. docs/recipes.md describes its TOML.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "framework/apply.h"
#include "io/files.h"
#include "recipe/start.h"

namespace hogback {

/// The format that is written. Raising it needs a migration in migrate.cpp.
inline constexpr int kRecipeFormat = 1;
inline constexpr std::size_t kMaxRecipeBytes = 1'000'000;
inline constexpr std::size_t kMaxSteps = 256;

// These stand for sections of the recipe in -i and --set, so no input or pass may take them.
inline constexpr std::string_view kOutputName = "output";
inline constexpr std::string_view kTerrainName = "terrain";

// The keys that are not a pass's own.
inline constexpr Parameter kSeed{
    .name = "seed", .range = {0, 9007199254740991.0}, .help = "", .type = ParameterType::integer};
inline constexpr Parameter kRivers{.name = "rivers", .help = "", .type = ParameterType::flag};
inline constexpr Parameter kView{.name = "view", .help = "", .type = ParameterType::flag};
inline constexpr Parameter kEnabled{.name = "enabled", .help = "", .type = ParameterType::flag};
inline constexpr Parameter kSkipWithFile{.name = "skip_with_file", .help = "", .type = ParameterType::flag};

struct Input {
  std::string name;
  Path file;  ///< empty until it is given
  bool optional = false;
};

struct Step {
  const Pass* pass = nullptr;
  std::string id;
  Settings settings;  ///< complete; a file is an input's name, or else a path from the working folder
  bool enabled = true;
  bool skip_with_file = false;
  std::string place;  ///< for messages: the file and line
};

struct Recipe {
  std::string name;
  std::optional<Path> file{};  ///< where it was read from, unless it is built in
  std::string description{};
  std::string version{};  ///< of the Hogback that wrote it, if one did
  std::uint64_t seed = 1;
  Start start{};
  std::vector<Input> inputs{};
  std::vector<Step> steps{};
  std::optional<std::vector<std::string>> layers{};  ///< to keep; all of them where not given
  bool view = false;                                 ///< whether the output has perspective pictures
  bool rivers = false;                               ///< whether it has rivers.geojson
  /// Land that stands in for the files of these names.
  std::map<Path, Terrain> in_memory{};

  [[nodiscard]] bool runs(const Step& step) const {
    return step.enabled && !(step.skip_with_file && start.file);
  }
  [[nodiscard]] const Input* find_input(std::string_view input) const;
};

/// The values of a step's file parameters.
std::vector<std::string*> file_settings(Step& step);
std::vector<std::string> file_settings(const Step& step);

/// What the passes need this file or input as.
FileRole role_of(const Recipe& recipe, const std::string& name);

/// Every file that running the recipe reads, itself aside.
std::vector<Path> files_read(const Recipe& recipe);

}  // namespace hogback
