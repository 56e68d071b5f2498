#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/text.h"
#include "export/exports.h"
#include "manual.h"
#include "recipe/catalogue.h"
#include "recipe/library.h"

namespace hogback::cli {
namespace {

/// What may be typed as an argument.
struct Offer {
  std::string words;
  bool files = false;
};

Offer offer_for(const OptionHelp& option) {
  std::vector<std::string> words;
  if (option.form == "RECIPE" || option.form == "NAME") {
    for (const BuiltInRecipe& recipe : built_in_recipes()) words.emplace_back(recipe.name);
  } else if (option.form == "KIND") {
    for (const Pass& pass : catalogue()) words.emplace_back(pass.about.kind);
  } else if (option.form == "TARGET") {
    for (const ExportTarget& target : export_targets()) words.emplace_back(target.name);
  } else if (option.form == "ENCODING") {
    words = choices_of(kEncoding);
  } else {
    words = split(option.form, '|');  // such as "A,B|all|none", where the words in lower case are literal
    std::erase_if(words, [](const std::string& word) { return word != lower_case(word) || word == "..."; });
  }
  const bool files = option.form.ends_with("FILE") || option.form == "DIR" || option.form == "PICTURE" ||
                     option.form == "RECIPE" || option.form == "IN" || option.form == "OUT";
  return {fmt::to_string(fmt::join(words, " ")), files};
}

/// The first line, without what a shell would read as syntax.
std::string hint_of(std::string help) {
  help = help.substr(0, help.find('\n'));
  std::erase_if(help,
                [](char letter) { return std::string_view("\"\\$`[]:").find(letter) != std::string::npos; });
  return help;
}

std::string for_bash(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  const auto add = [&](const std::string& pattern, const Offer& offer) {
    cases += fmt::format("    {}) words='{}' files={} ;;\n", pattern, offer.words, offer.files);
  };
  for (const CommandHelp& command : commands) {
    names += command.name + " ";
    Offer options{"--help"};
    std::optional<Offer> positional;
    for (const OptionHelp& option : command.options) {
      if (option.names.empty() && !positional) positional = offer_for(option);
      for (const std::string& name : option.names) {
        options.words += " " + name;
        if (!option.form.empty()) add(fmt::format("{}/{}/*", command.name, name), offer_for(option));
      }
    }
    add(command.name + "/*/-", options);
    add(command.name + "/*", positional.value_or(Offer()));
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_hogback() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words='' files=true
  if ((COMP_CWORD == 1)); then
    words='{}--help --version' files=false
  else case ${{COMP_WORDS[1]}}/$before/${{word:0:1}} in
{}  esac fi
  [[ $before != = ]] || words='' files=true # as in -i NAME=FILE
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; if $files; then compgen -f -- "$word"; fi)
}}
complete -o filenames -F _hogback hogback
)sh",
                     names, cases);
}

std::string for_zsh(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += fmt::format("\n    \"{}:{}\"", command.name, hint_of(command.summary));
    cases += fmt::format("  {}) _arguments --help", command.name);
    for (const OptionHelp& option : command.options) {
      const Offer offer = offer_for(option);
      const std::string value = option.form.empty()
                                    ? ""
                                    : fmt::format(":{}:{{compadd -- {}{}}}", hint_of(option.form),
                                                  offer.words, offer.files ? "; _files" : "");
      if (option.names.empty()) cases += fmt::format(" \\\n    \"{}\"", value);
      for (const std::string& name : option.names)
        cases += fmt::format(" \\\n    \"*{}[{}]{}\"", name, hint_of(option.help), value);
    }
    cases += " ;;\n";
  }
  return fmt::format(R"sh(#compdef hogback
if ((CURRENT == 2)); then
  local -a names=({})
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

std::string for_fish(const std::vector<CommandHelp>& commands) {
  std::string text = "complete -c hogback -f\n";
  for (const CommandHelp& command : commands) {
    text += fmt::format("complete -c hogback -n __fish_use_subcommand -a {} -d \"{}\"\n", command.name,
                        hint_of(command.summary));
    for (const OptionHelp& option : command.options) {
      const Offer offer = offer_for(option);
      text += fmt::format("complete -c hogback -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& name : option.names)
        text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      if (!option.names.empty() && !option.form.empty()) text += " -r";
      if (!offer.words.empty()) text += fmt::format(" -a '{}'", offer.words);
      text += fmt::format(" {} -d \"{}\"\n", offer.files ? "-F" : "-f", hint_of(option.help));
    }
  }
  return text;
}

}  // namespace

std::string completions(const std::string& shell, const std::vector<CommandHelp>& commands) {
  const std::map<std::string, decltype(&for_bash)> writers{
      {"bash", for_bash}, {"zsh", for_zsh}, {"fish", for_fish}};
  return writers.at(shell)(commands);
}

}  // namespace hogback::cli
