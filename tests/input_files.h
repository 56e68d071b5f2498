#pragma once

#include <fmt/format.h>
#include <gdal_priv.h>
#include "support.h"

namespace hogback::test {

class InputFiles : public InFolder {
 protected:
  /// A file of `driver`'s, with a band for each list of values.
  Path with_gdal(const char* driver, const std::string& name, int width, GDALDataType type,
                 std::vector<std::vector<double>> bands,
                 const std::function<void(GDALDataset&)>& adjust = {}) {
    GDALAllRegister();
    const int height = static_cast<int>(bands[0].size()) / width;
    const GDALDatasetUniquePtr source(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", width, height, static_cast<int>(bands.size()), type, nullptr));
    for (std::size_t n = 0; n < bands.size(); ++n) {
      EXPECT_EQ(
          source->GetRasterBand(static_cast<int>(n) + 1)
              ->RasterIO(GF_Write, 0, 0, width, height, bands[n].data(), width, height, GDT_Float64, 0, 0),
          CE_None);
    }
    if (adjust) adjust(*source);
    GDALClose(GetGDALDriverManager()->GetDriverByName(driver)->CreateCopy(path(name).c_str(), source.get(),
                                                                          FALSE, nullptr, nullptr, nullptr));
    return path(name);
  }

  Path zip(const std::string& name, const std::map<std::string, std::string>& members) {
    for (const auto& [member, bytes] : members) {
      VSILFILE* file = VSIFOpenL(fmt::format("/vsizip/{}/{}", path(name).string(), member).c_str(), "wb");
      VSIFWriteL(bytes.data(), 1, bytes.size(), file);
      VSIFCloseL(file);
    }
    return path(name);
  }

  Terrain load(const Path& file, const ReadOptions& options = {}) {
    return read_terrain(file, options, notes);
  }
  std::vector<float> heights(const Path& file, const ReadOptions& options = {}) {
    const Terrain land = load(file, options);
    return {land.height().begin(), land.height().end()};
  }
  std::string refused(const Path& file, const ReadOptions& options = {}) {
    return refusal([&] { load(file, options); });
  }

  std::vector<std::string> notes;
};

}  // namespace hogback::test
