#pragma once

// A window of a run on a survey that is too large to hold is made from the part of the survey around it.

#include "recipe/recipe.h"

namespace hogback {

struct SurveyCrop {
  Window read;  ///< of the survey
  Start start;  ///< the recipe's, with its size and its window counted on that part
  std::string note;
};

/// Nothing where the survey is to be read whole.
std::optional<SurveyCrop> crop_for_window(const Recipe& recipe, const Grid& survey);

}  // namespace hogback
