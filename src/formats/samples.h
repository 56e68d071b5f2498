#pragma once

// The first half of reading: what a file holds, before it is given a scale.

#include <optional>
#include <string>
#include <vector>

#include "core/raster.h"
#include "formats/encoding.h"
#include "formats/file_kinds.h"

namespace hogback {

struct Samples {
  Field values;  ///< as stored, with voids
  /// The value of white, where the samples are unsigned integers of 16 bits or fewer.
  std::optional<float> white{};
  bool picture = false;  ///< the file says nothing of what its samples measure
  double scale = 1;      ///< metres = value x scale + offset
  double offset = 0;
  std::optional<Georeference> georeference{};
  bool placed = true;  ///< false where the georeference only carries the cell size
  std::optional<float> sea_level{};
  std::vector<std::string> notes{};
};

/// Raw samples are known by their name, and the rest by their content. Errors do not name the file.
Samples read_samples(const Path& path, std::optional<Encoding> encoding, std::optional<Size> raw_size);

[[noreturn]] void fail_as_no_tile(Encoding tile);

}  // namespace hogback
