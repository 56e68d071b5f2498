#pragma once

#include <array>
#include <cstdint>

#include "core/terrain.h"
#include "core/vec3.h"

namespace hogback {

/// Counter-clockwise from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// The triangles 0, 1, 3 and 2, 3, 1. Where there is only the first, the last corner is given twice.
using Quad = std::array<std::uint32_t, 4>;
inline constexpr Quad kNoQuad{~0U, ~0U, ~0U, ~0U};

/// The surface of the cell south-east of a sample, as indices of samples that are not void.
Quad cell_quad(const Field& height, int x, int y);

/// Metres, right-handed, with y up and north at -z.
struct Mesh {
  Buffer<Vec3> positions;
  Buffer<Vec3> normals;
  Buffer<Vec3> colours;  ///< linear; empty for none
  Buffer<Triangle> triangles;
};

/// The folded land, with vertex i at sample i. Voids keep their place in the list, and no triangle uses them.
Mesh land_mesh(const Terrain& terrain);

/// The least and the greatest of each coordinate. There must be a point.
std::pair<Vec3, Vec3> bounds_of(const Buffer<Vec3>& points);

/// How far above its level water is drawn. Surveys store the sea as level ground at sea level, and two
/// surfaces in one place would flicker.
inline float water_lift(const Grid& grid) { return static_cast<float>(2e-6 * grid.extent()); }

/// The surface of the sea and the lakes; empty where there are none.
Mesh water_mesh(const Terrain& terrain);

/// Merges triangles while the surface stays within about `error` metres of where it was. Edges stay.
void simplify(Mesh& mesh, double error);

void drop_unused_vertices(Mesh& mesh);

}  // namespace hogback
