// What is kept of a released recipe's land, to compare later builds with. It reads with GDAL alone.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hogback::released {

/// A checksum of the values of each layer, and under "grid" one of the size, place and sea level.
using Hashes = std::map<std::string, std::string>;

/// Of a run's folder.
Hashes hash_run(const std::filesystem::path& folder);

/// The lines "LAYER HASH" of a file.
Hashes read_hashes(const std::filesystem::path& file);

/// Row after row, with NaN for voids.
struct Band {
  int width = 0;
  int height = 0;
  std::vector<float> values;
};

Band read_band(const std::filesystem::path& file);

/// Every nth sample, so that at most 96 a side are left. Averaging would hide changes of detail.
Band thinned(const Band& band);

/// As a compressed GeoTIFF with 12 bits a sample, which is ample for a bound of 3%.
void write_band(const std::filesystem::path& file, const Band& band);

/// The RMS difference, as a share of the relief of `old`. Infinite where their sizes or voids differ.
double relative_difference(const Band& old, const Band& now);

}  // namespace hogback::released
