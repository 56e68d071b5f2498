#include "usage.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/text.h"
#include "io/file_kinds.h"

namespace hogback::cli {

std::vector<CommandHelp> help_of(const CLI::App& app) {
  std::vector<CommandHelp> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_group().empty()) continue;
    commands.push_back({command->get_name(), command->get_description()});
    for (const CLI::Option* option : command->get_options()) {
      if (option == command->get_help_ptr()) continue;
      OptionHelp help{{},
                      option->get_positional() ? option->get_name() : "",
                      option->get_description(),
                      option->get_required()};
      if (option->nonpositional() && option->get_expected_min() > 0) help.form = option->get_type_name();
      for (const std::string& name : option->get_snames()) help.names.push_back("-" + name);
      for (const std::string& name : option->get_lnames()) help.names.push_back("--" + name);
      commands.back().options.push_back(std::move(help));
    }
  }
  return commands;
}

std::string usage_message(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const CLI::App& command = chosen.empty() ? app : *chosen.front();
  const std::vector<std::string> extra = app.remaining(true);
  std::vector<std::string> known;
  if (!extra.empty() && extra.front().starts_with('-')) {
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    const std::string option = extra.front().substr(0, extra.front().find('='));
    return fmt::format("there is no option {}; {}", option, suggest(option, known));
  }
  if (!extra.empty() && extra.front() == "help")
    return fmt::format("for help, write `hogback {}--help`", chosen.empty() ? "" : command.get_name() + " ");
  if (chosen.empty()) {
    for (const CommandHelp& each : help_of(app)) known.push_back(each.name);
    if (extra.empty())
      return fmt::format("a command is needed; {}, or see `hogback --help`", suggest("", known));
    return fmt::format("there is no command '{}'; {}", extra.front(), suggest(extra.front(), known));
  }
  if (!extra.empty() && command.get_name() == "run") {
    const std::string& word = extra.front();
    if (is_heightmap_name(word))
      return fmt::format("'{0}' was not expected; for a heightmap, write -i {0}", word);
    if (command.count("--window") > 0 && parse_number(word))
      return fmt::format("'{}' was not expected; write --window X,Y,WIDTH,HEIGHT with commas and no spaces",
                         word);
    if (word.find('=') != std::string::npos || command.count("--set") > 0)
      return fmt::format("'{}' was not expected; write each setting as --set ID.KEY=VALUE, with no spaces",
                         word);
  }
  return fmt::format("{}; see `hogback {} --help`", error.what(), command.get_name());
}

void check_tildes(std::span<char*> words) {
  for (const std::string_view word : words) {
    if (word.starts_with("~/") || word.find("=~/") != std::string_view::npos)
      throw InputError(fmt::format("{}: the shell has not replaced ~ here; write $HOME in its place", word));
  }
}

}  // namespace hogback::cli
