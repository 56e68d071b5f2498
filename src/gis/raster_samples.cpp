#include "gis/raster_samples.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/statistics.h"
#include "core/text.h"
#include "gis/georeference.h"
#include "gis/raster_file.h"

namespace hogback {
namespace {

constexpr const char* kInColour =
    "this is a colour picture, and a heightmap is grey. Is it an encoded tile or a painted map? For a tile, "
    "add --encoding terrain-rgb or --encoding terrarium; for a map, use `hogback run painted -i FILE`";

bool is_north_up(const RasterHeader& header) {
  return header.transform && (*header.transform)[1] > 0 && (*header.transform)[5] < 0;
}

class Reader {
 public:
  explicit Reader(RasterFile& file) : file_(file), header_(file.header()) {}

  Samples read(std::optional<Encoding> tile, const std::optional<Window>& window) {
    const bool can_be_in_part = !tile && is_north_up(header_);
    const bool in_part = window && can_be_in_part;
    const Size whole =
        (can_be_in_part ? checked_map_size : checked_size)(header_.size.width, header_.size.height);
    if (!in_part && whole.longer_side() > kMaxSide) fail_as_too_large_to_hold(whole);
    window_ = in_part ? *window : Window{0, 0, whole};
    static_cast<void>(Grid{whole}.part(window_));
    require_reading_memory(checked_size(window_.size.width, window_.size.height));
    file_.check_holds(window_);
    Samples samples{.values = file_.read(0, window_)};
    if (in_part) samples.file_size = whole;
    read_place(samples);
    read_voids(samples);
    if (tile) {
      decode_tile(*tile, samples);
      return samples;
    }
    read_depth(samples);
    samples.scale = header_.scale;
    samples.offset = header_.offset;
    samples.axis = file_.vertical_axis(samples.notes);
    samples.picture = samples.white && samples.scale == 1 && samples.offset == 0 &&
                      samples.axis.metres.value_or(1) == 1 && header_.picture_format;
    if (!header_.palette.empty() && samples.picture) read_palette(samples);
    check_other_bands(samples);
    if (!samples.georeference) samples.values = file_.upright(std::move(samples.values));
    return samples;
  }

 private:
  [[nodiscard]] const std::string* stated(const char* key) const {
    const auto found = header_.metadata.find(key);
    return found == header_.metadata.end() ? nullptr : &found->second;
  }

  void read_place(Samples& samples) const {
    if (const std::string* sea = stated(kSeaLevelKey)) {
      const auto metres = parse_number(*sea);
      if (metres && std::abs(*metres) <= kMaxHeight) samples.sea_level = static_cast<float>(*metres);
    }
    if (!header_.transform) return;
    Georeference georeference{*header_.transform, file_.crs()};
    if (const std::string* own = stated(kCrsKey); own != nullptr && georeference.crs.empty())
      georeference.crs = crs_from_prj(*own);
    samples.placed = header_.placed && (!georeference.crs.empty() || stated(kUnplacedKey) == nullptr);
    if (const std::string* map = stated(kMapSizeKey)) {
      const std::vector<std::string> sides = split(*map, 'x');
      const auto side = [&](std::size_t n) {
        const double count = parse_number(sides[n]).value_or(0);
        return count >= 1 && count <= kMaxMapSide ? static_cast<int>(count) : 0;
      };
      if (sides.size() == 2) samples.map_size = Size{side(0), side(1)};
    }
    samples.georeference = std::move(georeference);
  }

  void read_depth(Samples& samples) const {
    const float wrap = header_.wrap;
    if (wrap == 0) {
      samples.white = header_.white;
      return;
    }
    Field& values = samples.values;
    for_cells(values.cells(), [&](std::size_t i) { values[i] -= values[i] >= wrap / 2 ? wrap : 0; });
  }

  /// Both kinds hold one 24-bit number a pixel, which a float holds exactly.
  void decode_tile(Encoding tile, Samples& samples) const {
    if (!header_.bytes || (header_.palette.empty() && header_.bands < 3)) fail_as_no_tile(tile);
    Field& values = samples.values;
    if (!header_.palette.empty()) {
      for_cells(values.cells(), [&](std::size_t i) {
        if (is_void(values[i])) return;
        const auto [red, green, blue, opacity] = file_.colour_of(values[i]);
        values[i] = opacity == 0 ? kVoid : static_cast<float>((red * 256 + green) * 256 + blue);
      });
    } else {
      for (const int channel : {1, 2}) {
        const Field low = file_.read(channel, window_);
        for_cells(values.cells(), [&](std::size_t i) { values[i] = values[i] * 256 + low[i]; });
      }
    }
    // Tile makers write black where they have no data. As a height, it would be 10 km or more below the sea.
    if (const double black = sum_cells(values.cells(), [&](std::size_t i) { return values[i] == 0; });
        black > 0) {
      samples.notes.push_back(fmt::format("{} black pixels are taken as voids", black));
      for_cells(values.cells(), [&](std::size_t i) { values[i] = values[i] == 0 ? kVoid : values[i]; });
    }
    samples.scale = tile == Encoding::terrarium ? 1.0 / 256 : 0.1;
    samples.offset = tile == Encoding::terrarium ? -32768 : -10000;
    const double mean = statistics(values).mean * samples.scale + samples.offset;
    if (std::abs(mean) > 25'000) {  // higher than any mountain on any planet
      throw InputError(fmt::format(
          "as {}, its mean height is {:.0f} m, so it is not such a tile; try --encoding {}",
          encoding_name(tile), mean,
          encoding_name(tile == Encoding::terrarium ? Encoding::terrain_rgb : Encoding::terrarium)));
    }
    if (header_.lossy)
      samples.notes.emplace_back(
          "lossy compression, such as JPEG's, has changed its colours, so the heights will have spikes");
  }

  void read_voids(Samples& samples) const {
    const auto void_where_zero = [&](const auto& valid) {
      for_cells(valid.cells(), [&](std::size_t i) {
        if (!(valid[i] > 0)) samples.values[i] = kVoid;
      });
    };
    if (header_.alpha) void_where_zero(file_.read(header_.bands - 1, window_));
    void_where_zero(file_.read_mask(window_));
  }

  void read_palette(Samples& samples) const {
    // A grey ramp of over 256 levels is a 16-bit TIFF whose 0 is white, and the table has lost its low bits.
    const bool deep = header_.palette.size() > 256;
    const bool inverted = deep && header_.palette[0][0] != 0;
    for_cells(samples.values.cells(), [&](std::size_t i) {
      float& value = samples.values[i];
      if (is_void(value)) return;
      const auto [red, green, blue, opacity] = file_.colour_of(value);
      if (opacity != 0 && std::max(std::abs(red - green), std::abs(red - blue)) > 2)
        throw InputError(kInColour);
      if (inverted) value = *samples.white - value;
      if (!deep) value = opacity == 0 ? kVoid : static_cast<float>(red);
    });
    if (!deep) samples.white = 255;
  }

  void check_other_bands(Samples& samples) const {
    if (header_.rgb) {
      const float tolerance = samples.white.value_or(0) / 100;  // for dithering and lossy compression
      for (const int channel : {1, 2}) {
        const Field other = file_.read(channel, window_);
        for_cells(other.cells(), [&](std::size_t i) {
          if (std::abs(other[i] - samples.values[i]) > tolerance) throw InputError(kInColour);
        });
      }
    } else if (header_.bands > (header_.alpha ? 2 : 1)) {
      samples.notes.push_back(
          fmt::format("it has {} bands, and the first is taken as the heights", header_.bands));
    }
  }

  RasterFile& file_;
  const RasterHeader& header_;
  Window window_;
};

}  // namespace

bool can_read_window(const std::string& source) {
  try {
    const std::unique_ptr<RasterFile> file = open_raster(source);
    return file && is_north_up(file->header());
  } catch (const InputError&) {
    return false;  // reading it whole will say why, if no other reader knows it
  }
}

std::optional<Samples> read_raster_samples(const std::string& source, std::optional<Encoding> tile,
                                           const std::optional<Window>& window) {
  const std::unique_ptr<RasterFile> file = open_raster(source);
  if (!file) return std::nullopt;
  return Reader(*file).read(tile, window);
}

}  // namespace hogback
