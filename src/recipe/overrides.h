#pragma once

// Changes to a recipe, from text as it is typed on a command line. Each throws InputError.

#include <string_view>

#include "recipe/recipe.h"

namespace hogback {

/// A number, checked against the parameter.
double parse_quantity(const Parameter& parameter, std::string_view text);

/// "N" or "WxH".
SizeRequest parse_size(std::string_view text);

/// "X,Y,WIDTH,HEIGHT".
Window parse_window(std::string_view text);

/// "LOW:HIGH".
Range parse_range(std::string_view text);

/// No name means the first input, or the starting terrain where there are none.
void bind_input(Recipe& recipe, const std::string& asked, const Path& file);

/// Each is "NAME=FILE" or "FILE".
void bind_inputs(Recipe& recipe, const std::vector<std::string>& bindings);

void set_seed(Recipe& recipe, std::string_view seed);

/// A size given as one number keeps the proportions that the recipe has.
void set_size(Recipe& recipe, const SizeRequest& size);

/// As parse_window reads it, or "off".
void set_window(Recipe& recipe, std::string_view text);

/// "ID.KEY=VALUE".
void apply_setting(Recipe& recipe, std::string_view assignment);

/// Drops the passes after this one.
void stop_after(Recipe& recipe, std::string_view id);

/// "A,B", "all" or "none". Call it last: it checks the names against the passes that will run.
void keep_layers(Recipe& recipe, std::string_view list);

}  // namespace hogback
