#pragma once

// The summaries of a map's parts, among the finished parts of a long job.

#include "disk/parts_folder.h"
#include "export/large/summary.h"

namespace hogback {

bool has_summary(const PartsFolder& kept, const Window& part);
void keep_summary(const PartsFolder& kept, const Window& part, const LandSummary& summary);

/// That of all of the map, once each of `parts_of` has its own. It is kept too.
LandSummary whole_summary(const PartsFolder& kept, Size map);

}  // namespace hogback
