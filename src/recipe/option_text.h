#pragma once

// Options as they are typed, so that the command and Python share their checks and messages.

#include "recipe/exports.h"

namespace hogback {

using Text = std::optional<std::string>;

/// What an input file may not say of itself.
struct InputText {
  Text cell;
  Text range;
  Text sea_level;
  Text encoding;
  Text raw_size;

  /// Changes only what was given.
  void apply_to(ReadOptions& options) const;
};

struct ExportText {
  std::vector<std::string> targets;
  Text simplify;
  Text out_range;
  Text tile;

  /// Each value is checked, but not whether a target uses it.
  [[nodiscard]] ExportOptions parsed() const;
};

}  // namespace hogback
