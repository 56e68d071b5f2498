#pragma once

// One recipe on many seeds: a run's folder for each, and one picture of them all.

#include <cstdint>
#include <vector>

#include "core/progress.h"
#include "disk/file.h"

namespace hogback {

inline constexpr std::string_view kContactSheetFile = "contact_sheet.png";

using Seeds = std::vector<std::uint64_t>;

/// Such as "1..32" or "4,9,20..24". They come back rising, each once.
Seeds parse_seeds(std::string_view text);

Path seed_folder(const Path& folder, std::uint64_t seed);

/// Throws an InputError if the sheet would replace one of `inputs`, or a file that Hogback did not write.
void check_contact_sheet(const Path& folder, const std::vector<Path>& inputs);

/// From the previews of finished runs.
void write_contact_sheet(const Path& folder, const Seeds& seeds, const Progress& progress);

}  // namespace hogback
