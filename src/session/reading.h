#pragma once

// The engine's reading of a recipe's text, from which the page makes its controls.

#include "session/frame.h"

namespace hogback::session {

/// An object with whichever of these the text allows. It reads no file.
/// - `strict`: the text as strict TOML with the same lines and comments, for the page to edit.
/// - `recipe`: its values, in the shape of the TOML, with every setting of each pass.
/// - `error`: the `message` and the `line` of its first mistake. The line is 0 where there is none to blame.
Json reading_of(const std::string& text);

}  // namespace hogback::session
