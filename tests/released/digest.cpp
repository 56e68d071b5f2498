#include "digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gdal_priv.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

namespace hogback::released {
namespace {

namespace fs = std::filesystem;

GDALDatasetUniquePtr open_raster(const fs::path& file) {
  GDALAllRegister();
  GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER));
  if (!dataset) throw std::runtime_error("cannot read " + file.string());
  return dataset;
}

std::string checksum(const void* bytes, std::size_t count) {
  return fmt::format("{:08x}", crc32_z(0, static_cast<const Bytef*>(bytes), count));
}

std::string hash_values(const fs::path& file) {
  const Band band = read_band(file);
  return checksum(band.values.data(), band.values.size() * sizeof(float));
}

std::pair<float, float> range_of(const Band& band) {
  std::pair<float, float> range{INFINITY, -INFINITY};
  for (const float value : band.values)
    range = {std::fmin(range.first, value), std::fmax(range.second, value)};
  return range;
}

}  // namespace

Hashes hash_run(const fs::path& folder) {
  const GDALDatasetUniquePtr heights = open_raster(folder / "height.tif");
  std::array<double, 6> transform{};
  heights->GetGeoTransform(transform.data());
  const char* sea = heights->GetMetadataItem("HOGBACK_SEA_LEVEL");
  const std::string grid =
      fmt::format("{} {} {} {} {}", heights->GetRasterXSize(), heights->GetRasterYSize(),
                  fmt::join(transform, " "), heights->GetSpatialRef() != nullptr, sea != nullptr ? sea : "");
  Hashes hashes{{"grid", checksum(grid.data(), grid.size())}, {"height", hash_values(folder / "height.tif")}};
  std::error_code no_layers;
  for (const auto& entry : fs::directory_iterator(folder / "layers", no_layers))
    hashes[entry.path().stem()] = hash_values(entry.path());
  return hashes;
}

Hashes read_hashes(const fs::path& file) {
  Hashes hashes;
  std::ifstream lines(file);
  for (std::string layer; lines >> layer;) lines >> hashes[layer];
  if (hashes.empty()) throw std::runtime_error("cannot read " + file.string());
  return hashes;
}

Band read_band(const fs::path& file) {
  const GDALDatasetUniquePtr dataset = open_raster(file);
  GDALRasterBand& stored = *dataset->GetRasterBand(1);
  Band band{stored.GetXSize(), stored.GetYSize(), {}};
  band.values.resize(static_cast<std::size_t>(band.width) * band.height);
  if (stored.RasterIO(GF_Read, 0, 0, band.width, band.height, band.values.data(), band.width, band.height,
                      GDT_Float32, 0, 0) != CE_None)
    throw std::runtime_error("cannot read " + file.string());
  if (stored.GetRasterDataType() == GDT_Float32) return band;
  for (float& value : band.values) {
    value = value == stored.GetNoDataValue()
                ? NAN
                : static_cast<float>(value * stored.GetScale() + stored.GetOffset());
  }
  return band;
}

Band thinned(const Band& band) {
  constexpr int kMostSamples = 96;
  const int step = (std::max(band.width, band.height) + kMostSamples - 1) / kMostSamples;
  Band thin{(band.width + step - 1) / step, (band.height + step - 1) / step, {}};
  for (int y = 0; y < band.height; y += step) {
    for (int x = 0; x < band.width; x += step) thin.values.push_back(band.values[y * band.width + x]);
  }
  return thin;
}

void write_band(const fs::path& file, const Band& band) {
  constexpr int kVoidLevel = 4095;
  const auto [low, high] = range_of(band);
  const double step = high > low ? (double{high} - low) / (kVoidLevel - 1) : 1;
  std::vector<double> levels = {band.values.begin(), band.values.end()};
  for (double& level : levels) level = std::isnan(level) ? kVoidLevel : (level - low) / step;

  const std::array<const char*, 3> options{"COMPRESS=DEFLATE", "PREDICTOR=2", nullptr};
  const GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      file.c_str(), band.width, band.height, 1, GDT_UInt16, options.data()));
  if (!dataset) throw std::runtime_error("cannot write " + file.string());
  GDALRasterBand& stored = *dataset->GetRasterBand(1);
  stored.SetScale(step);
  stored.SetOffset(low);
  stored.SetNoDataValue(kVoidLevel);
  if (stored.RasterIO(GF_Write, 0, 0, band.width, band.height, levels.data(), band.width, band.height,
                      GDT_Float64, 0, 0) != CE_None)
    throw std::runtime_error("cannot write " + file.string());
}

double relative_difference(const Band& old, const Band& now) {
  if (old.width != now.width || old.height != now.height) return INFINITY;
  double squares = 0;
  double count = 0;
  for (std::size_t i = 0; i < old.values.size(); ++i) {
    if (std::isnan(old.values[i]) != std::isnan(now.values[i])) return INFINITY;
    if (std::isnan(old.values[i])) continue;
    squares += std::pow(old.values[i] - now.values[i], 2);
    ++count;
  }
  const auto [low, high] = range_of(old);
  return squares == 0 ? 0 : std::sqrt(squares / count) / (high - low);
}

}  // namespace hogback::released
