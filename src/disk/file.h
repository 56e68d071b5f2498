#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/failures.h"
#include "io/sink.h"

namespace hogback {

/// Throws an InputError that says why, unless `path` is a readable file with something in it.
void require_file(const Path& path);

/// Whether both exist and are one file, by whatever links.
bool same_file(const Path& a, const Path& b);

/// The file and those beside it that could describe it: land.png, land.json and land.png.aux.xml. For a
/// folder of tiles, also all that is in it.
std::vector<Path> with_sidecars(const Path& file);

/// A number that changes whenever the file or a sidecar does.
std::uint64_t file_stamp(const Path& file);

/// Throws an InputError for a file of over `limit` bytes.
std::string read_text(const Path& path, std::size_t limit);

void write_text(const Path& path, std::string_view text);

/// A file that is written straight to `path`. Use a Staging for anything that a user will keep.
OutputFile disk_file(const Path& path);

}  // namespace hogback
