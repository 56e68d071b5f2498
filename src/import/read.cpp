#include "import/read.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/statistics.h"
#include "core/text.h"
#include "disk/file.h"
#include "filter/resample.h"
#include "gis/cell_size.h"
#include "gis/georeference.h"
#include "gis/raster_samples.h"
#include "import/read_samples.h"
#include "import/sidecar_file.h"
#include "io/file_kinds.h"

namespace hogback {
namespace {

constexpr double kDefaultCell = 10;
constexpr Range kDefaultRange{0, 1000};

enum class Purpose { heights, layer };

/// The inverse of transform_of, for a window. Nothing if the file has since been moved off the map's samples.
std::optional<Placement> placement_in(Size map, const Grid& grid, const std::array<double, 6>& transform) {
  const double x = transform[0] / grid.cell_x;
  const double y = map.height - transform[3] / grid.cell_y;
  const auto fits = [](double start, int length, int side) {
    return std::abs(start - std::round(start)) < 1e-6 && start > -0.5 && start + length < side + 0.5;
  };
  if (!fits(x, grid.size.width, map.width) || !fits(y, grid.size.height, map.height)) return std::nullopt;
  return Placement{static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y)), map};
}

Grid choose_grid(Samples& samples, const std::optional<Sidecar>& sidecar, const ReadOptions& options,
                 Purpose purpose) {
  Grid grid{samples.file_size.value_or(samples.values.size()), kDefaultCell, kDefaultCell,
            samples.georeference, samples.sea_level};
  if (sidecar) {
    grid = sidecar->grid.resized(samples.values.size());
    if (sidecar->south_first) {
      samples.values =
          map_points(grid.size, [&](int x, int y) { return samples.values(x, grid.size.height - 1 - y); });
    }
    if (grid.size != sidecar->grid.size) {
      samples.notes.emplace_back(
          "it has been resized since its sidecar was written, and is taken to cover the same land");
    }
  } else if (grid.georeference) {
    turn_north_up(grid, samples.values);
    if (!samples.placed) {
      grid.cell_x = std::abs(grid.georeference->transform[1]);
      grid.cell_y = std::abs(grid.georeference->transform[5]);
      if (samples.map_size)
        grid.placement = placement_in(*samples.map_size, grid, grid.georeference->transform);
      grid.georeference.reset();
    } else if (!options.cell || std::abs(grid.georeference->transform[1]) == *options.cell) {
      const Statistics found = statistics(samples.values);
      measure_cells(grid, samples.picture ? 0 : (double{found.max} - found.min) * std::abs(samples.scale),
                    samples.notes);
    }
  } else if (!options.cell && purpose == Purpose::heights) {
    samples.notes.push_back(
        fmt::format("it gives no cell size, so {} m is assumed; set it with --cell", kDefaultCell));
  }
  if (options.cell) {
    if (grid.georeference &&
        (std::abs(grid.georeference->transform[1]) != *options.cell || grid.cell_y != *options.cell)) {
      samples.notes.emplace_back("--cell contradicts its georeference, which is therefore dropped");
      grid.georeference.reset();
    }
    grid.cell_x = grid.cell_y = *options.cell;
  }
  if (grid.georeference &&
      !std::ranges::all_of(grid.georeference->transform, [](double term) { return std::isfinite(term); })) {
    samples.notes.emplace_back(
        "its georeference holds a value that is not a number, and is therefore dropped");
    grid.georeference.reset();
  }
  if (options.sea_level) grid.sea_level = options.sea_level;
  return grid;
}

/// The heights of black and white, or nothing where the samples are measurements.
std::optional<Range> choose_range(Samples& samples, const std::optional<Sidecar>& sidecar,
                                  const ReadOptions& options, Purpose purpose) {
  if (!samples.white) {
    const Statistics found = statistics(samples.values);
    // Filters and erosion in other programs push such values a little past their ends.
    const bool is_about_unit = found.min >= -0.5F && found.max <= 1.5F;
    if (!options.range && !sidecar && !samples.georeference && purpose == Purpose::heights && is_about_unit &&
        !options.height_unit) {
      samples.notes.emplace_back(
          "its values lie from about 0 to 1, and are taken as metres; to stretch them, give --range "
          "LOW:HIGH");
    }
    if (options.range && !is_about_unit) {
      throw InputError(fmt::format(
          "--range is for pictures and for values from 0 to 1, but this file holds heights, "
          "from {:g} to {:g}; leave --range out",
          found.min * samples.scale + samples.offset, found.max * samples.scale + samples.offset));
    }
  }
  if (options.height_unit && (options.range || sidecar))
    throw InputError(fmt::format("{} already gives its heights in metres; leave --height-unit out",
                                 options.range ? "--range" : "its sidecar"));
  if (options.range) return options.range;
  if (sidecar) return sidecar->range;
  if (!samples.picture) return std::nullopt;
  if (purpose == Purpose::layer) return Range{0, 1};
  samples.notes.push_back(fmt::format(
      "it gives no heights, so black is taken as {} m and white as {} m; set them with --range LOW:HIGH",
      kDefaultRange.low, kDefaultRange.high));
  return kDefaultRange;
}

void scale_to_metres(Samples& samples, const std::optional<Range>& range) {
  Field& values = samples.values;
  const double white = samples.white.value_or(1);
  const auto metres = [&](std::size_t i) {
    return range ? range->low + values[i] / white * (range->high - range->low)
                 : values[i] * samples.scale + samples.offset;
  };
  const double absurd = sum_cells(values.cells(), [&](std::size_t i) {
    return std::isfinite(values[i]) && std::abs(metres(i)) > kMaxHeight;
  });
  if (absurd > 0)
    samples.notes.push_back(fmt::format("{} samples beyond ±{:g} m are taken as voids", absurd, kMaxHeight));
  for_cells(values.cells(), [&](std::size_t i) {
    values[i] = std::abs(metres(i)) <= kMaxHeight ? static_cast<float>(metres(i)) + 0.0F : kVoid;
  });
}

void remark_on_heights(Samples& samples) {
  const Statistics found = statistics(samples.values);
  if (is_usual_nodata(found.min)) {
    samples.notes.push_back(
        fmt::format("it holds heights of {0}, which often mark voids, but does not say so; if they "
                    "do, run gdal_edit.py -a_nodata {0} on it",
                    found.min));
  }
  if (samples.picture && samples.white <= 255) {
    samples.notes.emplace_back(
        "it has 8 bits or fewer, so its slopes are stepped; the pass `deterrace`, which `erode` runs, "
        "smooths them");
  }
}

struct Reading {
  Grid whole;
  Terrain terrain;  ///< of the window, if one was asked for
};

std::optional<Mosaic> mosaic_in(const Path& path, const ReadOptions& options) {
  const std::vector<Path> tiles = survey_tiles(path);
  if (tiles.empty()) return std::nullopt;
  return blaming(path.string(), [&] { return Mosaic(tiles, options); });
}

Reading read_file(const Path& path, const std::optional<Mosaic>& mosaic, const ReadOptions& options,
                  Purpose purpose, std::vector<std::string>& notes) {
  if (!mosaic) require_file(path);
  return blaming(path.string(), [&]() -> Reading {
    // A GeoTIFF holds its own scale, so any sidecar is ignored.
    const bool has_own_scale = mosaic || is_geotiff_name(path);
    std::optional<Sidecar> sidecar = has_own_scale ? std::nullopt : read_sidecar(path);
    ReadOptions how = options;
    if (sidecar) how.window.reset();
    if (sidecar && is_raw_name(path) && !options.raw_size) how.raw_size = sidecar->grid.size;
    Samples samples = mosaic ? mosaic->read(how.window) : read_samples(path, how);
    if (std::error_code error; !has_own_scale && std::filesystem::is_empty(sidecar_path(path), error))
      samples.notes.push_back(fmt::format("its sidecar {} is empty, so its scale is lost",
                                          sidecar_path(path).filename().string()));
    if (options.encoding && is_colour_tile(*options.encoding)) sidecar.reset();
    Grid grid = choose_grid(samples, sidecar, options, purpose);
    const std::optional<Range> range = choose_range(samples, sidecar, options, purpose);
    // A layer that Hogback wrote, such as `flow`, may hold values that no height could.
    if (purpose == Purpose::heights || range || samples.scale != 1 || samples.offset != 0) {
      scale_to_metres(samples, range);
    } else {
      Field& values = samples.values;
      for_cells(values.cells(),
                [&](std::size_t i) { values[i] = std::abs(values[i]) <= 1e18F ? values[i] : kVoid; });
    }
    if (purpose == Purpose::heights && grid.georeference && !fits_geotiff(*grid.georeference)) {
      samples.notes.emplace_back(
          "a GeoTIFF cannot hold its coordinate system; Hogback finds it again in the files that it writes, "
          "but a GIS must be told it");
    }
    if (purpose == Purpose::heights) remark_on_heights(samples);
    for (const std::string& note : samples.notes) notes.push_back(fmt::format("{}: {}", path.string(), note));
    if (samples.file_size)
      return {grid, Terrain(grid.part(options.window.value()), std::move(samples.values))};
    const Terrain whole(grid, std::move(samples.values));
    return {grid, options.window ? crop(whole, *options.window) : whole};
  });
}

}  // namespace

Terrain read_terrain(const Path& path, const ReadOptions& options, std::vector<std::string>& notes) {
  Terrain terrain = read_file(path, mosaic_in(path, options), options, Purpose::heights, notes).terrain;
  if (statistics(terrain.height()).voids == terrain.size().cells())
    throw InputError(
        fmt::format("{}: every sample in {} is void", path.string(), options.window ? "that window" : "it"));
  return terrain;
}

Terrain read_layer_file(const Path& path, const ReadOptions& options, std::vector<std::string>& notes) {
  return read_file(path, mosaic_in(path, options), options, Purpose::layer, notes).terrain;
}

std::optional<Survey> Survey::open(const Path& path, const ReadOptions& options) {
  std::optional<Mosaic> mosaic = mosaic_in(path, options);
  if (!mosaic) {
    require_file(path);
    const bool in_parts = blaming(path.string(), [&] {
      return !options.encoding && !is_raw_name(path) && (is_geotiff_name(path) || !read_sidecar(path)) &&
             can_read_window(std::filesystem::absolute(path).string());
    });
    if (!in_parts) return std::nullopt;
  }
  return Survey(path, options, std::move(mosaic));
}

Survey::Survey(Path path, ReadOptions options, std::optional<Mosaic> mosaic)
    : path_(std::move(path)), options_(std::move(options)), mosaic_(std::move(mosaic)) {
  const auto grid_from = [&](const Window& window) {
    std::vector<std::string> notes;  // each window gives them again
    options_.window = window;
    return read_file(path_, mosaic_, options_, Purpose::heights, notes).whole;
  };
  // With no coordinate system, it takes some relief to tell degrees from metres.
  grid_ = grid_from(middle_window(grid_from({0, 0, {1, 1}}).size));
}

Terrain Survey::read(const Window& window, std::vector<std::string>& notes) const {
  ReadOptions options = options_;
  options.window = window;
  return {grid_.part(window), read_file(path_, mosaic_, options, Purpose::heights, notes).terrain.layers()};
}

}  // namespace hogback
