#pragma once

// Hogback replaces or removes only files that it wrote, which it knows from the list in their folder.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "disk/staging.h"
#include "import/file_list.h"

namespace hogback {

/// Throws unless `folder` can be written, and putting `fresh` in the place of `owned` would touch
/// no input and no other file. A caller that does not hold the folder's lock gives the `list` that `owned`
/// came from, so that a file which another run has added since is known as such.
void check_replaceable(const Path& folder, const FileNames& fresh, const FileNames& owned,
                       const std::vector<Path>& inputs, const Path& list = {});

/// Throws an InputError if `path` is one of the inputs.
void check_not_input(const Path& path, const std::vector<Path>& inputs);

/// Whole files that wait on the output folder's disk, by the names that they are to have in it.
using FinishedFiles = std::map<std::string, Path>;

/// Links them among the staged files, or moves them on a disk that has no links. Whatever is staged is lost
/// if the process ends, so do it last.
void stage_finished(const Staging& staging, const FinishedFiles& files);

/// Publishes the staged files `fresh`, and deletes the files of `owned` that are not among them. `list` is
/// the one of `fresh` that lists the others. While files are being moved, it names both sets and says
/// "incomplete", so that a killed process leaves no file unlisted.
void replace_files(const Staging& staging, const Path& list, const FileNames& fresh, const FileNames& owned);

/// A warning where a GIS has left overviews or statistics of an earlier `file` beside it.
void warn_of_leftovers(const Path& file, std::vector<std::string>& warnings);

/// The same for a single file, after a note if it has replaced another.
void note_written(const Path& file, bool replaced, std::vector<std::string>& notes);

}  // namespace hogback
