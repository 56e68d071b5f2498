#pragma once

#include "codecs/samples.h"

namespace hogback {

/// Reads whatever GDAL opens for Hogback. `source` is an absolute path, or GDAL's name for a file in an
/// archive. Nothing where no driver knows the file. Of a survey with north up, it reads only the `window`.
std::optional<Samples> read_with_gdal(const std::string& source, std::optional<Encoding> tile,
                                      const std::optional<Window>& window);

/// Whether the source is such a survey.
bool can_read_window(const std::string& source);

}  // namespace hogback
