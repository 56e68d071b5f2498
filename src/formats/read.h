#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/parameter.h"
#include "core/terrain.h"
#include "formats/samples.h"

namespace hogback {

/// What the user says of an input. It outranks what the file says.
struct ReadOptions {
  std::optional<double> cell{};
  std::optional<Range> range{};  ///< the heights of black and white
  std::optional<float> sea_level{};
  std::optional<Encoding> encoding{};
  std::optional<Size> raw_size{};  ///< of a file with no header
};

/// Whether surveys often mark their voids with this height.
constexpr bool is_usual_nodata(float height) {
  return height == -9999 || height == -32768 || height == -32767;
}

/// Reads a heightmap in metres. What had to be assumed is added to `notes`. Notes and errors name the file.
Terrain read_terrain(const Path& path, const ReadOptions& options, std::vector<std::string>& notes);

/// Reads a file as a layer, into the result's `height`. A picture with no scale runs from 0 to 1.
Terrain read_layer_file(const Path& path, const ReadOptions& options, std::vector<std::string>& notes);

}  // namespace hogback
