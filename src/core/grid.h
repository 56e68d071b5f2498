#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hogback {

/// The longest side of land that is held in memory.
inline constexpr int kMaxSide = 32769;
/// The longest side of a map of which only a window is built.
inline constexpr int kMaxMapSide = 262145;

// Within these limits, in metres, the square of any slope fits a float.
inline constexpr double kMinCell = 1e-6;
inline constexpr double kMaxCell = 1e7;
inline constexpr float kMaxHeight = 1e8F;

/// A map with more samples than this is built, read and written a part at a time, where it can be.
inline constexpr std::size_t kMostWholeSamples = std::size_t{8193} * 8193;
/// The side of those parts.
inline constexpr int kPartSide = 2048;

/// Samples across and down.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(width) * height; }
  [[nodiscard]] int longer_side() const { return std::max(width, height); }
  bool operator==(const Size&) const = default;
};

/// A rectangle of samples, counted from the north-west of a grid.
struct Window {
  int x = 0;
  int y = 0;
  Size size;

  [[nodiscard]] int end_x() const { return x + size.width; }
  [[nodiscard]] int end_y() const { return y + size.height; }
  /// This with `margin` more samples on each side, as far as a grid of size `whole` has them.
  [[nodiscard]] Window grown(int margin, Size whole) const;
  /// The same samples, counted from the first of another window of the grid.
  [[nodiscard]] Window counted_from(const Window& other) const { return {x - other.x, y - other.y, size}; }
  /// The samples that both have. Its size is 0 x 0 if there are none.
  [[nodiscard]] Window shared_with(const Window& other) const;
  bool operator==(const Window&) const = default;
};

/// Windows of at most `side` samples that cover a grid, row by row.
std::vector<Window> windows_over(Size whole, Size side);

inline std::vector<Window> parts_of(Size whole) { return windows_over(whole, {kPartSide, kPartSide}); }

/// The side of the window on which a large job is tried first, to learn what it will need.
inline constexpr int kTrialSide = 512;

/// At most `side` samples each way, in the middle of a grid.
Window middle_window(Size whole, int side = kTrialSide);

/// Where a grid lies in the larger map that it is a window of.
struct Placement {
  int x = 0;  ///< the map's column and row of the grid's first sample
  int y = 0;
  Size map;

  bool operator==(const Placement&) const = default;
};

/// Where a grid lies on the Earth.
struct Georeference {
  /// The outer corner of sample (column, row) is at x = t[0] + column t[1] + row t[2] and
  /// y = t[3] + column t[4] + row t[5], in the units of the coordinate system.
  std::array<double, 6> transform{};
  std::string crs;  ///< as well-known text, or GeoTIFF's keys; empty where the file named none

  bool operator==(const Georeference&) const = default;
};

/// The shape and scale of a terrain. Row 0 is north.
struct Grid {
  Size size;
  double cell_x = 1;  ///< metres
  double cell_y = 1;
  std::optional<Georeference> georeference{};
  std::optional<float> sea_level{};
  std::optional<Placement> placement{};  ///< only for a window

  [[nodiscard]] double cell_area() const { return cell_x * cell_y; }
  [[nodiscard]] double widest_cell() const { return std::max(cell_x, cell_y); }

  /// Cells from one bound to the other along a side of `samples`. A georeferenced sample is the middle
  /// of a cell, so the bounds lie outside the samples; any other grid ends at its first and last sample.
  [[nodiscard]] int span(int samples) const { return georeference ? samples : std::max(samples - 1, 1); }

  /// Metres along the longer side.
  [[nodiscard]] double extent() const {
    return std::max(span(size.width) * cell_x, span(size.height) * cell_y);
  }

  /// The placement of a window, or of a whole map in itself.
  [[nodiscard]] Placement place() const { return placement.value_or(Placement{0, 0, size}); }

  /// Metres along the longer side of the whole map. A local pass measures by this, and never by `extent`.
  [[nodiscard]] double map_extent() const {
    return std::max(span(place().map.width) * cell_x, span(place().map.height) * cell_y);
  }

  /// The grid of a window of this one. Throws unless it lies inside.
  [[nodiscard]] Grid part(const Window& window) const;

  /// The same land with another number of samples, as a map of its own. Throws past kMaxMapSide or a limit on
  /// cells.
  [[nodiscard]] Grid resized(Size samples) const;

  /// The size with `samples` along the longer side and the present proportions.
  [[nodiscard]] Size size_for(std::int64_t samples) const;

  bool operator==(const Grid&) const = default;
};

/// Throws unless both sides are within the limits.
Size checked_size(std::int64_t width, std::int64_t height);

/// The same for the size of a map that may be built in windows.
Size checked_map_size(std::int64_t width, std::int64_t height);

/// Throws unless the numbers could be a window of some map.
Window checked_window(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height);

/// Throws unless the size and the cells are within the limits.
void check_grid(const Grid& grid);

/// A grid of square cells with `extent` metres from the first to the last sample of its longer side.
Grid make_grid(Size size, double extent);

/// The transform of the georeference, or else one in metres with the map's south-west corner at 0, 0.
std::array<double, 6> transform_of(const Grid& grid);

}  // namespace hogback
