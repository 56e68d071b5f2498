#include "manual.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.h"
#include "recipe/library.h"

namespace hogback::cli {
namespace {

std::string roff(std::string_view text) {
  std::string out = "\\&";  // so that no line is taken for a request
  for (const char letter : text) {
    if (letter == '\n') {
      out += "\n.br\n\\&";
    } else {
      out += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    }
  }
  return out;
}

std::string synopsis_of(const CommandHelp& command) {
  std::string text = "\\fBhogback " + command.name + "\\fR";
  bool more = false;
  for (const OptionHelp& option : command.options) {
    const std::string name = option.names.empty() ? "" : roff(option.names.front()) + " ";
    if (option.required) {
      text += fmt::format(" {}\\fI{}\\fR", name, roff(option.form));
    } else if (option.names.empty()) {
      text += fmt::format(" [\\fI{}\\fR]", roff(option.form));
    } else {
      more = true;
    }
  }
  return text + (more ? " [\\fIOPTION\\fR]..." : "");
}

}  // namespace

std::string man_page(const std::vector<CommandHelp>& commands) {
  std::string text = ".TH HOGBACK 1 \"\" \"hogback " HOGBACK_VERSION
                     "\"\n.SH NAME\nhogback \\- make land that water has shaped\n.SH SYNOPSIS\n";
  for (const CommandHelp& command : commands) text += synopsis_of(command) + "\n.br\n";
  text +=
      "\\fBhogback \\-\\-version\\fR\n.SH DESCRIPTION\nHogback makes or erodes terrain by a recipe, which is "
      "a TOML "
      "list of passes, and exports it for game engines, maps and GIS.\nLengths are in metres.\n.SH "
      "COMMANDS\n";
  for (const CommandHelp& command : commands) {
    text += fmt::format(".SS {}\n{}.\n", command.name, roff(command.summary));
    for (const OptionHelp& option : command.options) {
      text += fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n",
                          roff(fmt::to_string(fmt::join(option.names, ", "))),
                          option.names.empty() ? "" : " ", roff(option.form), roff(option.help));
    }
  }
  text += ".SH RECIPES\n";
  for (const BuiltInRecipe& recipe : built_in_recipes())
    text +=
        fmt::format(".TP\n.B {}\n{}\n", recipe.name, roff(load_recipe(std::string(recipe.name)).description));
  return text +
         ".SH EXIT STATUS\n0 when done, 2 for bad input or usage, 130 when interrupted and 1 for anything "
         "else.\n.SH FILES\n.TP\n.I share/hogback/recipes\nCopies of the built-in recipes.\n.TP\n.I "
         "share/hogback/recipe.schema.json\nThe schema of recipes, for editors.\n.TP\n.I "
         "share/doc/hogback\nThe whole manual.\n";
}

}  // namespace hogback::cli
