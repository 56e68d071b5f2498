#pragma once

// The first half of reading: what a file holds, before it is given a scale.

#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "core/raster.h"
#include "io/encoding.h"
#include "io/failures.h"
#include "io/path.h"

namespace hogback {

/// What a file states about its heights.
struct VerticalAxis {
  std::optional<double> metres{};  ///< in one unit
  bool points_down = false;        ///< the values are depths
};

struct Samples {
  Field values;  ///< as stored, with voids
  /// The value of white, where the samples are unsigned integers of 16 bits or fewer.
  std::optional<float> white{};
  bool picture = false;  ///< the file does not state the unit of its samples
  double scale = 1;      ///< a height in the file's unit is value x scale + offset
  double offset = 0;
  VerticalAxis axis{};
  std::optional<Georeference> georeference{};
  bool placed = true;              ///< false where the georeference only carries the cell size
  std::optional<Size> map_size{};  ///< where such land is a window of a larger map
  std::optional<float> sea_level{};
  std::vector<std::string> notes{};
  std::optional<Size> file_size{};  ///< where `values` are only the window that was asked for
};

/// A file that is being decoded.
struct InputFile {
  std::istream& bytes;  ///< at their start; the stream can seek
  std::uintmax_t length;
  Path name;
};

[[noreturn]] inline void fail_as_too_large_to_hold(Size size) {
  throw InputError(
      fmt::format("its {} x {} samples cannot be held at once, as a side has from 1 to {} samples; `run` and "
                  "`convert` take a --window of it, and `convert` a smaller --size",
                  size.width, size.height, kMaxSide));
}

[[noreturn]] inline void fail_as_no_tile(Encoding tile) {
  throw InputError(fmt::format(
      "--encoding {} is for 8-bit colour pictures, and this is not one; leave it out", encoding_name(tile)));
}

}  // namespace hogback
