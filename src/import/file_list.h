#pragma once

// The list of the files that Hogback wrote in a folder: a run's report.json, or an export's import.json. Each
// is JSON with "hogback", and with "files" named from the list's own folder.

#include <set>
#include <string>

#include "io/path.h"

namespace hogback {

inline constexpr std::size_t kMaxListBytes = 100'000'000;

/// Paths from an output folder.
using FileNames = std::set<std::string>;

/// What `list` names, and the list itself. Nothing where it is missing or another program's.
FileNames owned_files(const Path& folder, const Path& list);

/// Whether the process that was moving the list's files into place was killed before it had done.
bool is_incomplete(const Path& folder, const Path& list);

}  // namespace hogback
