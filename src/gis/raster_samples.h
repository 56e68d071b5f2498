#pragma once

#include "codecs/samples.h"

namespace hogback {

/// `source` is as in gis/sources.h. Nothing where the format is unknown. Of a survey with north up, it reads
/// only the `window`.
std::optional<Samples> read_raster_samples(const std::string& source, std::optional<Encoding> tile,
                                           const std::optional<Window>& window);

/// Whether the source is such a survey.
bool can_read_window(const std::string& source);

}  // namespace hogback
