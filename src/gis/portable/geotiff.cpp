#include "gis/geotiff.h"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <fstream>
#include <regex>

#include "gis/portable/crs_keys.h"
#include "gis/portable/tiff_band.h"
#include "gis/raster_file.h"
#include "gis/tiff_blocks.h"
#include "gis/tiled_geotiff.h"

namespace hogback {
namespace {

/// libtiff's mode, which is for a BigTIFF where the file could pass 4 GB.
const char* writing_mode(Size size) { return static_cast<double>(size.cells()) > 5e8 ? "w8" : "w"; }

void describe_floats(const TiffFile& tiff, const Path& name, Size size) {
  if (tiff.get() == nullptr) fail_to_write(name, tiff.failure());
  tiff.set(TIFFTAG_IMAGEWIDTH, size.width);
  tiff.set(TIFFTAG_IMAGELENGTH, size.height);
  tiff.set(TIFFTAG_BITSPERSAMPLE, 32);
  tiff.set(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  tiff.set(TIFFTAG_SAMPLESPERPIXEL, 1);
  tiff.set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  tiff.set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  tiff.set(kGdalNodataTag, "nan");
}

void describe_grid(const TiffFile& tiff, const Grid& grid, std::string_view unit) {
  const auto set = [&](std::uint32_t tag, const auto& values) {
    if (!values.empty()) tiff.set(tag, static_cast<int>(values.size()), values.data());
  };
  const std::array<double, 6> t = transform_of(grid);
  if (t[2] == 0 && t[4] == 0 && t[5] < 0) {
    set(kPixelScaleTag, std::vector<double>{t[1], -t[5], 0});
    set(kTiePointsTag, std::vector<double>{0, 0, 0, t[0], t[3], 0});
  } else {
    set(kTransformTag, std::vector<double>{t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], 0, 0, 0, 0, 0, 0, 0, 1});
  }
  if (grid.georeference && !grid.georeference->crs.empty()) {
    const GeoTags tags = tags_of(keys_of(grid.georeference->crs));
    set(kKeyDirectoryTag, tags.directory);
    set(kRealKeysTag, tags.reals);
    if (!tags.text.empty()) tiff.set(kTextKeysTag, tags.text.c_str());
  }
  std::string items;
  for (auto [key, value] : metadata_of(grid)) {
    // GDAL escapes a value twice.
    for (const auto& [letter, entity] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {"&", "&amp;"}})
      value = std::regex_replace(value, std::regex(letter), entity);
    items += fmt::format(R"(<Item name="{}">{}</Item>)", key, value);
  }
  if (!unit.empty())
    items += fmt::format(R"(<Item name="UNITTYPE" sample="0" role="unittype">{}</Item>)", unit);
  if (!items.empty()) tiff.set(kGdalMetadataTag, ("<GDALMetadata>" + items + "</GDALMetadata>").c_str());
}

void finish_directory(const TiffFile& tiff, const Path& name) {
  if (!tiff.failure().empty() || TIFFWriteDirectory(tiff.get()) == 0) fail_to_write(name, tiff.failure());
}

/// The values are void where `height` is.
void write_strips(const OutputFile& file, const Grid& grid, const Field& values, const Field& height,
                  std::string_view unit) {
  file.write([&](std::ostream& out) {
    const TiffFile tiff(*out.rdbuf(), writing_mode(grid.size));
    describe_floats(tiff, file.name, grid.size);
    describe_grid(tiff, grid, unit);
    const int rows = strip_rows(grid.size);
    tiff.set(TIFFTAG_ROWSPERSTRIP, rows);
    for_strips(values, height, [&](int number, std::span<float> strip) {
      return TIFFWriteRawStrip(tiff.get(), number, strip.data(), static_cast<tmsize_t>(strip.size_bytes())) >=
             0;
    });
    finish_directory(tiff, file.name);
  });
}

/// libtiff would pack tiles on one thread. This is its predictor for floats with Deflate, or for integers
/// with Zstandard.
std::vector<std::uint8_t> packed_tile(const Field& values, const Window& tile, Packing packing) {
  constexpr std::size_t kRowBytes = kBlockSide * sizeof(float);
  std::vector<std::uint8_t> bytes(kRowBytes * kBlockSide);
  for (int y = 0; y < tile.size.height; ++y) {
    std::array<std::uint32_t, kBlockSide> words{};
    std::memcpy(words.data(), &values(tile.x, tile.y + y), tile.size.width * sizeof(float));
    std::uint8_t* row = &bytes[y * kRowBytes];
    if (packing == Packing::quick) {
      std::adjacent_difference(words.begin(), words.end(), words.begin());
      std::memcpy(row, words.data(), kRowBytes);
    } else {
      for (std::size_t n = 0; n < kRowBytes; ++n)
        row[n] = words[n % kBlockSide] >> (24 - 8 * (n / kBlockSide));
      std::adjacent_difference(row, row + kRowBytes, row);
    }
  }
  std::vector<std::uint8_t> packed(2 * bytes.size());
  uLongf length = packed.size();
  if (packing == Packing::quick) {
    const std::size_t result = ZSTD_compress(packed.data(), length, bytes.data(), bytes.size(), 1);
    if (ZSTD_isError(result) != 0) throw std::bad_alloc();
    length = result;
  } else if (compress2(packed.data(), &length, bytes.data(), bytes.size(), 1) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(length);
  return packed;
}

void write_tiles(const TiffFile& tiff, const Path& path, Size size, Packing packing,
                 const std::function<Field(const Window&)>& part) {
  tiff.set(TIFFTAG_TILEWIDTH, kBlockSide);
  tiff.set(TIFFTAG_TILELENGTH, kBlockSide);
  tiff.set(TIFFTAG_COMPRESSION, packing == Packing::quick ? COMPRESSION_ZSTD : COMPRESSION_ADOBE_DEFLATE);
  tiff.set(TIFFTAG_PREDICTOR, packing == Packing::quick ? PREDICTOR_HORIZONTAL : PREDICTOR_FLOATINGPOINT);
  for (const Window& window : parts_of(size)) {
    const Field values = part(window);
    const std::vector<Window> tiles = windows_over(window.size, {kBlockSide, kBlockSide});
    std::vector<std::vector<std::uint8_t>> packed(tiles.size());
    for_tasks(tiles.size(), [&](std::size_t n) { packed[n] = packed_tile(values, tiles[n], packing); });
    for (std::size_t n = 0; n < tiles.size(); ++n) {
      const std::uint32_t number =
          TIFFComputeTile(tiff.get(), window.x + tiles[n].x, window.y + tiles[n].y, 0, 0);
      if (TIFFWriteRawTile(tiff.get(), number, packed[n].data(), static_cast<tmsize_t>(packed[n].size())) < 0)
        fail_to_write(path, tiff.failure());
    }
  }
  finish_directory(tiff, path);
}

/// libtiff reads back the directories that it links together.
void with_new_tiff(const Path& path, const Grid& grid, std::string_view layer,
                   const std::function<void(const TiffFile&, std::filebuf&)>& fill) {
  std::filebuf bytes;
  if (bytes.open(path, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary) != nullptr) {
    const TiffFile tiff(bytes, writing_mode(grid.size));
    describe_floats(tiff, path, grid.size);
    describe_grid(tiff, grid, layer_unit(layer));
    fill(tiff, bytes);
  }
  if (bytes.close() == nullptr) fail_to_write(path, std::generic_category().message(errno));
}

}  // namespace

void write_geotiff(const OutputFile& file, const Grid& grid, const Field& values, std::string_view unit) {
  write_strips(file, grid, values, values, unit);
}

void write_layer_geotiff(const OutputFile& file, const Terrain& terrain, std::string_view name,
                         const Field& values) {
  write_strips(file, terrain.grid(), values, terrain.height(), layer_unit(name));
}

void write_tiled_geotiff(const Path& path, const Grid& grid, std::string_view layer,
                         const std::function<Field(const Window&)>& part) {
  const bool blend = layer_kind(layer) != LayerKind::categorical;
  with_new_tiff(path, grid, layer, [&](const TiffFile& tiff, std::filebuf& bytes) {
    write_tiles(tiff, path, grid.size, Packing::usual, part);
    // Each overview is made from the level before it, which is read back.
    Size size = grid.size;
    for (int level = 0; size.longer_side() > kBlockSide; ++level) {
      bytes.pubsync();
      std::ifstream written(path, std::ios::binary);
      const TiffFile finer(*written.rdbuf(), "rO");
      if (finer.get() == nullptr || TIFFSetDirectory(finer.get(), level) == 0)
        fail_to_write(path, finer.failure());
      const Size whole = std::exchange(size, {(size.width + 1) / 2, (size.height + 1) / 2});
      describe_floats(tiff, path, size);
      tiff.set(TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
      write_tiles(tiff, path, size, Packing::usual, [&](const Window& window) {
        const Size below{std::min(2 * window.end_x(), whole.width) - 2 * window.x,
                         std::min(2 * window.end_y(), whole.height) - 2 * window.y};
        return halved(read_tiff_band(finer, 0, {2 * window.x, 2 * window.y, below}, kVoid), blend);
      });
    }
  });
}

void write_geotiff_part(const Path& path, const Grid& grid, std::string_view layer, const Field& values,
                        Packing packing) {
  with_new_tiff(path, grid, layer, [&](const TiffFile& tiff, std::filebuf&) {
    write_tiles(tiff, path, grid.size, packing, [&](const Window& window) {
      return map_points(window.size, [&](int x, int y) { return values(window.x + x, window.y + y); });
    });
  });
}

Field read_geotiff_part(const Path& path, Size size) {
  try {
    const std::unique_ptr<RasterFile> file = open_raster(path.string());
    if (file && file->header().size == size) return file->read(0, {0, 0, size});
  } catch (const InputError&) {  // it is no fault of the user's
  }
  throw std::runtime_error(fmt::format("{} is damaged", path.string()));
}

}  // namespace hogback
