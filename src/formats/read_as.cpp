#include "formats/read_as.h"

#include "formats/painting.h"
#include "formats/photo.h"

namespace hogback {

Terrain read_as(std::optional<ParameterType> type, const Path& file, const ReadOptions& options,
                std::vector<std::string>& notes) {
  if (!type) return read_terrain(file, options, notes);
  if (type == ParameterType::photo) return read_photo(file);
  return type == ParameterType::painting ? read_painting(file, options.cell)
                                         : read_layer_file(file, options, notes);
}

}  // namespace hogback
