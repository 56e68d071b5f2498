#pragma once

#include <array>
#include <cstdint>

#include "core/terrain.h"
#include "core/vec3.h"

namespace hogback {

/// The peak memory of a mesh and its search tree in the ray tracer, in bytes for each sample of the land.
inline constexpr double kSceneBytesPerCell = 240;

/// Three vertex indices, counter-clockwise when seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// Four vertex indices that form the triangles (0, 1, 3) and (2, 3, 1). If only the first triangle exists,
/// indices 2 and 3 are equal.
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

/// Builds the land's mesh, displaced sideways by the fold layers, with vertex i at sample i. A void keeps its
/// vertex, but no triangle uses it.
Mesh land_mesh(const Terrain& terrain);

/// Returns the lowest and highest corners of the bounding box. `points` must not be empty.
std::pair<Vec3, Vec3> bounds_of(const Buffer<Vec3>& points);

/// How far above its level water is drawn. Surveys store the sea as level ground at sea level, and two
/// surfaces in one place would flicker.
inline float water_lift(const Grid& grid) { return static_cast<float>(2e-6 * grid.extent()); }

/// The surface of the sea and the lakes; empty where there are none.
Mesh water_mesh(const Terrain& terrain);

/// Merges triangles while the surface stays within about `error` metres of where it was. The mesh's outline
/// is kept.
void simplify(Mesh& mesh, double error);

void drop_unused_vertices(Mesh& mesh);

}  // namespace hogback
