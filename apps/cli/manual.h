#pragma once

// The man page and the shells' completions, which the build makes from the command's own options.

#include <string>
#include <vector>

namespace hogback::cli {

struct OptionHelp {
  std::vector<std::string> names;  ///< with their dashes; none for a positional argument
  std::string form;                ///< such as "FILE"; empty for a flag
  std::string help;
  bool required = false;
};

struct CommandHelp {
  std::string name;
  std::string summary;
  std::vector<OptionHelp> options{};
};

std::string man_page(const std::vector<CommandHelp>& commands);

/// For "bash", "zsh" or "fish".
std::string completions(const std::string& shell, const std::vector<CommandHelp>& commands);

}  // namespace hogback::cli
