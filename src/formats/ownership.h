#pragma once

// Hogback replaces or removes only files that it wrote. It knows them from a list in the folder: a run's
// report.json, or an export's import.json. Each is JSON with "hogback", and "files" named from its own
// folder.

#include <set>
#include <string>
#include <vector>

#include "formats/staging.h"

namespace hogback {

inline constexpr std::size_t kMaxListBytes = 10'000'000;

/// Paths from an output folder.
using FileNames = std::set<std::string>;

/// What `list` names, and the list itself. Nothing where it is missing or another program's.
FileNames owned_files(const Path& folder, const Path& list);

/// Whether the process that was moving the list's files into place was killed before it had done.
bool is_incomplete(const Path& folder, const Path& list);

/// Throws unless `folder` can be written, and putting `fresh` in the place of `owned` would touch
/// no input and no other file.
void check_replaceable(const Path& folder, const FileNames& fresh, const FileNames& owned,
                       const std::vector<Path>& inputs);

/// Throws an InputError if `path` is one of the inputs.
void check_not_input(const Path& path, const std::vector<Path>& inputs);

/// Moves in `fresh`, which includes `list`, and removes the rest of `owned`. Meanwhile the list names both
/// and says "incomplete", so that a kill leaves no file unowned.
void replace_files(const Staging& staging, const Path& list, const FileNames& fresh, const FileNames& owned);

/// A warning where a GIS has left overviews or statistics of an earlier `file` beside it.
void warn_of_leftovers(const Path& file, std::vector<std::string>& warnings);

}  // namespace hogback
