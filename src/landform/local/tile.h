#pragma once

// The square of samples that the local stage works on at a time, small enough for its planes to stay in
// cache.
//
// Every value in a tile is a function of the sample's place on the map alone, and never of where the tile
// starts. That is what gives a window the same bytes as the whole.

#include <array>
#include <functional>

#include "core/raster.h"
#include "kernels/wide.h"

namespace hogback::local {

/// Evenly spaced samples. Positions are metres east and south of the world grid's first sample.
struct Lattice {
  double origin_x = 0;  ///< of column 0
  double origin_y = 0;
  double cell_x = 1;
  double cell_y = 1;

  [[nodiscard]] double east(double column) const { return origin_x + column * cell_x; }
  [[nodiscard]] double south(double row) const { return origin_y + row * cell_y; }
  [[nodiscard]] double column(double east) const { return (east - origin_x) / cell_x; }
  [[nodiscard]] double row(double south) const { return (south - origin_y) / cell_y; }
  [[nodiscard]] float cell() const { return static_cast<float>(std::max(cell_x, cell_y)); }
};

/// A rectangle in those metres.
struct Box {
  double west = 0;
  double north = 0;
  double east = 0;
  double south = 0;

  [[nodiscard]] Box grown(double metres) const {
    return {west - metres, north - metres, east + metres, south + metres};
  }
  [[nodiscard]] bool meets(const Box& other) const {
    return std::max(std::max(west - other.east, other.west - east),
                    std::max(north - other.south, other.north - south)) <= 0;
  }
};

Box box_of(const Lattice& lattice, const Window& window);

inline constexpr int kTileSide = 64;
inline constexpr std::size_t kTileCells = std::size_t{kTileSide} * kTileSide;

/// Planes come and go by the dozen in every tile, so each thread keeps its freed ones.
struct PlaneAllocator : CellAllocator<float> {
  template <class>
  struct rebind {  // NOLINT(readability-identifier-naming)
    using other = PlaneAllocator;
  };
  static float* allocate(std::size_t count);
  static void deallocate(float* memory, std::size_t count) noexcept;
};

/// One value for each sample of a tile, row after row.
using Plane = std::vector<float, PlaneAllocator>;

template <class Value>
Plane map_tile(const Value& value) {
  Plane plane(kTileCells);
  wide_loop(0, kTileCells, [value, out = plane.data()](std::size_t i) { out[i] = value(i); });
  return plane;
}

inline Plane level_plane(float value) {
  return map_tile([value](std::size_t) { return value; });
}

/// Octaves of simplex noise, each with 1/2.1 of the wavelength of the last. The first is within about ±1.
struct Noise {
  double wavelength = 1;  ///< metres
  int octaves = 1;
  double gain = 0.5;
  std::uint64_t seed = 0;
  double finest = 2;  ///< an octave is left out where its wavelength is under this many cells
};

class Tile {
 public:
  /// `x` and `y` are the column and row of its first sample.
  Tile(const Lattice& lattice, int x, int y, const Grid& world);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] int x() const { return x_; }
  [[nodiscard]] int y() const { return y_; }
  [[nodiscard]] Box box() const { return box_of(lattice_, {x_, y_, {kTileSide, kTileSide}}); }
  [[nodiscard]] const Plane& east() const { return east_; }
  [[nodiscard]] const Plane& south() const { return south_; }

  // These sample a field on the world's grid, which has at least kLeastWorldSide samples a side.

  /// The cubic B-spline that has the field for its coefficients.
  [[nodiscard]] Plane spline(const Field& field) const;
  /// Linear interpolation, which keeps a level field exactly level.
  [[nodiscard]] Plane linear(const Field& field) const;
  [[nodiscard]] Plane nearest(const Field& field) const;
  /// Whether all three of those give this value throughout the tile, so that work can be left out.
  [[nodiscard]] bool is_all(const Field& field, float value) const;

  [[nodiscard]] Plane noise(const Noise& noise) const;
  /// That and a second, unrelated noise, for little more than the cost of one.
  [[nodiscard]] std::array<Plane, 2> noise_pair(const Noise& noise) const;

  static constexpr int kLeastWorldSide = 4;

 private:
  /// Where the tile's samples lie along one axis of the world's grid.
  struct Axis {
    Axis(const std::function<double(int)>& position, int samples);
    std::array<int, kTileSide> first{};                       // of the four coefficients of the spline
    std::array<float, std::size_t{4} * kTileSide> weights{};  // as kernels::RowTaps has them
    std::array<int, kTileSide> before{};                      // the sample on the near side
    std::array<float, std::size_t{2} * kTileSide> shares{};   // the weights of that and the next

    [[nodiscard]] float weight(std::size_t tap, std::size_t i) const { return weights[tap * kTileSide + i]; }
    [[nodiscard]] float share(std::size_t i) const { return shares[kTileSide + i]; }
  };

  Lattice lattice_;
  int x_;
  int y_;
  Axis across_;
  Axis down_;
  Plane east_;
  Plane south_;
};

/// Calls `body` in parallel for tiles that cover the window. Those on its far edges reach beyond it.
void for_tiles(const Lattice& lattice, const Window& window, const Grid& world,
               const std::function<void(const Tile&)>& body);

/// Copies a tile's plane into the field of a window that `for_tiles` covers, unless that is empty.
void store(const Tile& tile, const Plane& plane, const Window& window, Field& field);

}  // namespace hogback::local
