#pragma once

// What the command tells a user of how it is typed.

#include <CLI/CLI.hpp>
#include <span>

#include "manual.h"

namespace hogback::cli {

std::vector<CommandHelp> help_of(const CLI::App& app);

/// Names the first word that was not understood, with the nearest that would be.
std::string usage_message(const CLI::App& app, const CLI::ParseError& error);

/// A shell leaves ~ as it is in quotes and after '=', and a folder of that name is dangerous to remove.
void check_tildes(std::span<char*> words);

}  // namespace hogback::cli
