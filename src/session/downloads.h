#pragma once

// What the page can download: the heights as one file, or the folder of any of the engine's exports.

#include "session/job.h"

namespace hogback::session {

/// A list with the `name` and `summary` of each target.
Json download_targets();

/// Throws an InputError for an unknown target, or one that cannot hold this many samples.
void check_download(const std::string& target, Size size);

/// Writes the target's files into the empty `folder` and sends them, and then any advice on importing them.
void send_download(const std::string& target, const Recipe& recipe, const Terrain& terrain,
                   const Path& folder, Job& job);

}  // namespace hogback::session
