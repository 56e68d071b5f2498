#pragma once

// A sidecar holds the scale and place of a picture or a raw file, and lies beside it as NAME.png.json. See
// docs/files.md.

#include <optional>

#include "core/grid.h"
#include "core/parameter.h"

namespace hogback {

struct Sidecar {
  Grid grid;
  Range range;  ///< the heights of black and white, or of 0 and 1 in floats
  bool south_first = false;
};

/// Whether a file that starts with these bytes is Hogback's, and holds a sidecar.
bool starts_sidecar(std::string start);

/// Throws an InputError for damaged text. With `exported`, the text is an export's import.json, and the
/// result is nothing unless that lists a file of this name.
std::optional<Sidecar> parse_sidecar(const std::string& text, const std::optional<std::string>& exported);

std::string sidecar_text(const Sidecar& sidecar);

/// A sidecar that cannot be read. It is in place while a picture is replaced, so that a killed process cannot
/// leave a new picture with the old scale.
std::string incomplete_sidecar_text();

}  // namespace hogback
